// Which of the detector's guesses are kept.
import type { Detection } from '../../engines/objects/detector.ts'
import { areaOf, overlapOverUnion } from '../../marks/geometry.ts'
import { SMALL } from './attributes.ts'
import type { Medium } from './types.ts'

/** DETR was trained to make light of "nothing", so its odds run high, and for small things the most. */
const [SURE, SURE_IF_SMALL] = [0.8, 0.9]
/** In a drawing, any circle is a little like a clock. */
const SURE_IF_DRAWN = 0.97
/** Two boxes that overlap so much are one thing if they have one label, or by the second number whatever they have. */
const [SAME_THING, SAME_BOX] = [0.6, 0.85]

/** The surest first. */
export function keptOf(detections: Detection[], medium: Medium): Detection[] {
  const neededFor = (one: Detection) =>
    medium === 'drawing' ? SURE_IF_DRAWN : areaOf(one) < SMALL ? SURE_IF_SMALL : SURE
  const sure = detections.filter((one) => one.confidence >= neededFor(one))
  const kept: Detection[] = []
  for (const one of sure.sort((first, second) => second.confidence - first.confidence)) {
    if (!kept.some((other) => overlapOverUnion(one, other) > (one.label === other.label ? SAME_THING : SAME_BOX)))
      kept.push(one)
  }
  return kept
}
