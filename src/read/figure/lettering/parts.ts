// From a line as it was read to labels: the line search glues neighbours together, and takes marks for characters.
import { spelt } from '../../../engines/ocr/types.ts'
import { labelOf } from '../../../figures/labels.ts'
import type { Label } from '../../../figures/types.ts'
import { median, splitWhere, sum } from '../../../marks/collections.ts'
import { grow, heightOf, mapRect, widthOf } from '../../../marks/geometry.ts'

import { placing } from '../../../marks/pixels/strip.ts'
import { chromaOf, contrast } from '../../../marks/trace/colors/paint.ts'
import type { Rect } from '../../../marks/types.ts'
import type { FittedLine, Letter } from '../../scan/fit.ts'
import { phraseOf, X_HEIGHT } from '../../scan/type.ts'
import { colorIn, isOnLine, type Print, scaledRect } from './print.ts'

/** Ems: a gap that parts labels; and one that parts numbers although it might group digits. */
const [LABEL_GAP, NUMBER_GAP] = [0.85, 0.62]
/** A letter that stands this share of its size higher than another is on another line. */
const RAISED = 0.35
/** Ems: the least gap after a key. */
const KEY_GAP = 0.2
/** Ems: a dash that is longer is the key of a line. */
const LONGEST_MINUS = 0.8
/** Degrees: an angle this near to a multiple of 45 is that multiple. */
const SNAP = 6
/** Ems: the stem of bold type, and that of a shape which is no letter. */
const [BOLD_STEM, SOLID_STEM] = [0.15, 0.36]
/** Levels by which a key differs from the text beside it. */
const OTHER_COLOR = 60
/** A lone character at least this wide for its height, and read as round or crossed, is a marker. */
const ROUND = 0.88

