// What natural video shows, through the built library and the real models.
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import sharp from 'sharp'
import { describe, expect, test } from 'vitest'
import { walk } from '../../src/record/walk.ts'
import { made } from '../audio/decoding-support.ts'
import { clock, lettering, photoOf } from '../photos/support.ts'
import { kedge, LIBRARY, scratch } from '../support/run.ts'
import { recordErrors } from '../support/schema.ts'

const { parse, verify, toMarkdown } = await import(LIBRARY)

const SIZE = { width: 480, height: 270 }
const SCENE = { as: 'scene' }
const cutOut = (content, width, height) =>
  sharp(Buffer.from(`<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">${content}</svg>`))
const aClock = () => cutOut(clock(50, 50, 48), 100, 100)
const all = (record, wanted) => [...walk(record.nodes)].filter(({ type }) => type === wanted)
const deedsIn = (record) => all(record, 'motion').map((it) => [it.motion, it.side ?? it.direction].join(' ').trim())

async function filmed(pictures, filters, seconds) {
  const files = pictures.map((_, index) => join(scratch(), `${index}.png`))
  await Promise.all(pictures.map(async (picture, index) => (await picture).toFile(files[index])))
  const inputs = files.flatMap((file) => ['-loop', '1', '-framerate', '10', '-t', `${seconds}`, '-i', file])
  const output = `-t ${seconds} -c:v libx264 -preset ultrafast -threads 1 -pix_fmt yuv420p`
  return made('scene.mp4', [...inputs, '-filter_complex', filters], output)
}

describe('things', { timeout: 120_000 }, () => {
  test('one that crosses a still frame enters, moves and leaves, and a title that passes is read once', async () => {
    const title = cutOut(lettering(240, 40, 26, 'Harbour Lights'), 480, 60)
    const filters = "[0][1]overlay=x='(t-1)*160-100':y=80[a];[a][2]overlay=enable='between(t,0.3,1.5)'"
    const record = await parse(await filmed([photoOf('', SIZE), aClock(), title], filters, 5), SCENE)
    expect([record.problems, recordErrors(record), await verify(record)]).toEqual([[], [], []])
    expect(deedsIn(record)).toEqual(['enters left', 'moves right', 'leaves right'])
    const [enters, , leaves] = all(record, 'motion')
    expect([enters.anchors[0].time[0], leaves.anchors[1].time[0]]).toEqual([
      expect.closeTo(1.2, 0),
      expect.closeTo(4.5, 0),
    ])
    expect(all(record, 'text')).toMatchObject([
      { text: 'Harbour Lights', anchors: [{ time: [expect.closeTo(0.3, 0), expect.closeTo(1.5, 0)] }] },
    ])
    const markdown = toMarkdown(record)
    expect(markdown).toMatch(/At 0:01 a (\w+ )?clock enters from the left and at 0:04 leaves at the right\./)
    expect(markdown.match(/Harbour Lights/g)).toHaveLength(1)
  })

  test('what a pan shows comes into view and does not move, and its text is read', async () => {
    const wide = photoOf(clock(850, 110, 50) + lettering(110, 70, 30, 'West Gate'), { width: 1000, height: 270 })
    const record = await parse(await filmed([wide], "crop=480:270:'t*130':0", 4), SCENE)
    expect(deedsIn(record)).toEqual(['comes-into-view right'])
    expect(all(record, 'text').map(({ text }) => text)).toContain('West Gate')
    expect(toMarkdown(record)).toMatch(
      /clock comes into view at the right\..* The camera pans right by 1(\.\d+)? frame/,
    )
    expect([record.problems, await verify(record)]).toEqual([[], []])
  })

  test('a sign before a camera that drifts is told once', async () => {
    const lines = ['Deliveries at the rear', 'No parking before noon'].map((text, row) =>
      lettering(260, 70 + 34 * row, 26, text),
    )
    const path = await filmed(
      [photoOf(lines.join(''), { width: 520, height: 270 })],
      "crop=480:270:'3*floor(t*1.25)':0:exact=1",
      5,
    )
    const markdown = toMarkdown(await parse(path, SCENE))
    expect([markdown.match(/Deliveries/g), markdown.match(/parking/g)]).toEqual([['Deliveries'], ['parking']])
  })

  test('a fade, a flash and a cut bring nothing in or out, and the keyframe is in none of them', async () => {
    const pictures = [photoOf(clock(70, 110, 50), SIZE), photoOf('', { ...SIZE, seed: 2 }).then((it) => it.flip())]
    const filters =
      "[0]fade=in:d=0.8,eq=brightness=0.6:enable='between(t,1.55,1.85)'[a];[a][1]overlay=enable='gte(t,3)'"
    const [path, folder] = [await filmed(pictures, filters, 4), scratch()]
    const { stdout } = await kedge(scratch(), [
      path,
      '--as',
      'scene',
      '--ocr',
      'never',
      '--to',
      'json',
      '--save-figures',
      folder,
    ])
    const record = JSON.parse(stdout)
    const [{ anchors, file, children }, ...others] = all(record, 'figure')
    const [moment] = anchors[0].time
    expect([record.problems, others, deedsIn(record), anchors[0].box]).toEqual([[], [], [], [0, 0, 1, 1]])
    expect(moment >= 0.8 && moment < 3 && Math.abs(moment - 1.7) > 0.15).toBe(true)
    expect(children.map(({ label }) => label)).toContain('clock')
    expect(existsSync(join(folder, file.split('/').at(-1)))).toBe(true)
    expect(toMarkdown(record)).toMatch(/^!\[A (\w+ )?clock.*\]\(.+\)$/m)
  })

  test('one that is put into the frame appears', async () => {
    const path = await filmed([photoOf('', SIZE), aClock()], "overlay=200:70:enable='gte(t,2.5)'", 4)
    const record = await parse(path, { ...SCENE, ocr: 'never' })
    expect(all(record, 'motion')).toMatchObject([{ motion: 'appears', anchors: [{ time: [2.6, 2.6] }] }])
  })

  test('with no figures there is no keyframe, and with no models each lack is told once', async () => {
    const pictures = [photoOf(clock(70, 110, 50), SIZE), photoOf('', { ...SIZE, seed: 2 }).then((it) => it.flip())]
    const path = await filmed(pictures, "overlay=enable='gte(t,3)'", 6)
    const bare = await parse(path, { ...SCENE, figures: 'none' })
    expect([all(bare, 'figure'), bare.producer.models, bare.problems]).toEqual([[], [], []])
    const env = { KEDGE_MODELS: scratch(), HF_HOME: scratch(), HF_HUB_CACHE: scratch() }
    const { stdout } = await kedge(scratch(), [path, '--as', 'scene', '--ocr', 'never', '--offline', '--to', 'json'], {
      env,
    })
    const record = JSON.parse(stdout)
    expect(all(record, 'figure')).toHaveLength(2)
    expect(record.problems.map(({ code, anchors }) => [code, anchors.length])).toEqual([
      ['unnamed-things', 2],
      ['unnamed-things', 2],
    ])
  })
})
