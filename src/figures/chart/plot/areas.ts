import { isPale } from '../../../layout/rules.ts'
import { count, sum } from '../../../marks/collections.ts'
import { heightOf, holds, widthOf } from '../../../marks/geometry.ts'
import type { Point, Rect } from '../../../marks/types.ts'
import { clustersOf, LOOSE, nearestIndex, sortedBy } from '../places.ts'
import type { Figure } from '../types.ts'
import { type Curve, heightAt, type Profile } from './curves.ts'

/** Of a plot's width. */
const NARROWEST = 0.3
const MOST_AREAS = 60
/** An edge is compared with another at so many places, and follows it if it does at this share of them. */
const [SAMPLES, FOLLOWING] = [20, 0.8]

/** The highest or the lowest edge of an outline, at each x that it has a corner at. */
function edgeOf(points: Point[], xs: number[], pick: typeof Math.min, slack: number): Profile {
  const ys = xs.map(() => -pick(Infinity, -Infinity))
  for (const [at, point] of points.entries()) {
    const [[x, y], [toX, toY]] = sortedBy([point, points.at(at - 1)!], ([own]) => own) as [Point, Point]
    for (let index = nearestIndex(xs, x), last = nearestIndex(xs, toX); index <= last; index++) {
      const share = Math.min(1, Math.max(0, (xs[index]! - x) / (toX - x)))
      ys[index] = pick(ys[index]!, ...(toX - x <= slack ? [y, toY] : [y + share * (toY - y)]))
    }
  }
  return { xs, ys }
}

/** A band around a line is none. */
export function findAreas({ parts, em, grain, exact }: Figure, area: Rect, zero: number): Curve[] {
  const slack = (exact ? 1 : 2.5) * Math.max(4 * grain, 0.05 * em)
  const shapes = parts.polygons
    .filter(
      (shape) =>
        holds(area, shape, LOOSE * em) && widthOf(shape) > NARROWEST * widthOf(area) && !isPale(shape.color, 240),
    )
    .slice(0, MOST_AREAS)
    .map((shape) => {
      const corners = clustersOf(shape.points, ([x]) => x, grain).map(([point]) => point![0])
      const [edge, foot] = [Math.min, Math.max].map((pick) => edgeOf(shape.points, corners, pick, grain)) as [
        Profile,
        Profile,
      ]
      return { ...shape, form: 'area' as const, edge, foot, corners, gaps: [], markers: [] }
    })
  const samplesOf = (shape: Rect) =>
    Array.from({ length: SAMPLES }, (_, at) => shape.left + ((at + 0.5) * widthOf(shape)) / SAMPLES)
  const areas: Curve[] = []
  for (const { foot, ...shape } of sortedBy(shapes, (own) => -sum(samplesOf(own), (x) => heightAt(own.foot, x)))) {
    const follows = (levelAt: (x: number) => number) =>
      count(samplesOf(shape), (x) => Math.abs(heightAt(foot, x) - levelAt(x)) <= slack) >= FOLLOWING * SAMPLES
    const { xs, ys } = shape.edge
    // In a picture, a line may lie between the two, and take as much from the top of each.
    const under = areas.find(({ edge }) => follows((x) => heightAt(edge, x)))
    const isLow = shape.bottom > area.bottom - 0.25 * heightOf(area) || Math.abs(shape.bottom - zero) < em
    if (isLow && follows(() => shape.bottom)) areas.push(shape)
    else if (under) areas.push({ ...shape, foot: exact ? foot : under.edge })
    // One that dips under zero has its data on whichever side is not there.
    else if (ys.every((y, at) => Math.min(Math.abs(y - zero), Math.abs(foot.ys[at]! - zero)) <= slack))
      areas.push({ ...shape, edge: { xs, ys: ys.map((y, at) => y + foot.ys[at]! - zero) } })
  }
  return areas
}
