import type { Color, Fill, Picture, Point, Rect, Stroke } from '../marks/types.ts'
import type { Anchor, Content, Node } from '../record/types.ts'

export type FigureKind = 'chart' | 'diagram' | 'geometry' | 'molecule'

/** One character, with the box of its ink. */
export interface Letter extends Rect {
  text: string
  /** A space comes before it. */
  spaced: boolean
  script?: 'sub' | 'super'
  /** 0 to 1, where it was read from pixels. */
  confidence?: number
}

/** A piece of one line of text, which no wide gap interrupts. Its box is that of its letters. */
export interface Label extends Rect {
  text: string
  /** In reading order. */
  letters: Letter[]
  /** Its em. */
  size: number
  /** The direction of writing, in degrees clockwise from rightwards: over -180, up to 180. */
  angle: number
  color: Color
  bold: boolean
}

/**
 * The marks of a figure, with its glyphs gathered into labels. Its units are points or pixels, so a reader's
 * thresholds are in ems, grains or shares.
 */
export interface Scene extends Rect {
  labels: Label[]
  /** A dashed line may be one stroke, or a stroke for each dash. A closed one ends where it starts. */
  strokes: Stroke[]
  fills: Fill[]
  pictures: Picture[]
  /** The fills that OCR took for letters, and made labels of. */
  outlines?: Fill[]
  /** How closely the place of an edge is known. */
  grain: number
}

/** What turns the parts of a scene into nodes. */
export interface Naming {
  nextId(): string
  anchorOf(rect: Rect): Anchor
  /** In a box's units. */
  placeOf(point: Point): [x: number, y: number]
  /** Labels as one text, with a space between each and the next, and with their words' anchors if those are wanted. */
  contentOf(labels: Label[]): Content & { confidence?: number }
}

/** A figure that was understood. */
export interface Finding {
  /** The share of the scene's drawing that it explains, from 0 to 1. It settles which kind a figure is. */
  fit: number
  /** The labels whose text its nodes hold. The others stay beside them as `text`. */
  used: Label[]
  /** What may be wrong or missing, such as a printed value that its bar contradicts. Each is a clause in lower case. */
  doubts: string[]
  nodesOf(naming: Naming): Node[]
}

/** A figure of this kind that gives no data. */
export interface Refusal {
  /** A clause in lower case, such as 'it has no scale and no printed values'. */
  because: string
}

/** Gives nothing, and does so quickly, for a scene of another kind. `insisted` says that the user named this one. */
export type FigureReader = (
  scene: Scene,
  insisted: boolean,
) => Finding | Refusal | undefined | Promise<Finding | Refusal | undefined>
