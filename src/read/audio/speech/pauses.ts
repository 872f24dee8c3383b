import { gapsBetween, lengthOf, unite } from '../../../record/time.ts'
import { rangeAround } from '../speakers/activity.ts'
import { framesIn, intervalOf, runsWhere } from '../speakers/frames.ts'
import type { Activity } from '../speakers/index.ts'
import type { Interval, Part } from '../types.ts'

/** Decibels under the loudest speech nearby, or over the floor, at which nothing is being said. */
const UNDER_SPEECH = 35
const ABOVE_FLOOR = 4
const SHORTEST = framesIn(0.06)

/** Every hush at which a word may start or end, down to those that are too short to part two stretches. */
export function findPauses(part: Part, { stretches, levels }: Pick<Activity, 'stretches' | 'levels'>): Interval[] {
  const hushes = runsWhere([0, levels.length], (frame) => {
    const [floor, peak] = rangeAround(frame, levels)
    return levels[frame]! < Math.max(peak - UNDER_SPEECH, floor + ABOVE_FLOOR)
  })
  const long = hushes.filter((run) => lengthOf(run) >= SHORTEST).map((run) => intervalOf(run, part))
  return unite([...long, ...gapsBetween(stretches)])
}
