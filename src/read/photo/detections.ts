// Which of the detector's guesses are kept.
import type { Detection } from '../../engines/objects/detector.ts'
import { areaOf, overlapOverUnion } from '../../marks/geometry.ts'
import { SMALL } from './attributes.ts'

/** DETR was trained to make light of "nothing", so its odds run high, and for small things the most. */
const [SURE, SURE_IF_SMALL] = [0.8, 0.9]
/** Two boxes that overlap so much are one thing if they have one label, or by the second number whatever they have. */
const [SAME_THING, SAME_BOX] = [0.6, 0.85]

/** The surest first. */
export function keptOf(detections: Detection[]): Detection[] {
  const sure = detections.filter((one) => one.confidence >= (areaOf(one) < SMALL ? SURE_IF_SMALL : SURE))
  const kept: Detection[] = []
  for (const one of sure.sort((first, second) => second.confidence - first.confidence)) {
    if (!kept.some((other) => overlapOverUnion(one, other) > (one.label === other.label ? SAME_THING : SAME_BOX)))
      kept.push(one)
  }
  return kept
}
