// Engines give a line as it is seen, and Arabic and Hebrew are read from the right.
import { logicalOrder, readsLeftwards } from '../../../layout/text/bidi.ts'
import { RIGHT_TO_LEFT } from '../../../layout/text/characters.ts'
import { wordOf } from '../../../layout/text/words.ts'
import type { Word } from '../../../layout/types.ts'
import { alter, BLANK_GLYPH } from '../../../marks/glyphs.ts'
import type { WrittenLine } from './reading.ts'
import type { ReadWord } from './words.ts'

/** Lines that stand side by side, with them and their words in the order of reading. */
export function rowAsRead(row: WrittenLine[]): WrittenLine[] {
  if (!row.some(({ words }) => words.some(({ text }) => RIGHT_TO_LEFT.test(text)))) return row
  const lines = row.map((line) => ({
    line,
    words: line.words.map(asSet),
    text: line.words.map(({ text }) => text).join(' '),
  }))
  const leftwards = readsLeftwards(lines)
  const ordered = lines.map(({ line, words }) => ({
    ...line,
    words: logicalOrder(words, leftwards).map(
      ({ text, left, right, glyphs }): ReadWord => ({
        text,
        from: left,
        to: right,
        confidence: glyphs[0]!.confidence!,
      }),
    ),
  }))
  return leftwards ? ordered.reverse() : ordered
}

/** A word as the layout knows one, whose letters share its width. */
function asSet({ text, from, to, confidence }: ReadWord): Word {
  const letters = text.match(/\P{M}\p{M}*/gu) ?? [text]
  const width = (to - from) / letters.length
  return wordOf(
    letters.map((own, place) => alter(BLANK_GLYPH, { text: own, x: from + place * width, width, confidence })),
  )
}
