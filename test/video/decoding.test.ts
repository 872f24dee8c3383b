// From a file to its frames and their times, without any watcher or model.
import { copyFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test } from 'vitest'
import { MediaFile } from '../../src/engines/ffmpeg/index.ts'
import { detectFormat } from '../../src/read/formats.ts'
import { filmOf } from '../../src/read/video/film.ts'
import { play } from '../../src/read/video/play.ts'
import { chooseVideo } from '../../src/read/video/track.ts'
import { settle } from '../../src/run/options.ts'
import { openBytes } from '../../src/run/worker/bytes.ts'
import { altered, hasOption, loudIn, made, noModel, paced, source, tone } from '../audio/decoding-support.ts'
import { scratch } from '../support/run.ts'

/** Six seconds, dark but for the time from 2 to 3 s. */
const BLINK = ['-f', 'lavfi', '-i', "color=0x202020:s=128x96:r=25:d=6,drawbox=c=white:t=fill:enable='between(n,50,74)'"]
const BEEP = source(6, tone(2, 3), 48000)
const H264 = '-c:v libx264 -preset veryfast -pix_fmt yuv420p'
const near = (times, digits = 1) => times.map((time) => expect.closeTo(time, digits))

async function opened(path, options = {}) {
  const { size, mtimeMs } = statSync(path)
  const bytes = openBytes({ path, size, modified: mtimeMs })
  const file = new MediaFile(path)
  onTestFinished(() => {
    file.close()
    bytes.close()
  })
  const services = new Proxy(
    {},
    { get: (_, name) => file[name === 'probeMedia' ? 'probe' : name]?.bind(file) ?? noModel },
  )
  const settings = settle(options)
  const video = await (await detectFormat(bytes, true).load())(bytes, settings, services)
  return { video, media: await file.probe(), settings, services }
}

async function played(path, chosen = [0, Infinity], options = {}) {
  const { video, media, settings, services } = await opened(path, options)
  const track = chooseVideo(media)
  const film = filmOf(track, settings, services)
  const [thumbs, glances] = [[], []]
  const { span, end } = await play(media, track, film, chosen, {
    rate: 2,
    onThumb: ({ time, pixels }) => thumbs.push({ time, isLit: pixels[0] > 128 }),
    onGlance: ({ time, pixels }) => glances.push({ time, isLit: pixels[0] > 128 }),
    onReached() {},
  })
  const on = thumbs.findIndex(({ isLit }) => isLit)
  const lit = [thumbs[on]?.time, thumbs.slice(on).find(({ isLit }) => !isLit)?.time]
  const areLit = async (times) => {
    const answers = []
    for await (const { pixels } of film.framesAt(times)) answers.push(pixels[0] > 128)
    return answers
  }
  return { video, span, ...end, lit, glances, areLit }
}

describe('containers', () => {
  test.each([
    ['a.mp4', H264, 'video/mp4'],
    ['a.mov', '-c:v mjpeg', 'video/quicktime'],
    ['a.mkv', '-c:v libx265 -preset ultrafast -x265-params log-level=none -pix_fmt yuv420p10le', 'video/matroska'],
    ['a.webm', '-c:v libvpx -deadline realtime', 'video/webm'],
    ['a.avi', '-c:v mpeg4', 'video/x-msvideo'],
    ['a.flv', '-c:v flv', 'video/x-flv'],
    ['a.wmv', '-c:v wmv2', 'video/x-ms-wmv'],
    ['a.mpg', '-c:v mpeg2video', 'video/mpeg'],
    ['a.ts', H264, 'video/mp2t'],
    ['a.m2ts', H264, 'video/mp2t'],
    ['a.ogv', '-c:v libtheora', 'video/ogg'],
    ['a.h264', H264, 'video/x-h264'],
  ])('%s is told by its bytes, and its frames have their times', async (name, codec, mediaType) => {
    const path = join(scratch(), 'unnamed')
    copyFileSync(made(name, BLINK, codec), path)
    const { video, span, lit, problems, areLit } = await played(path)
    expect([video.kind, video.mediaType, problems]).toEqual(['video', mediaType, []])
    expect([span[0], ...lit]).toEqual(near([0, 2, 3]))
    // Theora leaves out frames that repeat, also at the end.
    expect(Math.abs(span[1] - 6)).toBeLessThan(0.1)
    expect(await areLit([1.9, 2.1, 2.9, 3.1])).toEqual([false, true, true, false])
  })

  test.each(['a.mp4', 'a.mkv', 'a.ts'])('a cover that %s holds as a video of one frame is no video', async (name) => {
    const path = made(name, [...BEEP, '-f', 'lavfi', '-i', 'color=s=64x64:d=0.04'], `${H264} -c:a aac`)
    const { video } = await opened(path)
    expect([video.kind, video.span]).toEqual([undefined, near([0, 6], 0)])
  })

  test('a text that begins with G is no transport stream', () => {
    const text = Buffer.from(`${'G'.repeat(187)}\n`.repeat(9))
    expect(() => detectFormat({ size: text.length, read: (target) => text.copy(target) })).toThrow(/no format/)
  })
})

