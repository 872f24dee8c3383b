// Where in the sound the decoder is. A few of its heads look at the word that it is about to write, so they show when
// it passes over speech, goes back to repeat some, or writes from habit with nothing heard.
import { sum } from '../../marks/collections.ts'
import { clip, gapsBetween, lengthOf } from '../../record/time.ts'
import { FRAME_SECONDS, type HeardWord, type Span } from './types.ts'

/** Seconds of speech from one token to the next, at most. A year may be one token. */
const LONGEST_STEP = 1.3
/** Seconds by which the heads may look back at a sound that they have passed. */
const LOOK_BACK = 0.4
/** Seconds beside a stretch in which its first and last sounds may lie. */
export const FRINGE = 0.3
/** With this share of the heads' attention on the speech ahead, a token is surely heard. */
const HEARD_SHARE = 0.2
/** Natural logarithms of odds: for each second of speech that is passed over, and at most for a token that is not heard. */
const SKIP_COST = 1
const UNHEARD_COST = 3

/** Seconds that the last token before a gap takes, and the least of the gap that may hold a word. */
const TOKEN_SECONDS = 0.5
const SHORTEST_WORD = 0.2

export interface Place {
  /** Seconds. */
  at: number
  /** From 0 to 1: how surely the token rests on speech that had not been written. */
  heard: number
}

export const spokenIn = (stretches: Span[], span: Span): number =>
  sum(stretches, (stretch) => Math.max(0, lengthOf(clip(stretch, span))))

/** Where a word's token lies, if the last one lay at `reached`. */
export function placeOf(focus: Float32Array[], reached: number, stretches: Span[]): Place {
  let [peak, highest, total] = [reached, 0, 0]
  let frame = Math.max(0, Math.floor((reached - LOOK_BACK) / FRAME_SECONDS))
  for (const [start, end] of stretches) {
    const last = Math.min(focus[0]!.length, (end + FRINGE) / FRAME_SECONDS)
    for (frame = Math.max(frame, Math.floor((start - FRINGE) / FRAME_SECONDS)); frame < last; frame++) {
      let share = 0
      for (const shares of focus) share += shares[frame]!
      total += share
      if (share > highest) [peak, highest] = [frame * FRAME_SECONDS, share]
    }
  }
  const heard = Math.min(1, total / focus.length / HEARD_SHARE)
  return { at: heard > 0.5 ? Math.max(reached, peak) : reached, heard }
}

export const costOfMove = (reached: number, { at, heard }: Place, stretches: Span[]): number =>
  SKIP_COST * Math.max(0, spokenIn(stretches, [reached, at]) - LONGEST_STEP) + UNHEARD_COST * (1 - heard)

/** Each run of speech that lies between two words, or before or after them all. */
export function passedOver(words: Pick<HeardWord, 'heart'>[], stretches: Span[]): Span[][] {
  const written = words.map(({ heart: [first, last] }): Span => [first - SHORTEST_WORD / 2, last + TOKEN_SECONDS])
  const isWhole = (span: Span) => lengthOf(span) > TOKEN_SECONDS && stretches.some((own) => own.join() === span.join())
  return gapsBetween(written)
    .map((gap) => stretches.map((stretch) => clip(stretch, gap)).filter((span) => lengthOf(span) > SHORTEST_WORD))
    .filter((inside) => sum(inside, lengthOf) > LONGEST_STEP || inside.some(isWhole))
}
