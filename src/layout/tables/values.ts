import type { Content } from '../../record/types.ts'

const AMOUNT = /^(\()?([-−–+])?[$€£¥₹]? ?([-−–])?(\()?([\d.,' ]*\d) ?[%€]?(\))? ?%?$/
/** A thousand and more in one country, and a fraction in the next. */
export const TWO_WAYS = /^\D*[1-9]\d{0,2}[.,]\d{3}\D*$/

const showing = (sign: string, other: string) =>
  new RegExp(`^[\\d${other}' ]*[${sign}](?:\\d{1,2}|\\d{4,})$|^0[${sign}]\\d+$|[${other}]\\d{3}[.,]\\d`)
const [SHOWS_POINT, SHOWS_COMMA] = [showing('.', ','), showing(',', '.')]
/** Most numbers, which need no closer look. */
const WHOLE = /^[1-9]\d{0,14}$/

/** A cell's text, as far as it may be a number. A raised digit is a note's mark or a power, and no part of one. */
export const plainTextOf = ({ text, spans }: Content): string =>
  spans?.some((span) => span.type.endsWith('script')) ? '' : text

/** Whether a table's numbers show that it writes decimals with a comma, with a point, or neither. */
export function decimalSignOf(texts: string[]): '.' | ',' | undefined {
  const digits = texts.map((text) => AMOUNT.exec(text)?.[5] ?? '')
  const [point, comma] = [SHOWS_POINT, SHOWS_COMMA].map((shows) => digits.some((number) => shows.test(number)))
  return point === comma ? undefined : point ? '.' : ','
}

/**
 * The number that a cell shows; accountants' brackets make it negative. Where the table gives no sign of its
 * habits, "1,234" is taken as English, and "1.234" as a decimal.
 */
export function numberIn(text: string, decimalSign: '.' | ',' = '.'): number | undefined {
  if (WHOLE.test(text)) return Number(text)
  const found = AMOUNT.exec(text)
  if (!found) return undefined
  const [, open, sign, innerSign, innerOpen, digits, close] = found
  if (!digits || Boolean(open ?? innerOpen) !== Boolean(close)) return undefined
  const [whole = '', fraction = '', ...more] = digits.split(decimalSign)
  const grouped = /^[1-9]\d{0,2}(?:[.,' ]\d{3})+$/.test(whole)
  // A leading zero marks a code, and more digits than a double holds mark an account.
  if (more.length > 0 || !/^\d*$/.test(fraction) || !(grouped || /^(?:0|[1-9]\d{0,14})?$/.test(whole))) return undefined
  const value = Number(`${whole.replace(/\D/g, '') || 0}.${fraction || 0}`)
  // "(1)" is more often a note's mark or a column's number.
  if (close && /^\(\d\)$/.test(text)) return undefined
  return value !== 0 && (close || innerSign || (sign && sign !== '+')) ? -value : value
}

const MEASURE = /^[^\p{L}\d•]{0,4}(?:[A-Z]{1,3}\$ ?)?\d[^\p{L}]*(?:\p{L}{1,3}[^\p{L}]*)?$/u
const PLACEHOLDER = /^(?:[$€£¥]? ?[-–—−－―‒_.…*†‡#×✓✔✗✘]{1,3} ?%?|\(?(?:n\.?\/?[ads]\.?|nil|[-–—x])\)?)$/i

/** Whether a text is a number with at most a short unit, or a sign that stands in for one. */
export const isAmount = (text: string): boolean => text.length <= 32 && (MEASURE.test(text) || PLACEHOLDER.test(text))

/** Years, dates, column numbers and scales, which look like amounts but stand over them. */
const NUMERIC_TITLE =
  /^\(?(?:19|20)\d\d(?![\d.,]\d)|^\d{1,2}[./-]\d{1,2}[./-]\d{2,4}$|^\(\d{1,2}\)$|^\(?[^\d\s]{1,4} ?000['’]?s?\)?$/

/** Whether a text is an amount that would not be the title of a column. */
export const isDatum = (text: string): boolean => isAmount(text) && !NUMERIC_TITLE.test(text)
