// What two boxes tell of two things. Claims are made with these, and checked by them.
// Each measure is a share of one of the boxes along one side, so neither the picture's shape nor its place in a page counts.
import {
  areaOf,
  heightOf,
  middleX,
  middleY,
  overlapX,
  overlapY,
  rectOfBox,
  sharedArea,
  widthOf,
} from '../../marks/geometry.ts'
import type { Rect } from '../../marks/types.ts'
import type { Entity } from '../../record/types.ts'

type Placed = Rect & { label: string }
type Test = (subject: Placed, object: Placed) => boolean

export const labelSet = (list: string): Set<string> => new Set(list.split(/,\s*/))

const FOOD = 'banana, apple, sandwich, orange, broccoli, carrot, hot dog, pizza, donut, cake'
const SERVED = labelSet(FOOD)
const LAID = labelSet(`${FOOD}, bottle, wine glass, cup, fork, knife, spoon, bowl, vase, laptop, keyboard, mouse, book`)
const LOUNGING = labelSet('cat, dog, teddy bear, laptop, remote, book, suitcase')
const SEATS = labelSet('couch, bed, bench, chair')
const BOARDS = labelSet('skateboard, surfboard, snowboard')
const SWUNG = labelSet('tennis racket, baseball bat')
const HELD = labelSet(
  'cell phone, remote, cup, wine glass, bottle, toothbrush, hair drier, hot dog, sandwich, donut, banana',
)
/** They stand on the ground, so the lower is the nearer. */
const STANDING = labelSet(
  `person, bicycle, car, motorcycle, bus, train, truck, fire hydrant, bench, dog, horse, sheep, cow, elephant, bear, zebra,
  giraffe, suitcase`,
)
/** Any other thing that is higher in the picture is most likely further away. */
const ALOFT = labelSet(
  'traffic light, stop sign, clock, tv, microwave, umbrella, kite, airplane, bird, frisbee, sports ball',
)
/** How far down the mount a rider's feet reach at least, and the rider's least and greatest height, all in the mount's. */
const MOUNTS = new Map(
  Object.entries({
    bicycle: [0.5, 0.9, 2],
    motorcycle: [0.45, 0.65, 1.6],
    horse: [0.35, 0.45, 1.1],
    elephant: [0, 0.15, 0.6],
    camel: [0.2, 0.3, 0.9],
  } satisfies Record<string, [number, number, number]>),
)

const isBetween = (value: number, least: number, most: number): boolean => value >= least && value <= most
const across = (x: number, rect: Rect): number => (x - rect.left) / widthOf(rect)
const down = (y: number, rect: Rect): number => (y - rect.top) / heightOf(rect)
const shareIn = (inner: Rect, outer: Rect): number => sharedArea(inner, outer) / areaOf(inner)
const tallness = (a: Rect, b: Rect): number => heightOf(a) / heightOf(b)
/** Of the narrower, or the shorter; negative by the gap between them. */
const sharedWidth = (a: Rect, b: Rect): number => overlapX(a, b) / Math.min(widthOf(a), widthOf(b))
const sharedHeight = (a: Rect, b: Rect): number => overlapY(a, b) / Math.min(heightOf(a), heightOf(b))

const byPerson =
  (test: Test): Test =>
  (subject, object) =>
    subject.label === 'person' && test(subject, object)

/** One who stands beside a mount has their feet as low as it has. */
const isAstride: Test = (person, mount) => {
  const [reach, least, most] = MOUNTS.get(mount.label) ?? [Infinity, 0, 0]
  return (
    isBetween(down(person.bottom, mount), reach, 0.93) &&
    isBetween(tallness(person, mount), least, most) &&
    isBetween(across(middleX(person), mount), 0.25, 0.75) &&
    person.top < mount.top
  )
}

const isUnderfoot: Test = (person, board) =>
  isBetween(down(middleY(board), person), 0.8, 1.15) &&
  sharedWidth(person, board) > 0.5 &&
  tallness(board, person) < 0.55

/** What lies on a table before someone is at the foot of their box, and a racket may be at the end of their arm. */
const isInHand: Test = (person, thing) =>
  SWUNG.has(thing.label)
    ? sharedArea(person, thing) > 0 &&
      isBetween(tallness(thing, person), 0.05, 0.9) &&
      down(middleY(thing), person) < 0.85
    : HELD.has(thing.label) &&
      shareIn(thing, person) > 0.9 &&
      down(thing.bottom, person) < 0.75 &&
      isBetween(across(middleX(thing), person), 0.1, 0.9) &&
      isBetween(tallness(thing, person), 0.04, 0.5)

