// The picture of a sound that the tagger was trained on. The passes that find where sounds start and end read it too.
import { hann, melBands, spectrumReader, sumBands } from '../spectra/index.ts'
import { RATE } from '../speech/types.ts'

export const BANDS = 64
/** Frames a second. */
export const FRAME_RATE = 100
/** Samples in one frame. */
const SIZE = 512
export const HOP = RATE / FRAME_RATE
/** The power of a band in digital silence. */
const NO_POWER = 1e-10
/** Decibels from the sum of a frame's bands down to the mean power of its samples: the window's gain over the bins. */
export const FRAME_GAIN = 10 * Math.log10((3 / 8) * SIZE * (SIZE / 2))

/** Frames, half open. */
export type Span = [first: number, end: number]

export const decibels = (power: number): number => (10 / Math.LN10) * Math.log(Math.max(NO_POWER, power))

/** The power in each mel band, frame after frame. A frame stands for the hundredth of a second at its middle. */
export function spectrogramOf(samples: Float32Array): Float32Array {
  const frames = Math.ceil(samples.length / HOP)
  const spectrumAt = spectrumReader(samples, { window: hann(SIZE), size: SIZE })
  const bands = melBands(BANDS, [0, RATE / 2], SIZE, RATE)
  const powers = new Float32Array(frames * BANDS)
  for (let frame = 0; frame < frames; frame++)
    sumBands(spectrumAt(frame * HOP + (HOP - SIZE) / 2), bands, powers, frame * BANDS)
  return powers
}

/** Decibels, over all bands. */
export const frameLevelsOf = (powers: Float32Array, [first, end]: Span): Float32Array =>
  new Float32Array(end - first).map((_, frame) => {
    let power = 0
    for (let band = 0; band < BANDS; band++) power += powers[(first + frame) * BANDS + band]!
    return decibels(power)
  })

/** In `count` parts of equal length, to a whole number. */
export function divided([first, end]: Span, count: number): Span[] {
  const edge = (index: number) => first + Math.round((index * (end - first)) / count)
  return Array.from({ length: count }, (_, index) => [edge(index), edge(index + 1)])
}
