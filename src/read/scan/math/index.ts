// Formulas on scanned pages. A page that shows no sign of them costs one look at its text.
import { spelt } from '../../../engines/ocr/types.ts'
import type { Sheet } from '../../../marks/pixels/sheet.ts'
import type { Glyph } from '../../../marks/types.ts'
import type { Piece as Placed } from '../order.ts'

export interface Piece extends Placed {
  glyphs: Glyph[]
}

/** A single letter beside a sign, or a sign that prose has no use for. */
const NOTATION = /(?<!\p{L})\p{L}['′²³\d)]* ?[=+≤≥≠∈]|[=+≤≥≠∈] ?[-−(\d]*\p{L}(?!\p{L})|[∫∑∂√]/gu
/** An engine may make words of the letters about an equals sign, so that counts for half. */
const EQUALS = /(?<!= ?)==?(?! ?=)/g
/** Such as "p = 0.05" or "n = 12". Alone they make no formula. */
const STATISTIC = /(?<![\p{L}\d])(?:[pPnNrRtFMβ]|df|SD|OR|CI|χ)[2²]?(?:\([\d, ]+\))? ?[=≤≥] ?[-−]?\.?\d/gu
/** A page is searched if it has so many of those. */
const FEWEST = 2

export async function withFormulas(pieces: Piece[], sheet: Sheet, fewest = FEWEST): Promise<Piece[]> {
  const text = pieces
    .map(({ glyphs }) => spelt(glyphs))
    .join('\n')
    .replace(STATISTIC, '')
  if ((text.match(NOTATION)?.length ?? 0) + (text.match(EQUALS)?.length ?? 0) / 2 < fewest) return pieces
  const { readFormulas } = await import('./read.ts')
  return readFormulas(pieces, sheet)
}
