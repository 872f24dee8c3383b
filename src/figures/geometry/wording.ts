// What a figure's labels are: names of points, quantities, or other text.
import { labelOf, splitLabel } from '../labels.ts'
import type { Label, Letter } from '../types.ts'

const NAME = /^\p{Lu}(?:[′″]{0,2}|\d)$/u
const PLACED_NAME = /^(\p{Lu}′?) ?\(.+[,;].+\)$/u
const UNIT = / ?(?:in|ft|yd|mi|[mckd]?m|units?|inches|feet|yards|miles|met(?:er|re)s)\.?$/
/** Numbers and single letters, joined by signs. */
const EXPRESSION = /^(?:[\d.,]|[\p{Ll}](?!\p{Ll}{2})|[ ()+−\-–/⁄√·×?°′²³½¼¾⅓⅔=])+$/u
const OPERAND = /[\d\p{Ll}?½¼¾⅓⅔]/u

export const isName = ({ text }: Label): boolean => NAME.test(text)
export const isAngle = ({ text }: Label): boolean => text.includes('°')
export const hasUnit = ({ text }: Label): boolean => UNIT.test(text) && text.length > 1
export const isCoordinates = ({ text }: Label): boolean => /^\(.+(?:, |;|,(?=[−-])).+\)$|^\([^,]+,[^,]+\)$/.test(text)

export function isQuantity(label: Label): boolean {
  const expression = hasUnit(label) ? label.text.replace(UNIT, '') : label.text
  return EXPRESSION.test(expression) && OPERAND.test(expression) && !/^\p{Ll}\p{Ll}\.?$|^\(\p{Ll}\)$/u.test(expression)
}

/** The text of a quantity without its unit or its degree sign. */
export const amountOf = ({ text }: Label): string => text.replace(UNIT, '').replace('°', '')

/** The labels with their signs spelt in one way, and with each name apart from what stands beside it. */
export function tidyLabels(labels: Label[]): Label[] {
  return labels.flatMap((label) => {
    const whole = labelOf(label.letters.map(respelt), label)
    if (PLACED_NAME.test(whole.text)) return splitLabel(whole, ({ text }) => text === '(')
    if (/\p{L}{3}|=/u.test(whole.text)) return whole
    const isCapital = ({ text }: Letter) => /\p{Lu}/u.test(text)
    return splitLabel(whole, (letter, before) => isCapital(letter) || (isCapital(before) && letter.spaced))
  })
}

/** TeX sets a degree sign and a prime as superscripts. */
function respelt(letter: Letter): Letter {
  const isDegree = /[◦∘º˚°]/.test(letter.text) || (letter.text === 'o' && letter.script === 'super')
  const text = isDegree ? '°' : /['’′]/.test(letter.text) ? '′' : undefined
  return text ? Object.assign(letter, { text, spaced: false, script: undefined }) : letter
}
