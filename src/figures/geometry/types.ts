import type { Color, Fill, Point, Rect } from '../../marks/types.ts'
import type { Label } from '../types.ts'

/** The lengths by which a figure is judged, in the scene's units. */
export interface Scale {
  em: number
  /** The diagonal of the drawing. */
  size: number
  /** The width of most lines. */
  pen: number
  /** How far a stroke may stray from the line or circle that it draws. */
  slack: number
  /** Places that are closer than this are one point. */
  near: number
  /** Between one dab and the next. */
  step: number
}

/** A spot of ink. Dabs lie evenly along the strokes, so it does not matter where those were cut. */
export interface Dab {
  at: Point
  /** The direction of its stroke, in degrees. */
  heading: number
  color: Color
  dashed: boolean
  /** The small fill, such as an arrowhead, on whose edge it lies. */
  edge?: Fill
  /** A line, a circle or a mark explains it. */
  taken: boolean
}

export interface Vertex {
  at: Point
  /** An `end` of a line meets nothing, a `tip` is such an end with an arrowhead, and only its name shows a `spot`. */
  kind: 'dot' | 'corner' | 'crossing' | 'center' | 'end' | 'tip' | 'spot'
  name?: Label
}

export interface Line {
  /** Where its own ink ends. */
  ends: [Point, Point]
  /** How far it may go on, hidden in the ink of others, as near a sharp corner. */
  limits: [Point, Point]
  color: Color
  /** The length of it that is dashed. */
  dashes: number
  /** How far it may go on at each end beneath a name. */
  hidden?: Partial<Record<0 | 1, number>>
  /** In order from its first end. */
  points: Vertex[]
  /** Whether an arrowhead at each end says that it goes on. */
  endless: [boolean, boolean]
  name?: Label
}

/** A circle, or the part of one that runs clockwise from the heading `from` for `sweep` degrees. */
export interface Round {
  center: Vertex
  /** Its centre as measured, which a dot may miss a little. */
  middle: Point
  radius: number
  from: number
  sweep: number
  /** Clockwise from its start. */
  points: Vertex[]
}

/** A leader, a dimension or a brace, with the strokes or the runs that draw it. */
export interface Pointer<Part = unknown> {
  label: Label
  /** Where it sends its label: to one place, or to the two ends of a length. */
  tips: Point[]
  parts: Part[]
}

export interface Figure {
  scale: Scale
  points: Vertex[]
  lines: Line[]
  rounds: Round[]
}

/** A relation, before its parts have ids. */
export interface Fact {
  relation: string
  of: (Vertex | Round)[][]
  read: 'marked' | 'measured'
  label?: Label
  /** Its label, its marks, or what was measured. */
  area: Rect
}
