// Measures of how loud samples are.
import { type Part, RATE } from './types.ts'

/** Samples whose power is taken together: 20 ms, in which a sound of speech hardly changes. */
const FRAME = RATE / 50
/** Frames that a sound must fill, in all, to set the gain: half a second, which a few clicks or a slammed door do not. */
const FEWEST_LOUD_FRAMES = 25
/** The share of frames that are louder than a part's level. It is small, so that sparse speech still sets it. */
const LOUD_SHARE = 0.02
/** The root mean square of those frames afterwards: -16 dB of full scale, as in a well-made recording of speech. */
const LEVEL = 0.16
/** 60 dB. It brings up speech in the last few bits of a 16-bit file, and leaves mere rounding noise faint. */
const MOST_GAIN = 1000
/** The highest peak afterwards: 12 dB over full scale, which floats can hold. */
const CEILING = 4
/** Of full scale, after the gain. A mean below this is left, so that stretches of digital silence stay at 0. */
const HARMLESS_OFFSET = 0.01
/** Frames of a pause that is sought to cut in: half a second, which is longer than the hush inside any word. */
const PAUSE_FRAMES = 25

/** What brings the samples to the common loudness. */
export function gainFor(samples: Float32Array): number {
  const powers = framePowers(samples).sort().reverse()
  const rank = Math.min(Math.max(FEWEST_LOUD_FRAMES, powers.length * LOUD_SHARE), powers.length / 4)
  const level = Math.sqrt(powers[Math.floor(rank)] ?? 0)
  return level > 0 ? Math.min(LEVEL / level, MOST_GAIN) : 1
}

/** In place. It takes away a constant that a recorder added, if `gain` would make it large. */
export function centre(samples: Float32Array, gain: number): void {
  let total = 0
  for (let index = 0; index < samples.length; index++) total += samples[index]!
  const offset = total / samples.length
  if (Math.abs(offset) * gain > HARMLESS_OFFSET)
    for (let index = 0; index < samples.length; index++) samples[index]! -= offset
}

/**
 * In place. Around a peak that would pass the ceiling, such as a click in a quiet recording, the gain dips smoothly:
 * at full gain it would drown the words near it, and clipped it would sound like something else.
 */
export function amplify(samples: Float32Array, gain: number): Part['dips'] {
  const allowed = Float64Array.from({ length: Math.ceil(samples.length / FRAME) }, (_, frame) => {
    const end = Math.min(samples.length, (frame + 1) * FRAME)
    let peak = 0
    for (let index = frame * FRAME; index < end; index++) peak = Math.max(peak, Math.abs(samples[index]!))
    return Math.min(gain, CEILING / peak)
  })
  const atEdge = (frame: number) => Math.min(allowed[frame - 1] ?? gain, allowed[frame] ?? gain)
  const gains = Float64Array.from({ length: allowed.length + 1 }, (_, frame) => atEdge(frame))
  forEachGain(samples, gains, (sample, own) => sample * own)
  return gains.some((own) => own < gain) ? gains : undefined
}

/** A part's samples at one gain throughout: to a sound tagger the peaks are what tells a tick or a crackle. */
export function withPeaks({ samples, gain, dips }: Part): Float32Array {
  if (!dips) return samples
  const restored = samples.slice()
  forEachGain(restored, dips, (sample, own) => (sample * gain) / own)
  return restored
}

/** In place. `gains` are those at the frames' edges, and each sample's lies on the line between two. */
function forEachGain(
  samples: Float32Array,
  gains: Float64Array,
  change: (sample: number, gain: number) => number,
): void {
  for (let frame = 0; frame < gains.length - 1; frame++) {
    const [first, end] = [frame * FRAME, Math.min(samples.length, (frame + 1) * FRAME)]
    const from = gains[frame]!
    const slope = (gains[frame + 1]! - from) / FRAME
    for (let index = first; index < end; index++)
      samples[index] = change(samples[index]!, from + slope * (index - first))
  }
}

/** The index of the middle of the quietest moment; the last of equals. */
export function quietestMoment(samples: Float32Array): number {
  const powers = framePowers(samples)
  const reach = PAUSE_FRAMES >> 1
  let [best, lowest] = [powers.length >> 1, Infinity]
  for (let middle = reach; middle < powers.length - reach; middle++) {
    // The middle weighs most, so that the cut falls well inside a pause that is shorter than the one sought.
    let power = 0
    for (let step = -reach; step <= reach; step++) power += powers[middle + step]! * (reach + 1 - Math.abs(step)) ** 2
    if (power <= lowest) [best, lowest] = [middle, power]
  }
  return best * FRAME + FRAME / 2
}

/** About each frame's own mean, since a cheap recorder adds a constant that nobody hears. */
function framePowers(samples: Float32Array): Float64Array {
  return Float64Array.from({ length: Math.floor(samples.length / FRAME) }, (_, frame) => {
    let [total, squares] = [0, 0]
    for (let index = frame * FRAME; index < (frame + 1) * FRAME; index++) {
      total += samples[index]!
      squares += samples[index]! ** 2
    }
    return Math.max(0, squares / FRAME - (total / FRAME) ** 2)
  })
}
