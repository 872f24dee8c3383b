// What the inked cells of a listing say.
import type { OcrEngine } from '../../../../engines/ocr/types.ts'
import { least, splitWhere, sum } from '../../../../marks/collections.ts'
import { blankGray, WHITE } from '../../../../marks/pixels/gray.ts'
import type { Strip } from '../../../../marks/pixels/strip.ts'
import { HIGH, type Row, WIDE } from './cells.ts'
import type { Sign } from './types.ts'

/** What an engine makes of code's plain signs, and of the ligatures that some faces draw for two or three. */
const PLAIN: Record<string, string> = {
  '‘': "'",
  '’': "'",
  '′': "'",
  '“': '"',
  '”': '"',
  '″': '"',
  '—': '--',
  '–': '-',
  '−': '-',
  '·': '*',
  '∗': '*',
  '∥': '||',
  '‖': '||',
  '•': '*',
  '°': '"',
  '×': 'x',
  '。': '.',
  '≠': '!=',
  '≤': '<=',
  '≥': '>=',
  '→': '->',
  '←': '<-',
  '⇒': '=>',
  '≡': '===',
  '【': '[',
  '】': ']',
  '、': ',',
}
/** In cells: the cost of a character without ink, and of ink without a character. */
const [PHANTOM, UNREAD] = [1.2, 1]
/** A row is read again unless each of its cells has a character that is this sure. */
const SURE = 0.9
/** A row of fewer signs than this is shown after a word, from which the engine can tell their size and place. */
const SHORT_ROW = 6
/** Pixels of white over and under a row. */
const MARGIN = 5

/** Gives characters, whose columns are fractions and may be off, to the inked cells, in order. */
export function seated(read: Sign[], inked: number[]): Sign[] {
  const signs = read.flatMap((sign) => {
    const parts = [...(PLAIN[sign.text] ?? sign.text.normalize('NFKC'))]
    return parts.map((text, at) => ({ ...sign, text, column: sign.column + at - (parts.length - 1) / 2 }))
  })
  const width = inked.length + 1
  const costs = new Float32Array((signs.length + 1) * width)
  const ways = (sign: number, cell: number) => [
    sign > 0 && cell > 0
      ? costs[(sign - 1) * width + cell - 1]! + Math.abs(signs[sign - 1]!.column - inked[cell - 1]!) ** 2
      : Infinity,
    sign > 0 ? costs[(sign - 1) * width + cell]! + PHANTOM : Infinity,
    cell > 0 ? costs[sign * width + cell - 1]! + UNREAD : Infinity,
  ]
  for (let at = 1; at < costs.length; at++) costs[at] = Math.min(...ways(Math.floor(at / width), at % width))
  const found: Sign[] = []
  for (let [sign, cell] = [signs.length, inked.length]; sign > 0 && cell > 0; ) {
    const own = ways(sign, cell)
    const way = own.indexOf(Math.min(...own))
    if (way === 0) found.push({ ...signs[sign - 1]!, column: inked[cell - 1]! })
    if (way !== 2) sign--
    if (way !== 1) cell--
  }
  return found.reverse()
}

const isSettled = (signs: Sign[], { inked }: Row): boolean =>
  signs.length === inked.length && signs.every(({ confidence, text }) => confidence >= SURE && text < '\x80')

/** For each row, a second reading from its clean ink; none for a row whose `first` is beyond doubt. */
export async function readAgain(rows: Row[], first: Sign[][], engine: OcrEngine): Promise<Sign[][]> {
  const doubtful = rows.filter((row, at) => !isSettled(first[at]!, row))
  const model = least(
    rows.map((row, at) => ({ row, signs: first[at]!.slice(0, 5) })),
    ({ signs }) => -sum(signs, ({ text, confidence }) => Number(/[a-z]/i.test(text)) * confidence),
  )!
  const cellsOf = (row: Row) => [
    ...(row.inked.length < SHORT_ROW
      ? [...model.signs.map(({ column }) => ({ row: model.row, column })), undefined]
      : []),
    ...splitWhere(row.inked, (column, word) => column > word.at(-1)! + 1).flatMap((word) => [
      ...word.map((column) => ({ row, column })),
      undefined,
    ]),
  ]
  const shown = doubtful.map((row) => [undefined, ...cellsOf(row)])
  const high = HIGH + MARGIN * 2
  const sheet = blankGray(Math.max(1, ...shown.map(({ length }) => length)) * WIDE, shown.length * high)
  sheet.pixels.fill(WHITE)
  const strips = shown.map((cells, at): Strip => {
    cells.forEach((cell, place) => {
      if (!cell) return
      const { width, pixels } = cell.row.ink
      const gain = WHITE / cell.row.depths[cell.column]!
      for (let y = 0; y < HIGH; y++)
        for (let x = 0, to = (at * high + MARGIN + y) * sheet.width + place * WIDE; x < WIDE; x++)
          sheet.pixels[to + x] = Math.max(0, WHITE - pixels[y * width + cell.column * WIDE + x]! * gain)
    })
    return { x: WIDE / 2, y: at * high, angle: 0, length: (cells.length - 1) * WIDE, height: high }
  })
  const read = await engine.readStrips(sheet, strips)
  return rows.map((row) => {
    const at = doubtful.indexOf(row)
    if (at < 0) return []
    const cells = shown[at]!
    const signs = read[at]!.map(({ text, from, to, confidence }) => ({
      text,
      confidence,
      column: (from + to) / 2 / WIDE,
    }))
    const own =
      cells.length - 1 - splitWhere(row.inked, (column, word) => column > word.at(-1)! + 1).length - row.inked.length
    return seated(
      signs,
      cells.flatMap((cell, place) => (cell ? place : [])),
    ).flatMap((sign) => (sign.column > own ? { ...sign, column: cells[sign.column]!.column } : []))
  })
}
