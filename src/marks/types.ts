/** In points from the top left corner of the page as displayed. */
export interface Rect {
  left: number
  top: number
  right: number
  bottom: number
}

export type Point = [x: number, y: number]

/** 0xRRGGBB. */
export type Color = number

/**
 * What a font does in a formula: it gives an alphabet, symbols, or the tall glyphs that hang from their baseline
 * (`extension`). A `borrowed` font, such as Symbol, serves ordinary text too, and proves no formula alone.
 */
export type MathRole =
  | 'italic'
  | 'upright'
  | 'calligraphic'
  | 'script'
  | 'fraktur'
  | 'blackboard'
  | 'sans'
  | 'symbol'
  | 'extension'
  | 'borrowed'

export interface Font {
  /** Without a subset prefix. */
  name: string
  bold: boolean
  italic: boolean
  monospace: boolean
  /** How far a line of this font reaches above and below its baseline, in ems. Both are positive. */
  ascent: number
  descent: number
  math?: MathRole
}

/** One drawn character or ligature. Its lengths are in points, along and across its own baseline. */
export interface Glyph {
  text: string
  /** Where the glyph starts, on its baseline. */
  x: number
  y: number
  width: number
  /** How far its ink reaches above and below the baseline. Either is negative when the ink stops short of it. */
  rise: number
  drop: number
  size: number
  /** The direction of writing, in whole degrees clockwise from rightwards: 0 to 359. */
  angle: number
  font: Font
  color: Color
  /** The source drew a space just before it. */
  spaced: boolean
  /** Its code in its font, where the source has one. */
  code?: number
  /** The source gives no character for it, so `text` is a guess. */
  unmapped: boolean
  /** `none` leaves no ink, like the OCR layer of a scan; `clipped` is cut away by a clipping path. */
  paint: 'ink' | 'none' | 'clipped'
  /** Its place in the order of painting, among all marks: a higher one covers a lower one. */
  z: number
  /** 0 to 1, where it was read from pixels. */
  confidence?: number
  /** Set on a glyph that stands for a part of a formula, such as a fraction. */
  part?: FormulaPart
}

/** What stands in two dimensions in a formula. Each list of glyphs shares a baseline, scripts aside. */
export type FormulaPart =
  | { kind: 'fraction'; above: Glyph[]; below: Glyph[] }
  | { kind: 'root'; inside: Glyph[]; index: Glyph[] }
  /** An accent, a line or an arrow over or under `inside`, by its name in LaTeX; a brace may have a label. */
  | { kind: 'accent'; name: string; inside: Glyph[]; label?: Glyph[] }
  /** Limits stand straight over and under their base, and scripts at its corners. */
  | { kind: 'limits' | 'scripts'; base: Glyph[]; above: Glyph[]; below: Glyph[] }
  /** Rows of cells between delimiters. A delimiter that is missing is ''. */
  | { kind: 'grid'; open: string; close: string; cells: Glyph[][][] }

/** A connected run of a path. Curves are flattened. */
export interface Shape extends Rect {
  points: Point[]
  curved: boolean
  color: Color
  /** 0 to 1. */
  opacity: number
  z: number
}

export interface Stroke extends Shape {
  /** Points. */
  width: number
  /** It is drawn with a pattern of dashes or dots. */
  dashed?: boolean
}

export type Fill = Shape

export interface Picture extends Rect {
  z: number
}

/** Maps (x, y) to (ax + cy + e, bx + dy + f). */
export type Matrix = [a: number, b: number, c: number, d: number, e: number, f: number]

/** All that is drawn on a page, whatever it came from. Glyphs are in the order in which they were drawn. */
export interface Marks {
  width: number
  height: number
  glyphs: Glyph[]
  strokes: Stroke[]
  fills: Fill[]
  pictures: Picture[]
  /** The fills that OCR took for letters, and whose place its glyphs have taken. */
  outlines?: Fill[]
}

/** Rows of RGBA pixels, without padding. */
export interface Bitmap {
  width: number
  height: number
  pixels: Uint8Array
}

/** Rows of one byte a pixel, without padding: lightness from 0 for black, or in a mask 1 for what it marks. */
export type Gray = Bitmap & { gray: true }
