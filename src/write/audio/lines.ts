// How good a place between two words is for the end of a cue or of a line, and how words fill lines.
import { endingOf, type Said, spaceBetween, textOfSaid } from '../../record/spoken.ts'

/** Characters: the usual limits of broadcast subtitles, for Latin letters and for Chinese. */
export const LINE_WIDTH = 42
const WIDE_PER_LINE = 16
const WIDE = /[\p{sc=Han}\p{sc=Hangul}\u3000-\u30ff\uff00-\uff60]/gu

/** What a break costs. All of the subtitles' costs are in these units, and only their order of size matters. */
const BREAK = { sentence: 0, clause: 3, beforeConjunction: 9, beforePhrase: 14, anywhere: 19, insidePhrase: 28 }
/** Seconds. A pause as long is heard as the end of a clause. */
const CLAUSE_PAUSE = 0.6
/** The share of a break's cost that such a pause takes off. */
const PAUSE_RELIEF = 0.6
/** For two lines of which one is full and the other empty. */
const UNEVEN_LINES = 12
/** For a line of one word. */
const LONE_WORD = 10

const setOf = (words: string) => new Set(words.split(' '))
/** Words that start a clause, and a phrase: a break is good before them and bad after them. */
const CONJUNCTIONS = setOf(
  'and but or so because since that which who when where while if although unless until ' +
    '但是 但 而 而且 并 并且 因为 所以 如果 或者',
)
const PHRASE_OPENERS = setOf(
  'as to in on at for with from by into about against than is are was were has will would can ' +
    '和 与 及 在 对 把 被 从 向 为 将 让 已 已经 正在 也 都 就',
)
/** These make one verb with the "to" that follows. */
const BEFORE_TO = setOf('going able have has had want wants need needs used ought got')
/** Words that lean on the next one, and words that lean on the one before. */
const LEAN_FORWARD = setOf(
  "a an the of my your his our their its i we he she they i'm very not mr. mrs. ms. dr. prof. st. " +
    '不 很 最 第 这 那 一 一个 更',
)
const LEAN_BACK = setOf('的 地 得 了 着 过 们 吗 呢 吧 啊 个 年 月 日 万 亿 元')

/** In Latin letters. */
export const widthOf = (text: string): number =>
  [...text].length + (text.match(WIDE)?.length ?? 0) * (LINE_WIDTH / WIDE_PER_LINE - 1)

/** A row of words, measured once. */
export interface Row {
  words: Said[]
  /** What ends with each word. */
  endings: ReturnType<typeof endingOf>[]
  /** The cost of a break before each word. */
  breaks: number[]
  /** Of the words from `first` up to `next`, on one line. */
  width(first: number, next: number): number
}

export function measure(words: Said[]): Row {
  const [lefts, rights]: [number[], number[]] = [[], []]
  words.forEach((word, at) => {
    lefts.push(at > 0 ? rights[at - 1]! + spaceBetween(words[at - 1]!, word).length : 0)
    rights.push(lefts[at]! + widthOf(word.text))
  })
  const endings = words.map((word, at) => endingOf(word.text, words[at + 1]?.text))
  const breaks = words.map((word, at) => {
    const ending = at > 0 ? endings[at - 1] : 'sentence'
    return ending ? BREAK[ending] : unmarkedBreak(words[at - 1]!, word)
  })
  return { words, endings, breaks, width: (first, next) => rights[next - 1]! - lefts[first]! }
}

function unmarkedBreak(before: Said, after: Said): number {
  const [left, right] = [before.text.toLowerCase(), after.text.toLowerCase().replace(/\p{P}+$/u, '')]
  const pause = Math.min(1, Math.max(0, after.time[0] - before.time[1]) / CLAUSE_PAUSE)
  return BREAK[placeBetween(left, right)] * (1 - pause * PAUSE_RELIEF)
}

function placeBetween(left: string, right: string): keyof typeof BREAK {
  const leans = [CONJUNCTIONS, PHRASE_OPENERS, LEAN_FORWARD].some((words) => words.has(left))
  if (leans || LEAN_BACK.has(right) || (right === 'to' && BEFORE_TO.has(left))) return 'insidePhrase'
  if (CONJUNCTIONS.has(right)) return 'beforeConjunction'
  return PHRASE_OPENERS.has(right) ? 'beforePhrase' : 'anywhere'
}

/** Where the second line of a cue starts, which is `next` if one line holds it. Nothing if two lines do not. */
export function wrap({ breaks, width }: Row, first: number, next: number): { at: number; cost: number } | undefined {
  if (next - first === 1 || width(first, next) <= LINE_WIDTH) return { at: next, cost: 0 }
  let best: { at: number; cost: number } | undefined
  for (let at = first + 1; at < next && width(first, at) <= LINE_WIDTH; at++) {
    if (width(at, next) > LINE_WIDTH) continue
    const uneven = Math.abs(width(first, at) - width(at, next)) / LINE_WIDTH
    const cost = breaks[at]! + UNEVEN_LINES * uneven + (at === first + 1 || at === next - 1 ? LONE_WORD : 0)
    if (!best || cost < best.cost) best = { at, cost }
  }
  return best
}

export function linesOf(row: Row, first: number, next: number): string[] {
  const { at } = wrap(row, first, next)!
  return [row.words.slice(first, at), row.words.slice(at, next)].map(textOfSaid).filter((line) => line !== '')
}
