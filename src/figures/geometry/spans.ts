// The segments and arcs that a mark or a label may belong to.
import { pairsOf, sum } from '../../marks/collections.ts'
import { distance, headingOf } from '../../marks/plane.ts'
import type { Point } from '../../marks/types.ts'
import { clockwise, headingOfLine, isCircle, RADIANS, ruler } from './measures.ts'
import type { Line, Round, Vertex } from './types.ts'

/** A line or a circle, laid out straight. */
export interface Track {
  curve: Line | Round
  /** How far along it a point lies, and how far off it: to a line's right, or outside a circle. */
  place(point: Point): Point
  /** The direction in which it runs past a point. */
  headingAt(point: Point): number
  /** A circle's circumference, after which its places repeat. */
  period: number
  spans: Span[]
}

/** The part of a track between two of its points. */
export interface Span {
  /** As a relation lists them: the two ends, with an arc's centre between them. */
  of: Vertex[]
  from: number
  length: number
  /** What it costs to believe that a mark passes over the points inside it. */
  skipped: number
}

/** The cost of passing over a point, and over a crossing that has no name. */
const [POINT_COST, CROSSING_COST] = [0.3, 0.06]

const costOfSkipping = (points: Vertex[]): number =>
  sum(points, ({ name, kind }) => (!name && (kind === 'crossing' || kind === 'center') ? CROSSING_COST : POINT_COST))

export function trackOfLine(line: Line): Track {
  const place = ruler(...line.ends)
  const points = line.points.filter(({ kind }) => kind !== 'tip')
  const spans = pairsOf(points).map(([one, other]) => ({
    of: [one, other],
    from: place(one.at)[0],
    length: distance(one.at, other.at),
    skipped: costOfSkipping(points.slice(points.indexOf(one) + 1, points.indexOf(other))),
  }))
  return { curve: line, place, headingAt: () => headingOfLine(line), period: Infinity, spans }
}

export function trackOfRound(round: Round): Track {
  const { center, middle, radius, points } = round
  const period = 360 * RADIANS * radius
  const place = (point: Point): Point => [
    clockwise(round.from, headingOf(middle, point)) * RADIANS * radius,
    distance(point, middle) - radius,
  ]
  const spans = points.flatMap((one, index) => {
    const ahead = [...points.slice(index + 1), ...(isCircle(round) ? points.slice(0, index) : [])]
    const [from] = place(one.at)
    return ahead.map((other, skipped) => ({
      of: [one, center, other],
      from,
      length: (place(other.at)[0] - from + period) % period,
      skipped: costOfSkipping(ahead.slice(0, skipped)),
    }))
  })
  return { curve: round, place, headingAt: (point) => headingOf(middle, point) + 90, period, spans }
}

/** How far a place is from the middle of a span: 0 there, and 1 at its ends. */
export function offMiddle({ period }: Track, { from, length }: Span, along: number): number {
  const off = Math.abs(along - from - length / 2)
  return Math.min(off, Math.abs(period - off)) / (length / 2)
}
