// Joins the runs that continue one another: in another colour, beyond a dot or a mark, or beyond a label.
import { least } from '../../marks/collections.ts'
import { between, distance, distanceToRect, shareAlong } from '../../marks/plane.ts'
import type { Point } from '../../marks/types.ts'
import type { Label } from '../types.ts'
import { DASH_GAP, fitted, LONGEST_DASH } from './lines.ts'
import { headingOfLine, RADIANS, ruler, slantBetween, stepFrom } from './measures.ts'
import type { Dab, Line, Scale } from './types.ts'

/** Two runs of one line differ by less than this many degrees, and their ends stray from it by so many slacks. */
const IN_LINE = 2.5
const STRAY = 1.8
/** Ems. A line that a label interrupts stops at most this far from it. */
const LABEL_GAP = 1
/** Ems. Where a dashed line crosses another, a dash is lost in that one's ink, with the gaps to both its sides. */
const CROSSING_GAP = 1.8

/** The longest runs take in the others, so that no chain of short ones can lead a line astray. */
export function joinRuns(runs: Map<Line, Dab[]>, labels: Label[], scale: Scale): Line[] {
  const waiting = new Set([...runs.keys()].sort((a, b) => distance(...b.ends) - distance(...a.ends)))
  const lines: Line[] = []
  for (const first of waiting) {
    waiting.delete(first)
    const places = runs.get(first)!.map(({ at }) => at)
    let line = first
    for (let before = -1; before !== waiting.size; ) {
      before = waiting.size
      for (const run of waiting) {
        if (!isInLine(line, run, scale) || !adjoins(line, run, labels, scale)) continue
        waiting.delete(run)
        places.push(...runs.get(run)!.map(({ at }) => at))
        line = joined(line, run, places)
      }
    }
    lines.push(line)
  }
  return lines
}

function outermost(points: Point[], { ends }: Line): [Point, Point] {
  return [-1, 1].map((way) => least(points, (point) => -shareAlong(point, ...ends) * way)!) as [Point, Point]
}

function isInLine(line: Line, run: Line, { em, slack }: Scale): boolean {
  const length = distance(...run.ends)
  if (slantBetween(headingOfLine(line), headingOfLine(run)) > IN_LINE + Math.atan2(slack, length) / RADIANS)
    return false
  const ends = [...line.ends, ...run.ends]
  // A short run cannot bend a long one towards itself.
  const place = ruler(...(length < em ? line.ends : outermost(ends, line)))
  return ends.every((end) => Math.abs(place(end)[1]) < slack * STRAY)
}

function adjoins(line: Line, run: Line, labels: Label[], { em, near }: Scale): boolean {
  const place = ruler(...line.ends)
  const [own, other] = [line, run].map(({ limits }) =>
    limits.map((limit) => place(limit)[0]).sort((a, b) => a - b),
  ) as [Point, Point]
  const [start, end] = [Math.min(own[1], other[1]), Math.max(own[0], other[0])]
  const isDashes = line.dashes + run.dashes > 0 || distance(...run.ends) < em * LONGEST_DASH
  if (line.dashes > 0 && run.dashes > 0 && end - start < em * CROSSING_GAP) return true
  if (end - start < (isDashes ? em * DASH_GAP : near)) return true
  const banks = [start, end].map((along) => stepFrom(line.ends[0], headingOfLine(line), along)) as [Point, Point]
  return labels.some(
    (label) =>
      distanceToRect(between(...banks), label) === 0 &&
      banks.every((bank) => distanceToRect(bank, label) < em * LABEL_GAP),
  )
}

/** `places` are those of the dabs of both. */
function joined(line: Line, run: Line, places: Point[]): Line {
  const [first, last] = outermost([...line.ends, ...run.ends], line)
  const ends = fitted([first, ...places, last])
  const limits = outermost([...line.limits, ...run.limits], line).map((limit) =>
    between(...ends, shareAlong(limit, ...ends)),
  ) as [Point, Point]
  return { ...line, ends, limits, dashes: line.dashes + run.dashes }
}
