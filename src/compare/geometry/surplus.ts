// The points, lines and circles of one figure that the other lacks.
import { ruler } from '../../figures/geometry/measures.ts'
import { count } from '../../marks/collections.ts'
import { between, distance, distanceToLine } from '../../marks/plane.ts'
import type { Point } from '../../marks/types.ts'
import type { Ends, Plan, Round, Scale, Spot, Straight, Stretch } from './types.ts'

/** A line's loose end may be longer in one figure by this share of the drawing, as an arrowhead or a dash makes it. */
const LOOSE_END = 0.07

/** The stretches of a figure's lines that lie on none of the other's. */
export function surplusStretches(own: Plan, other: Plan, scale: Scale): Stretch[] {
  return own.lines.flatMap((line) => {
    const length = distance(...line.ends)
    const alongOf = (at: Point) => ruler(...line.ends)(at)[0]
    const covers = other.lines.flatMap((each) => coverBy(each, line, scale)).sort((a, b) => a[0] - b[0])
    const gaps: Point[] = []
    let reached = 0
    for (const [from, to] of [...covers, [length, length] as Point]) {
      if (from > reached) gaps.push([reached, from])
      reached = Math.max(reached, to)
    }
    return gaps.flatMap((gap): Stretch[] => {
      const points = line.points.filter(
        ({ at }) => alongOf(at) > gap[0] - scale.near && alongOf(at) < gap[1] + scale.near,
      )
      const ends = gap.map((along) => between(...line.ends, along / length)) as Ends
      const shortest = count(points, ({ label }) => label !== undefined) > 1 ? scale.near * 2 : scale.size * LOOSE_END
      return covers.length === 0 || distance(...ends) > shortest
        ? [{ line, ends, points, isExtension: covers.length > 0 }]
        : []
    })
  })
}

/** From where to where along `line` the other figure's line runs: in the same place, or between the same points. */
function coverBy(other: Straight, line: Straight, { near }: Scale): Point[] {
  const [place, length] = [ruler(...line.ends), distance(...line.ends)]
  const spanOf = (places: Point[]): Point => {
    const alongs = places.map((at) => place(at)[0])
    return [Math.max(0, Math.min(...alongs)), Math.min(length, Math.max(...alongs))]
  }
  const span = spanOf(other.ends)
  const isAlong = (along: number) => distanceToLine(between(...line.ends, along / length), ...other.ends) < near
  if (span[1] - span[0] > near * 2 && span.every(isAlong)) return [span]
  const shared = line.points.filter(({ twin }) => other.points.includes(twin!))
  return shared.length > 1 ? [spanOf(shared.map(({ at }) => at))] : []
}

/** The other figure's circle or arc that lies in the same place, or else that has the same centre or points. */
export function twinOfRound(round: Round, other: Plan, own: Plan, { near }: Scale): Round | undefined {
  const coincides = (one: Round, each: Round) =>
    one.node.type === each.node.type &&
    distance(one.middle, each.middle) + Math.abs(one.radius - each.radius) < near * 2
  const isLeft = (each: Round) => each.node.type === round.node.type && !own.rounds.some((one) => coincides(one, each))
  const isNamesake = (each: Round) =>
    (round.center.label !== undefined && round.center.twin === each.center) ||
    count(round.points, ({ twin }) => each.points.includes(twin!)) > 2
  return (
    other.rounds.find((each) => coincides(round, each)) ?? other.rounds.find((each) => isLeft(each) && isNamesake(each))
  )
}

/**
 * A point without a label comes with the lines that make it, so it counts only where it stands for itself, as a dot.
 * A centre or a crossing that gains a label is new, while a corner only gains a name.
 */
export function isSurplusPoint(point: Spot, own: Plan, other: Plan): boolean {
  const { label, twin } = point
  if (label !== undefined) return !twin || (twin.label === undefined && !isCorner(twin, other))
  const curves = [...own.lines, ...own.rounds].filter(({ points }) => points.includes(point))
  const isDot = curves.length === 1 && !isCorner(point, own) && own.rounds.every(({ center }) => center !== point)
  return !twin && isDot
}

const isCorner = (point: Spot, { lines }: Plan): boolean =>
  lines.some(({ points }) => points[0] === point || points.at(-1) === point)
