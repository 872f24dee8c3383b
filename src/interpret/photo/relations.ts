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
/** Unlike a cup, these are seldom stood up close to the camera with someone behind them. */
const SHOWN_IN_HAND = labelSet('cell phone, remote, toothbrush')
/** They stand on the ground, so the lower is the nearer. */
const STANDING = labelSet(
  `person, bicycle, car, motorcycle, bus, train, truck, fire hydrant, bench, dog, horse, sheep, cow, elephant, bear, zebra,
  giraffe, suitcase`,
)
/** Any other thing that is higher in the picture is most likely further away. */
const ALOFT = labelSet(
  'traffic light, stop sign, clock, tv, microwave, umbrella, kite, airplane, bird, frisbee, sports ball',
)

/** The least and the most of a measure. */
type Span = [least: number, most: number]

/** How far down the mount a rider's feet reach at least, and the rider's height, both in the mount's height. */
const MOUNTS = new Map<string, { reach: number; height: Span }>([
  ['bicycle', { reach: 0.5, height: [0.9, 2] }],
  ['motorcycle', { reach: 0.45, height: [0.65, 1.6] }],
  ['horse', { reach: 0.35, height: [0.45, 1.1] }],
  ['elephant', { reach: 0, height: [0.15, 0.6] }],
  ['camel', { reach: 0.2, height: [0.3, 0.9] }],
])
/** How far down the mount they reach at most: one who stands beside it has their feet as low as it has. */
const LOWEST_STIRRUP = 0.93
/** Across a box, where a rider or a tie is, from whichever side it is seen. */
const MIDDLE_HALF: Span = [0.25, 0.75]
/** Two boxes that share more of the narrower one's width are in line, one over the other. */
const IN_LINE = 0.5
/** Down its rider, a board lies about the feet, and even tilted it is far less tall. */
const BOARD = { middle: [0.8, 1.15] as Span, mostHeight: 0.55 }
/** In the player's height. It may be at the end of an arm, but one at the feet lies on the ground. */
const RACKET = { height: [0.05, 0.9] as Span, lowestMiddle: 0.85 }
/** In the holder's box. What is at its foot lies on a table before them, and what is at its edge is beside them. */
const HANDFUL = { leastInside: 0.9, lowestFoot: 0.75, middle: [0.1, 0.9] as Span, height: [0.04, 0.5] as Span }
/** A person no more than a few times as large as a phone is a hand. It covers part of the phone, and is not on its screen. */
const CLOSE_UP = { area: [0.25, 2] as Span, leastGripped: 0.3, mostWithin: 0.7 }
/** In the support's box. A thing stands behind its top edge or before its foot, and is smaller than what bears it. */
const RESTING = { foot: [0.03, 0.97] as Span, leastSharedWidth: 0.9, mostArea: 0.8 }
/** The share of a thing that is within a bed or a bowl. Only a head or a heap stands out. */
const SUNK_IN = 0.8
/** In the seat's box. What lies on it may overhang, and its foot is below the top of the backrest. */
const ON_SEAT = { leastInside: 0.7, highestFoot: 0.25 }
/** In the seat's box. One who stands before it is more than twice as tall. */
const SITTER = { leastSharedWidth: 0.85, height: [0.8, 1.75] as Span, foot: [0.7, 1.15] as Span }
/** In the wearer's box, and below the head. */
const TIE = { leastInside: 0.95, highestTop: 0.1 }
/** In the umbrella's box: the head is under the canopy. Its `width` is in the person's, and a wider one is a stall's. */
const SHELTERED = { middle: [0.2, 0.8] as Span, top: [0.2, 1.1] as Span, width: [0.9, 4] as Span }
/** In the table's height. A smaller person is far behind it. */
const LEAST_DINER = 0.4
/** What is in front hides some of the other, or nearly so, and its foot is clearly the lower. */
const IN_FRONT = { leastSharedWidth: 0.6, leastSharedHeight: -0.3, highestFoot: 1.1 }
/** Neighbours nearly touch, and their feet differ by so little of the shorter that they are equally far away. */
const BESIDE = { sharedWidth: [-0.3, 0.4] as Span, mostStep: 0.2 }
/** Things to the left and right share less of their width than this, and more of their height: boxes are loose. */
const SIDE_BY_SIDE = 0.2
/** The share of its height by which a thing may hang into the box of the one below. */
const MOST_HANG = 0.1

const isIn = ([least, most]: Span, value: number): boolean => value >= least && value <= most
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

const isAstride: Test = (person, mount) => {
  const rider = MOUNTS.get(mount.label)
  return (
    rider !== undefined &&
    isIn([rider.reach, LOWEST_STIRRUP], down(person.bottom, mount)) &&
    isIn(rider.height, tallness(person, mount)) &&
    isIn(MIDDLE_HALF, across(middleX(person), mount)) &&
    person.top < mount.top
  )
}

