import type { Color, Font, Matrix, Rect } from '../../marks/types.ts'

/** What an SVG draws, with every style, reference and unit resolved. Its lengths are CSS pixels. */
export interface Drawing {
  width: number
  height: number
  /** In the order of painting. */
  items: Item[]
}

export type Item = PathItem | TextItem | ImageItem

export interface Paint {
  color: Color
  /** Over 0, up to 1. */
  opacity: number
}

/** With absolute coordinates. */
export type Segment = ['M' | 'L', number, number] | ['C', number, number, number, number, number, number] | ['Z']

export interface PathItem {
  kind: 'path'
  /** Shared by all uses of one element. */
  outline: Segment[]
  /** From the item's own units to the page. */
  matrix: Matrix
  /** On the page. Nothing outside it shows. */
  clip: Rect
  fill?: Paint & { isEvenOdd?: boolean }
  stroke?: Paint & { width: number; dashes: number[] }
  /** It is the shape of a letter that a text item holds. */
  isLettering?: boolean
}

export interface TextItem {
  kind: 'text'
  letters: Letter[]
  clip: Rect
  /** Paths draw its letters. */
  isOutlined?: boolean
}

/** One character. Its lengths are in ems. */
export interface Letter {
  text: string
  /** From its em square, with the origin on its baseline and y downwards, to the page. */
  matrix: Matrix
  advance: number
  rise: number
  drop: number
  font: Font
  /** Absent where it leaves no ink. */
  paint?: Paint
  spaced: boolean
}

export interface ImageItem {
  kind: 'image'
  area: Rect
  matrix: Matrix
  clip: Rect
  /** A `data:` address of pixels, with nothing in it that XML would escape. Absent for a picture that lies elsewhere, which is never opened. */
  data?: string
  isStretched: boolean
}
