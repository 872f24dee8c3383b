// Hashed wedges and dashed bonds: rows of short lines at even steps.

import { connectedGroups, count, least, median, partition, sum } from '../../marks/collections.ts'
import { type Finder, grow, indexRects } from '../../marks/geometry.ts'
import {
  between,
  distance,
  distanceToLine,
  headingOf,
  meanOf,
  middleOf,
  rectAt,
  shareAlong,
} from '../../marks/plane.ts'
import type { Point } from '../../marks/types.ts'
import { isLoose, type Line, lineOf, type Scale, slantTo } from './line.ts'

/** In bonds: the longest hash, the longest step from one to the next, and the shortest row. */
const [LONGEST_HASH, LONGEST_STEP, SHORTEST_ROW] = [0.48, 0.3, 0.22]
/** A hash stands at least this many degrees across its row, and a dash at most so many. */
const [ACROSS, ALONG] = [50, 25]
/** A line under this many pens long is a dot, whose direction means nothing. */
const DOT = 2.2
/** From one step to the next, their length changes by less than this ratio. A hash may have been lost. */
const UNEVEN = 2.3
/** The hashes in the wide half of a wedge are this much longer than the others. */
const TAPER = 1.2

export const withHashes = (lines: Line[], scale: Scale): Line[] => withRows(withThickets(lines, scale), scale)

/** In bonds: the longest line in a thicket, the widest gap, its shortest and longest span, and its greatest width. */
const [TWIG, TWIG_GAP, SHORTEST_THICKET, LONGEST_THICKET, WIDEST_THICKET] = [0.3, 0.13, 0.36, 1.3, 0.42]
const FEWEST_TWIGS = 6

/** Where ink has spread, hashes run together, and are traced as a narrow thicket of short lines. */
function withThickets(lines: Line[], scale: Scale): Line[] {
  const { bond } = scale
  const twigs = lines.filter(({ length }) => length < bond * TWIG)
  const twigsIn = indexRects(twigs)
  const taken = new Set<Line>()
  const bonds = connectedGroups(twigs, (twig) => twigsIn(grow(twig, bond * TWIG_GAP))).flatMap((thicket) => {
    if (thicket.length < FEWEST_TWIGS || thicket.every((twig) => isLoose(twig, twigsIn, scale))) return []
    const points = thicket.flatMap(({ ends }) => ends)
    const middle = meanOf(points)
    const far = least(points, (point) => -distance(point, middle))!
    const halves = partition(points, (point) => shareAlong(point, middle, far) > 0)
    const [one, other] = halves.map(meanOf) as [Point, Point]
    const shares = points.map((point) => shareAlong(point, one, other))
    const [from, to] = [Math.min(...shares), Math.max(...shares)].map((share) => between(one, other, share)) as [
      Point,
      Point,
    ]
    const [early, late] = halves.map((half) => Math.max(...half.map((point) => distanceToLine(point, one, other)))) as [
      number,
      number,
    ]
    const [span, width] = [distance(from, to), Math.max(early, late) * 2]
    const crosswise = count(thicket, (twig) => slantTo(twig, headingOf(from, to)) > ACROSS)
    if (crosswise < 3 || !(span > Math.max(bond * SHORTEST_THICKET, width * 1.8))) return []
    if (span > bond * LONGEST_THICKET || width > bond * WIDEST_THICKET || width < scale.pen * 1.5) return []
    for (const twig of thicket) taken.add(twig)
    const style = { width: scale.pen, marks: thicket.flatMap(({ marks }) => marks), stereo: 'down' as const }
    return early < late ? lineOf(from, to, style) : lineOf(to, from, style)
  })
  return [...lines.filter((line) => !taken.has(line)), ...bonds]
}

function withRows(lines: Line[], scale: Scale): Line[] {
  const linesIn = indexRects(lines)
  const short = lines.filter(
    ({ length, stereo }) => length < scale.bond * LONGEST_HASH && stereo !== 'either' && stereo !== 'down',
  )
  const shortIn = indexRects(short)
  const loose = new Set(short.filter((line) => isLoose(line, linesIn, scale)))
  const rows = [...loose].flatMap((first) =>
    shortIn(rectAt(middleOf(first), scale.bond * LONGEST_STEP)).flatMap((second) =>
      [true, false].map((isHashed) => {
        const onwards = rowFrom([first, second], isHashed, shortIn, scale)
        return { row: rowFrom(onwards.reverse(), isHashed, shortIn, scale), isHashed }
      }),
    ),
  )
  const taken = new Set<Line>()
  const bonds: Line[] = []
  for (const { row: whole, isHashed } of rows.sort((a, b) => b.row.length - a.row.length)) {
    const row = whole.filter((line) => !taken.has(line))
    if (row.length < 3 || count(row, (line) => loose.has(line)) < 2) continue
    const bond = bondOf(row, isHashed, scale)
    if (!bond) continue
    bonds.push(bond)
    for (const line of row) taken.add(line)
  }
  return [...lines.filter((line) => !taken.has(line)), ...bonds]
}

/** Carries a row on, as far as it goes. */
function rowFrom(row: Line[], isHashed: boolean, shortIn: Finder<Line>, { bond, pen, touch }: Scale): Line[] {
  while (row.length > 1 && row[0] !== row[1]) {
    const [start, end] = [middleOf(row[0]!), middleOf(row.at(-1)!)]
    const heading = headingOf(start, end)
    const suits = (line: Line) =>
      line.length < pen * DOT || (isHashed ? slantTo(line, heading) > ACROSS : slantTo(line, heading) < ALONG)
    const step = distance(start, end) / (row.length - 1)
    if (!row.every(suits) || step > bond * LONGEST_STEP || step < pen) break
    const stepTo = (line: Line) => (shareAlong(middleOf(line), start, end) - 1) * distance(start, end)
    const next = least(
      shortIn(rectAt(end, step * UNEVEN)).filter(
        (line) =>
          suits(line) &&
          stepTo(line) > step / UNEVEN &&
          stepTo(line) < Math.min(step * UNEVEN, bond * LONGEST_STEP) &&
          distanceToLine(middleOf(line), start, end) < Math.max(touch, stepTo(line) * 0.4),
      ),
      stepTo,
    )
    if (!next) return row
    row.push(next)
  }
  return row.length > 2 ? row.slice(0, -1) : []
}

function bondOf(row: Line[], isHashed: boolean, { bond, pen }: Scale): Line | undefined {
  const [start, end] = [middleOf(row[0]!), middleOf(row.at(-1)!)]
  const half = row.length >> 1
  const [early, late] = [row.slice(0, half), row.slice(-half)].map(
    (own) => sum(own, ({ length }) => length + pen / 2) / half,
  ) as [number, number]
  const isTapered = isHashed && Math.max(early, late) > Math.min(early, late) * TAPER
  // The three lines of a short triple bond are alike, and longer than the bond is wide.
  const isTriple = row.length === 3 && !isTapered && isHashed && early > distance(start, end) * 0.7
  if (isTriple || distance(start, end) < bond * SHORTEST_ROW) return undefined
  const beyond = 0.5 / (row.length - 1)
  const [from, to] = [between(start, end, -beyond), between(start, end, 1 + beyond)]
  const style = {
    width: median(row.map(({ width }) => width)),
    marks: row.flatMap(({ marks }) => marks),
    stereo: 'down' as const,
    blunt: !isTapered,
  }
  return early < late ? lineOf(from, to, style) : lineOf(to, from, style)
}
