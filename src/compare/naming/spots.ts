// Regions and differences with rectangles, in fractions of each side, for their boxes.
import { boxOfRect, middleX, middleY, rectOfBox } from '../../marks/geometry.ts'
import type { Rect } from '../../marks/types.ts'
import { onBoth } from '../parts/pairing.ts'
import type { Both, Difference, Region } from '../types.ts'

export type Spot = Pick<Region, 'change'> & { rects: Both<Rect> }
export type Finding = Omit<Difference, 'boxes'> & Spot

export const spotOf = ({ change, boxes }: Region): Spot => ({ change, rects: onBoth(boxes, rectOfBox) })

export const differenceOf = ({ rects, ...rest }: Finding): Difference => ({ ...rest, boxes: onBoth(rects, boxOfRect) })

/** The place on the side `to` that a rectangle has on the other. */
export type Carry = (rect: Rect, to: 0 | 1) => Rect

/** How far the second lies from where the first would be. */
export function offsetOf([before, after]: Both<Rect>, carry: Carry): [across: number, down: number] {
  const stayed = carry(before, 1)
  return [middleX(after) - middleX(stayed), middleY(after) - middleY(stayed)]
}
