// Shots in films that are drawn here frame by frame, and in one that ffmpeg makes.
import { writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { shots as suite } from '../../src/evaluate/suites/shots/index.ts'
import { seededRandom } from '../../src/marks/random.ts'
import { watchShots } from '../../src/read/video/shots/index.ts'
import { THUMB } from '../../src/read/video/types.ts'
import { made } from '../audio/decoding-support.ts'
import { kedge, scratch } from '../support/run.ts'

const { width, height } = THUMB
const RATE = 25

/** A picture is a function from a place, in pixels, to Y, U and V. This one is of waves of all sizes. */
function scenery(seed) {
  const random = seededRandom(seed)
  const waves = Array.from({ length: 24 }, (_, at) => {
    const [pitch, angle] = [0.05 * 1.14 ** at, 7 * random()]
    return [pitch * Math.cos(angle), pitch * Math.sin(angle), 7 * random(), 18 / 1.05 ** at]
  })
  const [light, u, v] = [90 + 50 * random(), 90 + 76 * random(), 90 + 76 * random()]
  return (x, y) => {
    let level = 0
    for (const [across, down, phase, size] of waves) level += size * Math.sin(across * x + down * y + phase)
    return [light + level, u, v]
  }
}
const [A, B, C] = [1, 2, 3].map(scenery)
const plain = (level) => () => [level, 128, 128]
const [BLACK, WHITE] = [plain(0), plain(255)]
const moved = (picture, by) => (x, y) => picture(x + by, y + by / 5)
const lit = (picture, light) => (x, y) => picture(x, y).map((level, plane) => (plane ? level : light(level, x, y)))
const blend = (a, b, share) => (x, y) => {
  const other = b(x, y)
  return a(x, y).map((level, plane) => level + share * (other[plane] - level))
}

function drawn(picture) {
  const pixels = new Uint8ClampedArray(1.5 * width * height)
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const [light, u, v] = picture(x, y)
      const at = width * height + (y >> 1) * (width / 2) + (x >> 1)
      pixels[y * width + x] = light
      pixels[at] = u
      pixels[at + (width * height) / 4] = v
    }
  }
  return new Uint8Array(pixels.buffer)
}
const held = (picture, frames = RATE) => Array(frames).fill(drawn(picture))
/** `pictureAt` is given the share of the way, which is never 0 or 1, and the frame. */
const over = (frames, pictureAt) =>
  Array.from({ length: frames }, (_, at) => drawn(pictureAt((at + 1) / (frames + 1), at)))

function watched(parts, rate = RATE) {
  const watcher = watchShots()
  const frames = parts.flat()
  for (const [at, pixels] of frames.entries()) watcher.see({ time: at / rate, pixels })
  return watcher.finish([0, frames.length / rate])
}
const boundaries = (parts, rate = RATE) =>
  watched(parts, rate)
    .shots.slice(1)
    .map(({ transition, time }) => `${transition} ${Math.round(time[0] * rate)}`)

