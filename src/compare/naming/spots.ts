// Regions and differences with rectangles, in fractions of each side, for their boxes.
import { connectedGroups } from '../../marks/collections.ts'
import {
  areaOf,
  bounds,
  boxOfRect,
  grow,
  holdsMiddle,
  middleX,
  middleY,
  rectOfBox,
  sharedArea,
} from '../../marks/geometry.ts'
import type { Rect } from '../../marks/types.ts'
import type { Box } from '../../record/types.ts'
import { onBoth } from '../parts/pairing.ts'
import { carriedBetween } from '../parts/places.ts'
import type { Both, Difference, Region } from '../types.ts'

export type Spot = Pick<Region, 'change'> & { rects: Both<Rect> }
export type Finding = Omit<Difference, 'boxes'> & Spot

export const spotOf = ({ change, boxes }: Region): Spot => ({ change, rects: onBoth(boxes, rectOfBox) })

export const differenceOf = ({ rects, ...rest }: Finding): Difference => ({ ...rest, boxes: onBoth(rects, boxOfRect) })

/** The sides that should show something in a region. */
export const sidesOf = ({ change }: Spot): (0 | 1)[] => (change === 'added' ? [1] : change === 'removed' ? [0] : [0, 1])

/** A region is a seam on the side where it has less than this share of its area on the other: a row was put in there. */
const SEAM = 0.25

export const isSeam = ({ rects }: Spot, side: 0 | 1): boolean => areaOf(rects[side]) < SEAM * areaOf(rects[1 - side]!)

/** Of a side. Seams as near as this are one. */
const NEAR_SEAM = 0.01

/** What was put in at one seam is one change, however blank the rows between its parts are. */
export function joinedAtSeams(spots: Spot[]): Spot[] {
  const meet = (one: Spot, other: Spot) =>
    ([0, 1] as const).some(
      (side) => isSeam(one, side) && sharedArea(grow(one.rects[side], NEAR_SEAM), other.rects[side]) > 0,
    )
  return connectedGroups(spots, (one) => spots.filter((other) => one.change === other.change && meet(one, other))).map(
    (group) => ({ ...group[0]!, rects: rectsAround(group) }),
  )
}

export const rectsAround = (spots: Spot[]): Both<Rect> =>
  onBoth([0, 1], (side) => bounds(spots.map(({ rects }) => rects[side]!)))

/** The place on the side `to` that a rectangle has on the other. */
export type Carry = (rect: Rect, to: 0 | 1) => Rect

/** A row that was put in goes to its seam, and all else by the part that the sides share. */
export function carrying(shared: Both<Box>, spots: Spot[]): Carry {
  return (rect, to) => {
    const own = spots.find((spot) => isSeam(spot, to) && holdsMiddle(spot.rects[1 - to]!, rect))
    const frames = own ? onBoth(own.rects, boxOfRect) : shared
    return rectOfBox(carriedBetween(boxOfRect(rect), frames[1 - to]!, frames[to]))
  }
}

/** How far the second lies from where the first would be. */
export function offsetOf([before, after]: Both<Rect>, carry: Carry): [across: number, down: number] {
  const stayed = carry(before, 1)
  return [middleX(after) - middleX(stayed), middleY(after) - middleY(stayed)]
}
