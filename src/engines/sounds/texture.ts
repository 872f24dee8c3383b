// Measures of a sound's texture: its colour, how it flickers, and how long its tones are held. They need no model.
import { BANDS, decibels, frameLevelsOf, type Span } from './spectrogram.ts'

/** Bands of the spectrogram in one broad band, and in one register. */
const [BROAD, REGISTER] = [8, 16]
/** Decibels under the loudest band, below which nothing is told apart. */
const RANGE = 70
/** Frames over which change is measured: from a crackle to a beat. */
const LAGS = [1, 4, 10, 25, 50]
const QUANTILES = [0.05, 0.25, 0.5, 0.9, 1]
/** Decibels under the loudest frame, below which a frame has no tones worth measuring. */
const QUIET = 40

export function textureOf(powers: Float32Array, [first, end]: Span): Float32Array {
  const frames = end - first
  const levels = powers.slice(first * BANDS, end * BANDS)
  let peak = -Infinity
  for (let at = 0; at < levels.length; at++) {
    levels[at] = decibels(levels[at]!)
    peak = Math.max(peak, levels[at]!)
  }
  for (let at = 0; at < levels.length; at++) levels[at] = Math.max(-RANGE, levels[at]! - peak)
  const loudness = frameLevelsOf(powers, [first, end]).map((level) => Math.max(-RANGE, level - peak))
  const contours = Array.from({ length: BANDS / BROAD }, (_, broad) =>
    loudness.map((_, frame) => meanOver(levels, frame * BANDS + broad * BROAD, BROAD)),
  )
  // What stands out from the neighbouring bands is a tone, or a harmonic.
  const ridges = new Float32Array(levels.length)
  for (let row = 0; row < levels.length; row += BANDS)
    for (let at = row + 1; at < row + BANDS - 1; at++)
      ridges[at] = levels[at]! - (levels[at - 1]! + levels[at + 1]!) / 2
  const sounding = [...loudness.keys()].filter((frame) => loudness[frame]! > -QUIET)
  const middle = loudness.toSorted()[frames >> 2]!
  const dips = sounding.filter((frame) => loudness[frame]! <= middle)
  return Float32Array.from([
    ...[loudness, ...contours].flatMap(flickerOf),
    ...[sounding, dips].flatMap((own) => tonesOf(ridges, own)),
  ])
}

function meanOver(values: Float32Array, first: number, length: number): number {
  let total = 0
  for (let at = first; at < first + length; at++) total += values[at]!
  return total / length
}

/** The spread of a contour's levels; and for each lag, the usual change and the sharpest rise and fall. */
function flickerOf(contour: Float32Array): number[] {
  const sorted = contour.toSorted()
  const changes = LAGS.flatMap((lag) => {
    let [total, rises, falls] = [0, 0, 0]
    for (let at = lag; at < contour.length; at++) {
      const change = contour[at]! - contour[at - lag]!
      total += Math.abs(change)
      const square = change * change
      if (change > 0) rises += square * square
      else falls += square * square
    }
    const count = Math.max(1, contour.length - lag)
    return [total / count, (rises / count) ** 0.25, (falls / count) ** 0.25].map(Math.log1p)
  })
  return [...QUANTILES.map((share) => sorted[Math.round(share * (sorted.length - 1))]! / 10), ...changes]
}

/** In each register: how strong the tones of these frames are, and how like those of later frames. */
function tonesOf(ridges: Float32Array, frames: number[]): number[] {
  return Array.from({ length: BANDS / REGISTER }, (_, register) => {
    const productAt = (lag: number) => {
      let [total, count] = [0, 0]
      for (const frame of frames) {
        const from = frame * BANDS + register * REGISTER
        if (from + lag * BANDS >= ridges.length) break
        for (let at = from; at < from + REGISTER; at++) total += ridges[at]! * ridges[at + lag * BANDS]!
        count += REGISTER
      }
      return total / Math.max(1, count)
    }
    const strength = productAt(0)
    return [Math.log1p(strength), ...LAGS.map((lag) => productAt(lag) / (strength + 1))]
  }).flat()
}
