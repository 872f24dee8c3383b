// From a line as it was followed to the points that it was drawn through.
import { widthOf } from '../../../marks/geometry.ts'
import { between, distance, distanceToLine, distanceToRect, middleOf, shareAlong } from '../../../marks/plane.ts'
import { pointAt } from '../../../marks/trace/colors/pieces.ts'
import type { Point } from '../../../marks/types.ts'
import type { Board } from './board.ts'
import type { Trail } from './lines.ts'
import { straightened } from './polyline.ts'

export const cornersOfTrail = (trail: Trail, board: Board): Point[] =>
  withoutName(withEnds(cornersAlong(trail), trail, board.width), board)

/** Pixels: between two markers, a line that strays less than this is straight. */
const BENT = 1.5

/** A line's corners. Its markers are among them. */
function cornersAlong({ points, markers, width }: Trail): Point[] {
  const stops = new Set(markers.map((marker) => middleOf(marker)[0]))
  const corners: Point[] = []
  let from = 0
  for (const [at, point] of points.entries()) {
    if (at === 0 || !(stops.has(point[0]) || at === points.length - 1)) continue
    const part = straightened(points.slice(from, at + 1), width)
    const [first, last] = [points[from]!, point]
    if (from === 0) corners.push(stops.has(first[0]) ? first : part[0]!)
    const clear = markers.length > 0 ? widthOf(markers[0]!) : 0
    corners.push(
      ...part
        .slice(1, -1)
        .filter(
          (point) =>
            point[0] > first[0] + clear &&
            point[0] < last[0] - clear &&
            (clear === 0 || distanceToLine(point, first, last) > BENT),
        ),
      stops.has(last[0]) ? last : part.at(-1)!,
    )
    from = at
  }
  return corners
}

/** The columns at a steep line's ends are cut aslant, so it ends where its ink does, less its cap. */
function withEnds(corners: Point[], { places, markers, width }: Trail, stride: number): Point[] {
  if (markers.length > 0 || corners.length < 2) return corners
  const carried = (end: Point, before: Point): Point => {
    const length = distance(end, before)
    let farthest = 1
    for (const at of places) {
      if (Math.abs((at % stride) - end[0]) > width + END_REACH) continue
      const point = pointAt(at, stride)
      if (distanceToLine(point, before, end) <= width) farthest = Math.max(farthest, shareAlong(point, before, end))
    }
    return between(before, end, Math.max(1 - width / 2 / length, farthest + (0.5 - width * CAP) / length))
  }
  return [carried(corners[0]!, corners[1]!), ...corners.slice(1, -1), carried(corners.at(-1)!, corners.at(-2)!)]
}

/** Pixels along x. */
const END_REACH = 14
/** A cap reaches half of a line's width beyond its end, or not at all. This share lies between. */
const CAP = 0.35

/** Ems: the widest letter, and how near the rest of its name starts. */
const [LETTER, NAME_GAP] = [1.3, 0.7]

/** A line's name follows it closely in its own colour, and the first letter may pass for one more side. */
function withoutName(corners: Point[], { texts, em }: Board): Point[] {
  const [third, second, last] = corners.slice(-3) as [Point, Point, Point]
  if (corners.length < 3 || distance(second, last) > Math.min(em * LETTER, distance(third, second) / 2)) return corners
  return texts.some((text) => text.left > second[0] && distanceToRect(last, text) <= em * NAME_GAP)
    ? corners.slice(0, -1)
    : corners
}
