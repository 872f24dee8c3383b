// Small measures on lines, circles and labels.
import {
  distance,
  distanceToRect,
  distanceToSegment,
  headingOf,
  meanOf,
  middleOf,
  turnBetween,
} from '../../marks/plane.ts'
import type { Point, Rect } from '../../marks/types.ts'
import type { Figure, Line, Round, Vertex } from './types.ts'

export const RADIANS = Math.PI / 180

export const stepFrom = ([x, y]: Point, heading: number, length: number): Point => [
  x + Math.cos(heading * RADIANS) * length,
  y + Math.sin(heading * RADIANS) * length,
]

/** The angle between two lines, whichever way each runs: 0 to 90 degrees. */
export const slantBetween = (one: number, other: number): number => 90 - Math.abs(90 - turnBetween(one, other))

/** How far one turns clockwise from one heading to another: 0 up to 360 degrees. */
export const clockwise = (from: number, to: number): number => (((to - from) % 360) + 360) % 360

/** Gives how far a point lies along the line from `from` to `to`, and how far to its right. */
export function ruler(from: Point, to: Point): (point: Point) => Point {
  const length = distance(from, to) || 1
  const [x, y] = [(to[0] - from[0]) / length, (to[1] - from[1]) / length]
  return (point) => [
    (point[0] - from[0]) * x + (point[1] - from[1]) * y,
    (point[1] - from[1]) * x - (point[0] - from[0]) * y,
  ]
}

/** The direction in which points are spread the widest. */
export function mainHeading(points: Point[]): number {
  const mean = meanOf(points)
  let [spread, skew] = [0, 0]
  for (const point of points) {
    const [x, y] = [point[0] - mean[0], point[1] - mean[1]]
    spread += x * x - y * y
    skew += 2 * x * y
  }
  return Math.atan2(skew, spread) / 2 / RADIANS
}

export const headingOfLine = ({ ends }: Pick<Line, 'ends'>): number => headingOf(...ends)

export const pointOn = ({ middle, radius }: Round, heading: number): Point => stepFrom(middle, heading, radius)

export const isCircle = ({ sweep }: Round): boolean => sweep === 360

/** The point of a circle or an arc that is nearest to this one. */
export function footOn(round: Round, point: Point): Point {
  const turn = clockwise(round.from, headingOf(round.middle, point))
  if (turn <= round.sweep) return pointOn(round, round.from + turn)
  return pointOn(round, round.from + (turn - round.sweep < 360 - turn ? round.sweep : 0))
}

export const distanceToRound = (point: Point, round: Round): number => distance(point, footOn(round, point))

/** The gap between a box and a segment; about 0 if they cross. */
export function gapTo(rect: Rect, from: Point, to: Point): number {
  const { left, top, right, bottom } = rect
  const corners: Point[] = [
    [left, top],
    [right, top],
    [left, bottom],
    [right, bottom],
  ]
  const place = ruler(from, to)
  const [along] = place(middleOf(rect))
  const sides = new Set(corners.map((corner) => place(corner)[1] > 0))
  if (sides.size > 1 && along > 0 && along < distance(from, to)) return 0
  const gaps = corners.map((corner) => distanceToSegment(corner, from, to))
  return Math.min(distanceToRect(from, rect), distanceToRect(to, rect), ...gaps)
}

/** How many lines and circles lie between two places. Those that pass close by the second do not count. */
export function barriersBetween({ lines, rounds, scale }: Figure, from: Point, to: Point): number {
  const sight = ruler(from, to)
  const cutsLine = ({ ends }: Line) => {
    const place = ruler(...ends)
    const [start, end] = [place(from)[1], place(to)[1]]
    return start * end < 0 && Math.abs(end) > scale.near && sight(ends[0])[1] * sight(ends[1])[1] < 0
  }
  const cutsRound = (round: Round) => {
    const [start, end] = [from, to].map((point) => distance(point, round.middle) - round.radius) as Point
    return start * end < 0 && Math.abs(end) > scale.near && distanceToRound(from, round) < distance(from, to)
  }
  return lines.filter(cutsLine).length + rounds.filter(cutsRound).length
}

export interface Ray {
  heading: number
  /** The next point along it, or the next one with a name. */
  through: Vertex
  /** The distance to the line's last point. */
  length: number
}

/** The angle that opens clockwise from one ray to another. */
export interface Wedge {
  vertex: Vertex
  from: Ray
  to: Ray
  sweep: number
}

export const wedgeOf = (vertex: Vertex, from: Ray, to: Ray): Wedge => ({
  vertex,
  from,
  to,
  sweep: clockwise(from.heading, to.heading),
})

export const cornersOf = ({ vertex, from, to }: Wedge): Vertex[] => [from.through, vertex, to.through]

/** The rays that leave a point, clockwise. */
export function raysFrom(vertex: Vertex, lines: Line[]): Ray[] {
  const rays = lines.flatMap((line) => {
    const index = line.points.indexOf(vertex)
    const sides = index < 0 ? [] : [line.points.slice(index + 1), line.points.slice(0, index).reverse()]
    return sides.flatMap((points, side): Ray[] => {
      if (points.length === 0) return []
      const through = points.find(({ name }) => name) ?? points.find(({ kind }) => kind !== 'crossing') ?? points[0]!
      const heading = clockwise(0, headingOfLine(line) + side * 180)
      return [{ heading, through, length: distance(vertex.at, points.at(-1)!.at) }]
    })
  })
  return rays.sort((a, b) => a.heading - b.heading)
}

/** The angles between each ray from a point and the next. */
export function wedgesAt(vertex: Vertex, lines: Line[]): Wedge[] {
  const rays = raysFrom(vertex, lines)
  return rays.length < 2 ? [] : rays.map((ray, index) => wedgeOf(vertex, ray, rays[(index + 1) % rays.length]!))
}
