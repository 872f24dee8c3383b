// A scan's weight is judged by whole phrases. A slide's print is large enough to show the bold words in a line.
import { lineOf } from '../../../layout/text/pieces.ts'
import { wordOf } from '../../../layout/text/words.ts'
import type { Line, Word } from '../../../layout/types.ts'
import { alter, alterFont, BLANK_GLYPH } from '../../../marks/glyphs.ts'
import { levelAt } from '../../../marks/pixels/gray.ts'
import { middleMean } from '../../scan/type.ts'
import { depthsIn } from './ink.ts'
import type { Surface } from './surface.ts'

const BOLD = alterFont(BLANK_GLYPH.font, { name: 'scanned bold', bold: true, ascent: 0.76, descent: 0.22 })
/** Strokes so many times as thick as the thinner half of a line's are bold, and plain ones are within the second. */
const [THICKER, PLAIN] = [1.38, 1.17]
/** Ems over the baseline between which the stems of small letters are measured. */
const [LOW, HIGH] = [0.1, 0.38]
/** A stroke ends at this share of the depth of its word. */
const EDGE = 0.2
const MEASURABLE = /\p{Script=Latin}{3}/u

export function withBoldWords(line: Line, surface: Surface): Line {
  const measurable = line.words.filter(({ text, glyphs }) => MEASURABLE.test(text) && !glyphs[0]!.font.math)
  if (line.angle !== 0 || measurable.length < 2) return line
  const stems = new Map(measurable.map((word) => [word, stemOf(word, line, surface)]))
  const usual = [...stems.values()].sort((a, b) => a - b)[(stems.size - 1) >> 2]!
  const ratios = [...stems.values()].map((stem) => stem / usual)
  // Blurred print has strokes of every thickness.
  if (!ratios.some((ratio) => ratio > THICKER) || ratios.some((ratio) => ratio > PLAIN && ratio <= THICKER)) return line
  const isBold = (word: Word | undefined) => word !== undefined && stems.get(word)! > usual * THICKER
  const words = line.words.map((word, at) => {
    const bold = stems.has(word) ? isBold(word) : isBold(line.words[at - 1]) && isBold(line.words[at + 1])
    const fontOf = (font: typeof BOLD) =>
      font.math || font.bold === bold ? font : bold ? BOLD : alterFont(font, { name: 'scanned', bold })
    return wordOf(word.glyphs.map((glyph) => alter(glyph, { font: fontOf(glyph.font) })))
  })
  return lineOf(words, line)
}

/** In pixels, and finer than one: the ink across each stroke, over the word's depth. */
function stemOf(word: Word, { baseline, size }: Line, { gray, toPixels }: Surface): number {
  const depths = depthsIn(gray, toPixels({ ...word, top: baseline - size, bottom: baseline + size * 0.4 }))
  const peak = levelAt(depths, 0.99)
  const rows = toPixels({ ...word, top: baseline - size * HIGH, bottom: baseline - size * LOW })
  const widths: number[] = []
  for (let y = Math.round(rows.top) - depths.area.top; y < rows.bottom - depths.area.top; y++) {
    let ink = 0
    for (const depth of depths.pixels.subarray(y * depths.width, (y + 1) * depths.width)) {
      if (depth > peak * EDGE) ink += depth / peak
      else if (ink > 0) {
        widths.push(ink)
        ink = 0
      }
    }
  }
  return middleMean(widths)
}
