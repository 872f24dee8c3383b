// A video's way through the built library and command.
import { chmodSync, createReadStream, readFileSync } from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import sharp from 'sharp'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { altered, made } from '../audio/decoding-support.ts'
import { filesIn, kedge, LIBRARY, makePdf, scratch } from '../support/run.ts'
import { recordErrors } from '../support/schema.ts'

const { parse, verify } = await import(LIBRARY)

const SPOKEN = ['-i', fileURLToPath(new URL('../fixtures/audio/short.opus', import.meta.url))]
const pictures = (seconds) => ['-f', 'lavfi', '-i', `mandelbrot=s=128x96:r=10,trim=end=${seconds}`]
const H264 = '-c:v libx264 -preset ultrafast -pix_fmt yuv420p'
const QUICK = { figures: 'none', sounds: 'none', speakers: 1 }
const all = ({ nodes }, wanted) => nodes.filter(({ type }) => type === wanted)
const timesOf = (record, type) => all(record, type).map(({ anchors }) => anchors[0].time)

describe('tracks', () => {
  test('speech is a member of its segment, and progress rises to the whole length', async () => {
    const progress = []
    const path = made('a.mp4', [...pictures(10), ...SPOKEN], H264)
    const record = await parse(path, { ...QUICK, onProgress: (news) => progress.push(news) })
    expect(record).toMatchObject({ kind: 'video', language: 'en', problems: [] })
    expect(record.sources[0]).toMatchObject({ mediaType: 'video/mp4', frame: { width: 128, height: 96, rate: 10 } })
    expect(all(record, 'speech')[0].text).toMatch(/^The ferry left/)
    expect(all(record, 'segment')[0].members).toContain(all(record, 'speech')[0].id)
    expect([recordErrors(record), await verify(record)]).toEqual([[], []])
    const done = progress.map((news) => news.done)
    expect(done).toEqual(done.toSorted((a, b) => a - b))
    expect(done.at(-1)).toBe(Math.ceil(record.sources[0].duration))
  })

  test('speech after the last picture has a segment, also when a time chooses it alone', async () => {
    const path = made('a.mkv', [...pictures(2), ...SPOKEN], `${H264} -c:a copy`)
    const [whole, late] = [await parse(path, QUICK), await parse(path, { ...QUICK, time: '5-' })]
    expect(timesOf(whole, 'shot')).toEqual([[expect.closeTo(0, 1), expect.closeTo(2, 1)]])
    expect(all(whole, 'segment').map(({ genre }) => genre)).toEqual(['scene', undefined])
    expect(late).toMatchObject({
      problems: [],
      nodes: [{ type: 'segment' }, { text: expect.stringMatching(/^Captain/) }],
    })
    expect([await verify(whole), await verify(late)]).toEqual([[], []])
  })

  test('pictures that cannot be decoded cost only themselves', async () => {
    const unknown = (bytes) =>
      Buffer.from(bytes.toString('latin1').replace('V_MPEG4/ISO/AVC', 'V_MPEG4/XYZ/XYZ'), 'latin1')
    const record = await parse(
      altered(made('a.mkv', [...pictures(10), ...SPOKEN], `${H264} -c:a copy`), unknown),
      QUICK,
    )
    expect(record.problems).toMatchObject([
      { code: 'track-failed', severity: 'lost', message: expect.stringMatching(/^its pictures/) },
    ])
    expect(all(record, 'speech')[0].text).toMatch(/^The ferry left/)
    await expect(parse(altered(made('b.mkv', pictures(2), H264), unknown))).rejects.toMatchObject({
      code: 'damaged-file',
    })
  })

  test('the timeline alone runs no model', async () => {
    const record = await parse(made('a.mp4', [...pictures(4), ...SPOKEN], H264), { level: 'detect' })
    expect([record.producer.models, record.nodes.map(({ type }) => type)]).toEqual([[], ['segment', 'shot']])
  })

  test('an ffmpeg that hangs runs out of time', async () => {
    const path = made('a.mp4', pictures(2), H264)
    const program = join(scratch({ ffmpeg: '#!/bin/sh\nexec sleep 600\n' }), 'ffmpeg')
    chmodSync(program, 0o755)
    const env = { PATH: dirname(program) + delimiter + process.env.PATH }
    const { status, stderr } = await kedge(scratch(), [path, '--timeout', '1'], { env })
    expect([status, stderr]).toEqual([1, expect.stringMatching(/ran out of time/)])
  })
})

