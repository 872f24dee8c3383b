// Joins the pieces of a straight line, whatever parted them, and cuts it again where atoms lie on it.
import { connectedGroups, least } from '../../marks/collections.ts'
import { type Finder, grow, indexRects } from '../../marks/geometry.ts'
import {
  between,
  crossingOf,
  distance,
  distanceToLine,
  distanceToSegment,
  headingOf,
  rectAt,
  shareAlong,
} from '../../marks/plane.ts'
import type { Point, Rect } from '../../marks/types.ts'
import { isFree, type Line, lineOf, linesAt, type Scale, slantTo } from './line.ts'
import { runsBeside } from './multiple.ts'

/** In bonds: how far a joint may lie off the whole line, a break in bad print, and the gap where a bond passes behind another. */
const [BEND, BREAK, UNDERPASS] = [0.075, 0.25, 0.6]
/** Degrees. No short piece turns further than this from the line that it is part of. */
const SHARPEST = 32

export function joinStraight(lines: Line[], lettersIn: Finder<Rect>, scale: Scale): Line[] {
  const linesIn = indexRects(lines)
  const joins = lines.flatMap((line) =>
    line.ends.flatMap((end, side) =>
      linesIn(rectAt(end, scale.bond * UNDERPASS)).flatMap((other) => {
        const otherSide = Number(distance(other.ends[1], end) < distance(other.ends[0], end))
        const cost = other === line ? Infinity : costOfJoin(line, side, other, otherSide, linesIn, lettersIn, scale)
        return cost < Infinity ? { line, side, other, otherSide, cost } : []
      }),
    ),
  )
  const next = new Map(lines.map((line) => [line, [] as (Line | undefined)[]]))
  for (const { line, side, other, otherSide } of joins.sort((a, b) => a.cost - b.cost)) {
    if (next.get(line)![side] || next.get(other)![otherSide]) continue
    next.get(line)![side] = other
    next.get(other)![otherSide] = line
  }
  return connectedGroups(lines, (line) => next.get(line)!.flatMap((other) => other ?? [])).flatMap((pieces) =>
    wholeOf(pieces, scale),
  )
}

function costOfJoin(
  line: Line,
  side: number,
  other: Line,
  otherSide: number,
  linesIn: Finder<Line>,
  lettersIn: Finder<Rect>,
  scale: Scale,
): number {
  const [near, far] = [line.ends[side]!, line.ends[1 - side]!]
  const [otherNear, otherFar] = [other.ends[otherSide]!, other.ends[1 - otherSide]!]
  const bend = Math.max(distanceToSegment(near, far, otherFar), distanceToSegment(otherNear, far, otherFar))
  if (bend > scale.bond * BEND || distance(far, otherFar) <= Math.max(line.length, other.length)) return Infinity
  if (distanceToSegment(near, far, otherNear) > scale.touch || line.stereo !== other.stereo) return Infinity
  if (line.stereo && (line.stereo !== 'up' || side === otherSide)) return Infinity
  const isAskew = (own: Line) => own.length > scale.touch * 2 && slantTo(own, headingOf(far, otherFar)) > SHARPEST
  const gap = distance(near, otherNear)
  if (isAskew(line) || isAskew(other) || lettersIn(rectAt(between(near, otherNear))).length > 0) return Infinity
  if (gap <= scale.touch) return gap + bend
  if (Math.min(line.length, other.length) < gap) return Infinity
  const isOverpass = (own: Line) => own !== line && own !== other && isInside(shareAlong(near, ...own.ends), own, scale)
  const over = linesAt(between(near, otherNear), gap / 2, linesIn).filter(isOverpass)
  const isOpen = (end: Point, own: Line) =>
    linesAt(end, scale.touch, linesIn).every((found) => found === own || over.includes(found))
  const widest = scale.bond * (over.length > 0 ? UNDERPASS : BREAK)
  return gap < widest && isOpen(near, line) && isOpen(otherNear, other) ? gap + bend : Infinity
}

