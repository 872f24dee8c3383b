// From pieces and words, each with its speaker, to turns: what one speaker says without a long pause.
import { sum } from '../../../marks/collections.ts'
import { clip, lengthOf } from '../../../record/time.ts'
import type { Interval, SpokenWord } from '../types.ts'
import { around, attribute, NEAR, type Voiced } from './attribution.ts'

/** Seconds of silence that end a turn. */
const LONG_PAUSE = 1.2
/** Seconds that a speaker may leave to another, and still go on with the same turn. */
const BREATH = 0.3
/** Seconds. A voice without words is told of only if it lasts so long. */
const SHORTEST_WORDLESS = 0.25

export interface Turn {
  time: Interval
  speaker: number
  words: SpokenWord[]
  overlapped: boolean
}

/** In the order of their starts, as both lists are. Where recognition did not run, `words` is not given. */
export function findTurns(voiced: Voiced[], words?: SpokenWord[]): Turn[] {
  if (!words) return joined(voiced.map((piece) => ({ ...piece, words: [] })))
  const speakers = attribute(words, voiced)
  const said = words.map((word, index) => ({
    time: word.time,
    speaker: speakers[index]!,
    words: [word],
    overlapped: false,
  }))
  const turns = joined([...voiced.map((piece) => ({ ...piece, words: [] })), ...said])
  const known = new Set(speakers)
  const near = around(
    turns.map(({ time }) => time),
    words,
    NEAR,
  )
  return turns.filter((turn, index) => turn.words.length > 0 || isWorthTelling(turn, near[index]!, known))
}

/** A pause is a speaker's own only while nobody else fills it. */
function joined(bits: Turn[]): Turn[] {
  const turns: Turn[] = []
  const latest = new Map<number, Turn>()
  /** The turn that has sounded last. */
  let holder: Turn | undefined
  for (const bit of bits.toSorted((a, b) => a.time[0] - b.time[0])) {
    let turn = latest.get(bit.speaker)
    const pause = turn ? bit.time[0] - turn.time[1] : Infinity
    if (!turn || pause > (turn === holder ? LONG_PAUSE : BREATH)) {
      turn = { ...bit, time: [...bit.time], words: [] }
      turns.push(turn)
      latest.set(bit.speaker, turn)
    }
    turn.time[1] = Math.max(turn.time[1], bit.time[1])
    turn.words.push(...bit.words)
    turn.overlapped ||= bit.overlapped
    if (!holder || turn.time[1] >= holder.time[1]) holder = turn
  }
  return turns
}

/** A voice without words may be one that another drowned, or no speech at all, or the echo of a word given to another. */
function isWorthTelling({ time, speaker, overlapped }: Turn, near: SpokenWord[], known: Set<number>): boolean {
  if (lengthOf(time) < SHORTEST_WORDLESS) return false
  if (near.length === 0) return known.has(speaker)
  return overlapped || sum(near, (word) => Math.max(0, lengthOf(clip(word.time, time)))) < lengthOf(time) / 2
}
