// Double and triple bonds: lines that run side by side.
import { connectedGroups, least } from '../../marks/collections.ts'
import { type Finder, grow, indexRects } from '../../marks/geometry.ts'
import { between, distance, distanceToLine, headingOf, meanOf, middleOf, shareAlong } from '../../marks/plane.ts'
import type { Point } from '../../marks/types.ts'
import { isFree, type Line, lineOf, linesAt, type Scale, slantTo } from './line.ts'

/** In bonds: the widest gap between the lines of a bond; and that between two which both lead on at both ends. */
const [WIDEST_GAP, WIDEST_JOINED_GAP] = [0.38, 0.2]
/** Degrees between them; and more for short lines, whose ends are off by a pen or so. */
const ASKEW = 9
/** This share of the shorter lies beside the longer. */
const BESIDE = 0.6

export function runsBeside(short: Line, long: Line, { bond, pen }: Pick<Scale, 'bond' | 'pen'>): boolean {
  if ([short, long].some(({ stereo, blunt }) => stereo && !blunt)) return false
  const gap = distanceToLine(middleOf(short), ...long.ends)
  if (gap > bond * WIDEST_GAP || gap < pen * 0.8 || short.length + pen < gap * 0.75) return false
  if (slantTo(short, headingOf(...long.ends)) > ASKEW + Math.min(ASKEW, (40 * pen) / short.length)) return false
  const shares = short.ends.map((end) => shareAlong(end, ...long.ends))
  return (Math.min(1, Math.max(...shares)) - Math.max(0, Math.min(...shares))) * long.length > short.length * BESIDE
}

export function withMultiples(lines: Line[], scale: Scale): Line[] {
  const linesIn = indexRects(lines)
  const leadsOn = (line: Line) => line.ends.every((end) => !isFree(end, line, linesIn, scale))
  const isPair = (short: Line, long: Line) =>
    long !== short &&
    long.length >= short.length &&
    runsBeside(short, long, scale) &&
    (distanceToLine(middleOf(short), ...long.ends) < scale.bond * WIDEST_JOINED_GAP ||
      !leadsOn(short) ||
      !leadsOn(long))
  const hostsOf = (line: Line) => linesIn(grow(line, scale.bond * WIDEST_GAP)).filter((other) => isPair(line, other))
  return connectedGroups(lines, hostsOf).map((own) => (own.length === 1 ? own[0]! : bondOf(own, linesIn, scale)))
}

function bondOf(lines: Line[], linesIn: Finder<Line>, scale: Scale): Line {
  const longest = least(lines, ({ length }) => -length)!
  const shareOf = (point: Point) => shareAlong(point, ...longest.ends)
  // The pieces of a broken line are one line.
  const isInLine = (one: Line, other: Line) => {
    const [a, b] = [one, other].map(middleOf) as [Point, Point]
    const apart = Math.abs(shareOf(a) - shareOf(b)) * longest.length
    return Math.sqrt(Math.max(0, distance(a, b) ** 2 - apart ** 2)) < scale.pen * 0.8 + apart * 0.15
  }
  const tracks = connectedGroups(lines, (line) => lines.filter((other) => isInLine(line, other)))
  const endOf = (way: number): Point => {
    const ends = tracks.map(
      (track) =>
        least(
          track.flatMap((line) => line.ends),
          (end) => way * shareOf(end),
        )!,
    )
    const joined = ends.filter((end) => linesAt(end, scale.touch, linesIn).some((other) => !lines.includes(other)))
    if (joined.length > 0) return meanOf(joined)
    const [middle, furthest] = [meanOf(ends), least(ends, (end) => way * shareOf(end))!]
    const foot = between(...longest.ends, shareOf(middle))
    const reached = between(...longest.ends, shareOf(furthest))
    return [middle[0] + reached[0] - foot[0], middle[1] + reached[1] - foot[1]]
  }
  const marks = lines.flatMap((line) => line.marks)
  return lineOf(endOf(1), endOf(-1), { width: longest.width, marks, order: tracks.length })
}