describe('subtitles', () => {
  const subRip = (text) => [
    '-i',
    join(
      scratch({ 'a.srt': `1\n00:00:01,000 --> 00:00:02,500\n${text}\n\n2\n00:00:03,000 --> 00:00:09,000\n42\n` }),
      'a.srt',
    ),
  ]
  const cuesOf = (record) => all(record, 'text').map(({ text, anchors }) => [text, ...anchors[0].time])

  test.each([
    ['a.mp4', `${H264} -c:s mov_text`],
    ['a.mkv', `${H264} -c:s ass`],
    ['a.mkv', `${H264} -c:s srt`],
    ['a.webm', '-c:v libvpx -deadline realtime -c:s webvtt'],
  ])('of %s (%s) are text nodes, without their styles', async (name, codecs) => {
    const path = made(
      name,
      [...pictures(10), ...subRip('<i>Grüße</i> & 你好,\nsaid he')],
      `${codecs} -metadata:s:s language=ger`,
    )
    const record = await parse(path, QUICK)
    expect(cuesOf(record)).toEqual([
      ['Grüße & 你好, said he', 1, 2.5],
      ['42', 3, 9],
    ])
    expect(all(record, 'text')[0]).toMatchObject({ role: 'subtitle', language: 'de', engine: 'embedded-subtitles' })
    expect([record.problems, await verify(record)]).toEqual([[], []])
  })

  test('are chosen by language, and cut to the chosen time', async () => {
    const tags = '-map 0 -map 1 -map 2 -metadata:s:s:0 language=eng -metadata:s:s:1 language=fre'
    const path = made('a.mkv', [...pictures(10), ...subRip('Hello'), ...subRip('Salut')], `${H264} ${tags}`)
    expect(cuesOf(await parse(path, QUICK))[0][0]).toBe('Hello')
    const record = await parse(path, { ...QUICK, language: 'fr', time: '2-2.8' })
    expect(cuesOf(record)).toEqual([['Salut', 2, 2.5]])
    expect(record.problems).toMatchObject([
      { code: 'other-subtitles', message: expect.stringMatching(/2 of its 2 \(en, fr\)/) },
    ])
  })
})

describe('inputs and files', () => {
  test('a stream gives the record of its path, and leaves only the pictures that were asked for', async () => {
    const path = made('a.mp4', pictures(4), H264)
    const [temporary, saveFigures] = [scratch(), scratch()]
    vi.stubEnv('TMPDIR', temporary)
    onTestFinished(() => void vi.unstubAllEnvs())
    const options = { as: 'lecture', name: 'a.mp4', saveFigures }
    const record = await parse(createReadStream(path), options)
    expect(record).toEqual(await parse(path, { ...options, jobs: 1 }))
    expect(filesIn(temporary)).toEqual([])
    const { id, file } = all(record, 'slide')[0]
    expect(filesIn(saveFigures)).toContain(`a.mp4.${id}.png`)
    expect(await sharp(file).metadata()).toMatchObject({ width: 128, height: 96 })
  })

  test('one call serves a folder of videos and documents', async () => {
    const cwd = scratch({
      'in/a.pdf': await makePdf(),
      'in/b.mov': readFileSync(made('b.mov', pictures(2), H264)),
      'in/c.ts': 'let a',
    })
    const { status, stderr } = await kedge(cwd, ['in', '--output-dir', 'out', '--as', 'scene', '--figures', 'none'])
    expect([status, stderr]).toEqual([0, expect.stringContaining('skipped 1 file')])
    expect(filesIn(join(cwd, 'out'))).toEqual(['a.pdf.md', 'b.mov.md'])
  })
})
