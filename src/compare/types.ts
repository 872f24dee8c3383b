import type { FigureKind } from '../figures/types.ts'
import type { Bitmap } from '../marks/types.ts'
import type { Seen, Thing, Writing } from '../read/photo/types.ts'
import type { Box, Change, Node } from '../record/types.ts'

/** One of the two pictures or figures. Nothing is decoded or read until it is asked for. */
export interface Side {
  /** As displayed: pixels of a picture, or points. */
  width: number
  height: number
  /** Opaque, with its longer side `pixels` long. */
  render(pixels: number): Promise<Bitmap>
  /** A part, as sharp as it is, with its longer side at most `pixels` long. */
  renderBox(box: Box, pixels: number): Promise<Bitmap>
}

/** A side, with what can be read in it. */
export interface Subject extends Side {
  /** The number of its page. */
  page: number
  /** Whether it is what a camera saw. That is told without a model. */
  isPhoto(): Promise<boolean>
  /** Whether a picture has running text, as a screenshot or a scan does. That too needs no model. */
  hasProse(): Promise<boolean>
  /** The charts, diagrams and geometric figures in it, with whatever was read around them. `as` insists on a kind. */
  nodes(as?: FigureKind): Promise<Node[]>
  /** At least the text that lies in or beside these boxes. */
  writings(around: Box[]): Promise<Writing[]>
  things(): Promise<Thing[]>
  /** What each box shows, where that is clear. */
  names(boxes: Box[]): Promise<(string | undefined)[]>
  /** The models that have run on it so far, and what was amiss. */
  account(): Pick<Seen<never>, 'models' | 'problems'>
}

/** A figure as it was read, on a page of this size. */
export interface ReadSide<Figure extends Node> {
  width: number
  height: number
  figure: Figure
}

export type Both<Each> = [before: Each, after: Each]

/** Where the pixels differ. What moved has its old box first and its new box second. */
export interface Region {
  change: Change['change']
  boxes: Both<Box>
}

/** A `change` that has no id and no anchors yet. */
export interface Difference extends Omit<Change, 'id' | 'type' | 'anchors'> {
  boxes: Both<Box>
}

/** What a comparer gives. It gives nothing for two that are unrelated. */
export interface Compared<Found> {
  /** The part of each that the other shows too. */
  shared: Both<Box>
  found: Found[]
}
