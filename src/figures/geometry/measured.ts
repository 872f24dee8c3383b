// What the drawing itself shows: incidence, parallels, right angles, tangents, polygons and shading.
import { least, pairsOf } from '../../marks/collections.ts'
import { boundsOfPoints, widthOf } from '../../marks/geometry.ts'
import { areaWithin, distance, distanceToPath, headingOf, middleOf, rectAt, turnBetween } from '../../marks/plane.ts'
import type { Fill, Rect } from '../../marks/types.ts'
import { clockwise, headingOfLine, isCircle, slantBetween } from './measures.ts'
import { touchOf } from './points.ts'
import type { Fact, Figure, Line, Round, Vertex } from './types.ts'

/** Degrees. Lines are measured as parallel or square within this angle. */
const EXACT = 1

const endsOf = ({ points }: Line): Vertex[] => [points[0]!, points.at(-1)!]

export const areaOfPart = (part: Vertex | Round): Rect =>
  'at' in part ? rectAt(part.at) : rectAt(part.center.at, part.radius)

function measured(relation: string, ...of: Fact['of']): Fact {
  const corners = of
    .flat()
    .map(areaOfPart)
    .flatMap(({ left, top, right, bottom }): [number, number][] => [
      [left, top],
      [right, bottom],
    ])
  return { relation, of, read: 'measured', area: boundsOfPoints(corners) }
}

/** Leaves out what the `marked` facts say already. */
export function measure({ lines, rounds, scale }: Figure, marked: Fact[]): Fact[] {
  const isMarked = (relation: string, pair: Line[]) =>
    marked.some(
      (fact) =>
        fact.relation === relation &&
        pair.every(({ points }) => fact.of.some((ends) => ends.every((end) => points.includes(end as Vertex)))),
    )
  const incidences = lines.flatMap((line) => [
    ...line.points.slice(1, -1).map((point) => measured('on-line', [point], endsOf(line))),
    ...(line.points.length > 2 ? [measured('collinear', line.points)] : []),
  ])
  const onRounds = rounds.flatMap((round) => round.points.map((point) => measured('on-circle', [point], [round])))
  const slants = pairsOf(lines).flatMap((pair) => {
    const slant = slantBetween(headingOfLine(pair[0]), headingOfLine(pair[1]))
    const meet = pair[0].points.some((point) => pair[1].points.includes(point))
    const [start] = pair[1].ends
    const isInLine = slantBetween(headingOf(pair[0].ends[0], start), headingOfLine(pair[0])) < EXACT
    const relation =
      slant < EXACT && !meet && !isInLine ? 'parallel' : slant > 90 - EXACT && meet ? 'perpendicular' : undefined
    return relation && !isMarked(relation, pair) ? [measured(relation, ...pair.map(endsOf))] : []
  })
  const tangents = rounds.flatMap((round) =>
    lines.flatMap((line) => {
      const shared = line.points.filter((point) => round.points.includes(point))
      return shared.length === 1 && touchOf(line, round, scale)
        ? [measured('tangent', endsOf(line), [round], shared)]
        : []
    }),
  )
  return [...incidences, ...onRounds, ...slants, ...tangents]
}

/** The outline of each connected part of the figure, and then the cells into which its lines cut it. */
export function polygonsOf({ lines }: Figure): Vertex[][] {
  const neighbours = new Map<Vertex, Set<Vertex>>()
  const link = (one: Vertex, other: Vertex) => neighbours.set(one, (neighbours.get(one) ?? new Set()).add(other))
  for (const { points } of lines) {
    for (let index = 1; index < points.length; index++) {
      link(points[index - 1]!, points[index]!)
      link(points[index]!, points[index - 1]!)
    }
  }
  const unwalked = new Map([...neighbours].map(([point, others]) => [point, new Set(others)]))
  const polygons: Vertex[][] = []
  for (const [start, ways] of unwalked) {
    for (const first of ways) {
      const walk: Vertex[] = []
      for (let [from, to] = [start, first]; unwalked.get(from)!.delete(to); ) {
        walk.push(from)
        const back = headingOf(to.at, from.at)
        const [before, here] = [from, to]
        const next = least([...neighbours.get(to)!], (other) =>
          other === before ? 360 : clockwise(back, headingOf(here.at, other.at)),
        )!
        ;[from, to] = [to, next]
      }
      polygons.push(...loopsIn(walk).map(cornersAmong))
    }
  }
  const distinct = polygons.filter(
    (polygon, index) =>
      polygon.length > 2 &&
      polygons.findIndex(
        (other) => other.length === polygon.length && other.every((point) => polygon.includes(point)),
      ) === index,
  )
  const areaOf = (polygon: Vertex[]) => areaWithin(polygon.map(({ at }) => at))
  return distinct.sort((a, b) => areaOf(b) - areaOf(a))
}

/** A closed walk, cut wherever it comes back to a point. */
function loopsIn(walk: Vertex[]): Vertex[][] {
  const loops: Vertex[][] = []
  const open: Vertex[] = []
  for (const point of walk) {
    if (open.includes(point)) loops.push(open.splice(open.indexOf(point)))
    open.push(point)
  }
  return [...loops, open]
}

/** Degrees. A walk that turns by less goes straight on. */
const STRAIGHT = 5

const cornersAmong = (loop: Vertex[]): Vertex[] =>
  loop.filter(
    ({ at }, index) =>
      turnBetween(headingOf(loop.at(index - 1)!.at, at), headingOf(at, loop[(index + 1) % loop.length]!.at)) > STRAIGHT,
  )

/** A region is shaded if it has a colour of its own. It is told by the points on its edge, or by its circle. */
export function shadings({ points, rounds, scale }: Figure, regions: Fill[]): Fact[] {
  return regions.flatMap((region): Fact[] => {
    const outline = [...region.points, region.points[0]!]
    const reach = scale.near + scale.pen
    const placeOf = ({ at }: Vertex) => outline.indexOf(least(outline, (corner) => distance(corner, at))!)
    const around = points
      .filter(({ at }) => distanceToPath(at, outline) < reach * 1.5)
      .sort((a, b) => placeOf(a) - placeOf(b))
    const disc = rounds.find(
      (round) =>
        isCircle(round) &&
        distance(round.center.at, middleOf(region)) < reach &&
        Math.abs(widthOf(region) / 2 - round.radius) < reach &&
        areaWithin(outline) > 3 * (round.radius - reach) ** 2 &&
        !around.includes(round.center),
    )
    if (region.color === 0xffffff || (!disc && around.length < 2)) return []
    return [{ relation: 'shaded', of: [disc ? [disc] : around], read: 'marked', area: region }]
  })
}