describe('cuts', () => {
  const whip = (picture, frames) => over(frames, (_, at) => moved(picture, 7 * at))
  const dark = (picture) => lit(picture, (level) => level / 7)
  const grey = (picture) => (x, y) => [picture(x, y)[0], 128, 128]
  const figure = (left) => (x, y) => (x > left && x < left + 14 && y > 8 ? B(x - left, y) : A(x, y))

  test.each([
    ['between still shots', [held(A), held(B)], [25]],
    ['amid fast motion', [whip(A, 20), whip(B, 20)], [20]],
    ['between dark shots without colour', [held(dark(grey(A))), held(dark(grey(B)))], [25]],
    ['between plain colours', [held(() => [80, 90, 240]), held(() => [80, 240, 110])], [25]],
    ['from a smooth picture to a plain one', [held((x) => [4 * x, 128, 128]), held(plain(128))], [25]],
    ['where only the subject jumps', [held(figure(14)), held(figure(30))], [25]],
    ['around one frame', [held(A), held(B, 1), held(C)], [25, 26]],
    ['around three frames within a shot', [held(A), held(B, 3), held(A)], [25, 28]],
    [
      'in a quick montage',
      [held(A), ...[4, 5, 6, 7].map((seed) => held(scenery(seed), 2)), held(B)],
      [25, 27, 29, 31, 33],
    ],
    [
      'after a flash',
      [
        held(A),
        held(
          lit(A, (level) => level + 120),
          2,
        ),
        held(B),
      ],
      [27],
    ],
    [
      'before a flash',
      [
        held(A),
        held(
          lit(B, (level) => level + 120),
          2,
        ),
        held(B),
      ],
      [25],
    ],
  ])('are found %s', (_, parts, frames) => {
    expect(boundaries(parts)).toEqual(frames.map((frame) => `cut ${frame}`))
  })

  test('are found where each frame is on show for seconds', () => {
    expect(boundaries([A, B, C, A].map(drawn), 0.25)).toEqual(['cut 1', 'cut 2', 'cut 3'])
  })

  const shake = seededRandom(1)
  test.each([
    ['a white flash', held(WHITE, 3)],
    [
      'a flash in half the frame',
      held(
        lit(A, (level, _, y) => (y < 18 ? 255 : level)),
        2,
      ),
    ],
    ['a flash that dies away', over(8, (share) => lit(A, (level) => level + 280 * (1 - share)))],
    ['a strobe', over(24, (_, at) => (at % 3 ? A : WHITE))],
    ['black frames', held(BLACK, 3)],
    [
      'a flicker that crushes the shadows',
      held(
        lit(A, (level) => level - 120),
        2,
      ),
    ],
    [
      'a change of exposure',
      held(
        lit(A, (level) => 1.7 * level),
        30,
      ),
    ],
    ['a whip and back', over(20, (share) => moved(A, 70 * Math.sin(Math.PI * share)))],
    [
      'a pan whose frames come in threes',
      over(12, (share) => moved(A, 20 * Math.sin(Math.PI * share))).flatMap((frame) => [frame, frame, frame]),
    ],
    ['shake', over(25, () => moved(A, 8 * shake() - 4))],
    [
      'a fast zoom',
      over(20, (share) => (x, y) => A(...[x, y].map((at) => at / (1 + 1.5 * Math.sin(Math.PI * share))))),
    ],
    [
      'something that passes',
      over(14, (share) => (x, y) => (Math.abs(x + 25 - 114 * share) < 25 ? dark(B)(x - 114 * share, y) : A(x, y))),
    ],
    ['a title on a band', held((x, y) => (y > 13 && y < 22 ? [x % 3 ? 10 : 250, 128, 128] : A(x, y)))],
    ['black bars', held((x, y) => (y < 5 || y >= 31 ? BLACK() : A(x, y)))],
  ])('are not found at %s', (_, frames) => {
    expect(boundaries([held(A), frames, held(A)])).toEqual([])
  })
})

describe('gradual transitions', () => {
  const between = (a, b, frames) => over(frames, (share) => blend(a, b, share))

  test.each([
    [10, 3],
    [25, 25],
    [60, 179],
  ])('at %i frames a second, a dissolve of %i frames parts shots at its middle', (rate, frames) => {
    const [first, second, ...rest] = watched([held(A, rate), between(A, B, frames), held(B, rate)], rate).shots
    expect([second.transition, rest]).toEqual(['dissolve', []])
    const wanted = [1, 1 + frames / rate / 2, 1 + frames / rate]
    for (const [at, time] of [first.clear[1], second.time[0], second.clear[0]].entries()) {
      expect(Math.abs(time - wanted[at])).toBeLessThan((1 + frames / 10) / rate)
    }
  })

  test('a dissolve is found between shots that move', () => {
    const film = over(75, (_, at) => blend(moved(A, at / 2), moved(B, -at / 3), Math.min(1, Math.max(0, at / 25 - 1))))
    expect(boundaries([film])).toEqual([expect.stringMatching(/^dissolve 3[5-9]$/)])
  })

  test.each([
    ['black', BLACK],
    ['white', WHITE],
  ])('a fade through %s is one boundary', (_, blank) => {
    const { shots } = watched([held(A), between(A, blank, 12), held(blank, 1), between(blank, B, 12), held(B)])
    expect(shots).toEqual([
      { time: [0, 1.48], clear: [0, 1] },
      { time: [1.48, 3], clear: [2, 3], transition: 'fade' },
    ])
  })

  test('black that is held is a shot', () => {
    const parts = [held(A), between(A, BLACK, 11), held(BLACK), between(BLACK, B, 11), held(B)]
    expect(boundaries(parts)).toEqual(['fade 30', 'fade 66'])
  })

  test('fades at the ends of a film part nothing, and are not clear', () => {
    const { shots } = watched([held(BLACK, 1), between(BLACK, A, 9), held(A), between(A, BLACK, 14), held(BLACK, 1)])
    expect(shots).toEqual([{ time: [0, 2], clear: [0.4, 1.4] }])
  })

  test('a wipe is named', () => {
    const wipe = over(20, (share) => (x, y) => (x < share * width ? B : A)(x, y))
    expect(boundaries([held(A), wipe, held(B)])).toEqual([expect.stringMatching(/^wipe 3[3-6]$/)])
  })

  test('in a long film each is found once, wherever it falls', () => {
    const round = [held(A, 11), between(A, B, 20), held(B, 14), between(B, BLACK, 8), between(BLACK, C, 8), held(C, 12)]
    const kinds = boundaries(Array(40).fill(round.flat()), 10).map((boundary) => boundary.split(' ')[0])
    expect(kinds).toEqual(Array(40).fill(['dissolve', 'fade', 'cut']).flat().slice(0, -1))
  })
})

