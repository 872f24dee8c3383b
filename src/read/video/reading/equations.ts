// The reader of formulas knows TeX's serif letters. On a slide, a simple one is as often in the face of the text.
import type { Maths } from '../../../layout/math/fold.ts'
import { latexOf } from '../../../layout/math/latex.ts'
import { glyphsOf } from '../../../layout/math/rows.ts'
import { markerOf } from '../../../layout/text/markers.ts'
import type { FormulaBlock, TextBlock } from '../../../layout/types.ts'
import { alter, alterFont } from '../../../marks/glyphs.ts'

const STATEMENT = /\p{L}.*[=≤≥≈∈].*[\p{L}\d]/u
const FUNCTIONS = /sin|cos|tan|log|ln|exp|max|min|lim/g
/** A word of prose, or a sign of code. */
const NO_MATHS = /\p{L}{4}|\p{Lo}|(?:^| )(?:if|is|so|or|and|for|let|the|set|use|as|in|of|to)\b|[:;"_#$%]|==/iu

const [RAISED, LOWERED] = [/[²³¹⁰-ⁿ]/, /[₀-ₜ]/]
/** Ems: the size of a script, and how far it stands over or under the baseline. */
const [SCRIPT, RISE, DROP] = [0.67, 0.4, 0.2]

/** A paragraph that is one equation and nothing else, as a formula. */
export function asFormula(text: TextBlock, maths: Maths | undefined): TextBlock | FormulaBlock {
  const [line, ...more] = text.lines
  const said = line!.text
  if (more.length > 0 || line!.angle !== 0 || markerOf(said)) return text
  if (!STATEMENT.test(said) || NO_MATHS.test(said.replace(FUNCTIONS, ' '))) return text
  const isName = (word: string) => word.search(FUNCTIONS) >= 0
  const italic = alterFont(line!.font, { name: 'scanned maths', bold: false, italic: true, math: 'italic' })
  const variables = new Set(line!.words.flatMap((word) => (isName(word.text) ? [] : word.glyphs)))
  const glyphs = glyphsOf(line!).map((glyph) => {
    const { text, size, y, font } = glyph
    const shift = RAISED.test(text) ? -RISE : LOWERED.test(text) ? DROP : 0
    if (shift !== 0) return alter(glyph, { text: text.normalize('NFKC'), size: size * SCRIPT, y: y + size * shift })
    return variables.has(glyph) && !font.math && /^\p{L}$/u.test(text) ? alter(glyph, { font: italic }) : glyph
  })
  const plain = { rich: true, textItalic: false, ownCommas: false, inOrder: true, exact: false, bodySize: line!.size }
  return { ...text, kind: 'formula', latex: latexOf(glyphs, 'display', maths ?? plain) }
}
