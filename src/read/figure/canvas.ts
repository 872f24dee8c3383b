import type { Character, ReadLine } from '../../engines/ocr/types.ts'
import type { Scene } from '../../figures/types.ts'
import type { Sheet } from '../../marks/pixels/sheet.ts'
import type { Strip } from '../../marks/pixels/strip.ts'
import type { Bitmap, Gray } from '../../marks/types.ts'

/** A picture that may be a figure. It is neither turned nor straightened. */
export interface Canvas {
  /** Opaque. */
  bitmap: Bitmap
  /** The same pixels, dark on light. */
  sheet: Sheet
  /** The lines that OCR finds. It runs once for all tracers, and for the page if the picture is no figure. */
  lines(): Promise<ReadLine[]>
  /** The characters on each strip of any picture, without a search for lines. */
  read(gray: Gray, strips: Strip[]): Promise<Character[][]>
}

/**
 * Traces the marks that a figure of its kind is made of, in the canvas's pixels. It gives nothing, before it spends
 * anything on OCR, for a picture that cannot be of that kind. `insisted` says that the user named this one.
 */
export type Tracer = (canvas: Canvas, insisted: boolean) => Promise<Scene | undefined>
