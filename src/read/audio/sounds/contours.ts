// How loud a part is from moment to moment, in a few broad bands: all that is needed to say where a sound is.
import { BANDS, decibels, FRAME_GAIN, FRAME_RATE, type Span } from '../../../engines/sounds/spectrogram.ts'
import { type Run, runsWhere } from '../speakers/frames.ts'

/** Frames of the spectrogram in one step. Every `Run` in this folder counts steps. */
const STEP = 5
export const STEP_SECONDS = STEP / FRAME_RATE
const BROAD_BANDS = 8
/** Seconds. Syllables, barks and ticks, and the gaps between them, are shorter. */
const RIPPLE = 1.1

/** Seconds. Barks, sobs and waves that follow each other more closely are one event. */
export const LONGEST_LULL = 1.5
/** Decibels under a sound's peak, at which what is around it cannot be mistaken for it. */
export const HUSH = 20

export const stepsIn = (seconds: number): number => Math.round(seconds / STEP_SECONDS)

/** All in decibels of full scale, for each step. */
export interface Contours {
  /** Over all bands. */
  level: Float32Array
  /** In each broad band, without what is brief: the sound that goes on under speech. */
  floors: Float32Array[]
  /** In each band, with brief gaps filled: a bout of barking is one plateau. */
  crests: Float32Array[]
  frames: number
}

export function contoursOf(powers: Float32Array): Contours {
  const frames = powers.length / BANDS
  const steps = Math.ceil(frames / STEP)
  const sums = Array.from({ length: BROAD_BANDS }, () => new Float32Array(steps))
  for (const [broad, sum] of sums.entries()) {
    const [low, high] = [(broad * BANDS) / BROAD_BANDS, ((broad + 1) * BANDS) / BROAD_BANDS]
    for (let frame = 0; frame < frames; frame++) {
      let power = 0
      for (let band = low; band < high; band++) power += powers[frame * BANDS + band]!
      const step = Math.floor(frame / STEP)
      sum[step]! += power / Math.min(STEP, frames - step * STEP)
    }
  }
  const levelOf = (power: number) => decibels(power) - FRAME_GAIN
  const bands = sums.map((sum) => sum.map(levelOf))
  return {
    level: sums[0]!.map((_, step) => levelOf(sums.reduce((total, sum) => total + sum[step]!, 0))),
    // Neither moves the edges of what it keeps, as a moving mean would.
    floors: bands.map((band) => extremes(extremes(band, -1), 1)),
    crests: bands.map((band) => extremes(extremes(band, 1), -1)),
    frames,
  }
}

export const spanOf = ([first, end]: Run, { frames }: Contours): Span => [first * STEP, Math.min(frames, end * STEP)]

export function peakOf(levels: Float32Array, [first, end]: Run): number {
  let peak = -Infinity
  for (let step = Math.max(0, first); step < Math.min(levels.length, end); step++) peak = Math.max(peak, levels[step]!)
  return peak
}

/** A run without the hush at its ends. */
export function soundingIn(run: Run, level: Float32Array): Run {
  const hush = peakOf(level, run) - HUSH
  const loud = runsWhere(run, (step) => level[step]! > hush)
  return [loud[0]![0], loud.at(-1)![1]]
}

/** The highest value around each step, or with a `sign` of -1 the lowest. */
function extremes(levels: Float32Array, sign: 1 | -1): Float32Array {
  const reach = stepsIn(RIPPLE / 2)
  const signed = levels.map((level) => level * sign)
  return signed.map((_, step) => sign * peakOf(signed, [step - reach, step + reach + 1]))
}
