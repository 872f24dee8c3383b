// Settles what OCR cannot know of a few letters that stand alone: their case, their kind and their spaces.
import type { Letter } from '../../../figures/types.ts'
import { heightOf } from '../../../marks/geometry.ts'
import { RAISED } from './parts.ts'

/** Letters whose two cases differ only in height. The small one is under this share of a capital. */
const TWINS = /^[cosuvwxz]$/i
const SMALL = 0.87
/** In heights of a capital: a small p is at least this high, a factor this near to its letter, and a space this wide. */
const LOWEST_P = 1.06
const FACTOR_GAP = 0.25
const NARROWEST_SPACE = 0.5
/** What OCR gives for the letters and signs of a formula, and what it gives for a lone capital. */
const SIGNS = pairs('×x χx -− –− —− 一− 十+ º° 。.')
const CAPITALS = pairs('工I ∨V √V ∧A ∪U ⊂C ∠L 丁T ΟO ○O 〇O')
const DIGITS = pairs('O0 I1 l1')

function pairs(list: string): Map<string, string> {
  return new Map(list.split(' ').map((pair) => [pair[0]!, pair[1]!]))
}

const textOf = (letters: Letter[]): string => letters.map(({ text }) => text).join('')

export function respelt(letters: Letter[], capital: number): Letter[] {
  const plain = letters.map((letter) => {
    const text = /[²³½¼¾º]/.test(letter.text) ? letter.text : letter.text.normalize('NFKC')
    return { ...letter, text: SIGNS.get(text) ?? (letters.length === 1 ? CAPITALS.get(text) : undefined) ?? text }
  })
  return plain.map((letter, index) => ({
    ...letter,
    text: characterAt(plain, index, capital),
    spaced: index > 0 && isSpaced(plain, index, capital),
    script: isPower(letter, plain[index - 1], capital) ? 'super' : letter.script,
  }))
}

function characterAt(letters: Letter[], index: number, capital: number): string {
  const [before, letter, after] = [letters[index - 1], letters[index]!, letters[index + 1]]
  const isTall = heightOf(letter) > capital * SMALL
  const isInWord = /\p{L}{3}|[cm]m/iu.test(textOf(letters))
  const text =
    TWINS.test(letter.text) && !isInWord
      ? isTall
        ? letter.text.toUpperCase()
        : letter.text.toLowerCase()
      : letter.text
  const followsDigit = before && /\d/.test(before.text)
  // A capital names a point, so there is none before a degree sign or right after a number.
  const isFactor = followsDigit && letter.left - before.right < capital * FACTOR_GAP
  if (/^[CKPSUVWXYZ]$/.test(text) && (after?.text === '°' || isFactor)) return text.toLowerCase()
  if (((followsDigit && !letter.spaced) || /[\d°]/.test(after?.text ?? '')) && !after?.spaced)
    return DIGITS.get(text) ?? text
  return text === 'p' && letters.length === 1 && isTall && heightOf(letter) < capital * LOWEST_P ? 'P' : text
}

function isPower(letter: Letter, before: Letter | undefined, capital: number): boolean {
  if (!before || !/^[\p{Ll})]\d$/u.test(before.text + letter.text)) return false
  return heightOf(letter) < capital * SMALL && letter.bottom < before.bottom - capital * RAISED
}

/** An operator between two terms has a space on each side, and a unit has one before it. A number has none in it. */
function isSpaced(letters: Letter[], index: number, capital: number): boolean {
  const isOperator = (at: number) => at > 0 && /[+−=]/.test(letters[at]!.text) && !/[(,=]/.test(letters[at - 1]!.text)
  const [before, letter] = [letters[index - 1]!, letters[index]!]
  if (isOperator(index) || isOperator(index - 1) || /^\d(?:[cmkd]m|in|ft|yd|mi)/.test(textOf(letters.slice(index - 1))))
    return true
  return (
    letter.spaced &&
    !(/^[\d.]{2}$/.test(before.text + letter.text) && letter.left - before.right < capital * NARROWEST_SPACE)
  )
}

/** The capital that OCR's reading stands for, where nothing but a capital can stand. */
export function asCapital(reading: string): string | undefined {
  const text = reading.normalize('NFKC')
  const letter = CAPITALS.get(text) ?? (text === '0' ? 'O' : /^[cosuvwxzpky]$/.test(text) ? text.toUpperCase() : text)
  return /^[A-Z]$/.test(letter) ? letter : undefined
}
