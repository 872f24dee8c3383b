// From the middles of a line in each column to its corners. Each corner may be a datum, so it has as few as will do.
import { count } from '../../../marks/collections.ts'
import { crossingOf, distanceToLine, distanceToPath, meanOf } from '../../../marks/plane.ts'
import { simplify } from '../../../marks/trace/outlines.ts'
import type { Point } from '../../../marks/types.ts'

type Line = [Point, Point]

interface Side {
  points: Point[]
  line: Line
}

/**
 * Pixels: how far a side's points may stray from it. Where something crosses the line, the second share stray
 * further.
 */
const [SLACK, STRAYS] = [0.65, 0.1]
/**
 * Pixels along x, as a base and for each pixel of the line's width: a side this short may be a flaw or a rounded
 * corner.
 */
const [FLAW, FLAW_BY_WIDTH] = [7, 2]
/** So many short sides in a row may be one flaw. A line with more sides than the second is left as it is. */
const [MOST_FLAWS, MOST_SIDES] = [5, 400]

/** Points run from left to right. */
export function straightened(points: Point[], width: number, slack = SLACK): Point[] {
  const corners = simplify(points, slack)
  if (corners.length > MOST_SIDES || points.length < 3) return corners
  const places = new Map(points.map((point, index) => [point, index]))
  const rough = corners.slice(1).map((end, at) => sideOf(points.slice(places.get(corners[at]!), places.get(end)! + 1)))
  const sides = merged(withoutFlaws(merged(rough, slack), width), slack)
  const joints = sides.slice(1).map((side, at) => {
    const [end, start] = [sides[at]!.points.at(-1)!, side.points[0]!]
    return cornerOf(sides[at]!, side, width) ?? meanOf([end, start])
  })
  const all = [onLine(sides[0]!.line, points[0]![0]), ...joints, onLine(sides.at(-1)!.line, points.at(-1)![0])]
  return all.filter(([x], at) => at === 0 || x > all[at - 1]![0])
}

function sideOf(points: Point[]): Side {
  const trim = points.length > 8 ? 2 : points.length > 4 ? 1 : 0
  const first = lineThrough(points.slice(trim, points.length - trim))
  const near = points.filter((point) => distanceToLine(point, ...first) <= SLACK)
  return { points, line: near.length > points.length / 2 && near.length > 2 ? lineThrough(near) : first }
}

const spanOf = ({ points }: Side): number => points.at(-1)![0] - points[0]![0]

/** Joins neighbours that lie on one line. */
function merged(sides: Side[], slack: number): Side[] {
  const kept: Side[] = []
  for (let side of sides) {
    for (let last = kept.at(-1); last; last = kept.at(-1)) {
      const both = sideOf([...last.points, ...side.points])
      const fits = ({ points }: Side) =>
        count(points, (point) => distanceToLine(point, ...both.line) > slack) <= points.length * STRAYS * 2
      if (!fits(last) || !fits(side)) break
      kept.pop()
      side = both
    }
    kept.push(side)
  }
  return kept
}

/** Leaves out the short sides that the long ones around them make needless. */
function withoutFlaws(sides: Side[], width: number): Side[] {
  const longest = FLAW + width * FLAW_BY_WIDTH
  const slack = SLACK * 2 + width / 2
  const isNeedless = (before: Side | undefined, flaws: Side[], after: Side | undefined): boolean => {
    const points = flaws.flatMap((side) => side.points)
    const span = points.at(-1)![0] - points[0]![0]
    const around = [before, after].filter((side) => side !== undefined)
    if (around.length === 0 || around.some((side) => spanOf(side) < Math.max(span * 0.8, 3))) return false
    if (!before || !after)
      return (
        span <= longest / 2 && points.every((point) => distanceToLine(point, ...around[0]!.line) <= slack + width / 2)
      )
    const corner = cornerOf(before, after, width)
    const [from, to] = [
      onLine(before.line, points[0]![0] - width - 2),
      onLine(after.line, points.at(-1)![0] + width + 2),
    ]
    const isInLine = Math.max(distanceToLine(from, ...after.line), distanceToLine(to, ...before.line)) <= SLACK * 2
    if (!corner && !isInLine) return false
    const path = corner ? [from, corner, to] : [from, to]
    return span <= longest * (isInLine ? 2 : 1) && points.every((point) => distanceToPath(point, path) <= slack)
  }
  const kept: Side[] = []
  for (let at = 0; at < sides.length; ) {
    let skipped = Math.min(MOST_FLAWS, sides.length - at)
    while (skipped > 0 && !isNeedless(kept.at(-1), sides.slice(at, at + skipped), sides[at + skipped])) skipped--
    at += skipped
    if (at < sides.length) kept.push(sides[at++]!)
  }
  return kept
}

/** Where two sides meet, if that is near the end of one and the start of the other. */
function cornerOf(before: Side, after: Side, width: number): Point | undefined {
  const corner = crossingOf(...before.line, ...after.line)
  const [end, start] = [before.points.at(-1)!, after.points[0]!]
  const turn = Math.abs(Math.atan(slopeOf(before.line)) - Math.atan(slopeOf(after.line)))
  // The slighter a bend, the less its place shows.
  const reach = Math.min(Math.min(spanOf(before), spanOf(after)) / 2, 1.5 + width / 2 + (SLACK * 2) / (turn || 1))
  return corner && corner[0] >= end[0] - reach && corner[0] <= start[0] + reach ? corner : undefined
}

const slopeOf = ([a, b]: Line): number => (b[1] - a[1]) / (b[0] - a[0])
export const onLine = (line: Line, x: number): Point => [x, line[0][1] + (x - line[0][0]) * slopeOf(line)]

/** Two points on the line that fits best, one unit of x apart. */
export function lineThrough(points: Point[]): Line {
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
