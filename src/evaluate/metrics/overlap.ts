// How much time two sets of stretches share.
import { sum } from '../../marks/collections.ts'
import { lengthOf, type Time } from '../../record/time.ts'

export const totalOf = (times: readonly Time[]): number => sum(times, lengthOf)

/** Seconds. Where two of `a` and three of `b` go on at once, each second counts twice. */
export function sharedTime(a: readonly Time[], b: readonly Time[]): number {
  const edges = [a, b].flatMap((times, side) =>
    times.flatMap(([start, end]) => [
      { at: start, side, change: 1 },
      { at: end, side, change: -1 },
    ]),
  )
  const going = [0, 0]
  let [shared, last] = [0, 0]
  for (const { at, side, change } of edges.sort((first, second) => first.at - second.at)) {
    shared += (at - last) * Math.min(...going)
    going[side]! += change
    last = at
  }
  return shared
}