test('the pulse tells when, and by how much, the picture changes', () => {
  const { pulse } = watched([held(plain(100), 2), held(plain(103), 2)])
  expect(pulse).toEqual({ times: [0, 0.04, 0.08, 0.12], changes: [0, 0, 3, 0] })
})

describe('the suite', () => {
  const labelled = (folder, label) => writeFileSync(join(folder, 'labels.json'), JSON.stringify([label]))

  test('scores the command on a film of 720p with a flash, a cut and a dissolve', async () => {
    const sources = ['testsrc2', 'smptebars', 'rgbtestsrc'].flatMap((name) => [
      '-f',
      'lavfi',
      '-i',
      `${name}=s=160x90:r=25:d=1.6`,
    ])
    const graph = `[0]drawbox=c=white:t=fill:enable='between(n,15,16)'[a];[a][1]concat,settb=1/25[b];[2]format=yuv420p[c];[b][c]xfade=duration=0.6:offset=2.6,scale=1280:720,format=yuv420p`
    const folder = dirname(made('a.mp4', [...sources, '-filter_complex', graph], '-c:v libx264 -preset superfast'))
    labelled(folder, { file: 'a.mp4', fps: 25, cuts: [40], gradual: [{ type: 'dissolve', frames: [65, 80] }] })
    const { stdout } = await kedge(folder, ['eval', 'shots', '.', '--to', 'json'])
    expect(JSON.parse(stdout).columns).toEqual({ cut_f1: 100, precision: 100, exact_cuts: 100, gradual_recall: 100 })
  })

  test('pairs each boundary once, and names those that are wrong', async () => {
    const folder = scratch()
    labelled(folder, { file: 'a.mp4', fps: 10, cuts: [10, 30, 50], gradual: [{ type: 'fade', frames: [70, 80] }] })
    writeFileSync(
      join(folder, 'a.csv'),
      'Timecode List:\nScene Number,Start Time (seconds)\n1,0\n2,1\n3,3.2\n4,5.3\n5,7.2\n6,7.8\n',
    )
    const { samples, savedOutputs, score } = await suite.open(folder)
    const results = await score(new Map([['a.mp4', await savedOutputs(folder, samples[0])]]))
    expect(results[0].reason).toBe('missing: cut at 50; extra at frame: 53, 78')
    expect(suite.summarize(results).columns).toEqual({
      cut_f1: expect.closeTo(66.67, 1),
      precision: 60,
      exact_cuts: expect.closeTo(33.33, 1),
      gradual_recall: 100,
    })
  })

  test('refuses labels without a frame rate', async () => {
    const folder = scratch()
    labelled(folder, { file: 'a.mp4', cuts: [] })
    await expect(suite.open(folder)).rejects.toThrow('lacks its "fps"')
  })
})
