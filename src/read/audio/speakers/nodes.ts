// From words and their speakers to `speech` nodes.
import { least, splitWhere, sum } from '../../../marks/collections.ts'
import type { Speech, Word } from '../../../record/types.ts'
import type { Interval, SpokenWord } from '../types.ts'

/** Seconds of silence that end a node. */
export const LONG_PAUSE = 1
/** Seconds. A longer node is too coarse to cite. */
const LONGEST = 30
/** What a cut gains, in seconds of pause, by falling after a sentence or a clause. */
const AFTER_SENTENCE = 2
const AFTER_CLAUSE = 0.5

export type SpeechDraft = Omit<Speech, 'id'>

const rounded = (value: number): number => Math.round(value * 1000) / 1000
export const anchorAt = ([start, end]: Interval) => ({ time: [rounded(start), rounded(end)] as Interval })

/** How well the speech parts between two words, in seconds of pause or their worth. */
export function breakBetween(before: SpokenWord, after: SpokenWord): number {
  const mark = /[.?!。？！…]["'”’」』)]*$/u.test(before.text)
    ? AFTER_SENTENCE
    : /[,;:，；：、]$/u.test(before.text)
      ? AFTER_CLAUSE
      : 0
  return after.time[0] - before.time[1] + mark
}

/** One speaker's words, in the groups that become nodes. */
export function groupWords(words: SpokenWord[]): SpokenWord[][] {
  return splitWhere(words, (word, group) => {
    const last = group.at(-1)!
    return word.language !== last.language || word.time[0] - last.time[1] >= LONG_PAUSE
  }).flatMap(shortened)
}

function shortened(words: SpokenWord[]): SpokenWord[][] {
  const groups: SpokenWord[][] = []
  let first = 0
  for (let next = 1; next < words.length; next++) {
    const start = words[first]!.time[0]
    if (next === first || words[next]!.time[1] - start <= LONGEST) continue
    const places = Array.from({ length: next - first }, (_, index) => first + 1 + index)
    // Of equal breaks, the later one leaves fewer nodes.
    const cut = least(
      places,
      (at) => -breakBetween(words[at - 1]!, words[at]!) - (words[at]!.time[0] - start) / LONGEST,
    )!
    groups.push(words.slice(first, cut))
    first = cut
  }
  return [...groups, words.slice(first)]
}

export function speechOf(spoken: SpokenWord[], time: Interval, speaker: string, engine?: string): SpeechDraft {
  let text = ''
  const words = spoken.map((word): Word => {
    const own = word.text.trim().normalize('NFC')
    if (text && /^\s/.test(word.text)) text += ' '
    text += own
    return {
      range: [text.length - own.length, text.length],
      anchor: anchorAt(word.time),
      confidence: rounded(word.confidence),
    }
  })
  return {
    type: 'speech',
    anchors: [anchorAt(time)],
    ...(engine && { engine }),
    ...(spoken[0] && {
      confidence: rounded(sum(spoken, (word) => word.confidence) / spoken.length),
      language: spoken[0].language,
    }),
    speaker,
    text,
    words,
  }
}
