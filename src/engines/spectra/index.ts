// Short-time spectra of sound, and their sums over bands.
import FFT from 'fft.js'

/** All in samples. */
export interface Framing {
  /** The weights of one frame's samples. */
  window: Float32Array
  hop: number
  /** Of the transform: a power of two, and no shorter than the window. */
  size: number
}

/** Weights for the bins of a spectrum from `first` on. */
export interface Band {
  first: number
  weights: Float32Array
}

/** The periodic form, as spectral analysis uses it. */
export const hann = (length: number): Float32Array =>
  Float32Array.from({ length }, (_, index) => 0.5 - 0.5 * Math.cos((2 * Math.PI * index) / length))

/**
 * Gives a function from a frame's first sample to its power spectrum, of `size / 2 + 1` bins. Samples outside the sound
 * are silence. Each call writes over the last one's result.
 */
export function spectrumReader(
  samples: Float32Array,
  { window, size }: Pick<Framing, 'window' | 'size'>,
): (start: number) => Float32Array {
  const fft = new FFT(size)
  const frame = new Float64Array(size)
  const complex = new Float64Array(2 * size)
  const power = new Float32Array(size / 2 + 1)
  return (start) => {
    const [from, to] = [Math.max(0, -start), Math.min(window.length, samples.length - start)]
    if (from > 0 || to < window.length) frame.fill(0)
    for (let index = from; index < to; index++) frame[index] = samples[start + index]! * window[index]!
    fft.realTransform(complex, frame)
    for (let bin = 0; bin < power.length; bin++) {
      const real = complex[2 * bin]!
      const imaginary = complex[2 * bin + 1]!
      power[bin] = real * real + imaginary * imaginary
    }
    return power
  }
}

const melOf = (hertz: number): number => 1127 * Math.log(1 + hertz / 700)

/** Triangles of height 1, evenly spaced on the HTK mel scale between two frequencies in hertz. */
export function melBands(count: number, [low, high]: [number, number], size: number, rate: number): Band[] {
  const step = (melOf(high) - melOf(low)) / (count + 1)
  const mels = Float64Array.from({ length: size / 2 + 1 }, (_, bin) => melOf((bin * rate) / size))
  return Array.from({ length: count }, (_, band) => {
    const centre = melOf(low) + (band + 1) * step
    const all = Float32Array.from(mels, (mel) => 1 - Math.abs(mel - centre) / step)
    const first = Math.max(
      0,
      all.findIndex((weight) => weight > 0),
    )
    return { first, weights: all.slice(first, all.findLastIndex((weight) => weight > 0) + 1) }
  })
}

/** Writes the power in each band into `into`, from `at` on. */
export function sumBands(power: Float32Array, bands: Band[], into: Float32Array, at = 0): void {
  for (let band = 0; band < bands.length; band++) {
    const { first, weights } = bands[band]!
    let total = 0
    for (let index = 0; index < weights.length; index++) total += weights[index]! * power[first + index]!
    into[at + band] = total
  }
}

/** The power in each band of each whole frame, frame after frame. */
export function bandPowers(samples: Float32Array, framing: Framing, bands: Band[]): Float32Array {
  const frames = Math.max(0, Math.floor((samples.length - framing.window.length) / framing.hop) + 1)
  const spectrumAt = spectrumReader(samples, framing)
  const powers = new Float32Array(frames * bands.length)
  for (let frame = 0; frame < frames; frame++)
    sumBands(spectrumAt(frame * framing.hop), bands, powers, frame * bands.length)
  return powers
}
