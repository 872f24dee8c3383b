// Reads a figure's labels, and settles what OCR cannot know of a letter that stands alone.
import { labelOf } from '../../../figures/labels.ts'
import type { Label, Letter } from '../../../figures/types.ts'
import { groupBy } from '../../../marks/collections.ts'
import { heightOf, middleX, middleY } from '../../../marks/geometry.ts'
import { CAPITAL } from '../../../marks/pixels/sheet.ts'
import { distance, headingOf } from '../../../marks/plane.ts'
import type { Point, Rect } from '../../../marks/types.ts'
import type { Canvas } from '../canvas.ts'
import { readRows } from '../letters.ts'
import { endsInRing, isBar, type Piece } from './pieces.ts'
import { type Part, RAISED, type Row } from './rows.ts'

/** Letters whose two cases differ only in height. The small one is under this share of a capital. */
const TWINS = /^[cosuvwxz]$/i
const SMALL = 0.87
/** In heights of a capital. A 1 has this much room beside it in a number. */
const NARROWEST_SPACE = 0.5
/** Degrees from upright. */
const ITALIC = 13
/** Without any of these, OCR has made a character of an arrow or a mark. */
const LEGIBLE = /[\p{Script=Latin}\p{Script=Greek}\p{Script=Cyrillic}\d?ℓ½¼¾]/u
/** What OCR gives for the letters and signs of a formula. */
const RESPELT: Record<string, string> = {
  '×': 'x',
  χ: 'x',
  '-': '−',
  '–': '−',
  '—': '−',
  一: '−',
  十: '+',
  工: 'I',
  '∨': 'V',
  '√': 'V',
  '∧': 'A',
  '∪': 'U',
  '⊂': 'C',
  '∠': 'L',
  丁: 'T',
  口: 'D',
  Ο: 'O',
  '○': 'O',
  〇: 'O',
  '。': '.',
  ',': ',',
}

/** A label for each row in which anything was read. */
export async function readLabels(canvas: Canvas, rows: Row[], capital: number): Promise<Map<Label, Piece[]>> {
  const wanted = rows.flatMap(({ parts }) => parts).filter((part) => 'pieces' in part)
  const read = new Map<Part, Label | undefined>()
  await Promise.all(
    [...groupBy(wanted, ({ pieces }) => pieces[0]!.pen)].map(async ([pen, parts]) => {
      const labels = await readRows(
        canvas,
        pen,
        parts.map(({ pieces }) => pieces.map(({ blob }) => blob)),
        capital,
      )
      for (const [index, part] of parts.entries()) read.set(part, labels[index])
    }),
  )
  const labels = new Map<Label, Piece[]>()
  for (const row of rows) {
    if (!row.parts.some((part) => read.get(part)) && !isSlantedBar(row, capital)) continue
    const letters = row.parts.flatMap((part): Letter[] => {
      if ('pieces' in part && !isSlantedBar(row, capital))
        return withDegrees(read.get(part)?.letters ?? [], part.pieces.at(-1)!)
      if ('pieces' in part) return [signAt(part.pieces[0]!, 'I')]
      return [signAt(part.area, part.sign)]
    })
    const type = { size: capital / CAPITAL, angle: 0, color: row.pieces[0]!.pen.color, bold: false }
    const label = labelOf(
      spaced(
        letters.map((letter) => respelt(letter, letters, capital)),
        capital,
      ),
      type,
    )
    if (LEGIBLE.test(label.text) || row.pieces.length > 2) labels.set(label, row.pieces)
  }
  return labels
}

const signAt = ({ left, top, right, bottom }: Rect, text: string): Letter => ({
  left,
  top,
  right,
  bottom,
  text,
  spaced: false,
  confidence: 1,
})

/** A degree sign that touches its letter is left out by OCR, or read as a nought. */
function withDegrees(letters: Letter[], last: Piece): Letter[] {
  const text = letters.map((letter) => letter.text).join('')
  const [, stem] = /^(.*[xyzwvutnk])[o0°º]?$/i.exec(text) ?? []
  if (!stem || !endsInRing(last)) return letters
  return [...letters.slice(0, stem.length), signAt({ ...last, left: middleX(last), bottom: middleY(last) }, '°')]
}

/** An italic I without serifs. Digits stand upright. */
function isSlantedBar({ pieces: [piece, ...others] }: Row, capital: number): boolean {
  const [foot, head] = piece!.ends.toSorted((a, b) => b[1] - a[1]) as [Point, Point]
  const isPlain = isBar(piece!) && piece!.area > distance(foot, head) * (piece!.breadth - 1.2) * 0.8
  return (
    others.length === 0 &&
    isPlain &&
    Math.abs(heightOf(piece!) / capital - 1) < 0.12 &&
    Math.abs(headingOf(foot, head) + 90 - ITALIC) < ITALIC / 2
  )
}

function respelt(letter: Letter, all: Letter[], capital: number): Letter {
  const plain = letter.text.normalize('NFKC')
  let text =
    plain === '√' && all.length > 1 ? plain : (RESPELT[plain] ?? (/[²³½¼¾º]/.test(letter.text) ? letter.text : plain))
  const isTall = heightOf(letter) > capital * SMALL
  const index = all.indexOf(letter)
  const isNumeric =
    [all[index - 1], all[index + 1]].some((other) => other && /[\d°]/.test(other.text)) &&
    !letter.spaced &&
    !all[index + 1]?.spaced
  if (TWINS.test(text) && !/\p{L}{3}|[cm]m/iu.test(all.map((each) => each.text).join('')))
    text = isTall ? text.toUpperCase() : text.toLowerCase()
  // A capital names a point, so there is none before a degree sign or right after a number.
  if (
    /^[CKPSUVWXYZ]$/.test(text) &&
    (all[index + 1]?.text === '°' ||
      (/\d/.test(all[index - 1]?.text ?? '') && !letter.spaced && letter.left - all[index - 1]!.right < capital / 4))
  )
    text = text.toLowerCase()
  if (isNumeric) text = { O: '0', I: '1', l: '1' }[text] ?? text
  else if (text === 'p' && all.length === 1 && heightOf(letter) < capital * 1.06 && isTall) text = 'P'
  const before = all[index - 1]
  const isPower =
    before &&
    /[\p{Ll})]/u.test(before.text) &&
    /\d/.test(text) &&
    !isTall &&
    letter.bottom < before.bottom - capital * RAISED
  return { ...letter, text, ...(isPower && { script: 'super' }) }
}

/** Plus and minus between two terms have a space on each side, whatever OCR made of the gaps. */
function spaced(letters: Letter[], capital: number): Letter[] {
  const isUnit = (index: number) =>
    /^\d(?:[cmkd]m|in|ft|yd|mi)/.test(
      letters
        .slice(Math.max(0, index - 1))
        .map(({ text }) => text)
        .join(''),
    ) && index > 0
  const isTight = (index: number) =>
    index > 0 &&
    /[\d.]/.test(letters[index]!.text) &&
    letters[index]!.left - letters[index - 1]!.right < capital * NARROWEST_SPACE
  const isOperator = (index: number) =>
    index > 0 && /[+−=]/.test(letters[index]?.text ?? '') && !/[(,=]/.test(letters[index - 1]!.text)
  return letters.map((letter, index) =>
    isOperator(index) || isOperator(index - 1) || isUnit(index)
      ? { ...letter, spaced: true }
      : isTight(index)
        ? { ...letter, spaced: false }
        : letter,
  )
}
