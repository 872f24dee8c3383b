// Reads a figure's labels, and settles what OCR cannot know of a letter that stands alone.
import { labelOf } from '../../../figures/labels.ts'
import type { Label, Letter } from '../../../figures/types.ts'
import { groupBy } from '../../../marks/collections.ts'
import { heightOf } from '../../../marks/geometry.ts'
import { CAPITAL } from '../../../marks/pixels/sheet.ts'
import type { Canvas } from '../canvas.ts'
import { readRows } from '../letters.ts'
import type { Part, Row } from './rows.ts'

/** Letters whose two cases differ only in height. The small one is under this share of a capital. */
const TWINS = /^[cosuvwxz]$/i
const SMALL = 0.87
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
  口: 'D',
  Ο: 'O',
  '○': 'O',
  〇: 'O',
  '。': '.',
  ',': ',',
}

/** A label for each row in which anything was read. */
export async function readLabels(canvas: Canvas, rows: Row[], capital: number): Promise<Map<Row, Label>> {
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
  const labels = new Map<Row, Label>()
  for (const row of rows) {
    if (!row.parts.some((part) => read.get(part))) continue
    const letters = row.parts.flatMap((part): Letter[] => {
      if ('pieces' in part) return read.get(part)?.letters ?? []
      const { left, top, right, bottom } = part.area
      return [{ left, top, right, bottom, text: part.sign, spaced: false, confidence: 1 }]
    })
    const type = { size: capital / CAPITAL, angle: 0, color: row.pieces[0]!.pen.color, bold: false }
    labels.set(row, labelOf(spaced(letters.map((letter) => respelt(letter, letters, capital))), type))
  }
  return labels
}

function respelt(letter: Letter, all: Letter[], capital: number): Letter {
  const plain = letter.text.normalize('NFKC')
  let text = RESPELT[plain] ?? (/[²³½¼¾º]/.test(letter.text) ? letter.text : plain)
  const isTall = heightOf(letter) > capital * SMALL
  const index = all.indexOf(letter)
  const isNumeric =
    [all[index - 1], all[index + 1]].some((other) => other && /[\d°]/.test(other.text)) &&
    !letter.spaced &&
    !all[index + 1]?.spaced
  if (TWINS.test(text) && !/\p{L}{3}/u.test(all.map((each) => each.text).join('')))
    text = isTall ? text.toUpperCase() : text.toLowerCase()
  if (isNumeric) text = { O: '0', I: '1', l: '1' }[text] ?? text
  else if (text === 'p' && all.length === 1 && heightOf(letter) < capital * 1.06 && isTall) text = 'P'
  return { ...letter, text }
}

/** Plus and minus between two terms have a space on each side, whatever OCR made of the gaps. */
function spaced(letters: Letter[]): Letter[] {
  const isOperator = (index: number) =>
    index > 0 && /[+−=]/.test(letters[index]?.text ?? '') && !/[(,=]/.test(letters[index - 1]!.text)
  return letters.map((letter, index) =>
    isOperator(index) || isOperator(index - 1) ? { ...letter, spaced: true } : letter,
  )
}
