// From turns to `speech` nodes.
import { least, splitWhere, sum } from '../../../marks/collections.ts'
import { inTimeOrder, toMillisecond } from '../../../record/time.ts'
import type { Speech, Word } from '../../../record/types.ts'
import type { Interval, SpokenWord } from '../types.ts'
import { breakBetween, NEAR } from './attribution.ts'
import type { Turn } from './turns.ts'

/** Seconds. A longer node is too coarse to cite. */
const LONGEST = 30

export type SpeechDraft = Omit<Speech, 'id'>

const share = (value: number): number => Number(value.toFixed(3))
const anchorAt = (time: Interval) => ({ time: time.map(toMillisecond) as Interval })

/** In time order. `engine` is what heard the words. */
export function nodesOf(turns: Turn[], engine?: string): SpeechDraft[] {
  const names = new Map<number, string>()
  const nodes = turns.flatMap((turn) => {
    if (!names.has(turn.speaker)) names.set(turn.speaker, `S${names.size + 1}`)
    return passagesOf(turn).map(({ words, time }) => speechOf(words, time, names.get(turn.speaker)!, engine))
  })
  return inTimeOrder(nodes)
}

/** The turn's time is shared out among them, but none takes what lies far from its words. */
function passagesOf({ time, words }: Turn): Pick<Turn, 'time' | 'words'>[] {
  if (words.length === 0) return wordless(time)
  const groups = splitWhere(words, (word, group) => {
    const last = group.at(-1)!
    return word.language !== last.language || word.time[0] - last.time[1] > NEAR
  }).flatMap(shortened)
  const passages: Pick<Turn, 'time' | 'words'>[] = []
  let reached = time[0]
  for (const [index, group] of groups.entries()) {
    const [first, last] = [group[0]!.time[0], group.at(-1)!.time[1]]
    const next = groups[index + 1]?.[0]?.time[0]
    const start = first - reached > NEAR ? first : reached
    const end = (next ?? time[1]) - last > NEAR ? last : next === undefined ? time[1] : (last + next) / 2
    passages.push(...wordless([reached, start]), { time: [start, end], words: group })
    reached = end
  }
  return [...passages, ...wordless([reached, time[1]])]
}

function wordless([start, end]: Interval): Pick<Turn, 'time' | 'words'>[] {
  const count = Math.ceil((end - start) / LONGEST)
  const at = (index: number) => start + ((end - start) * index) / count
  return Array.from({ length: count }, (_, index) => ({ time: [at(index), at(index + 1)], words: [] }))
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

function speechOf(spoken: SpokenWord[], time: Interval, speaker: string, engine?: string): SpeechDraft {
  let text = ''
  const words = spoken.map((word): Word => {
    const own = word.text.trim().normalize('NFC')
    if (text && /^\s/.test(word.text)) text += ' '
    text += own
    return {
      range: [text.length - own.length, text.length],
      anchor: anchorAt(word.time),
      confidence: share(word.confidence),
    }
  })
  return {
    type: 'speech',
    anchors: [anchorAt(time)],
    ...(spoken[0] && {
      engine,
      confidence: share(sum(spoken, (word) => word.confidence) / spoken.length),
      language: spoken[0].language,
    }),
    speaker,
    text,
    words,
  }
}