const restsOn: Test = (thing, support) =>
  isBetween(down(thing.bottom, support), 0.03, 0.97) &&
  sharedWidth(thing, support) > 0.9 &&
  areaOf(thing) < 0.8 * areaOf(support)

const isLeftOf: Test = (a, b) => middleX(a) < middleX(b) && sharedWidth(a, b) < 0.2 && sharedHeight(a, b) > 0.2
const isAbove: Test = (a, b) =>
  ALOFT.has(a.label) && middleY(a) < middleY(b) && sharedHeight(a, b) < 0.1 && sharedWidth(a, b) > 0.5

/** By the words that stand between the two things, from the most telling to the least. */
export const RELATIONS = {
  riding: byPerson((a, b) => (BOARDS.has(b.label) ? isUnderfoot(a, b) : isAstride(a, b))),
  holding: byPerson(isInHand),
  // One who stands before a seat is more than twice as tall.
  'sitting on': byPerson(
    (a, b) =>
      (b.label === 'bench' || b.label === 'couch') &&
      sharedWidth(a, b) > 0.85 &&
      isBetween(tallness(a, b), 0.8, 1.75) &&
      isBetween(down(a.bottom, b), 0.7, 1.15) &&
      widthOf(a) < widthOf(b),
  ),
  wearing: byPerson(
    (a, b) =>
      b.label === 'tie' && shareIn(b, a) > 0.95 && isBetween(across(middleX(b), a), 0.25, 0.75) && down(b.top, a) > 0.1,
  ),
  under: byPerson(
    (a, b) =>
      b.label === 'umbrella' &&
      isBetween(across(middleX(a), b), 0.2, 0.8) &&
      isBetween(down(a.top, b), 0.2, 1.1) &&
      isBetween(widthOf(b) / widthOf(a), 0.9, 4),
  ),
  on(a, b) {
    if (a.label === 'person')
      return b.label === 'skis' ? isUnderfoot(a, b) : b.label === 'bed' && shareIn(a, b) > 0.8 && restsOn(a, b)
    if (b.label === 'dining table') return LAID.has(a.label) && restsOn(a, b)
    return (
      SEATS.has(b.label) && LOUNGING.has(a.label) && shareIn(a, b) > 0.7 && down(a.bottom, b) > 0.25 && restsOn(a, b)
    )
  },
  in: (a, b) => b.label === 'bowl' && SERVED.has(a.label) && shareIn(a, b) > 0.8 && restsOn(a, b),
  at: byPerson(
    (a, b) =>
      b.label === 'dining table' &&
      sharedWidth(a, b) > 0.5 &&
      a.top < b.top &&
      down(a.bottom, b) > 0 &&
      tallness(a, b) > 0.4,
  ),
  'in front of': (a, b) =>
    STANDING.has(a.label) &&
    STANDING.has(b.label) &&
    sharedWidth(a, b) > 0.6 &&
    sharedHeight(a, b) > -0.3 &&
    down(a.bottom, b) > 1.1,
  'next to': (a, b) =>
    isBetween(sharedWidth(a, b), -0.3, 0.4) && Math.abs(a.bottom - b.bottom) < 0.2 * Math.min(heightOf(a), heightOf(b)),
  'to the left of': isLeftOf,
  'to the right of': (a, b) => isLeftOf(b, a),
  above: isAbove,
  below: (a, b) => isAbove(b, a),
  behind: (a, b): boolean => RELATIONS['in front of'](b, a),
} satisfies Record<string, Test>

export type Relation = keyof typeof RELATIONS

/** These say what is going on. The others only say where things are. */
export const DOINGS: Relation[] = ['riding', 'holding', 'sitting on', 'wearing', 'under', 'on', 'in', 'at']
export const PLACINGS: Relation[] = ['in front of', 'behind', 'to the left of', 'to the right of', 'above', 'below']

export const placed = ({ anchors, label }: Entity): Placed => ({ ...rectOfBox(anchors[0].box ?? [0, 0, 0, 0]), label })

export const stands = (subject: Entity, relation: Relation, object: Entity): boolean =>
  subject !== object && RELATIONS[relation](placed(subject), placed(object))