describe('times', () => {
  test('frames, glances and stills agree to the frame', async () => {
    const { lit, glances, areLit } = await played(made('a.mp4', BLINK, H264))
    expect(lit).toEqual([2, 3])
    expect(glances.filter(({ isLit }) => isLit).map(({ time }) => time)).toEqual([2, 2.5])
    expect(await areLit([1.96, 2, 2, 2.96, 3, 5.99])).toEqual([false, true, true, true, false, false])
  })

  test.each(['a.mp4', 'a.mkv', 'a.ts'])(
    '%s with a late start counts from its start, as a player does',
    async (name) => {
      const { span, lit, areLit } = await played(made(name, BLINK, `${H264} -output_ts_offset 500`))
      expect([...span, ...lit]).toEqual(near([0, 6, 2, 3]))
      expect(await areLit([2.5])).toEqual([true])
    },
  )

  test.each(['a.mp4', 'a.mkv', 'a.ts'])('in %s, pictures and sound that start apart stay in step', async (name) => {
    const codecs = `${H264} ${paced('passthrough')} -c:a aac`
    const latePictures = await played(made(name, [...BEEP, '-itsoffset', '1.5', ...BLINK], codecs))
    expect([...latePictures.span, ...latePictures.lit]).toEqual(near([1.5, 7.5, 3.5, 4.5]))
    expect(await latePictures.areLit([3.4, 3.6])).toEqual([false, true])
    expect(loudIn((await latePictures.video.sound.cut()).part)).toEqual(near([2, 3]))
    const lateSound = await played(made(name, ['-itsoffset', '0.8', ...BEEP, ...BLINK], codecs))
    expect(lateSound.lit).toEqual(near([2, 3]))
    expect(loudIn((await lateSound.video.sound.cut()).part)).toEqual(near([2.8, 3.8]))
  })

  test.each(['a.mp4', 'a.mkv'])('in %s, a frame stays on show until the next, however long', async (name) => {
    const path = made(
      name,
      BLINK,
      `-vf select=eq(n\\,0)+eq(n\\,50)+eq(n\\,75)+eq(n\\,149) ${paced('vfr')} ${H264} -bf 0`,
    )
    const { span, lit, glances, areLit } = await played(path)
    expect([...span, ...lit]).toEqual(near([0, 6, 2, 3]))
    expect(glances.map(({ isLit }) => Number(isLit)).join('')).toBe('000011000000')
    expect(await areLit([2.9])).toEqual([true])
    const inner = await played(path, [2.25, 2.95])
    expect([inner.span, inner.lit[0]]).toEqual([[2.25, 2.95], 2.25])
    expect(inner.glances).toEqual([{ time: 2.5, isLit: true }])
  })

  test('the last frame stays on show for as long as the sound goes on', async () => {
    const { video } = await opened(
      made('a.mkv', [...source(90, '0', 8000), ...BLINK], `-vf trim=end=2.5 ${H264} -c:a flac`),
    )
    expect((await video.renderMoment(89, [0, 0, 1, 1], 999)).pixels[0]).toBeGreaterThan(128)
  })

  test.each(['a.mp4', 'a.ts'])('a chosen time of %s keeps the clock of the whole', async (name) => {
    const { span, lit, duration, problems } = await played(made(name, BLINK, H264), [1.5, 4])
    expect([...span, ...lit, duration]).toEqual(near([1.5, 4, 2, 3, 6]))
    expect(problems).toEqual([])
  })

  test('a time past the end, and a video over the limits, are refused', async () => {
    const path = made('a.mp4', BLINK, H264)
    await expect(opened(path, { time: '7-' })).rejects.toMatchObject({ code: 'no-such-time' })
    await expect(opened(path, { maxDuration: 5 })).rejects.toMatchObject({ code: 'limit-exceeded' })
    await expect(played(path, undefined, { maxPixels: 999 })).rejects.toThrow(/128 by 96 pixels are over the limit/)
  })
})

