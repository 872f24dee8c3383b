// The passes over a scene that need no model, and the claims made from their nodes.
import { describe, expect, test } from 'vitest'
import { claimFaults } from '../../src/interpret/check/claim.ts'
import { interpret } from '../../src/interpret/index.ts'
import { seededRandom } from '../../src/marks/random.ts'
import { STILL } from '../../src/read/video/views/changes.ts'
import { assembleViews, watchViews } from '../../src/read/video/views/index.ts'
import { motionsOf } from '../../src/read/video/views/motions.ts'
import { planReadings } from '../../src/read/video/views/readings.ts'
import { reelOf } from '../../src/read/video/views/reel.ts'
import { addLook } from '../../src/read/video/views/tracks.ts'
import { walk } from '../../src/record/walk.ts'

const SIZE = { width: 128, height: 72 }

/** Levels in blocks of 4 by 4 pixels, without end. */
function texture(seed) {
  const random = seededRandom(seed)
  const levels = Array.from({ length: 64 * 64 }, () => 30 + random() * 200)
  return (x, y) => levels[((y >> 2) & 63) * 64 + ((x >> 2) & 63)]
}
const [GROUND, OTHER, FUR] = [1, 2, 3].map(texture)
const withThing =
  (ground, left, width = 20) =>
  (x, y) =>
    x >= left && x < left + width && y >= 24 && y < 48 ? FUR(x - left, y) : ground(x, y)

/** `pictureAt` is given each glance's number, of 5 a second. */
function viewingsOf(times, pictureAt, { step = STILL, camera = undefined } = {}) {
  const watcher = watchViews({ ...SIZE, options: {} })
  const glances = Array.from({ length: times.at(-1)[1] * 5 }, (_, at) => at)
  for (const at of glances) {
    const levelAt = pictureAt(at)
    const pixels = Uint8Array.from({ length: 128 * 72 }, (_, place) => levelAt(place % 128, place >> 7))
    watcher.see({ gray: true, ...SIZE, time: at / 5, pixels })
  }
  const steps = glances.map((at) => ({ time: at / 5, matrix: step }))
  return watcher.finish(
    times,
    times.map((time) => ({ time, clear: time, camera })),
    steps,
  )
}

/** Of a thing that is seen at `left` in the glance of that number. */
function deedsOf(pictureAt, [glance, left], options) {
  const [{ takes }] = viewingsOf([[0, 6]], pictureAt, options)
  const scene = { reel: reelOf(takes[0], SIZE), looks: [], tracks: [] }
  const [track] = addLook(scene, glance - 1, [{ label: 'dog', box: [left / 128, 1 / 3, (left + 20) / 128, 2 / 3] }])
  return motionsOf(track, scene).map((it) => `${it.motion} ${it.side ?? it.direction}`)
}

describe('following', () => {
  const PAN = { step: [1, 0, 0, 1, -4 / 128, 0] }
  const panned = (at) => (x, y) => GROUND(x + 4 * at, y)

  test('a thing that the camera follows moves, though it keeps its place in the frame', () => {
    expect(deedsOf((at) => withThing(panned(at), 50), [10, 50], PAN)).toEqual(['moves right'])
  })

  test('a near thing that a travelling camera passes does not move', () => {
    const passed = (at) => withThing(panned(at), 170 - 8 * at)
    const camera = [{ time: [0, 6], level1: 'non-tracking', level2: ['truck-right'], amounts: {} }]
    expect(deedsOf(passed, [15, 50], { ...PAN, camera })).toEqual(['comes-into-view right', 'goes-out-of-view left'])
    expect(deedsOf(passed, [15, 50], PAN)).toEqual(['enters right', 'moves left', 'leaves left'])
  })

  test('nothing moves where the camera was not followed', () => {
    expect(deedsOf((at) => withThing(panned(at), 110 - 4 * at), [15, 50])).toEqual([])
  })

  test('a thing is not dragged along by one that passes over it', () => {
    expect(deedsOf((at) => withThing(GROUND, 6 * at - 40, 30), [3, 50])).toEqual([])
  })
})

