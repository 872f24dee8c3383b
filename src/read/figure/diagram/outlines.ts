// Convex outlines among pixels.
import { closed } from '../../../figures/diagram/outline.ts'
import { boundsOfPoints } from '../../../marks/geometry.ts'
import { distance, hullOf } from '../../../marks/plane.ts'
import type { Point, Rect } from '../../../marks/types.ts'

/** Visits the run of pixels in each row whose middles lie in a closed convex outline, and `within` a rectangle. */
export function eachRow(outline: Point[], within: Rect, visit: (y: number, from: number, to: number) => void): void {
  const { top, bottom } = boundsOfPoints(outline)
  for (let y = Math.max(within.top, Math.round(top)); y < Math.min(within.bottom, Math.round(bottom)); y++) {
    let [left, right] = [Infinity, -Infinity]
    for (let at = 1; at < outline.length; at++) {
      const [a, b] = [outline[at - 1]!, outline[at]!]
      if (a[1] > y + 0.5 === b[1] > y + 0.5) continue
      const x = a[0] + ((b[0] - a[0]) * (y + 0.5 - a[1])) / (b[1] - a[1])
      left = Math.min(left, x)
      right = Math.max(right, x)
    }
    visit(y, Math.max(within.left, Math.round(left)), Math.min(within.right, Math.round(right)))
  }
}

/** The unit step out of a clockwise outline, across its side from `a` to `b`. */
export const normalOf = (a: Point, b: Point): Point => [(b[1] - a[1]) / distance(a, b), (a[0] - b[0]) / distance(a, b)]

/** A corner moves out by at most about this many times as much as its sides. */
const MITRE = 2

/** A closed, convex, clockwise outline with each side moved outwards by what `marginOf` its normal gives. */
export function widened(outline: Point[], marginOf: (normal: Point) => number): Point[] {
  const normals = outline.slice(1).map((point, index) => normalOf(outline[index]!, point))
  const corners = normals.flatMap((after, index) => {
    const [before, [x, y]] = [normals.at(index - 1)!, outline[index]!]
    const moved = (normal: Point, margin: number): Point => [x + normal[0] * margin, y + normal[1] * margin]
    const reach =
      Math.min(marginOf(before), marginOf(after)) / Math.max(1 / MITRE, 1 + before[0] * after[0] + before[1] * after[1])
    return [
      moved(before, marginOf(before)),
      moved(after, marginOf(after)),
      moved([before[0] + after[0], before[1] + after[1]], reach),
    ]
  })
  return closed(hullOf(corners))
}