describe('shape', () => {
  const corner = ['-f', 'lavfi', '-i', 'color=black:s=128x64:d=1,drawbox=w=32:h=32:c=white:t=fill']
  const litCorners = async (video) => {
    const { width, height, pixels } = await video.renderMoment(0.5, [0, 0, 1, 1], 999)
    return [width, height, [0, width - 1, (height - 1) * width].map((at) => pixels[at * 4] > 128)]
  }

  test("a phone's video is turned upright", async () => {
    const turn = hasOption('display_rotation') ? ['-display_rotation', '90'] : []
    const { video } = await opened(
      made('b.mp4', [...turn, '-i', made('a.mp4', corner, H264)], '-c copy -metadata:s:v rotate=90'),
    )
    expect(video.frame).toEqual({ width: 64, height: 128, rate: 25 })
    expect(await litCorners(video)).toEqual([64, 128, [false, false, true]])
  })

  test('pixels that are not square are made so', async () => {
    const { video } = await opened(made('a.mp4', corner, `-vf setsar=3/2 ${H264}`))
    expect(await litCorners(video)).toEqual([192, 64, [true, false, false]])
  })

  test('what moves in an interlaced frame has no comb', async () => {
    const bar = ['-f', 'lavfi', '-i', "color=s=128x64:r=50:d=1,geq='if(lt(X,N*2),235,16)':128:128"]
    const { video } = await opened(
      made('a.mpg', bar, '-vf interlace=lowpass=0 -flags +ilme+ildct -c:v mpeg2video -q:v 1'),
    )
    const { pixels } = await video.renderMoment(0.5, [0, 0, 1, 1], 999)
    const litIn = (row) =>
      pixels.subarray(row * 512, (row + 1) * 512).filter((level, at) => at % 4 === 0 && level > 128).length
    expect(litIn(31)).toBe(litIn(32))
  })

  // The levels of white paper, and of an ordinary red at half its light, by ITU-R BT.2408.
  test.each([
    ['smpte2084', '949494', '76452D'],
    ['arib-std-b67', 'BFBFBF', '8B381F'],
  ])('high dynamic range in %s has ordinary colours', async (transfer, white, red) => {
    const halves = ['-f', 'lavfi', '-i', `color=0x${white}:s=128x64:d=1,format=rgb24,drawbox=w=64:c=0x${red}:t=fill`]
    const tags = `-color_trc ${transfer} -color_primaries bt2020 -colorspace bt2020nc`
    const { video } = await opened(made('a.mp4', halves, `-vf scale=out_color_matrix=bt2020 ${H264} -crf 1 ${tags}`))
    const { pixels } = await video.renderMoment(0.5, [0, 0, 1, 1], 999)
    const [[r, g, b], [paper]] = [32, 96].map((x) => pixels.subarray((32 * 128 + x) * 4))
    expect(paper).toBeGreaterThan(235)
    expect(r).toBeCloseTo(191, -1.3)
    expect(Math.max(g, b)).toBeLessThan(45)
  })

  test('frames that change their size midway keep their times', async () => {
    const halves = [made('a.ts', BLINK, `-t 2.48 ${H264}`), made('b.ts', BLINK, `-ss 2.48 -s 64x48 ${H264}`)]
    const { span, lit, glances } = await played(made('c.mkv', ['-i', `concat:${halves.join('|')}`], '-c copy'))
    expect([...span, ...lit]).toEqual(near([0, 6, 2, 3]))
    expect(glances.filter(({ isLit }) => isLit).map(({ time }) => time)).toEqual([2, 2.5])
  })
})

describe('damage', () => {
  const BUSY = ['-f', 'lavfi', '-i', 'testsrc2=s=128x96:d=6']
  const halved = (bytes) => bytes.subarray(0, bytes.length / 2)

  test.each([
    ['a.mp4', '-movflags faststart'],
    ['a.mkv', ''],
    ['a.avi', ''],
  ])('%s that is cut off gives what is there, and says where it stops', async (name, flags) => {
    const { span, problems } = await played(altered(made(name, BUSY, `${H264} ${flags}`), halved))
    expect(span).toEqual([expect.closeTo(0, 0), expect.closeTo(2.8, -0.2)])
    expect(problems).toMatchObject([
      { code: 'cut-off', severity: 'lost', anchors: [{ time: [span[1], expect.any(Number)] }] },
    ])
  })

  test('an MP4 that is cut off before its index is named so', async () => {
    await expect(opened(altered(made('a.mp4', BUSY, H264), halved))).rejects.toThrow(/its index is missing.*cut off/)
  })

  test('a hole in the middle is placed, and the rest is read', async () => {
    const holed = (bytes) => bytes.fill(0x55, (bytes.length * 0.48) | 0, (bytes.length * 0.52) | 0)
    const { span, problems } = await played(altered(made('a.mp4', BUSY, `${H264} -g 25`), holed))
    expect(span).toEqual([0, 6])
    expect(problems).toMatchObject([{ code: 'damaged-recording', anchors: [{ time: near([2.8, 3.8], -0.2) }] }])
  })
})
