// Cuts a shot where the direction of its motion changes. Cuts that prove needless are undone later.
import { least, sum } from '../../../marks/collections.ts'
import { RADIUS, STILL } from './flow.ts'
import { averaged } from './shake.ts'
import type { Stride } from './strides.ts'

/** Strides to each side over which motion is averaged: enough for repeated frames, and for a swing of a shaking camera. */
const [STEADY_REACH, SHAKY_REACH] = [2, 8]
/** Longer sides a stride: motion this slow counts as half of a move. So does this share of the tremor. */
const [HALF_MOVE, TREMOR_SHARE] = [0.0004, 0.25]
/** What a cut must gain, in the squares of differences of direction, added over strides. */
const CUT_COST = 0.5
/** Strides in a stretch. The longest only bounds the work. */
const [SHORTEST, LONGEST] = [3, 120]

/** The strides at which the stretches end, each being the first after its stretch. */
export function endsOf(strides: Stride[], tremors: number[]): number[] {
  const axes = (['across', 'down', 'growth', 'spin'] as const).map((field, axis) =>
    strides.map(({ turn = STILL }) => turn[field] * (axis < 2 ? 1 : RADIUS)),
  )
  const [steady, shaky] = [STEADY_REACH, SHAKY_REACH].map((reach) => axes.map((values) => averaged(values, reach)))
  const directionAt = (from: number[][], at: number) => {
    const motion = from.map((values) => values[at]!)
    const size = Math.hypot(...motion) + HALF_MOVE + tremors[at]! * TREMOR_SHARE
    return motion.map((value) => value / size)
  }
  const directions = strides.map((_, at) => directionAt(tremors[at] ? shaky! : steady!, at))
  const ends = partitioned(directions)
  // Averaging makes a move seem longer than it is, so each cut is placed again by the strides as they were.
  for (let index = 0; index < ends.length - 1; index++) {
    const [start, cut, end] = [ends[index - 1] ?? 0, ends[index]!, ends[index + 1]!]
    if (tremors[cut]) continue
    const [before, after] = [meanOf(directions.slice(start, cut)), meanOf(directions.slice(cut, end))]
    const first = Math.max(start + 1, cut - STEADY_REACH - 1)
    const places = Array.from({ length: Math.min(end, cut + STEADY_REACH + 2) - first }, (_, at) => first + at)
    const gainAt = (at: number) => gapBetween(directionAt(axes, at), before) - gapBetween(directionAt(axes, at), after)
    ends[index] = least(places, (place) => sum(places, (at) => (at < place ? gainAt(at) : 0)))!
  }
  return ends
}

const meanOf = (rows: number[][]): number[] => rows[0]!.map((_, axis) => sum(rows, (row) => row[axis]!) / rows.length)
const gapBetween = (one: number[], other: number[]): number =>
  one.reduce((total, value, axis) => total + (value - other[axis]!) ** 2, 0)

/** The ends of the runs that leave the least scatter about their own means, at a price for each. */
function partitioned(rows: number[][]): number[] {
  const costs = new Float64Array(rows.length + 1).fill(Infinity)
  const starts = new Int32Array(rows.length + 1)
  const totals = new Float64Array(rows[0]!.length)
  costs[0] = 0
  for (let end = Math.min(SHORTEST, rows.length); end <= rows.length; end++) {
    totals.fill(0)
    for (let start = end - 1; start >= Math.max(0, end - LONGEST); start--) {
      let square = 0
      for (let axis = 0; axis < totals.length; axis++) {
        totals[axis]! += rows[start]![axis]!
        square += totals[axis]! ** 2
      }
      const cost = costs[start]! + CUT_COST - square / (end - start)
      if (cost >= costs[end]! || (end - start < SHORTEST && start > 0)) continue
      costs[end] = cost
      starts[end] = start
    }
  }
  const ends: number[] = []
  for (let end = rows.length; end > 0; end = starts[end]!) ends.push(end)
  return ends.reverse()
}
