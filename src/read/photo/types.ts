import type { Bitmap } from '../../marks/types.ts'
import type { Box, Entity, Problem, TextNode, Word } from '../../record/types.ts'

/** A photo, or an illustration in a page. Boxes are fractions of it, until they become anchors. */
export interface Picture {
  /** In pixels: the most that it has to give. */
  width: number
  height: number
  /** Opaque, with its longer side `pixels` long. */
  render(pixels: number): Bitmap | Promise<Bitmap>
  /** Of a large picture, which is decoded at less than its size: the one part that is to be had in full. */
  sharpen?(box: Box): Promise<void>
  /** A part, as sharp as it is, with its longer side at most `pixels` long. */
  renderBox(box: Box, pixels: number): Bitmap | Promise<Bitmap>
}

/** An `entity` that has no id and no anchor yet. */
export interface Thing extends Pick<Entity, 'label' | 'attributes' | 'confidence' | 'engine'> {
  box: Box
}

/** Lines that belong together, as a `text` that has no id and no anchor yet. */
export interface Writing extends Pick<TextNode, 'text' | 'role' | 'language' | 'angle' | 'confidence' | 'engine'> {
  box: Box
  words: (Omit<Word, 'anchor'> & { box: Box })[]
}

/** What one pass over a picture gives. Its `problems` have no anchors. */
export interface Seen<Found> {
  found: Found[]
  models: string[]
  problems: Problem[]
}

/** The models learnt from photos. Of a drawing, only what they are very sure of is believed. */
export type Medium = 'photo' | 'drawing'
