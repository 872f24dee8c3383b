// Glances come twice a second. The pulse says at which frame between two of them the picture changed.
import { median } from '../../../marks/collections.ts'
import type { Time } from '../../../record/time.ts'
import type { Pulse } from '../types.ts'

/** Seconds on either side of a change, over which the pulse of a speaker's inset is measured. */
const AROUND = 3

/** The index of the first frame after a time. */
function firstAfter({ times }: Pulse, time: number): number {
  let [low, high] = [0, times.length]
  while (low < high) {
    const middle = (low + high) >> 1
    if (times[middle]! > time + 0.001) high = middle
    else low = middle + 1
  }
  return low
}

/** The frame by which half of the change between two glances is done. */
export function middleOfChange([from, to]: Time, pulse: Pulse): number {
  const changesIn = (start: number, end: number) =>
    pulse.changes.slice(firstAfter(pulse, start), firstAfter(pulse, end))
  const within = changesIn(from, to)
  const peak = within.reduce((a, b) => Math.max(a, b), 0)
  const usual = median([...changesIn(from - AROUND, from), ...changesIn(to, to + AROUND)])
  const floor = Math.min(peak / 2, Math.max(usual * 1.5, peak / 20))
  const weights = within.map((change) => (change > floor ? change : 0))
  let left = weights.reduce((a, b) => a + b, 0) / 2
  if (left === 0) return (from + to) / 2
  const index = weights.findIndex((weight) => {
    left -= weight
    return left <= 0
  })
  return pulse.times[firstAfter(pulse, from) + index]!
}
