// From the odds of speech in each frame to the stretches that are worth transcribing.
import { FRAME } from '../../../engines/voices/segmentation.ts'
import { lengthOf, unite } from '../../../record/time.ts'
import type { Part } from '../types.ts'
import { frameCountOf, framesIn, LEAD, type Run, runsWhere } from './frames.ts'

/** Odds down to which a stretch goes on. They are low, since a word outside all stretches is lost. */
const MAYBE = 0.25
/** Odds that a stretch must reach somewhere. Music and machines hover below them. */
const SURELY = 0.6
/** Frames of silence that are no pause: a stop consonant's closure may take as long. */
const CLOSURE = framesIn(0.14)
const SHORTEST_SPEECH = framesIn(0.05)
/** Frames on either side in which a pause's floor, and the speech around it, are looked for. */
const AROUND = framesIn(1.5)
/** Decibels. A pause is near the floor, and far under the speech: so a soft voice or a voice in noise is never one. */
const ABOVE_FLOOR = 8
const UNDER_SPEECH = 24
/** Decibels under the speech, below which nothing can be made out, whatever the floor. */
const INAUDIBLE = 42
/** Decibels under the speech, below which there is not even a room. */
const DEAD = 65
/** Decibels over the floor at which a breath or an echo is told from the room. */
const AUDIBLE = 14
/** Frames that a breath before speech may take, or an echo after it. */
const BREATH = framesIn(0.5)
/** Decibels of full scale. Under this there is no sound, though the model, which scales its input, may hear one. */
const SILENT = -100

/** Each frame's power in decibels. Low frequencies are weakened, so that rumble hides no pause and a soft 's' is none. */
export function levelsOf(part: Part): Float32Array {
  const { samples } = part
  return Float32Array.from({ length: frameCountOf(part) }, (_, frame) => {
    const start = LEAD + frame * FRAME
    let power = 0
    for (let at = start, end = Math.min(samples.length, start + FRAME); at < end; at++) {
      const change = samples[at]! - 0.9 * samples[at - 1]!
      power += change * change
    }
    return 10 * Math.log10(power / FRAME + 1e-12)
  })
}

/** Where someone is speaking, with the short pauses that the model takes as part of that. */
export function findSpeaking(odds: Float32Array, levels: Float32Array): Run[] {
  const runs = unite(
    runsWhere([0, odds.length], (frame) => odds[frame]! > MAYBE),
    CLOSURE,
  )
  return runs.filter(
    (run) =>
      lengthOf(run) >= SHORTEST_SPEECH &&
      odds.subarray(...run).some((own) => own > SURELY) &&
      levels.subarray(...run).some((level) => level > SILENT),
  )
}

/** The runs without the pauses that their levels show. */
export function withoutPauses(runs: Run[], levels: Float32Array): Run[] {
  const isQuiet = (frame: number) => {
    const [floor, peak] = rangeAround(frame, levels)
    return levels[frame]! < Math.max(SILENT, peak - INAUDIBLE, Math.min(floor + ABOVE_FLOOR, peak - UNDER_SPEECH))
  }
  return runs.flatMap((run) =>
    unite(
      runsWhere(run, (frame) => !isQuiet(frame)),
      CLOSURE,
    ).filter((sound) => lengthOf(sound) >= SHORTEST_SPEECH),
  )
}

/** Where a piece borders on silence, moves its edge to where the sound ends: out over a breath, or in from dead silence. */
export function fitEdges(pieces: Run[], levels: Float32Array): Run[] {
  const fitted = (outermost: number, step: 1 | -1, room: number, length: number) => {
    const [floor, peak] = rangeAround(outermost, levels)
    const levelAt = (moved: number) => levels[outermost + step * moved]!
    let moved = 0
    while (moved < Math.min(BREATH, room) && levelAt(moved + 1) > Math.max(SILENT, floor + AUDIBLE)) moved++
    while (moved <= 0 && -moved < length / 2 - 1 && levelAt(moved) < peak - DEAD) moved--
    return outermost + step * moved
  }
  const runs = unite(pieces)
  const roomBefore = new Map(runs.map(([first], index) => [first, index ? (first - runs[index - 1]![1]) >> 1 : first]))
  const roomAfter = new Map(
    runs.map(([, end], index) => [end, runs[index + 1] ? (runs[index + 1]![0] - end) >> 1 : levels.length - end]),
  )
  return pieces.map(([first, end]) => [
    roomBefore.has(first) ? fitted(first, -1, roomBefore.get(first)!, end - first) : first,
    roomAfter.has(end) ? fitted(end - 1, 1, roomAfter.get(end)!, end - first) + 1 : end,
  ])
}

/** The lowest and the highest level near a frame. */
export function rangeAround(frame: number, levels: Float32Array): [floor: number, peak: number] {
  let [floor, peak] = [Infinity, -Infinity]
  for (let at = Math.max(0, frame - AROUND), end = Math.min(levels.length, frame + AROUND); at < end; at++) {
    floor = Math.min(floor, levels[at]!)
    peak = Math.max(peak, levels[at]!)
  }
  return [floor, peak]
}
