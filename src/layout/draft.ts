import type { Rect } from '../marks/types.ts'
import type { Box, Node, Problem, TextNode } from '../record/types.ts'
import type { Lettering, Margin } from './types.ts'

/** How a block of text is set, which is what tells a heading, an item or a running head from a paragraph. */
export interface Look {
  size: number
  font: string
  color: number
  /** True when all of it is. */
  bold: boolean
  italic: boolean
  opensBold: boolean
  /** Whether it is short, and all in one font and colour. */
  uniform: boolean
  underlined: boolean
  /** Whether it is an entry of a table of contents: a title, then a leader and a page number. */
  entry: boolean
  /** Whether its sizes and fonts are an OCR layer's guesses. */
  guessed: boolean
  lines: number
  /** Points of white space to the next block above and below; the page's height when there is none. */
  above: number
  below: number
  centred: boolean
  /** Where its first line starts, and where the words after its first word start, in points. */
  start: number
  afterFirstWord: number
  /** Where its last line starts. */
  hang: number
  /** The width of its first glyph, which in a listing is that of all. */
  pitch: number
  /** Where its column's text ends, going by the paragraphs around it. */
  edge: number
  /** Whether its last line runs to the end of the measure, as that of an unfinished paragraph does. */
  endsFull: boolean
  /** Whether other text stands beside it on the same line. */
  accompanied: boolean
  /** Degrees from the page's main direction. */
  angle: number
  margin?: Margin
  /** As in its `TextBlock`. */
  display?: true
  /** The id that is kept for the list that it may open. */
  listId: string
}

/** A top-level node, with its place in points on the upright page. Text is a `paragraph` until it is assembled. */
export interface DraftBlock extends Rect {
  page: number
  node: Node
  look?: Look
  lettering?: Lettering
  /** Near either end of the page, its parts between wide gaps, in case it is a row of the next or the last page's table. */
  fields?: TextNode[]
  /** Set on such rows, once they are found to be so. */
  isStray?: true
  /** Its last part, once the assembly has joined a paragraph across columns or pages. */
  end?: DraftBlock
}

/** What the source's own tags say of a place on a page. Producers tag carelessly, so it is evidence and no more. */
export interface Tag {
  box: Box
  role: 'heading' | 'furniture'
  /** Of a heading, from 1. */
  level?: number
}

/** An entry of the source's outline. */
export interface Bookmark {
  title: string
  /** From 1. */
  level: number
  page: number
}

/** All that is known of a page before it meets the others. It survives JSON. */
export interface PageDraft {
  number: number
  /** Points, of the upright page. */
  width: number
  height: number
  blocks: DraftBlock[]
  tags?: Tag[]
  /** Those that read it. */
  models?: string[]
  problems: Problem[]
}

export const modelsOf = (drafts: PageDraft[]): string[] => [...new Set(drafts.flatMap((draft) => draft.models ?? []))]
