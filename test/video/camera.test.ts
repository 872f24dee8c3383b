// Camera motion: the watcher on rendered glances, then the command and its scorer on a file.
import { execFileSync } from 'node:child_process'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test } from 'vitest'
import { CLI } from '../../bench/support.ts'
import { render } from '../../bench/video/camera/render.ts'
import { builder, GROUND, PIVOT } from '../../bench/video/camera/worlds.ts'
import { truthOf } from '../../src/evaluate/suites/camera/truth.ts'
import { mapPoint } from '../../src/marks/geometry.ts'
import { blankGray, shrink } from '../../src/marks/pixels/gray.ts'
import { seededRandom } from '../../src/marks/random.ts'
import { watchCamera } from '../../src/read/video/camera/index.ts'

const SIZE = { width: 320, height: 180 }

function textureOf(seed) {
  const random = seededRandom(seed)
  const noise = blankGray(48, 48)
  noise.pixels.set(noise.pixels.map(() => 20 + random() * 215))
  const sizes = [shrink(noise, 512, 512)]
  for (let side = 256; side >= 2; side /= 2) sizes.push(shrink(sizes.at(-1), side, side))
  return sizes
}
const { worlds, box } = builder([1, 2, 3].map(textureOf), seededRandom(1))
const ROOM = worlds.room()
const PHOTO = [{ corner: [-20, -12, 10], along: [40, 0, 0], down: [0, 24, 0], tile: 10, texture: textureOf(4) }]
const FUR = textureOf(5)

const shot = (faces, pose = {}) =>
  render(faces, { place: [0, 0, 0], yaw: 0, pitch: 0, roll: 0, focal: 1, ...pose }, 320, 180)

/** Lays a thing over a frame. */
function covered(frame, left, top, width, height) {
  for (let y = 0; y < height; y++)
    frame.pixels.set(FUR[1].pixels.subarray(y * 256, y * 256 + width), (top + y) * 320 + Math.round(left))
  return frame
}

function watch(frameAt, seconds = 2, times = [[0, seconds]]) {
  const watcher = watchCamera(SIZE)
  for (let step = 0; step < seconds * 10; step++) watcher.see({ ...frameAt(step / 10), time: step / 10 })
  const shots = times.map((time) => ({ time, clear: time }))
  return { steps: watcher.finish(shots), cameras: shots.map(({ camera }) => camera) }
}
const movesOf = (frameAt, seconds) => watch(frameAt, seconds).cameras[0]
const labelsOf = (frameAt, seconds) =>
  movesOf(frameAt, seconds).map(({ level1, level2 }) => [level1, ...level2].join(' '))

describe('in a room', () => {
  test.each([
    ['pan-right', (t) => ({ yaw: t * 0.1 })],
    ['truck-right', (t) => ({ place: [t * 0.6, 0, 0] })],
    ['tilt-up', (t) => ({ pitch: t * -0.06 })],
    ['pedestal-up', (t) => ({ place: [0, t * -0.4, 0] })],
    ['zoom-in', (t) => ({ focal: 1 + t * 0.12 })],
    ['dolly-in', (t) => ({ place: [0, 0, t * 0.9] })],
    ['roll-cw', (t) => ({ roll: t * 0.1 })],
    ['arc-ccw', (t) => ({ place: [PIVOT * Math.sin(t * 0.12), 0, PIVOT * (1 - Math.cos(t * 0.12))], yaw: t * -0.12 })],
    ['shake', (t) => ({ yaw: 0.012 * Math.sin(t * 21), pitch: 0.01 * Math.sin(t * 16) })],
  ])('%s', (label, poseAt) => {
    expect(labelsOf((t) => shot(ROOM, poseAt(t)))).toEqual([`non-tracking ${label}`])
  })

  test('a subject that the camera travels beside is tracked', () => {
    const subject = box([0, GROUND, PIVOT], 1.2, 2)
    const at = (x) => subject.map((face) => ({ ...face, corner: face.corner.with(0, face.corner[0] + x) }))
    expect(labelsOf((t) => shot([...at(-t), ...ROOM], { place: [-t, 0, 0] }))).toEqual([
      'tracking side-tracking truck-left',
    ])
  })
})

