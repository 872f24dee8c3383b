// From the middles of a line in each column to its corners.
import { crossingOf, distance, meanOf } from '../../../marks/plane.ts'
import { simplify } from '../../../marks/trace/outlines.ts'
import type { Point } from '../../../marks/types.ts'

/** Pixels: how far the corners' line may stray from the points. */
const SLACK = 0.6
/** Pixels along x: a stretch this short is a corner that the pen has rounded, and the rounding reaches this far. */
const [ROUNDED, BLUNT] = [3.5, 1.5]
/** Pixels: how far a corner may be moved to where its sides meet, as a base and for each unit of their slope. */
const [MOST_SHIFT, SHIFT_BY_SLOPE] = [2, 2.5]

/** Points run from left to right. */
export function straightened(points: Point[]): Point[] {
  const corners = simplify(points, SLACK)
  const places = new Map(points.map((point, index) => [point, index]))
  const all = corners.slice(1).map((end, at) => {
    const start = corners[at]!
    const own = points.slice(places.get(start), places.get(end)! + 1)
    const inner = own.filter(([x]) => x >= start[0] + BLUNT && x <= end[0] - BLUNT)
    return { start, end, line: inner.length >= 2 ? lineThrough(inner) : undefined }
  })
  const isLong = (at: number) => at < 0 || at >= all.length || all[at]!.end[0] - all[at]!.start[0] > ROUNDED * 2
  const sides = all.filter(({ start, end }, at) => end[0] - start[0] > ROUNDED || !(isLong(at - 1) && isLong(at + 1)))
  if (sides.length === 0) return corners
  const onSide = ({ line }: (typeof sides)[number], point: Point): Point =>
    line ? [point[0], line[0][1] + (point[0] - line[0][0]) * slopeOf(line)] : point
  const joints = sides.slice(1).flatMap((side, at): Point[] => {
    const before = sides[at]!
    const meeting = before.line && side.line && crossingOf(...before.line, ...side.line)
    const near = meanOf([before.end, side.start])
    if (meeting && Math.abs(meeting[0] - near[0]) <= ROUNDED) {
      const steepest = Math.max(Math.abs(slopeOf(before.line!)), Math.abs(slopeOf(side.line!)))
      if (distance(meeting, near) <= MOST_SHIFT + steepest * SHIFT_BY_SLOPE) return [meeting]
    }
    return before.end === side.start ? [side.start] : [before.end, side.start]
  })
  return [onSide(sides[0]!, points[0]!), ...joints, onSide(sides.at(-1)!, points.at(-1)!)]
}

const slopeOf = ([a, b]: [Point, Point]): number => (b[1] - a[1]) / (b[0] - a[0])

/** Two points on the line that fits best, one unit of x apart. */
export function lineThrough(points: Point[]): [Point, Point] {
  const [x, y] = meanOf(points)
  let [xx, xy] = [0, 0]
  for (const point of points) {
    xx += (point[0] - x) ** 2
    xy += (point[0] - x) * (point[1] - y)
  }
  return [
    [x, y],
    [x + 1, y + xy / (xx || 1)],
  ]
}
