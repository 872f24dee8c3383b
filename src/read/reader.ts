import type { Services } from '../engines/services.ts'
import type { FigureKind } from '../figures/types.ts'
import type { Bitmap } from '../marks/types.ts'
import type { Box, Node, Page, Parsed, Problem } from '../record/types.ts'

/** Random access to an input, so that a reader never needs the whole of it in memory. */
export interface Bytes {
  size: number
  /** Fills `target` from `position` on, and returns how many bytes there were. */
  read(target: Uint8Array, position: number): number
}

/** The options of a parse that a reader sees. */
export interface ReadOptions {
  password?: string
  words: boolean
  keepHidden?: boolean
  ocr: 'auto' | 'always' | 'never'
  ocrEngine?: 'auto' | 'pp-ocr' | 'tesseract'
  /** BCP 47 tags of the languages in scans, parted by commas. */
  language?: string
  figures: 'vector' | 'all' | 'none'
  as?: 'page' | 'photo' | FigureKind
  maxPixels: number
}

/** What `assemble` gives: the reader's share of the record. */
export interface Assembled {
  nodes: Node[]
  problems: Problem[]
  language?: string
  /** Those that read any part of it. */
  models?: string[]
}

/**
 * A document whose pages are read one by one, in any order and on any thread, and then assembled.
 * A `Draft` survives JSON, and depends on nothing but its page and the options.
 */
export interface PagedDocument<Draft = unknown> {
  pageCount: number
  /** Where it is not that of its format. */
  kind?: Parsed['kind']
  /** A page's size and label, without reading its content. */
  describePage(number: number): Page
  readPage(number: number): Draft | Promise<Draft>
  /**
   * Does all that crosses pages. `drafts` are in page order. `witnesses` are pages that were not asked for:
   * they show what repeats from page to page, and give no nodes. It may consume the drafts.
   */
  assemble(drafts: Draft[], witnesses: Draft[]): Assembled
  /** The page as displayed, with its longer side `pixels` long. */
  render(number: number, pixels: number): Bitmap | Promise<Bitmap>
  /** A part of a page, as sharp as its pictures are, with its longer side at most `pixels` long. */
  renderBox(number: number, box: Box, pixels: number): Bitmap | Promise<Bitmap>
  /** An SVG that shows the page's marks, lines and `nodes`, to lay over a rendering of `width` by `height` pixels. */
  sketch(number: number, nodes: Node[], width: number, height: number): string | Promise<string>
  close(): void
}

/** How many pages on each side of the ones asked for are worth reading as witnesses. Heads alternate, so two. */
export const WITNESS_REACH = 2

/** Opens one format. It throws a `KedgeError`, without the file's name, for input that it cannot read at all. */
export type Reader = (bytes: Bytes, options: ReadOptions, services: Services) => Promise<PagedDocument>
