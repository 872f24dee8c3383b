// What the ends of wires stop at: shapes, the boxes of labels, and bare text.
import { count, groupBy, least, pairsOf, partition } from '../../marks/collections.ts'
import { grow, heightOf, indexRects, widthOf } from '../../marks/geometry.ts'
import {
  between,
  distance,
  distanceToPath,
  distanceToRect,
  headingOf,
  middleOf,
  rectAt,
  turnBetween,
} from '../../marks/plane.ts'
import type { Point, Rect } from '../../marks/types.ts'
import { paddingOf } from './blocks.ts'
import { GAP_EM } from './links.ts'
import { bendBetween } from './mend.ts'
import { formOf, offsetFrom, outlineOfRect } from './outline.ts'
import type { Block, Box, End, Scale, Wire } from './types.ts'
import { ahead, indexWires, otherEnd } from './wires.ts'

/** The box at which each end may stop, and what that costs. */
export type Stops = Map<End, { box: Box; cost: number }>

/** Ems: how far from a shape a wire ends at it, whichever way it points; and how far if it points at it. */
export const [AT_SHAPE, TOWARDS_SHAPE] = [0.45, 1.3]
/** Ems: how far from bare text a wire may end. Graphviz keeps a wide margin around a short word. */
export const TOWARDS_TEXT = 3
/** The cost of stopping at a fork that lies near a shape, and not on it. */
const FORK_STOP = 25
/** A label's box has at most so many ems of room around its text, and at most this share of what a shape has. */
const [TAG_PADDING, TAG_SHARE] = [1.45, 0.9]
/** A connector that grazes a shape goes at most so many ems into it, and bends by at most so many degrees. */
const [GRAZE_DEPTH, GRAZE_BEND] = [0.4, 20]
/** A shape or a label with more ends than this is not searched for pairs. */
export const MOST_ENDS = 30

/** The box of a short label may be so rounded that it looks like a circle or a stadium. */
function isBoxy(box: Box): boolean {
  const { name } = formOf(box.outline)
  return name === 'stadium'
    ? widthOf(box) < heightOf(box) * 2
    : !['diamond', 'parallelogram', 'trapezoid'].includes(name)
}

export const isFirm = ({ head }: End): boolean => head === 'firm'

/** How far an end must go on to reach an area. */
function lengthTo(end: End, reach: number, step: number, isReached: (point: Point) => boolean): number {
  for (let length = 0; length <= reach; length += step) if (isReached(ahead(end, length))) return length
  return Infinity
}

export function shapeFinder(shapes: Box[], { em, touch }: Scale) {
  const shapesIn = indexRects(shapes)
  return (end: End, mayFallShort: boolean) => {
    const stops = shapesIn(rectAt(end.at, em * TOWARDS_SHAPE)).map((box) => {
      const offset = Math.max(0, offsetFrom(box.outline, end.at))
      const onward = lengthTo(end, em * TOWARDS_SHAPE, em / 8, (point) => offsetFrom(box.outline, point) <= touch)
      const isNear = offset <= em * AT_SHAPE + touch || (mayFallShort && onward < Infinity)
      const doubt = mayFallShort || offset <= touch * 1.5 ? 0 : FORK_STOP
      return { box, cost: isNear ? ((offset + Math.min(onward, em)) / em) * GAP_EM + doubt : Infinity }
    })
    return least(stops, ({ cost }) => cost)
  }
}

/** The pairs of ends that are one connector, which cuts across the corner of a shape. */
export function grazes(stops: Stops, scale: Scale): [End, End][] {
  const tails = groupBy(
    [...stops.keys()].filter(({ head }) => !head),
    (end) => stops.get(end)!.box,
  )
  return [...tails].flatMap(([box, ends]) =>
    ends.length > MOST_ENDS
      ? []
      : pairsOf(ends).filter(([one, other]) => {
          const isShallow =
            offsetFrom(box.outline, between(one.at, other.at)) > -Math.min(scale.em * GRAZE_DEPTH, heightOf(box) / 4)
          const isOneLine = !otherEnd(one).head !== !otherEnd(other).head || (one.wire.dashed && other.wire.dashed)
          return (
            one.wire !== other.wire &&
            isShallow &&
            isOneLine &&
            distance(one.at, other.at) > scale.em / 2 &&
            bendBetween(one, other, scale) < GRAZE_BEND
          )
        }),
  )
}

/** Marks the boxes that hold a connector's label and are no vertex: snug ones, which a connector runs through. */
export function markTags(shapes: Box[], wires: Wire[], stops: Stops, { em }: Scale): void {
  const arrivals = groupBy([...stops.keys()], (end) => stops.get(end)!.box)
  const endsAt = (box: Box) => arrivals.get(box) ?? []
  const roomOf = (box: Box) => (box.block ? paddingOf(box, box.block, em) : Infinity)
  const [plain, doubtful] = partition(shapes, (box) => endsAt(box).length === 1 || endsAt(box).some(isFirm))
  const targets = plain.filter((box) => endsAt(box).some(isFirm))
  const smallOf = (amounts: number[]) => amounts.sort((a, b) => a - b)[amounts.length >> 3] ?? Infinity
  const [lowest, tightest] = [heightOf, roomOf].map((amountOf) =>
    smallOf((targets.length > 0 ? targets : plain).map(amountOf)),
  ) as [number, number]
  const wiresIn = indexWires(wires)
  for (const box of doubtful.filter(
    (own) => roomOf(own) < TAG_PADDING && (targets.length > 0 || endsAt(own).length <= 2),
  )) {
    const ends = endsAt(box)
    const isCrossed =
      ends.length > 0
        ? (ends.length === 2 || count(ends, (end) => isFirm(otherEnd(end))) < 2) &&
          ends.some((end) => turnBetween(end.heading, ends[0]!.heading) > 60)
        : wiresIn(box).some(({ points }) => distanceToPath(middleOf(box), points) < heightOf(box) / 2)
    const heads = count(ends, (end) => Boolean(otherEnd(end).head))
    const isOnArrow = heads > 0 && heads < ends.length
    const isSmall =
      ends.length === 0 || heightOf(box) < lowest * TAG_SHARE || (isOnArrow && roomOf(box) < tightest * TAG_SHARE)
    if (isCrossed && isSmall && isBoxy(box)) box.role = 'tag'
  }
}

/** How unlikely it is that a wire ends at this text; Infinity if it points past it. */
export function awayFrom(block: Rect, end: End, { em }: Scale): number {
  const gap = distanceToRect(end.at, block)
  const onward = lengthTo(
    end,
    em * TOWARDS_TEXT,
    em / 4,
    (point) => distanceToRect(point, grow(block, em / 2)) < em / 2,
  )
  const isAhead = gap < em / 2 || turnBetween(end.heading, headingOf(end.at, middleOf(block))) < 100
  return isAhead && (onward < Infinity || gap < em * 1.5) ? gap + Math.min(onward, em * 2) : Infinity
}

export const bareBoxOf = (block: Block): Box => ({
  ...grow(block, 0),
  role: 'bare',
  outline: outlineOfRect(block),
  block,
})
