// Dimension lines and braces, which show from where to where a length runs.
import { least } from '../../marks/collections.ts'
import { between, distance, distanceToRect, distanceToSegment, middleOf } from '../../marks/plane.ts'
import type { Point } from '../../marks/types.ts'
import type { Label } from '../types.ts'
import { tipAt } from './arrowheads.ts'
import type { Ink } from './ink.ts'
import { gapTo, headingOfLine, ruler, slantBetween } from './measures.ts'
import type { Dab, Line, Pointer, Scale } from './types.ts'

/** Ems: how near its label is, how far a guide may overshoot its end, and the reach of a bar across that end. */
const LABEL_GAP = 0.7
export const OVERSHOOT = 1.2
const LONGEST_BAR = 1.5
/** Its label is within this share of its length from its middle, and interrupts it within so many ems of it. */
const [OFF_MIDDLE, IN_LINE] = [0.25, 0.4]
/** Ems. A longer run is a line of the figure. */
const LONG = 2
/** Degrees: a bar stands this steeply on its line, and a line that crosses it at least so. */
const [SQUARE, CROSSING] = [80, 10]
/** This share of a dimension at each end is left to its arrowhead. */
const HEAD = 0.15

/** Either its label interrupts it and it touches nothing, or each end has an arrowhead or a bar. */
export function dimensionAlong(
  line: Line,
  runs: Line[],
  labels: Label[],
  names: Label[],
  dabs: Dab[],
  ink: Ink,
): Pointer<Line> | undefined {
  const { em, near } = ink.scale
  const [start, end] = line.ends
  const label = least(labels, (each) => distance(middleOf(each), between(start, end)))
  if (!label || gapTo(label, start, end) > em * LABEL_GAP) return undefined
  const [along, off] = ruler(start, end)(middleOf(label))
  if (Math.abs(along / distance(start, end) - 0.5) > OFF_MIDDLE) return undefined
  const isBroken = Math.abs(off) < em * IN_LINE && distance(start, end) > em * LONG
  const shaft: [Point, Point] = [between(start, end, HEAD), between(start, end, 1 - HEAD)]
  const hasDot = (ends: [Point, Point]) => ink.dots.some((dot) => distanceToSegment(dot, ...ends) < near)
  const others = runs.filter((run) => run !== line && distance(...run.ends) > em * LONG)
  const isAlone = (at: Point) =>
    names.every((name) => distanceToRect(at, name) > em / 2) &&
    others.every(({ limits }) => distanceToSegment(at, ...limits) > near)
  if (isBroken && line.limits.every(isAlone) && !hasDot(shaft)) return { label, tips: line.limits, parts: [line] }

  // A line of the figure that goes on both ways has points on it, or meets other lines.
  if (hasDot(line.ends) || (!isBroken && others.some((run) => meets(run, shaft, ink.scale)))) return undefined
  const capOf = (at: Point, behind: Point) =>
    tipAt(at, behind, dabs, ink) ?? (runs.some((run) => isBarAt(at, run, line, ink.scale)) ? [at] : [])[0]
  const [first, last] = [capOf(start, end), capOf(end, start)]
  return first && last && { label, tips: [first, last], parts: [line] }
}

function isBarAt(end: Point, run: Line, line: Line, { em, near }: Scale): boolean {
  const arms = run.ends.map((own) => distance(own, end))
  const isAcross =
    slantBetween(headingOfLine(run), headingOfLine(line)) > SQUARE && distanceToSegment(end, ...run.ends) < near
  return isAcross && Math.min(...arms) > near / 3 && Math.max(...arms) < em * LONGEST_BAR
}

function meets(run: Line, shaft: [Point, Point], { near }: Scale): boolean {
  const [one, other] = run.limits.map(ruler(...shaft)) as [Point, Point]
  const along = one[0] + ((other[0] - one[0]) * one[1]) / (one[1] - other[1])
  const touches = one[1] * other[1] < 0 || Math.min(Math.abs(one[1]), Math.abs(other[1])) < near / 2
  return (
    touches &&
    along > 0 &&
    along < distance(...shaft) &&
    slantBetween(headingOfLine(run), headingOfLine({ ends: shaft })) > CROSSING
  )
}

/** Ems: the widest gap at the cusp of a brace, the farthest that its label stands from there, and how its arms differ. */
const WIDEST_CUSP = 1.6
const BRACE_GAP = 1.3
const UNEVEN_ARMS = 0.5

/** Two straight arms whose inner ends curl towards a label, and whose outer ends curl away from it. */
export function braceOf(
  arms: [Line, Line],
  runs: Line[],
  labels: Label[],
  dabs: Dab[],
  { dots, scale }: Ink,
): Pointer<Line> | undefined {
  const { em, near, slack } = scale
  const [one, other] = [arms[0].ends, arms[1].ends]
  const orders = [0, 1].flatMap((a) => [0, 1].map((b) => [one[1 - a]!, one[a]!, other[b]!, other[1 - b]!] as const))
  const [start, left, right, end] = least(orders, ([, a, b]) => distance(a, b))!
  const [place, gap, middle] = [ruler(start, end), distance(left, right), between(left, right)]
  const isEven = Math.abs(distance(start, left) - distance(right, end)) < em * UNEVEN_ARMS
  if (gap > em * WIDEST_CUSP || !isEven || Math.abs(place(middle)[1]) > slack * 2) return undefined
  // Two halves of a line of the figure have a dot between them, or meet other lines.
  const others = runs.filter((run) => !arms.includes(run) && distance(...run.ends) > em * LONG)
  const isMet = (at: Point) =>
    dots.some((dot) => distance(dot, at) < near) || others.some(({ ends }) => distanceToSegment(at, ...ends) < near / 2)
  if ([start, middle, end].some(isMet)) return undefined
  const label = least(labels, (each) => distanceToRect(middle, each))
  if (!label || distanceToRect(middle, label) > em * BRACE_GAP) return undefined
  const way = Math.sign(place(middleOf(label))[1])
  const curls = (near: Point, side: number) =>
    dabs.some(({ at }) => distance(at, near) < gap + slack && place(at)[1] * side > slack * 1.5)
  const overhang = gap / 2 / distance(start, end)
  const tips = [between(start, end, -overhang), between(start, end, 1 + overhang)]
  return curls(middle, way) && tips.every((tip) => curls(tip, -way)) ? { label, tips, parts: arms } : undefined
}
