// A straight piece of a drawing, which may be a bond or one line of it.
import type { Bond } from '../../engines/chemistry/types.ts'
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

export const linesAt = (point: Point, reach: number, linesIn: Finder<Line>): Line[] =>
  linesIn(rectAt(point, reach)).filter(({ ends }) => distanceToSegment(point, ...ends) <= reach)

/** Whether no other line touches this end of a line. */
export const isFree = (end: Point, line: Line, linesIn: Finder<Line>, { touch }: Scale): boolean =>
  linesAt(end, touch, linesIn).every((other) => other === line)

export const isLoose = (line: Line, linesIn: Finder<Line>, scale: Scale): boolean =>
  line.ends.every((end) => isFree(end, line, linesIn, scale))