/** One line, unless the pieces bend little by little. */
function wholeOf(pieces: Line[], { bond }: Scale): Line[] {
  if (pieces.length === 1) return pieces
  const longest = least(pieces, ({ length }) => -length)!
  const ends = pieces.flatMap((piece) => piece.ends)
  const [from, to] = [1, -1].map((way) => least(ends, (end) => way * shareAlong(end, ...longest.ends))!) as [
    Point,
    Point,
  ]
  if (ends.some((end) => distanceToLine(end, from, to) > bond * BEND * 2)) return pieces
  return [lineOf(from, to, { ...longest, marks: pieces.flatMap(({ marks }) => marks) })]
}

/** In bonds: no atom lies nearer than this to the end of a line, or to another atom on it. */
const NEAREST_ATOM = 0.33
/** In bonds: a line that runs this far past the others of a multiple bond goes on as a single one. */
const OVERHANG = 0.48
/** In bonds: lines that cross at an atom go on for this far each way, and in all. Others are bridges in perspective. */
const [SHORTEST_ARM, SHORTEST_ARMS] = [0.6, 1.52]

const isInside = (share: number, { length }: Line, { bond }: Scale, margin = NEAREST_ATOM / 2): boolean =>
  Math.min(share, 1 - share) * length > bond * margin

export function cutAtAtoms(lines: Line[], lettersIn: Finder<Rect>, scale: Scale): Line[] {
  const { bond, touch, capital } = scale
  const linesIn = indexRects(lines)
  const nearby = (line: Line) => linesIn(grow(line, bond / 2)).filter((other) => other !== line)
  const inner = new Set(
    lines.filter((line) => nearby(line).some((other) => other.length > line.length && runsBeside(line, other, scale))),
  )
  const reachesAtom = (from: Point, line: Line) => {
    const arms = line.ends.map((end) => {
      const isLabelled = isFree(end, line, linesIn, scale) && lettersIn(rectAt(end, capital * 0.8)).length > 0
      return (distance(from, end) + (isLabelled ? capital * 0.8 : 0)) / bond
    })
    return Math.min(...arms) > SHORTEST_ARM && arms[0]! + arms[1]! > SHORTEST_ARMS
  }
  const atomsOn = (line: Line, other: Line): { share: number; margin: number }[] => {
    const shareOf = (point: Point) => shareAlong(point, ...line.ends)
    if (other.length < line.length && runsBeside(other, line, scale))
      return other.ends.map((end) => ({ share: shareOf(end), margin: OVERHANG }))
    const crossing = crossingOf(...line.ends, ...other.ends)
    if (!crossing || other.length < bond * NEAREST_ATOM) return []
    const reach = other.stereo ? bond * NEAREST_ATOM : Math.max(touch, bond * BREAK * 0.6)
    const isAtom = other.ends.some((end) => distance(end, crossing) < reach)
      ? !inner.has(other)
      : isInside(shareAlong(crossing, ...other.ends), other, scale) &&
        [line, other].every((own) => reachesAtom(crossing, own))
    return isAtom ? [{ share: shareOf(crossing), margin: NEAREST_ATOM }] : []
  }
  return lines.flatMap((line) => {
    if (line.stereo) return line
    const shares = nearby(line)
      .flatMap((other) => atomsOn(line, other))
      .filter(({ share, margin }) => isInside(share, line, scale, margin))
      .map(({ share }) => share)
    const isClose = (a: number, b: number) => Math.abs(a - b) * line.length < bond * NEAREST_ATOM
    const cuts = shares.filter((share, index) => !shares.slice(0, index).some((other) => isClose(share, other)))
    const stops = [0, ...cuts.sort((a, b) => a - b), 1].map((share) => between(...line.ends, share))
    return stops.slice(1).map((to, index) => lineOf(stops[index]!, to, line))
  })
}
