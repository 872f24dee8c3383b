// Sound that is played again, such as an announcement or a loop. Its copies agree so well that they would pass for a
// speaker of their own, so only the first counts.
import type { Sample } from './samples.ts'

/** The squared distance of two prints of one second each, under which they are of one sound. Spoken twice, it is twice this. */
const SAME_SOUND = 5
/** Seconds of print that are enough to tell. */
const SHORTEST = 0.3
/** The ratio of lengths beyond which a piece is no copy, however it was cut. */
const UNEVEN = 2
/** Pieces that are remembered: about a quarter of an hour. */
const MEMORY = 500

/** For each piece that repeats an earlier one, that one. */
export function findCopies(samples: Sample[]): Map<Sample, Sample> {
  const originals = new Map<Sample, Sample>()
  const recent: Sample[] = []
  for (const sample of samples) {
    if (sample.seconds < SHORTEST) continue
    const original = recent.find((earlier) => isSameSound(sample, earlier))
    if (original) originals.set(sample, original)
    else if (recent.push(sample) > MEMORY) recent.shift()
  }
  return originals
}

function isSameSound(a: Sample, b: Sample): boolean {
  if (Math.max(a.seconds / b.seconds, b.seconds / a.seconds) > UNEVEN) return false
  let allowed = SAME_SOUND * (1 / a.seconds + 1 / b.seconds)
  for (let axis = 0; axis < a.vector.length && allowed > 0; axis++) allowed -= (a.vector[axis]! - b.vector[axis]!) ** 2
  return allowed > 0
}
