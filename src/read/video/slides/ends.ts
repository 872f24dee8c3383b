// Glances come twice a second. The pulse says at which frame between two of them the picture changed.
import { median, sum } from '../../../marks/collections.ts'
import type { Time } from '../../../record/time.ts'
import type { Pulse } from '../types.ts'

/** Seconds on either side of a change, over which the pulse of a speaker's inset is measured. */
const AROUND = 3
/** A frame is of the change if it has so many times that pulse, and this share of the highest. */
const [UNUSUAL, SLIGHT] = [2.5, 0.05]
/** Seconds. The start and the end of a dissolve are too faint to show in a glance. */
const REACH = 0.5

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

/** The frame by which half of a change is done. One that is gradual may reach a little past the two glances. */
export function middleOfChange([from, to]: Time, pulse: Pulse): number {
  const { times, changes } = pulse
  const [earliest, latest] = [firstAfter(pulse, from - REACH), firstAfter(pulse, to + REACH)]
  let [first, last] = [firstAfter(pulse, from), firstAfter(pulse, to)]
  const peak = changes.slice(first, last).reduce((a, b) => Math.max(a, b), 0)
  const around = [
    ...changes.slice(firstAfter(pulse, from - AROUND), first),
    ...changes.slice(last, firstAfter(pulse, to + AROUND)),
  ]
  const floor = Math.max(median(around) * UNUSUAL, peak * SLIGHT)
  if (peak <= floor) return (from + to) / 2
  while (first > earliest && changes[first]! > floor && changes[first - 1]! > floor) first--
  while (last < latest && changes[last - 1]! > floor && changes[last]! > floor) last++
  const weights = changes.slice(first, last).map((change) => (change > floor ? change : 0))
  let left = sum(weights, (weight) => weight) / 2
  let middle = 0
  while (left > weights[middle]!) left -= weights[middle++]!
  return times[first + middle]!
}