const KEY = /^[•·●○◯◎■□▪▫◆◇▲△▼▽►◄★☆─━]$/
const LIKE_KEY = /^[oOC0。〇口□xX×+*]$/
const DASH = /^[-–—−_|.'一]$/
const LIKE_TICK = /^[+¬⊥⊤†]$/
const LIKE_LINE = /^[1IlV]$/
const LINE_KEY = /^[-–—]*[oO0。〇][-–—]+|^[-–—]+[oO0。〇]$/
const NUMBER = /^[-−+]?[$€£]?\d[\d.,]*[%kKM]?$/

export const sureness = ({ letters }: Label): number =>
  sum(letters, ({ confidence = 1 }) => confidence) / letters.length

/** `scale` is the size of the line's pixels, in the picture's. */
export function labelsOn(line: FittedLine, print: Print, scale: number): Label[] {
  const boxOf = (letter: Letter): Rect => scaledRect(mapRect(placing(line), letter), scale)
  const sizeOf = (letters: Letter[]) => phraseOf(line, letters, X_HEIGHT * 1.1).size
  const colorOf = (letters: Letter[]) => colorIn(letters.map(boxOf), print.layers)
  const em = sizeOf(line.letters)

  const isOtherColor = (letter: Letter, rest: Letter[]) => {
    const [own, other] = [colorOf([letter]), colorOf(rest)]
    return contrast(own, other) > OTHER_COLOR && chromaOf(own) > chromaOf(other) + OTHER_COLOR / 2
  }

  /** Whether the first or last character of a label is a legend's key, a tick or a leader. */
  const isMark = (letter: Letter, rest: Letter[], isFirst: boolean): boolean => {
    if (rest.length === 0)
      return isShape(letter) || (LIKE_LINE.test(letter.text) && isOnLine(boxOf(letter), em * scale, print))
    const isApart = isFirst ? rest[0]!.spaced : letter.spaced
    if (DASH.test(letter.text)) {
      if (isFirst ? !/^[\d$€£.]/.test(rest[0]!.text) : letter.text !== '.' && letter.text !== "'") return true
      return (
        widthOf(letter) > em * LONGEST_MINUS ||
        isOtherColor({ ...letter, left: letter.from, right: letter.to }, rest) ||
        isOnLine(grow(boxOf(letter), letter.inked ? 0 : (em * scale) / 2), em * scale, print)
      )
    }
    if (LIKE_TICK.test(letter.text) && isOnLine(boxOf(letter), em * scale, print)) return true
    return (
      isFirst &&
      LIKE_KEY.test(letter.text) &&
      (isApart || rest[0]!.left - letter.right > em * KEY_GAP) &&
      isOtherColor(letter, rest)
    )
  }
  const trimmed = (letters: Letter[]): Letter[] => {
    if (letters.length === 0) return letters
    if (isMark(letters[0]!, letters.slice(1), true)) return trimmed(letters.slice(1))
    return isMark(letters.at(-1)!, letters.slice(0, -1), false) ? trimmed(letters.slice(0, -1)) : letters
  }

  const letters = line.letters.filter(({ text }, at) => !KEY.test(text) || (text === '·' && at > 0))
  // The key of a line with a marker reads as a word of its own, or as the start of the next.
  const keys = new Set(
    splitWhere(letters, (letter) => letter.spaced).flatMap((word) => {
      const length = LINE_KEY.exec(word.map(({ text }) => text).join(''))?.[0].length ?? 0
      const [key, rest] = [
        word.slice(0, length),
        letters.filter(({ text }) => !LIKE_KEY.test(text) && !DASH.test(text)),
      ]
      return rest.length > 0 && key.some((letter) => isOtherColor(letter, rest)) ? key : []
    }),
  )
  const snapped = Math.round(line.angle / 45) * 45 || 0
  return splitWhere(
    letters.filter((letter) => !keys.has(letter)),
    (letter, part) => letter.left - part.at(-1)!.right > em * LABEL_GAP || isUnder(letter, part, em),
  )
    .flatMap((part) => numbersIn(trimmed(part), em))
    .flatMap(periodsIn)
    .filter((part) => /[\p{L}\d%$€£?]/u.test(spelt(part)))
    .map((part) => {
      const size = sizeOf(part)
      return labelOf(
        part.map((letter, at) => ({
          ...boxOf(letter),
          text: letter.text,
          spaced: at > 0 && letter.spaced,
          confidence: letter.confidence,
          ...(isPower(part, at) && { script: 'super' as const }),
        })),
        {
          size: size * scale,
          angle: Math.abs(line.angle - snapped) <= SNAP ? snapped : Math.round(line.angle),
          color: colorOf(part),
          bold: median(part.map(({ stem }) => stem)) > size * BOLD_STEM,
        },
      )
    })
}

/** The lowest tick of one axis and the first of the other may be read as one number. */
const isUnder = (letter: Letter, [before, ...more]: Letter[], em: number): boolean =>
  more.length === 0 &&
  /^\d\d$/.test(before!.text + letter.text) &&
  letter.top - before!.top > em * RAISED &&
  letter.bottom - before!.bottom > em * RAISED

/** Whether a letter is of the exponent in a power of ten. */
function isPower(letters: Letter[], at: number): boolean {
  const [, base] = /^((?:[\d.]+[x×*·])?10)[-−]?\d\d?$/.exec(letters.map(({ text }) => text).join('')) ?? []
  const zero = base && letters[base.length - 1]!
  return (
    !!zero &&
    at >= base.length &&
    letters.slice(base.length).every(({ bottom }) => bottom < zero.bottom - heightOf(zero) * RAISED)
  )
}

function isShape(letter: Letter): boolean {
  const isRound = LIKE_KEY.test(letter.text) && widthOf(letter) >= heightOf(letter) * ROUND
  return isRound || letter.stem > (heightOf(letter) / 0.7) * SOLID_STEM
}

/** A row of nothing but numbers is a label for each. A space may also group the digits of one. */
function numbersIn(letters: Letter[], em: number): Letter[][] {
  const words = splitWhere(letters, (letter) => letter.spaced).flatMap(unglued)
  const textOf = (word: Letter[]) => spelt(word).trim()
  if (!words.every((word) => NUMBER.test(textOf(word).replace(/\.{2,}$/, '')))) return [letters]
  return splitWhere(words, (word, number) => {
    const before = number.at(-1)!
    const mayGroup = /^\D*\d{1,3}$/.test(textOf(before)) && /^\d{3}(?!\d)/.test(textOf(word))
    return !mayGroup || word[0]!.left - before.at(-1)!.right > em * NUMBER_GAP
  }).map((number) => number.flat())
}

/** So many dates in a row, such as `Q1 '12` or `Jan 2020`, are ticks. */
const FEWEST_PERIODS = 3

function periodsIn(letters: Letter[]): Letter[][] {
  const words = splitWhere(letters, (letter) => letter.spaced)
  const pairs = splitWhere(words, (_, pair) => pair.length === 2).map((pair) => pair.flat())
  const isPeriod = (pair: Letter[]) => /^\s?(?:[QH][1-4]|\p{L}{2,4}\.?) ['’]?(?:\d\d){1,2}\**$/u.test(spelt(pair))
  return pairs.length >= FEWEST_PERIODS && pairs.every(isPeriod) ? pairs : [letters]
}

/** Years, percentages or decimals that were read without a space between them. */
function unglued(word: Letter[]): Letter[][] {
  const text = word.map((letter) => letter.text).join('')
  if (text.length !== word.length) return [word]
  if (/^(?:(?:19|20)\d\d){3,}$|^(19|20)\d\d\1[2-9]\d$|^20[01]\d20(?:1[3-9])$/.test(text))
    return splitWhere(word, (_, year) => year.length === 4)
  if (/^(?:[\d.]+%){2,}$/.test(text)) return splitWhere(word, (_, part) => part.at(-1)!.text === '%')
  const whole = /^(\d+)\.\d+(?:\d\.\d+)+$/.exec(text)?.[1]
  // Dates and grouped thousands have more than one point too.
  if (
    !whole ||
    (/^\d{1,3}(?:\.\d{3})+$|^\d\d?\.\d\d\.(?:\d\d){1,2}$|^\d{4}\.\d\d\.\d\d$/.test(text) && whole.length > 1)
  )
    return [word]
  if (/^\d(?:\.\d{3})+$/.test(text)) return [word]
  return splitWhere(word, (_, part, at) => text[at + whole.length] === '.' && spelt(part).includes('.'))
}
