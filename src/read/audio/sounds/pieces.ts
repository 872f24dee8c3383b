// Cuts a part where its sound changes. The tagger says what is in a piece but not when, so the cuts give the times.
import { FRAME_RATE } from '../../../engines/sounds/spectrogram.ts'
import { LONGEST_SPAN } from '../../../engines/sounds/types.ts'
import { median } from '../../../marks/collections.ts'
import type { Run } from '../speakers/frames.ts'
import { type Contours, peakOf, STEP_SECONDS, stepsIn } from './contours.ts'

export const LONGEST_PIECE = stepsIn(LONGEST_SPAN / FRAME_RATE)
const SHORTEST_PIECE = stepsIn(0.5)
/** Decibels under the part's peak, below which changes are of no interest. */
const RANGE = 55
/** Squared decibels times seconds that a cut must explain: a change of 6 dB in every band, for two seconds each way. */
const CUT_COST = 600

/** The cuts that leave the contours most nearly level in each piece. The pieces cover the part. */
export function cutPieces({ level, floors, crests }: Contours, talk: Run[]): Run[] {
  const steps = level.length
  const lowest = peakOf(level, [0, steps]) - RANGE
  const contours = [...floors, ...crests.map((crest) => levelled(crest, talk))]
  const width = contours.length
  const sums = new Float64Array((steps + 1) * width)
  for (const [index, contour] of contours.entries())
    for (let step = 0; step < steps; step++)
      sums[(step + 1) * width + index] = sums[step * width + index]! + Math.max(0, contour[step]! - lowest)

  // The squares of the levels sum to the same however the part is cut, so only what the means explain is counted.
  const gains = new Float64Array(steps + 1).fill(-Infinity, 1)
  const starts = new Int32Array(steps + 1)
  for (let end = 1; end <= steps; end++) {
    for (let first = Math.max(0, end - LONGEST_PIECE); first <= Math.max(0, end - SHORTEST_PIECE); first++) {
      let explained = 0
      for (let index = 0; index < width; index++) {
        const sum = sums[end * width + index]! - sums[first * width + index]!
        explained += sum * sum
      }
      const gain = gains[first]! + (explained * STEP_SECONDS) / (end - first) - CUT_COST
      if (gain <= gains[end]!) continue
      gains[end] = gain
      starts[end] = first
    }
  }
  const pieces: Run[] = []
  for (let end = steps; end > 0; end = starts[end]!) pieces.push([starts[end]!, end])
  return pieces.reverse()
}

/** While someone talks, the crests rise and fall with the words, which is no change of sound. */
function levelled(crest: Float32Array, talk: Run[]): Float32Array {
  const level = crest.slice()
  for (const run of talk) level.fill(median([...crest.subarray(...run)]), ...run)
  return level
}
