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
/** Decibels of full scale. Under this there is no sound, though the model, which scales its input, may hear one. */
const SILENT = -90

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
    let [floor, peak] = [Infinity, -Infinity]
    for (let at = Math.max(0, frame - AROUND), end = Math.min(levels.length, frame + AROUND); at < end; at++) {
      floor = Math.min(floor, levels[at]!)
      peak = Math.max(peak, levels[at]!)
    }
    return levels[frame]! < Math.max(SILENT, peak - INAUDIBLE, Math.min(floor + ABOVE_FLOOR, peak - UNDER_SPEECH))
  }
  return runs.flatMap((run) =>
    unite(
      runsWhere(run, (frame) => !isQuiet(frame)),
      CLOSURE,
    ).filter((sound) => lengthOf(sound) >= SHORTEST_SPEECH),
  )
}
