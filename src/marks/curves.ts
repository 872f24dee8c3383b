import type { Point } from './types.ts'

/** Straight pieces to a Bézier curve. Four keep a quarter circle within 2% of its radius. */
const CURVE_STEPS = 4

/** The points along a cubic Bézier curve, after its start. */
export function curveFrom(start: Point, first: Point, second: Point, end: Point): Point[] {
  const points: Point[] = []
  for (let step = 1; step <= CURVE_STEPS; step++) {
    const t = step / CURVE_STEPS
    const s = 1 - t
    const along = (axis: 0 | 1) =>
      s * s * s * start[axis] + 3 * s * t * (s * first[axis] + t * second[axis]) + t * t * t * end[axis]
    points.push([along(0), along(1)])
  }
  return points
}
