// What a figure's labels are: names of points, quantities, or other text.
import { spelt } from '../../engines/ocr/types.ts'
import { connectedGroups } from '../../marks/collections.ts'
import { heightOf, overlapX, overlapY, widthOf } from '../../marks/geometry.ts'
import type { Rect } from '../../marks/types.ts'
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
export const hasUnit = ({ text }: Pick<Label, 'text'>): boolean => UNIT.test(text) && text.length > 1
export const isCoordinates = ({ text }: Label): boolean => /^\(.+(?:, |;|,(?=[−-])).+\)$|^\([^,]+,[^,]+\)$/.test(text)

export function isQuantity(label: Label): boolean {
  const expression = hasUnit(label) ? label.text.replace(UNIT, '') : label.text
  return EXPRESSION.test(expression) && OPERAND.test(expression) && !/^\p{Ll}\p{Ll}\.?$|^\(\p{Ll}\)$/u.test(expression)
}

/** A name's index is written as a subscript character. */
export const nameOf = ({ text }: Label): string => text.replace(/\d/, (digit) => '₀₁₂₃₄₅₆₇₈₉'[Number(digit)]!)

/** The text of a quantity without its unit or its degree sign. */
export const amountOf = ({ text }: Label): string => text.replace(UNIT, '').replace('°', '')

/** The labels with their signs spelt in one way, and with each name apart from what stands beside it. */
export function tidyLabels(labels: Label[], shapes: Rect[]): Label[] {
  return joined(stacked(withCapitals(labels), shapes)).flatMap((label) => {
    const whole = labelOf(withFractions(label.letters.map(respelt)), label)
    if (PLACED_NAME.test(whole.text)) return splitLabel(whole, ({ text }) => text === '(')
    if (/\p{L}{3}|=/u.test(whole.text)) return whole
    const isCapital = ({ text }: Letter) => /\p{Lu}/u.test(text)
    // Two terms with nothing but a space between them are two labels, such as the numbers of adjacent angles.
    const isNextTerm = (letter: Letter, before: Letter) =>
      /[\d°]/.test(before.text) && /^[\d(]$/.test(letter.text) && !whole.text.includes('/')
    return splitLabel(
      whole,
      (letter, before) => isCapital(letter) || (letter.spaced && (isCapital(before) || isNextTerm(letter, before))),
    )
  })
}

/** A letter that has its capital's shape is a capital from this share of the lowest name's height. */
const [TWINS, CAPITAL_HEIGHT] = [/^[cosuvwxz]$/, 0.88]

/** OCR's sense of a capital's height is off where a Q or a J is among few names. */
function withCapitals(labels: Label[]): Label[] {
  const lowest = Math.min(...labels.filter(isName).map(heightOf))
  return labels.map((label) => {
    const letter = label.letters[0]!
    const isCapital =
      TWINS.test(label.text) && letter.confidence !== undefined && heightOf(label) > lowest * CAPITAL_HEIGHT
    return isCapital ? labelOf([{ ...letter, text: label.text.toUpperCase() }], label) : label
  })
}

/** Joins the labels that stand close over and under a bar of their own width, as a fraction. */
function stacked(labels: Label[], shapes: Rect[]): Label[] {
  let rest = labels
  for (const bar of shapes) {
    const isPart = (label: Label, gap: number) =>
      gap > -label.size / 10 &&
      gap < label.size / 2 &&
      overlapX(label, bar) > widthOf(label) * 0.8 &&
      widthOf(bar) < label.size * LONGEST_BAR
    const over = heightOf(bar) * 3 < widthOf(bar) && rest.find((label) => isPart(label, bar.top - label.bottom))
    const under = over && rest.find((label) => isPart(label, label.top - bar.bottom))
    if (!over || !under || widthOf(bar) > Math.max(widthOf(over), widthOf(under)) + over.size / 2) continue
    const { left, top, right, bottom } = bar
    const sign = (text: string): Letter => ({ left, top, right, bottom, text, spaced: false })
    const part = ({ text, letters }: Label) => (/.[+−–-]/.test(text) ? [sign('('), ...letters, sign(')')] : letters)
    rest = [
      ...rest.filter((label) => label !== over && label !== under),
      labelOf([...part(over), sign('/'), ...part(under)], over),
    ]
  }
  return rest
}

/** Ems. */
const LONGEST_BAR = 5
/** Ems. The parts of one label are at most this far apart. */
const WIDEST_GAP = 0.8

/** Joins the labels that cannot stand alone, such as a unit or a root sign, to their neighbours. */
function joined(labels: Label[]): Label[] {
  const continues = (left: Label, right: Label) => {
    const gap = (right.left - left.right) / left.size
    if (
      left.left >= right.left ||
      gap > WIDEST_GAP ||
      overlapY(left, right) < Math.min(heightOf(left), heightOf(right)) / 2
    )
      return false
    const isUnit = /\d$/.test(left.text) && right.text.replace(UNIT, '') === ''
    return (
      !isName(left) &&
      !isName(right) &&
      (isUnit ||
        /[+−–(√=-]$/.test(left.text) ||
        /^[+)°◦=]/.test(right.text) ||
        (/^[√−–-]/.test(right.text) && gap < WIDEST_GAP / 2))
    )
  }
  return connectedGroups(labels, (left) => labels.filter((right) => continues(left, right))).map((parts) => {
    const letters = parts
      .sort((a, b) => a.left - b.left)
      .flatMap((part, index) => {
        const before = parts[index - 1]
        const spaced = Boolean(before && part.left - before.right > part.size / 5)
        return [Object.assign(part.letters[0]!, { spaced }), ...part.letters.slice(1)]
      })
    return labelOf(letters, parts[0]!)
  })
}

/** Spells a fraction whose parts came as scripts, one over the other, and brackets one that is a factor. */
function withFractions(letters: Letter[]): Letter[] {
  const sign = (beside: Letter, text: string): Letter => ({ ...beside, text, spaced: false })
  const level = letters.flatMap((letter, index) => {
    const isUnder = letter.script === 'sub' && letters[index - 1]?.script === 'super'
    return isUnder ? [sign(letter, '/'), letter] : letter
  })
  if (level.length > letters.length) for (const letter of level) letter.script = undefined
  const match = /(?<![\p{L})/])\d+\/\d+(?=[\p{Ll}(√])/u.exec(level.map(({ text }) => text[0]).join(''))
  const [start, end] = match ? [match.index, match.index + match[0].length] : [0, 0]
  if (!match || hasUnit({ text: spelt(level) })) return level
  return [
    ...level.slice(0, start),
    sign(level[start]!, '('),
    ...level.slice(start, end),
    sign(level[end - 1]!, ')'),
    ...level.slice(end),
  ]
}

/** TeX sets a degree sign and a prime as superscripts. */
function respelt(letter: Letter): Letter {
  const isDegree = /[◦∘º˚°]/.test(letter.text) || (letter.text === 'o' && letter.script === 'super')
  const text = isDegree ? '°' : /['’′]/.test(letter.text) ? '′' : undefined
  return text ? Object.assign(letter, { text, spaced: false, script: undefined }) : letter
}
