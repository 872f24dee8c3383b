// Finds where the camera trembles: it swings to and fro several times a second.
import { splitWhere, sum } from '../../../marks/collections.ts'
import { type Time, unite } from '../../../record/time.ts'
import { STILL, sizeOf } from './flow.ts'
import type { Stride } from './strides.ts'

/** Strides to each side, over which the camera's course is averaged. */
const COURSE = 4
/** In longer sides: the least swing. A crop that is rounded to whole pixels jitters by less. */
const LEAST_SWING = 0.005
/** Glances are up to a frame late, which looks like a swing of up to this many strides along the course. */
const LATENESS = 1.1
/** So many swings, none of which takes more than so many strides. A start or a stop gives fewer. */
const [FEWEST_SWINGS, SLOWEST_SWING] = [5, 6]

/** A shake goes on for as long as the camera strays by this share of what it did. */
const LULL = 0.55

/** For each stride, how far the camera strays from its course there, in longer sides; 0 where it is steady. */
export function tremorsOf(strides: Stride[]): number[] {
  const strays = ([0, 1] as const).map((axis) => strayOf(strides.map(({ jolt }) => jolt[axis])))
  // Where frames repeat, each is that much later.
  const freshness = averaged(
    strides.map(({ turn = STILL }) => Number(sizeOf(turn) > LEAST_SWING / 10)),
    COURSE,
  )
  const runs = (['across', 'down'] as const).flatMap((field, axis) => {
    const speeds = averaged(
      strides.map(({ turn }) => turn?.[field] ?? 0),
      COURSE,
    )
    const turnings = turningsOf(
      strays[axis]!,
      speeds.map((speed, at) => LEAST_SWING + (LATENESS * Math.abs(speed)) / (freshness[at] || 1)),
    )
    return splitWhere(turnings, (at, run) => at - run.at(-1)! > SLOWEST_SWING).filter(
      (run) => run.length > FEWEST_SWINGS,
    )
  })
  const squares = strides.map((_, at) => strays[0]![at]! ** 2 + strays[1]![at]! ** 2)
  const nearby = averaged(squares, COURSE)
  const meanOver = ([start, end]: Time) => sum(squares.slice(start, end), (square) => square) / (end - start)
  const widened = runs.map((run): Time => {
    let [start, end] = [run[0]!, run.at(-1)! + 1]
    const least = meanOver([start, end]) * LULL ** 2
    while (start > 0 && nearby[start - 1]! > least) start--
    while (end < strides.length && nearby[end]! > least) end++
    return [start <= SLOWEST_SWING ? 0 : start, end >= strides.length - SLOWEST_SWING ? strides.length : end]
  })
  const tremors = strides.map(() => 0)
  for (const run of unite(widened, COURSE * 2)) tremors.fill(Math.sqrt(meanOver(run)), ...run)
  return tremors
}

/** Each value's mean with those so many places to each side, of which the nearer count for more. */
export function averaged(values: number[], reach: number): number[] {
  return values.map((_, at) => {
    let [total, weights] = [0, 0]
    for (let other = Math.max(0, at - reach); other <= Math.min(values.length - 1, at + reach); other++) {
      const weight = reach + 1 - Math.abs(other - at)
      total += values[other]! * weight
      weights += weight
    }
    return total / weights
  })
}

/** From changes of speed to distances from the course. */
function strayOf(jolts: number[]): number[] {
  const unsteady = (changes: number[]) => {
    let total = 0
    const totals = changes.map((change) => {
      total += change
      return total
    })
    return averaged(totals, COURSE).map((mean, at) => totals[at]! - mean)
  }
  return unsteady(unsteady(jolts))
}

/** The places at which values turn back, and then go at least their `swings`. */
function turningsOf(values: number[], swings: number[]): number[] {
  const turnings: number[] = []
  let [lowest, highest, heading] = [0, 0, 0]
  values.forEach((value, at) => {
    if (value < values[lowest]!) lowest = at
    if (value > values[highest]!) highest = at
    if (heading <= 0 && value - values[lowest]! > swings[at]!) {
      turnings.push(lowest)
      ;[heading, highest] = [1, at]
    } else if (heading >= 0 && values[highest]! - value > swings[at]!) {
      turnings.push(highest)
      ;[heading, lowest] = [-1, at]
    }
  })
  return turnings
}
