// Look-alikes in code that only their surroundings settle.
import { COMMON, isListed } from '../../../../engines/dictionary.ts'
import { splitWhere } from '../../../../marks/collections.ts'
import type { Sign } from './types.ts'

const CLOSERS: Record<string, string> = { '(': ')', '[': ']', '{': '}' }
/** A row that opens with what may be a closing bracket, which has no letter or digit after it. */
const MAY_CLOSE = /^[1lIJ|)\]}](?:[)\]};,]*$| (?:else|catch|finally|while)\b)/
/** The confidence from which a sign is no speck. */
const BELIEVED = 0.6
const LETTERS: Record<string, string> = { 1: 'l', 0: 'o' }

const textOf = (signs: Sign[]): string =>
  signs.map(({ text, column }, at) => (at > 0 && column > signs[at - 1]!.column + 1 ? ` ${text}` : text)).join('')

/** A sign that stands alone under the start of a row which left a bracket open closes it. */
export function withBracketsClosed(rows: Sign[][]): Sign[][] {
  const open = new Map<number, string>()
  return rows.map((row) => {
    if (row.length === 0) return row
    const [first, text] = [row[0]!, textOf(row)]
    const closer = MAY_CLOSE.test(text) ? open.get(first.column) : undefined

    const opened = CLOSERS[row.at(-1)!.text]
    if (opened) open.set(first.column, opened)
    else open.delete(first.column)
    return closer
      ? [{ ...first, text: closer, confidence: Math.max(first.confidence, BELIEVED) }, ...row.slice(1)]
      : row
  })
}

/** A 1 or a 0 inside a common word is a letter, and so is a 0 between capitals that are no hexadecimal number. */
export function withWordsWhole(signs: Sign[]): Sign[] {
  const isCapital = (at: number, column: number) => signs[at]?.column === column && /[A-Z]/.test(signs[at]!.text)
  const isAmongCapitals = ({ text, column }: Sign, at: number) =>
    text === '0' &&
    isCapital(at - 1, column - 1) &&
    isCapital(at + 1, column + 1) &&
    !/^[\dA-F]+$/.test(textOf(signs.slice(Math.max(0, at - 2), at + 3)))
  const row = signs.map((sign, at) => (isAmongCapitals(sign, at) ? { ...sign, text: 'O' } : sign))
  const isOfWord = ({ text }: Sign) => /^[a-z01]$/.test(text)
  const runs = splitWhere(
    row,
    (sign, run) => !isOfWord(sign) || !isOfWord(run.at(-1)!) || sign.column > run.at(-1)!.column + 1,
  )
  return runs.flatMap((run) => {
    if (!/[01][a-z]/.test(textOf(run)) || run.length < 4) return run
    const mended = run.map((sign) => ({ ...sign, text: LETTERS[sign.text] ?? sign.text }))
    return isListed(textOf(mended), COMMON) ? mended : run
  })
}

/** A cursor, or a speck on the ground, would change a row's indent or its length. */
export function withoutSpecks(row: Sign[]): Sign[] {
  const words = splitWhere(row, (sign, word) => sign.column > word.at(-1)!.column + 1)
  const isBelieved = (word: Sign[]) =>
    word.some(({ text, confidence }) => confidence >= BELIEVED && (text !== '_' || confidence > 0.95))
  const first = words.findIndex(isBelieved)
  return first < 0 ? [] : words.slice(first, words.findLastIndex(isBelieved) + 1).flat()
}