describe('keyframes', () => {
  const THIRDS = [
    [0, 3],
    [3, 6],
    [6, 9],
  ]
  const middling = (third) => (at) => (at < 15 ? GROUND : at < 30 ? OTHER : third(at))

  test('a picture that returns is not read again, unless something happens in it', () => {
    const [first, , again] = viewingsOf(
      THIRDS,
      middling(() => GROUND),
    )
    expect([first.repeats, again.repeats, again.takes]).toEqual([undefined, first.moment, []])
    const visited = middling((at) => (at > 42 ? withThing(GROUND, 100) : GROUND))
    expect(viewingsOf(THIRDS, visited)[2].repeats).toBeUndefined()
  })

  test('a repeat has the things of the first at its own time, and text that stays is furniture', () => {
    const box = [0.1, 0.1, 0.4, 0.4]
    const things = [{ thing: { label: 'dog', box }, sightings: [{ time: 1, box }], motions: [] }]
    const writings = [{ text: 'Channel Nine', box, words: [], time: [1, 1] }]
    const views = [
      { moment: 1, things, writings },
      { moment: 7, repeats: 1, things: [], writings: [] },
    ]
    const [first, again] = assembleViews(views, String)
    expect(first.children[1].layer).toBeUndefined()
    expect(again.children).toMatchObject([{ label: 'dog', anchors: [{ time: [7, 7] }] }, { layer: 'furniture' }])
  })

  test('credits on a plain ground are read all along, and a busy picture is not', () => {
    const credits = (at) => (x, y) => (x > 44 && x < 84 && (y + 2 * at) % 24 < 8 ? FUR(x, y + 2 * at) : 16)
    const readingsOf = (pictureAt) => planReadings({ ...viewingsOf([[0, 9]], pictureAt)[0], overlays: [] }, SIZE)
    expect(readingsOf(credits).length).toBeGreaterThanOrEqual(3)
    expect(readingsOf((at) => withThing(GROUND, 2 * at))).toEqual([])
  })

  test('it is not black, however much of the shot is', () => {
    const [{ moment }] = viewingsOf([[0, 6]], (at) => (at < 22 ? () => 16 : GROUND))
    expect(moment).toBeGreaterThanOrEqual(4.4)
  })
})

describe('claims', () => {
  const at = (time) => ({ time: [time, time], box: [0.2, 0.2, 0.5, 0.6] })
  const attributes = { size: 'medium', area: 0.12, place: 'centre' }
  const dog = (id) => ({
    ...{ id, type: 'entity', label: 'dog', attributes, anchors: [at(66)] },
    children: [{ id: `${id}m`, type: 'motion', motion: 'enters', side: 'left', anchors: [at(63.6), at(64)] }],
  })
  const amounts = { 'pan-left': { value: 0.4, unit: 'frame widths' }, 'zoom-in': { value: 1.3, unit: 'times' } }
  const camera = [
    { time: [60, 64.5], level1: 'no-motion', level2: [], amounts: {} },
    { time: [64.5, 70], level1: 'non-tracking', level2: ['pan-left', 'zoom-in'], amounts },
  ]
  const nodes = [
    { id: 'g', type: 'segment', genre: 'scene', anchors: [{ time: [60, 70] }], members: ['s', 'f', 'b'] },
    { id: 's', type: 'shot', anchors: [{ time: [60, 70] }], camera },
    { id: 'b', type: 'sound', label: 'bark', group: 'Animals', anchors: [{ time: [62, 64] }] },
    {
      id: 'f',
      type: 'figure',
      shows: 'photo',
      anchors: [{ ...at(66), box: [0, 0, 1, 1] }],
      children: ['d', 'e'].map(dog),
    },
  ]
  const { claims, problems } = interpret(nodes)

  test('they tell the whole, and each segment', () => {
    expect(problems).toEqual([])
    expect(claims.map(({ text }) => text)).toEqual([
      'A video of 10 seconds, in one shot.',
      'Heard: animals (bark) for 2 seconds.',
      'Two dogs.',
      'At 1:03 two dogs enter from the left.',
      "The camera is still; from 1:04 it pans left by 40% of the frame's width and zooms in to 1.3 times the size.",
      'Heard: bark.',
    ])
  })

  test.each([
    ['motion', 'from the left', 'from the right'],
    ['motion', 'enter from', 'come into view at'],
    ['motion', '1:03', '1:08'],
    ['motion', 'dogs', 'cats'],
    ['camera', 'pans left', 'trucks left'],
    ['camera', '40%', '90%'],
  ])('the check refuses a %s claim with "%s" made "%s"', (role, right, wrong) => {
    const claim = claims.find((own) => own.role === role)
    const byId = new Map([...walk(nodes)].map((node) => [node.id, node]))
    expect(claimFaults({ ...claim, text: claim.text.replace(right, wrong) }, byId)).not.toEqual([])
  })
})
