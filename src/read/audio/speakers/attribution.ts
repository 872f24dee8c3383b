// Gives each word to one speaker.
import { least } from '../../../marks/collections.ts'
import { endingOf } from '../../../record/spoken.ts'
import { clip, lengthOf, nodesDuring } from '../../../record/time.ts'
import type { Interval, SpokenWord } from '../types.ts'

/** A piece, with its speaker. */
export interface Voiced {
  time: Interval
  speaker: number
  /** Whether another voice sounds with it. */
  overlapped: boolean
}

/** Seconds from a word within which a voice may have said it. */
export const NEAR = 2
/** What a word costs for each second between it and a voice, against each second of it that the voice does not cover. */
const FOR_DISTANCE = 0.1
/** Seconds of wrongly given speech that a change of speaker costs in the middle of a phrase. A break lessens it. */
const CHANGE = 0.4
/** What the end of a sentence and of a clause are worth as a break, in seconds of pause. */
const ENDINGS = { sentence: 2, clause: 0.4 }
/** Seconds of pause that halve the cost of a change. */
const HALVING = 0.15

/** How well the speech parts between two words, in seconds of pause or their worth. */
export function breakBetween(before: SpokenWord, after: SpokenWord): number {
  const ending = endingOf(before.text.trim(), after.text.trim())
  return Math.max(0, after.time[0] - before.time[1]) + (ending ? ENDINGS[ending] : 0)
}

/** For each of `times`, the items within `reach` seconds of it. Both lists are in the order of their starts. */
export function around<Item extends { time: Interval }>(times: Interval[], items: Item[], reach: number): Item[][] {
  return nodesDuring(
    times.map(([start, end]) => [start - reach, end + reach]),
    items.map((item) => ({ item, anchors: [{ time: item.time }] as [{ time: Interval }] })),
  ).map((near) => near.map(({ item }) => item))
}

interface Path {
  speaker: number
  cost: number
  before?: Path
}

/** The speaker of each word, by the cheapest path through the voices around the words. */
export function attribute(words: SpokenWord[], voiced: Voiced[]): number[] {
  const near = around(
    words.map(({ time }) => time),
    voiced,
    NEAR,
  )
  let paths: Path[] = [{ speaker: voiced[0]?.speaker ?? 0, cost: 0 }]
  for (const [index, word] of words.entries()) {
    const change = index && CHANGE / (1 + breakBetween(words[index - 1]!, word) / HALVING)
    const speakers = new Set((near[index]!.length > 0 ? near[index]! : paths).map(({ speaker }) => speaker))
    const earlier = paths
    paths = [...speakers].map((speaker) => {
      const costAfter = (path: Path) => path.cost + (path.speaker === speaker ? 0 : change)
      const before = least(earlier, costAfter)!
      const own = near[index]!.filter((piece) => piece.speaker === speaker)
      return { speaker, cost: costAfter(before) + misfit(word.time, own), before }
    })
  }
  const speakers: number[] = []
  for (let path = least(paths, ({ cost }) => cost)!; path.before; path = path.before) speakers.push(path.speaker)
  return speakers.reverse()
}

function misfit(word: Interval, pieces: Voiced[]): number {
  let [uncovered, distance] = [lengthOf(word), NEAR]
  for (const { time } of pieces) {
    const shared = lengthOf(clip(time, word))
    uncovered -= Math.max(0, shared)
    distance = Math.min(distance, Math.max(0, -shared))
  }
  return Math.max(0, uncovered) + FOR_DISTANCE * distance
}
