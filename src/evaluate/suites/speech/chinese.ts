// Figures as they are read in Mandarin. The script is never converted.

const DIGITS = '零一二三四五六七八九'
const UNITS: [value: number, name: string][] = [
  [1e8, '亿'],
  [1e4, '万'],
  [1000, '千'],
  [100, '百'],
  [10, '十'],
]
/** A figure does not tell which of these was said. */
const SAME_NUMERALS: Record<string, string> = { 〇: '零', 幺: '一', 两: '二' }
/** Digits. A number that is as long is a telephone's or a code, and is read one digit at a time. */
const CODE_LENGTH = 11
const YEAR_LENGTH = 4

export const plainNumeral = (character: string): string => SAME_NUMERALS[character] ?? character

export function inChinese(number: string, isPercent: boolean, isBeforeYear: boolean): string {
  const [whole = '', fraction] = number.split('.')
  const isSpelt = /^0./.test(whole) || whole.length >= CODE_LENGTH || (isBeforeYear && whole.length === YEAR_LENGTH)
  const read = isSpelt ? oneByOne(whole) : cardinal(Number(whole)).replace(/^一十/, '十')
  return (isPercent ? '百分之' : '') + read + (fraction ? `点${oneByOne(fraction)}` : '')
}

const oneByOne = (digits: string): string => digits.replace(/\d/g, (digit) => DIGITS[Number(digit)]!)

function cardinal(value: number): string {
  const [unit, name] = UNITS.find(([unit]) => value >= unit) ?? []
  if (!unit) return DIGITS[value]!
  const rest = value % unit
  const head = cardinal(Math.floor(value / unit)) + name
  return rest === 0 ? head : head + (rest < unit / 10 ? '零' : '') + cardinal(rest)
}
