// A straight piece of a drawing, which may be a bond or one line of it.

import type { Bond } from '../../engines/chemistry/types.ts'
import { count, least } from '../../marks/collections.ts'
import { boundsOfPoints, type Finder } from '../../marks/geometry.ts'
import { distance, distanceToSegment, headingOf, rectAt, turnBetween } from '../../marks/plane.ts'
import type { Point, Rect, Shape } from '../../marks/types.ts'

export interface Line extends Rect, Pick<Bond, 'order' | 'stereo'> {
  /** A wedge is narrow at the first. */
  ends: [Point, Point]
  length: number
  width: number
  /** It stands for a wedge, but is as wide at one end as at the other. */
  blunt?: boolean
  /** The strokes and fills that draw it. */
  marks: Shape[]
}

/** The lengths in which a drawing's thresholds are given. */
export interface Scale {
  /** Of a usual bond. */
  bond: number
  /** The height of a capital letter. */
  capital: number
  /** The width of a usual line. */
  pen: number
  /** Lines that are closer than this touch. */
  touch: number
}

type Style = Pick<Line, 'width' | 'marks' | 'stereo' | 'blunt'> & { order?: number }

export function lineOf(from: Point, to: Point, { width, marks, stereo, blunt, order = 1 }: Style): Line {
  const { left, top, right, bottom } = boundsOfPoints([from, to])
  return { left, top, right, bottom, ends: [from, to], length: distance(from, to), width, marks, stereo, blunt, order }
}

/** The smaller angle between a line and a heading: 0 to 90 degrees. */
export function slantTo({ ends }: Line, heading: number): number {
  const turn = turnBetween(headingOf(...ends), heading)
  return Math.min(turn, 180 - turn)
}

/** A line within so many degrees of level or upright counts as that. */
const SQUARE = 10

export const isSlanted = (line: Line): boolean => Math.abs(slantTo(line, 0) - 45) < 45 - SQUARE

export const linesAt = (point: Point, reach: number, linesIn: Finder<Line>): Line[] =>
  linesIn(rectAt(point, reach)).filter(({ ends }) => distanceToSegment(point, ...ends) <= reach)

/** Whether no other line touches this end of a line. */
export const isFree = (end: Point, line: Line, linesIn: Finder<Line>, { touch }: Scale): boolean =>
  linesAt(end, touch, linesIn).every((other) => other === line)

export const isLoose = (line: Line, linesIn: Finder<Line>, scale: Scale): boolean =>
  line.ends.every((end) => isFree(end, line, linesIn, scale))

/** Lines within this share of a length count towards it, and only so many of the longest are counted. */
const [ALIKE, MOST_COUNTED] = [0.2, 300]
/** Bonds are within these ratios of the commonest length. This share of them is shortened by labels or by rings. */
const [SHORTEST, LONGEST, SHORTENED] = [0.6, 1.5, 0.7]
/** A level or upright line is a frame or a rule if it is so many times as long as any slanted one. */
const RULE = 2.5

/** The length of a usual bond. */
export function bondLengthOf(lines: Line[]): number {
  const slanted = lines.filter(isSlanted).reduce((longest, { length }) => Math.max(longest, length), 0)
  const bonds =
    count(lines, isSlanted) > lines.length / 3 ? lines.filter(({ length }) => length < slanted * RULE) : lines
  const lengths = bonds
    .map(({ length }) => length)
    .sort((a, b) => b - a)
    .slice(0, MOST_COUNTED)
  // A line counts by more than its length, so that hashes, the strokes of letters and ragged edges are outvoted.
  const weights = lengths.map((length) => length ** 1.5)
  const weightOf = (length: number) => {
    let [weight, alike] = [0, 0]
    for (let at = 0; at < lengths.length; at++) {
      if (Math.abs(lengths[at]! - length) > length * ALIKE) continue
      weight += weights[at]!
      alike++
    }
    return weight * Math.min(1, alike / 4) ** 2
  }
  const commonest = least(lengths, (length) => -weightOf(length)) ?? 0
  const near = lengths.filter((length) => length >= commonest * SHORTEST && length <= commonest * LONGEST)
  return near[Math.floor(near.length * (1 - SHORTENED))] ?? 0
}
