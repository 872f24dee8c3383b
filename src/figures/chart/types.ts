import type { Color, Point, Rect, Shape } from '../../marks/types.ts'
import type { Axis, Chart } from '../../record/types.ts'
import type { Label } from '../types.ts'
import type { Texts } from './text/texts.ts'

/** 0 for x, and 1 for y. */
export type Dimension = 0 | 1

/** What tells one series from another. */
export interface Look {
  color: Color
  /** The shape of its markers, where that can be told. */
  marker?: string
}

/** A part of the drawing, with the marks that it is made of. */
export interface Part extends Rect, Look {
  marks: Shape[]
}

/** A marker, or anything else that is small and about as wide as it is high. */
export interface Spot extends Part {
  center: Point
}

/** An open line, or the outline of a fill. */
export interface Path extends Part {
  points: Point[]
}

/** A scene's marks by their form. A small square is both a box and a spot. */
export interface Parts {
  /** By the dimension in which they mark a place: upright rules first, then level ones. */
  rules: [Part[], Part[]]
  boxes: Part[]
  spots: Spot[]
  lines: Path[]
  polygons: Path[]
}

export interface Key extends Look {
  /** What shows the look. */
  sample: Part
  isLine: boolean
  name: Label[]
}

/** What every pass works on. */
export interface Figure {
  parts: Parts
  keys: Key[]
  texts: Texts
  /** The usual size of its type. */
  em: number
  grain: number
  /** Its marks are as they were drawn, with exact colours and with a corner at each datum. */
  exact: boolean
  doubts: string[]
}

/** From places to values, or to their logarithms. */
export interface Scale {
  log: boolean
  slope: number
  offset: number
  /** How closely a place on it is known. */
  grain: number
}

/** What stands before and after a number, such as '$' and '%'. */
export type Unit = [prefix: string, suffix: string]

export interface Tick {
  at: number
  labels: Label[]
  isMisread?: boolean
}

/** A row or column of numbers that mark a scale. Its box is that of their labels. */
export interface Ruler extends Rect {
  scale: Scale
  /** In the order of their places. */
  ticks: Tick[]
  unit: Unit
  /** Its places are those of tick marks or gridlines, and not only of labels. */
  isRuled: boolean
  title?: Label[]
}

export interface Value {
  value: number
  text: string
  read: 'printed' | 'measured'
}

/** A bar, or a point. */
export interface Datum extends Rect {
  /** Its place among the categories. */
  at: number
  /** Its place among the values. */
  to: number
  /** Where it starts, if it lies on another. */
  from?: number
  /** Nothing is drawn here. A label may still give a value that is too small to show. */
  isUnseen?: boolean
  shown?: Value
}

export interface Series extends Look {
  form: 'bar' | 'line' | 'area' | 'scatter'
  data: Datum[]
  marks: Shape[]
  name?: Label[]
  ruler?: Ruler
}

/** A cell of row 0 or column 0: what is printed, or else a text that was worked out for its place. */
export type Heading = { labels: Label[] } | (Rect & { text: string; value?: number })

export interface Row {
  heading: Heading
  cells: ((Rect & { shown?: Value }) | undefined)[]
}

/** A chart, ready to become nodes. */
export interface Reading extends Pick<Chart, 'chartType' | 'horizontal' | 'stacked'> {
  axes: (Omit<Axis, 'title'> & { title?: Label[] })[]
  header: Heading[]
  rows: Row[]
  /** The plot or the pie. */
  area: Rect
  /** The marks that it accounts for. */
  marks: Shape[]
}
