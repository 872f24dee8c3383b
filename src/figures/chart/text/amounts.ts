// The numbers that labels show.
import { numberIn } from '../../../layout/tables/values.ts'
import { commonest, splitWhere } from '../../../marks/collections.ts'
import { labelOf, wordsOf } from '../../labels.ts'
import type { Label } from '../../types.ts'
import { gapBetween } from '../places.ts'
import type { Unit } from '../types.ts'

/** One way to read a label. */
export interface Guess {
  value: number
  /** The worth of its last digit. */
  step: number
}

export interface Amount {
  /** The plain reading; then what it may be with the other decimal sign, or if OCR lost a point or a minus. */
  guesses: [Guess, ...Guess[]]
  unit: Unit
  /** The words after it, as in "3.5 new registrations". */
  words: string
}

const NUMBER =
  /^[~≈<>]?([-+])? ?((?:[A-Z]{0,3}[$€£¥₹₩]|Rs\.?|RM|CHF|USD|EUR) ?)?(-)?((?:\d[\d.,' ]*)?\d|[.,]\d+)(?:[eE]([-+]?\d{1,3}))?(?![\d])(.*)$/
const POWER = /^(?:(-?[\d.]+)? ?[×x·*] ?)?(-)?(10|2|e) ?\^(-?\+?[\d.]+)$/
const MULTIPLES: [pattern: RegExp, factor: number][] = [
  [/^(?: ?k|K| ?thousands?| ?千)(?![a-zA-Z])/, 1e3],
  [/^ ?[万萬]/, 1e4],
  [/^(?: ?M| ?mn| ?mln| ?[Mm]illions?| ?Mio\.?)(?![a-zA-Z])/, 1e6],
  [/^ ?[亿億]/, 1e8],
  [/^(?: ?B|G| ?bn| ?[Bb]illions?| ?Mrd\.?)(?![a-zA-Z])/, 1e9],
  [/^(?:T| ?tn| ?[Tt]rillions?)(?![a-zA-Z])/, 1e12],
]
/** What may follow a number: a sign, words, and a footnote's mark. */
const TAIL = /^ ?([%‰°€$£×]|x$)? ?((?:[\p{L}°/][\p{L}²³₂/.$% ]{0,28}(?:2|(?<=per )1[0, ]+\p{L}*)?)?)[*†]*$/u
const RAISED = '⁰¹²³⁴⁵⁶⁷⁸⁹⁻'
/** Letters that OCR gives for digits. */
const LOOKALIKES: Record<string, string> = { O: '0', o: '0', l: '1', I: '1' }
/** Ems. A wider space parts two numbers, and not the thousands of one. */
const WIDEST_THOUSANDS = 0.62

export const isRecognised = (label: Label): boolean => label.letters[0]!.confidence !== undefined

/** With one kind of minus, and with `^` before a raised part. */
export function spellingOf(label: Label): string {
  // OCR gives a power of ten as plain digits, of which the last stands higher.
  const isPower =
    isRecognised(label) &&
    label.angle === 0 &&
    /^10[-−]?\d\d?$/.test(label.text) &&
    label.letters.at(-1)!.bottom < label.letters[0]!.bottom - 0.2 * label.size
  const text = label.letters
    .map(({ text, spaced, script }, at, letters) => {
      const isRaised =
        (script === 'super' ? letters[at - 1]?.script !== 'super' : at === 2 && isPower) && /^[-−–+\d]/.test(text)
      return isRaised ? `^${text}` : spaced && at > 0 ? ` ${text}` : text
    })
    .join('')
    .replace(/[⁰¹²³⁴-⁹⁻]+$/, (run) => `^${[...run].map((sign) => '0123456789-'[RAISED.indexOf(sign)]).join('')}`)
    .normalize('NFKC')
    .replace(/[−–—‐‒]|^[▲△](?=\d)/g, '-')
    .replace(/’/g, "'")
  if (!isRecognised(label)) return text
  const tidy = text
    .replace(/^10[°oº]$/, '10^0')
    .replace(/^10(?=-\d$)/, '10^')
    .replace(/(\d) ?([.,]) ?(?=\d)/g, '$1$2')
    .replace(/(?<=[\d%]) ?[-_.,:]$/, '')
  return /^[-$]?(?:[Oo]|[\d.,OolI ]*\d[\d.,Oo ]*)%?$/.test(tidy)
    ? tidy.replace(/[OolI]/g, (sign) => LOOKALIKES[sign]!)
    : tidy
}

export function amountOf(label: Label, decimalSign: '.' | ','): Amount | undefined {
  if (label.letters.length > 48 || !/[\dOo]/.test(label.text)) return undefined
  const spelling = spellingOf(label)
  const power = POWER.exec(spelling)
  if (power) {
    const [, factor = 1, minus, base, exponent] = power
    const value = (minus ? -1 : 1) * Number(factor) * (base === 'e' ? Math.E : Number(base)) ** Number(exponent)
    return Number.isFinite(value) ? { guesses: [{ value, step: 0 }], unit: ['', ''], words: '' } : undefined
  }
  const bracketed = /^\((.*)\)(%?)$/.exec(spelling)
  const [, sign, prefix = '', innerSign, digits, exponent = 0, rest = ''] =
    NUMBER.exec(bracketed ? bracketed[1]! + bracketed[2] : spelling) ?? []
  if (!digits) return undefined
  const [pattern, multiple] =
    MULTIPLES.find(([own]) => own.test(rest)) ?? (prefix && /^m$/.test(rest) ? [/m/, 1e6] : [/^/, 1])
  const tail = TAIL.exec(rest.replace(pattern, ''))
  if (!tail) return undefined

  const factor = multiple * 10 ** Number(exponent) * (sign === '-' || innerSign || bracketed ? -1 : 1)
  const guessOf = (number: number, decimals: number): Guess => ({
    value: Number((number * factor).toPrecision(14)),
    step: Math.abs(factor) / 10 ** decimals,
  })
  const guesses = [decimalSign, decimalSign === '.' ? ',' : ('.' as const)].flatMap((own) => {
    const number = numberIn(digits, own as '.' | ',')
    return number === undefined ? [] : [guessOf(number, digits.split(own)[1]?.length ?? 0)]
  })
  if (isRecognised(label)) {
    const bare = digits.replace(/\D/g, '')
    const shifts = (bare[0] === '0' ? [bare.length - 1] : [0, 1, 2, 3]).filter((shift) => shift < bare.length)
    guesses.push(...shifts.map((shift) => guessOf(Number(bare) / 10 ** shift, shift)))
    if (/^10\d$/.test(spelling)) guesses.push({ value: 10 ** Number(spelling[2]), step: 0 })
  }
  if (guesses[0] && (bracketed || isRecognised(label))) guesses.push({ ...guesses[0], value: -guesses[0].value })
  const [first, ...others] = guesses.filter(({ value }, at) => guesses.findIndex((own) => own.value === value) === at)
  return first && { guesses: [first, ...others], unit: [prefix.trim(), tail[1] ?? ''], words: tail[2]!.trim() }
}

export const isYear = ({ text }: Label): boolean => /^(?:19|20)\d\d$/.test(text)

export const commonUnitOf = (amounts: Amount[]): Unit => [
  commonest(amounts, ({ unit }) => unit[0]) ?? '',
  commonest(amounts, ({ unit }) => unit[1]) ?? '',
]

export const joined = (words: Label[]): Label =>
  words.length === 1
    ? words[0]!
    : labelOf(
        words.flatMap((word) => word.letters),
        words[0]!,
      )

/** A label's words, with each number whole: its thousands, and a sign that is set apart from it. */
export function termsOf(label: Label): Label[] {
  return splitWhere(wordsOf(label), (word, term) => {
    const text = term.map((own) => own.text).join(' ')
    if (gapBetween(word, term.at(-1)!) > WIDEST_THOUSANDS * label.size) return true
    const isThousands =
      /^\D{0,2}[1-9]\d{0,2}(?: \d{3}){0,2}$/.test(text) && /^\d{3}(?:[.,]\d+)?\D{0,2}$/.test(word.text)
    const isSign = /^[-−–+$€£¥]$/.test(text) || (/\d$/.test(text) && /^[%€]\)?$/.test(word.text))
    return !isThousands && !isSign && !(/\d\.$/.test(text) || /^\.\d/.test(word.text))
  }).map(joined)
}

/** Numbers that stand so close that they came as one label, each on its own. */
export function partNumbers(label: Label): Label[] {
  // Ticks with a unit each: "0 tonnes 50 tonnes".
  if (/^\D?[\d.,]+(?: ?[a-z]+)?( [a-z]+)(?: \D?[\d.,]+(?: ?[a-z]+)?\1)+$/.test(label.text))
    return splitWhere(wordsOf(label), ({ text }) => /\d/.test(text)).map(joined)
  if (!/^[-−–+$€£¥\d.,%*kKMB ]+$/.test(label.text) || !label.text.includes(' ')) return [label]
  const terms = termsOf(label)
  return terms.every(({ text }) => /\d/.test(text)) && !/\d ?[-−–] \d|\d[-−–]\d/.test(label.text) ? terms : [label]
}