const isUnderfoot: Test = (person, board) =>
  isIn(BOARD.middle, down(middleY(board), person)) &&
  sharedWidth(person, board) > IN_LINE &&
  tallness(board, person) < BOARD.mostHeight

const isInHand: Test = (person, thing) =>
  SWUNG.has(thing.label)
    ? sharedArea(person, thing) > 0 &&
      isIn(RACKET.height, tallness(thing, person)) &&
      down(middleY(thing), person) < RACKET.lowestMiddle
    : HELD.has(thing.label) &&
      shareIn(thing, person) > HANDFUL.leastInside &&
      down(thing.bottom, person) < HANDFUL.lowestFoot &&
      isIn(HANDFUL.middle, across(middleX(thing), person)) &&
      isIn(HANDFUL.height, tallness(thing, person))

const isHeldUp: Test = (hand, thing) =>
  SHOWN_IN_HAND.has(thing.label) &&
  isIn(CLOSE_UP.area, areaOf(thing) / areaOf(hand)) &&
  shareIn(thing, hand) > CLOSE_UP.leastGripped &&
  shareIn(hand, thing) < CLOSE_UP.mostWithin

const restsOn: Test = (thing, support) =>
  isIn(RESTING.foot, down(thing.bottom, support)) &&
  sharedWidth(thing, support) > RESTING.leastSharedWidth &&
  areaOf(thing) < RESTING.mostArea * areaOf(support)

const isSunkIn: Test = (thing, support) => shareIn(thing, support) > SUNK_IN && restsOn(thing, support)

const isLeftOf: Test = (a, b) =>
  middleX(a) < middleX(b) && sharedWidth(a, b) < SIDE_BY_SIDE && sharedHeight(a, b) > SIDE_BY_SIDE
const isAbove: Test = (a, b) =>
  ALOFT.has(a.label) && middleY(a) < middleY(b) && sharedHeight(a, b) < MOST_HANG && sharedWidth(a, b) > IN_LINE

/** By the words that stand between the two things, from the most telling to the least. */
export const RELATIONS = {
  riding: byPerson((a, b) => (BOARDS.has(b.label) ? isUnderfoot(a, b) : isAstride(a, b))),
  holding: byPerson((a, b) => isInHand(a, b) || isHeldUp(a, b)),
  'sitting on': byPerson(
    (a, b) =>
      (b.label === 'bench' || b.label === 'couch') &&
      sharedWidth(a, b) > SITTER.leastSharedWidth &&
      isIn(SITTER.height, tallness(a, b)) &&
      isIn(SITTER.foot, down(a.bottom, b)) &&
      widthOf(a) < widthOf(b),
  ),
  wearing: byPerson(
    (a, b) =>
      b.label === 'tie' &&
      shareIn(b, a) > TIE.leastInside &&
      isIn(MIDDLE_HALF, across(middleX(b), a)) &&
      down(b.top, a) > TIE.highestTop,
  ),
  under: byPerson(
    (a, b) =>
      b.label === 'umbrella' &&
      isIn(SHELTERED.middle, across(middleX(a), b)) &&
      isIn(SHELTERED.top, down(a.top, b)) &&
      isIn(SHELTERED.width, widthOf(b) / widthOf(a)),
  ),
  on(a, b) {
    if (a.label === 'person') return b.label === 'skis' ? isUnderfoot(a, b) : b.label === 'bed' && isSunkIn(a, b)
    if (b.label === 'dining table') return LAID.has(a.label) && restsOn(a, b)
    return (
      SEATS.has(b.label) &&
      LOUNGING.has(a.label) &&
      shareIn(a, b) > ON_SEAT.leastInside &&
      down(a.bottom, b) > ON_SEAT.highestFoot &&
      restsOn(a, b)
    )
  },
  in: (a, b) => b.label === 'bowl' && SERVED.has(a.label) && isSunkIn(a, b),
  at: byPerson(
    (a, b) =>
      b.label === 'dining table' &&
      sharedWidth(a, b) > IN_LINE &&
      a.top < b.top &&
      down(a.bottom, b) > 0 &&
      tallness(a, b) > LEAST_DINER,
  ),
  'in front of': (a, b) =>
    STANDING.has(a.label) &&
    STANDING.has(b.label) &&
    sharedWidth(a, b) > IN_FRONT.leastSharedWidth &&
    sharedHeight(a, b) > IN_FRONT.leastSharedHeight &&
    down(a.bottom, b) > IN_FRONT.highestFoot,
  'next to': (a, b) =>
    isIn(BESIDE.sharedWidth, sharedWidth(a, b)) &&
    Math.abs(a.bottom - b.bottom) < BESIDE.mostStep * Math.min(heightOf(a), heightOf(b)),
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