describe('over a flat picture', () => {
  const sliding = (t) => shot(PHOTO, { place: [t, 0, 0] })

  test('a hold, a pan and a zoom have their times and amounts', () => {
    const moves = movesOf(
      (t) => shot(PHOTO, { place: [Math.min(2, Math.max(0, t - 1.5)), 0, 0], focal: 1.1 ** Math.max(0, t - 3.5) }),
      5.5,
    )
    expect(moves.map(({ level2 }) => level2)).toEqual([[], ['pan-right'], ['zoom-in']])
    expect(moves.map(({ time }) => time)).toEqual([
      [0, 1.5],
      [1.5, 3.5],
      [3.5, 5.5],
    ])
    expect(moves[1].amounts['pan-right']).toEqual({ value: expect.closeTo(0.2, 2), unit: 'frame widths' })
    expect(moves[2].amounts['zoom-in']).toEqual({ value: expect.closeTo(1.2, 1), unit: 'times' })
  })

  test('moves at once are all named, the largest first', () => {
    expect(labelsOf((t) => shot(PHOTO, { place: [-t, 0, 0], focal: 1.3 - t * 0.15 }))).toEqual([
      'non-tracking pan-left zoom-out',
    ])
  })

  test.each([
    ['repeated frames', (t) => sliding(Math.floor(t * 4) / 4)],
    ['a frame and a half each second', (t) => shot(PHOTO, { place: [t * 15 - 14, 0, 0] })],
    [
      'a pattern',
      (t) => ({
        ...blankGray(320, 180),
        pixels: Uint8Array.from(
          { length: 320 * 180 },
          (_, at) => 128 + 60 * Math.sin(((at % 320) + t * 5) / 1.5) + 60 * Math.sin(Math.floor(at / 320) / 2),
        ),
      }),
    ],
    ['a logo and a subtitle', (t) => covered(covered(sliding(t), 260, 8, 50, 20), 40, 145, 240, 26)],
    [
      'things that cross both ways',
      (t) => covered(covered(sliding(t), 20 + t * 50, 20, 55, 60), 250 - t * 60, 100, 55, 60),
    ],
  ])('a pan with %s is one pan', (_, frameAt) => {
    expect(labelsOf(frameAt)).toEqual(['non-tracking pan-right'])
  })

  test('a thing that fills half of the frame does not move a still camera', () => {
    expect(labelsOf((t) => covered(shot(PHOTO), t * 60, 15, 190, 150))).toEqual(['no-motion'])
  })

  test('steps take the scene along, and none crosses a cut', () => {
    const { steps, cameras } = watch((t) => (t < 1 ? sliding(t) : sliding(-t)), 2, [
      [0, 1],
      [1, 2],
    ])
    expect(steps.map(({ time }) => time)).not.toContain(1)
    expect(mapPoint(steps[3].matrix, 0.5, 0.5)).toEqual([expect.closeTo(0.49, 3), expect.closeTo(0.5, 3)])
    expect(cameras.map(([move]) => move.level2)).toEqual([['pan-right'], ['pan-left']])
  })

  test('where there is nothing to follow, no still camera is claimed', () => {
    const blank = blankGray(320, 180)
    const random = seededRandom(1)
    expect(movesOf(() => blank)).toBeUndefined()
    expect(movesOf(() => ({ ...blank, pixels: blank.pixels.map(() => random() * 255) }))).toBeUndefined()
    const times = movesOf((t) => (t >= 1 && t < 3 ? blank : sliding(t)), 4).map(({ time }) => time)
    expect(times).toEqual([
      [0, 0.9],
      [3, 4],
    ])
  })
})

describe('the suite', () => {
  test("reads CameraBench's answers, and else the first move of a caption", () => {
    const caption = 'The camera smoothly arcs counterclockwise, then tilts down.'
    expect(truthOf({ file: 'a', yes: ['Side Tracking'], no: ['Static', 'Tilt Up'], caption }, '')).toEqual({
      yes: ['side-tracking'],
      no: ['no-motion', 'tilt-up'],
    })
    expect(truthOf({ file: 'a', yes: [], caption }, '')).toEqual({ yes: ['arc-ccw'], no: [] })
    expect(() => truthOf({ file: 'a', yes: ['Blue'] }, 'labels.json')).toThrow(/no camera motion/)
  })

  test('scores what the command finds in a file', () => {
    const folder = mkdtempSync(join(tmpdir(), 'kedge-camera-'))
    onTestFinished(() => rmSync(folder, { recursive: true }))
    const input = Buffer.concat(
      Array.from(
        { length: 45 },
        (_, at) => shot(ROOM, { yaw: Math.min(at, 22) / -100, pitch: Math.max(0, at - 22) / 150 }).pixels,
      ),
    )
    const raw = ['-f', 'rawvideo', '-pix_fmt', 'gray', '-s', '320x180', '-r', '15', '-i', '-']
    execFileSync('ffmpeg', ['-v', 'error', ...raw, '-pix_fmt', 'yuv420p', join(folder, 'a.mp4')], { input })
    const camera = [
      { time: [0, 1.5], level1: 'non-tracking', level2: ['pan-left'] },
      { time: [1.5, 3], level1: 'non-tracking', level2: ['pedestal-down'] },
    ]
    writeFileSync(join(folder, 'labels.json'), JSON.stringify([{ file: 'a.mp4', camera }]))
    const printed = execFileSync(process.execPath, [CLI, 'eval', 'camera', folder, '--to', 'json'], { stdio: 'pipe' })
    expect(JSON.parse(`${printed}`).columns).toEqual({ joint: 50, level1: 100, level2: 50, timing: 100 })
  })
})
