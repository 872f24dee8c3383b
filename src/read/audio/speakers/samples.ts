// Pieces as the clustering sees them.
import { AXES, discounter } from './prints.ts'
import type { DescribedPiece, Voices } from './types.ts'

/** What the segmentation model says of two pieces, or of two groups, in all. */
export interface Tie {
  alike: number
  unlike: number
}

/** One that has no print has a vector of zeros, and no seconds. */
export interface Sample extends Omit<DescribedPiece, 'print'> {
  vector: Float32Array
  seconds: number
  ties: Map<Sample, Tie>
}

/** Each part's, in the order of its pieces. Their vectors can be compared across these parts, and no others. */
export function samplesOf(parts: Omit<Voices, 'transcript'>[]): Sample[][] {
  const discount = discounter(parts.flatMap(({ scatter }) => scatter ?? []))
  const nothing = new Float32Array(AXES)
  return parts.map(({ pieces, links }) => {
    const samples = pieces.map(
      ({ print, ...piece }): Sample => ({
        ...piece,
        vector: print ? discount(print.vector) : nothing,
        seconds: print?.seconds ?? 0,
        ties: new Map(),
      }),
    )
    for (const { between, ...tie } of links) {
      const [a, b] = between.map((index) => samples[index]!)
      a!.ties.set(b!, tie)
      b!.ties.set(a!, tie)
    }
    return samples
  })
}
