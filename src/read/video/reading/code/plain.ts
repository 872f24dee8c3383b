// Code that has no grid, being set in the face of the text or filmed at a slant, is known by what it says.

import { markerOf } from '../../../../layout/text/markers.ts'
import { firstGlyph, textBlockOf } from '../../../../layout/text/paragraphs.ts'
import { lineOf } from '../../../../layout/text/pieces.ts'
import { wordOf } from '../../../../layout/text/words.ts'
import type { Line, TextBlock } from '../../../../layout/types.ts'
import { connectedGroups, count } from '../../../../marks/collections.ts'
import { grow, indexRects } from '../../../../marks/geometry.ts'
import { alter } from '../../../../marks/glyphs.ts'

const STATEMENT =
  /[{}]$|(?:[)\]]|[=+-] ?\w+|^return\b.*);$|^(?:def|class|for|if|elif|else|while|try)\b.*:$|\w\.\w+\(|^return \w/
/** Ems of white between its lines, which allows for a blank one. */
const WIDEST_GAP = 1.9
/** It has so many statements, which are this share of its lines. */
const [FEWEST, SHARE] = [3, 0.5]

export function findPlainCode(lines: Line[]): TextBlock[] {
  const isStatement = ({ text }: Line) => STATEMENT.test(text)
  const isSentence = (line: Line) => !isStatement(line) && /^\p{Lu}\p{Ll}*(?: \p{L}+){2}/u.test(line.text)
  const loose = lines.filter((line) => line.angle === 0 && !markerOf(line.text) && !isSentence(line))
  const looseIn = indexRects(loose)
  return connectedGroups(loose, (line) => looseIn(grow(line, line.size * 2, line.size * WIDEST_GAP)))
    .filter((group) => count(group, isStatement) >= Math.max(FEWEST, group.length * SHARE))
    .map((group) => textBlockOf(withBraces(group.sort((a, b) => a.baseline - b.baseline)), 'code'))
}

/** A brace on a line of its own is read as a 1. */
function withBraces(lines: Line[]): Line[] {
  if (!lines.some(({ text }) => text.endsWith('{'))) return lines
  return lines.map((line) =>
    /^[1l]$/.test(line.text) ? lineOf([wordOf([alter(firstGlyph(line), { text: '}' })])], line) : line,
  )
}
