// Which of the detector's guesses are kept.
import type { Detection } from '../../engines/objects/detector.ts'
import { areaOf, overlapOverUnion, sharedArea } from '../../marks/geometry.ts'

import type { Medium } from './types.ts'

/** DETR was trained to make light of "nothing", so its odds run high, and for small things the most. */
const [SURE, SURE_IF_TINY] = [0.7, 0.9]
/** A share of the picture: about three of the detector's cells. */
const TINY = 0.005
/** It learnt from photos alone. */
const SURE_IF_DRAWN = 0.97
/** Two boxes that overlap so much are one thing: with one label, or with any. */
const [SAME_THING, SAME_BOX] = [0.7, 0.85]
/** Below these odds, a box that mostly repeats a surer one of its label is a part or a group, and no further thing. */
const OWN_THING = 0.95
/** It repeats another if they overlap by the first share, or by the second while it lies in it, or around it, by the third. */
const [REPEATS, NESTS, WITHIN] = [0.5, 0.15, 0.85]

/** The surest first. */
export function keptOf(detections: Detection[], medium: Medium): Detection[] {
  const neededFor = (one: Detection) =>
    medium === 'drawing' ? SURE_IF_DRAWN : areaOf(one) < TINY ? SURE_IF_TINY : SURE
  const sure = detections.filter((one) => one.confidence >= neededFor(one))
  const kept: Detection[] = []
  for (const one of sure.sort((first, second) => second.confidence - first.confidence)) {
    if (!kept.some((surer) => repeats(one, surer))) kept.push(one)
  }
  return kept
}

function repeats(one: Detection, surer: Detection): boolean {
  const overlap = overlapOverUnion(one, surer)
  if (one.label !== surer.label) return overlap > SAME_BOX
  if (one.confidence >= OWN_THING) return overlap > SAME_THING
  const isNested = sharedArea(one, surer) > Math.min(areaOf(one), areaOf(surer)) * WITHIN
  return overlap > (isNested ? NESTS : REPEATS)
}
