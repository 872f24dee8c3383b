// Reads the rows of a figure's letters. Signs that OCR gets wrong are known by their shapes.
import { spelt } from '../../../engines/ocr/types.ts'
import { labelOf } from '../../../figures/labels.ts'
import type { Label, Letter } from '../../../figures/types.ts'
import { groupBy } from '../../../marks/collections.ts'
import { heightOf, middleX, middleY } from '../../../marks/geometry.ts'
import { CAPITAL } from '../../../marks/pixels/sheet.ts'
import { distance, headingOf } from '../../../marks/plane.ts'
import type { Point, Rect } from '../../../marks/types.ts'
import type { Canvas } from '../canvas.ts'
import { readRows } from '../letters.ts'
import type { Part } from './parts.ts'
import { endsInRing, isBar, type Piece } from './pieces.ts'
import type { Row } from './rows.ts'
import { respelt } from './spelling.ts'

/** Degrees from upright. */
const ITALIC = 13
/** An I is within this share of a capital's height, and inks this share of its box, less its soft edges in pixels. */
export const [LIKE_CAPITAL, PLAIN, SOFT_EDGES] = [0.12, 0.8, 1.2]
/** Without any of these, OCR has made a character of an arrow or a mark. */
const LEGIBLE = /[\p{Script=Latin}\p{Script=Greek}\p{Script=Cyrillic}\d?ℓ½¼¾]/u

/** The labels, each with its pieces. A row in which nothing was read gives none. */
export async function readLabels(canvas: Canvas, rows: Row[], capital: number): Promise<Map<Label, Piece[]>> {
  const wanted = rows.flatMap(({ parts }) => parts).filter((part) => 'pieces' in part)
  const read = new Map<Part, Letter[]>()
  for (const [pen, parts] of groupBy(wanted, ({ pieces }) => pieces[0]!.pen)) {
    const labels = await readRows(
      canvas,
      pen,
      parts.map(({ pieces }) => pieces.map(({ blob }) => blob)),
      capital,
    )
    for (const [index, part] of parts.entries())
      read.set(part, withDegrees(once(labels[index]?.letters ?? [], part.pieces), part.pieces.at(-1)!))
  }
  const labels = new Map<Label, Piece[]>()
  for (const { pieces, parts } of rows) {
    const letters = isItalicI(pieces, capital)
      ? [signAt(pieces[0]!, 'I')]
      : respelt(
          parts.flatMap((part) => ('sign' in part ? signAt(part.area, part.sign) : read.get(part)!)),
          capital,
        )
    if (!letters.some(({ text }) => LEGIBLE.test(text)) && (pieces.length <= 2 || letters.length === 0)) continue
    labels.set(
      labelOf(letters, { size: capital / CAPITAL, angle: 0, color: pieces[0]!.pen.color, bold: false }),
      pieces,
    )
  }
  return labels
}

function signAt({ left, top, right, bottom }: Rect, text: string): Letter {
  return { left, top, right, bottom, text, spaced: false, confidence: 1 }
}

/** Unsure of a lone letter's case, OCR may give it in both. */
function once(letters: Letter[], pieces: Piece[]): Letter[] {
  const [{ left, top, right, bottom }] = pieces as [Piece]
  const isDoubled = pieces.length === 1 && /^(\p{L})\1+$/iu.test(spelt(letters))
  return isDoubled ? [{ ...letters[0]!, left, top, right, bottom }] : letters
}

/** A degree sign that touches its letter is left out by OCR, or read as a nought. */
function withDegrees(letters: Letter[], last: Piece): Letter[] {
  const [, stem] = /^(.*[xyzwvutnk])[o0°º]?$/i.exec(letters.map(({ text }) => text).join('')) ?? []
  if (!stem || !endsInRing(last)) return letters
  return [...letters.slice(0, stem.length), signAt({ ...last, left: middleX(last), bottom: middleY(last) }, '°')]
}

/** Without serifs it is a plain bar that leans. Digits stand upright. */
function isItalicI([piece, ...others]: Piece[], capital: number): boolean {
  if (!piece || others.length > 0 || !isBar(piece) || Math.abs(heightOf(piece) / capital - 1) > LIKE_CAPITAL)
    return false
  const [foot, head] = piece.ends.toSorted((a, b) => b[1] - a[1]) as [Point, Point]
  const isPlain = piece.area > distance(foot, head) * (piece.breadth - SOFT_EDGES) * PLAIN
  return isPlain && Math.abs(headingOf(foot, head) + 90 - ITALIC) < ITALIC / 2
}
