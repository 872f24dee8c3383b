// From the readings of a line to its words.
import { isListed } from '../../../engines/dictionary.ts'
import { type Character, confidenceOf } from '../../../engines/ocr/types.ts'
import { least, splitWhere, sum } from '../../../marks/collections.ts'
import type { Strip } from '../../../marks/pixels/strip.ts'

export interface ReadWord {
  text: string
  /** Pixels along its line. */
  from: number
  to: number
  /** 0 to 1: how sure the readings are of it, where one that disagrees counts as nought. */
  confidence: number
}

/** The size of the dictionary: that of one on a desk. */
const COMMON = 50
/** A reading that is in the dictionary has this many votes. */
const KNOWN_VOTES = 2
/** Words of two readings are at the same place when they share this much of the longer. */
const SAME_PLACE = 0.6
/** In steps from letter to letter: how far a word reaches beyond the middles of its first and last. */
const REACH = 0.65
/** In heights of a line: the step of a word of one letter. */
const LONE_STEP = 0.5

const bareOf = (text: string): string => text.replace(/^[^\p{L}\p{N}]+|[^\p{L}\p{N}]+$/gu, '').toLowerCase()
export const isKnown = (text: string): boolean => bareOf(text).length > 2 && isListed(bareOf(text), COMMON)

/** The words of the reading that the others bear out best, each replaced by any better one at its place. */
export function elected(readings: Character[][], line: Strip): ReadWord[] {
  const ballots = readings.map((characters) => wordsOf(characters, line))
  const all = ballots.flat()
  const rivalsOf = (word: ReadWord) =>
    all.filter(
      ({ from, to }) =>
        Math.min(to, word.to) - Math.max(from, word.from) > Math.max(to - from, word.to - word.from) * SAME_PLACE,
    )
  const supportOf = (word: ReadWord) =>
    sum(rivalsOf(word), (rival) => (bareOf(rival.text) === bareOf(word.text) ? rival.confidence : 0)) / readings.length
  const votesFor = (word: ReadWord) =>
    (supportOf(word) + word.confidence * TIE_BREAK) * (readings.length > 1 && isKnown(word.text) ? KNOWN_VOTES : 1)
  const best = least(ballots, (words) => -sum(words, (word) => votesFor(word) * (word.to - word.from)))!
  return best.map((place) => {
    const word = least(rivalsOf(place), (rival) => -votesFor(rival)) ?? place
    return { ...place, text: word.text, confidence: supportOf(word) }
  })
}

/** The weight of a reading's own confidence, which settles case and punctuation. */
const TIE_BREAK = 0.01

function wordsOf(characters: Character[], { length, height }: Strip): ReadWord[] {
  const middleOf = ({ from, to }: Character) => (from + to) / 2
  return splitWhere(characters, ({ spaced }) => spaced).map((all) => {
    const own = trimmed(all)
    const [first, last] = [middleOf(own[0]!), middleOf(own.at(-1)!)]
    const reach = REACH * (own.length > 1 ? (last - first) / (own.length - 1) : height * LONE_STEP)
    const letters = own.filter(({ text }) => /[\p{L}\p{N}]/u.test(text))
    const sure = letters.length > 0 ? letters : own
    return {
      text: mended(own.map(({ text }) => text).join('')),
      from: Math.max(0, first - reach),
      to: Math.min(length, last + reach),
      confidence: (Math.min(...sure.map(({ confidence }) => confidence)) + confidenceOf(sure)) / 2,
    }
  })
}

/** The edge of a sign passes for a bracket or a bar, but mostly less surely than this. */
const SURE_SIGN = 0.9

function trimmed(word: Character[]): Character[] {
  const isSound = ({ text, confidence }: Character) =>
    (confidence >= SURE_SIGN && !/[‘|]/.test(text)) || /[\p{L}\p{N}\p{Sc}#%.,]/u.test(text)
  return word.some(isSound) ? word.slice(word.findIndex(isSound), word.findLastIndex(isSound) + 1) : word
}

/** Look-alikes, settled by the word that they are in. */
function mended(read: string): string {
  const text = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/u.test(read)
    ? read.normalize()
    : read.normalize().replace(/[！-～]/g, (wide) => wide.normalize('NFKC'))
  if (!/^\P{N}*\p{L}0+\p{L}\P{N}*$/u.test(text)) return text
  const lettered = text.replaceAll('0', text === text.toUpperCase() ? 'O' : 'o')
  return isKnown(lettered) ? lettered : text
}

/** A word is believed from the first confidence on, or from the second if it is in the dictionary. */
const [SURE, SURE_KNOWN] = [0.6, 0.4]
/** One or two letters are found in any window or wheel, so alone they must be as sure as these. */
const SURE_SHORT = [0.99, 0.9]
/** What railings, windows and rows of lamps are read as: signs, bars and rings. */
const PATTERN = /^[^\p{L}2-9]*(?:[IilOo一二三丨口日田回][^\p{L}2-9]*)*$/u
const NUMBER = /^\p{Sc}?1[\d.,:]*%?$/u
/** A line is kept whole when this share of its characters are in words that are believed. */
const MOSTLY = 0.6

/** The words that are text. A gap in a sentence would mislead more than a doubtful word, which has its confidence. */
export function textAmong(words: ReadWord[]): ReadWord[] {
  const isBelieved = ({ text, confidence }: ReadWord) =>
    (!PATTERN.test(text) || NUMBER.test(text) || isKnown(text)) &&
    (confidence >= SURE || (confidence >= SURE_KNOWN && isKnown(text)))
  const sizeOf = (some: ReadWord[]) => sum(some, ({ text }) => [...bareOf(text)].length)
  const believed = words.filter(isBelieved)
  const size = sizeOf(believed)
  if (size === 0 || believed.some(({ confidence }) => confidence < (SURE_SHORT[size - 1] ?? 0))) return []
  // Arrows and other symbols pass for small letters and for ideographs.
  if (size === 1 && !/[\dA-Z]/.test(believed[0]!.text)) return []
  return size >= sizeOf(words) * MOSTLY && believed.length > 1 ? words : believed
}
