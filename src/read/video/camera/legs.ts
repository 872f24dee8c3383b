// The pieces of a shot with their motion, and how those that say the same, or too little, are joined.
import { least } from '../../../marks/collections.ts'
import { lengthOf, type Time } from '../../../record/time.ts'
import { type Axis, added, axesOf, extentOfMotion, labelOf, likenessOf, type Motion } from './motion.ts'

export interface Leg {
  time: Time
  motion: Motion
  follows: boolean
  /** That of the backdrop's turn. */
  bend: number
  /** In longer sides; 0 if it is steady. */
  tremor: number
}

/** A scene that goes by with less bend than a lens of 15 degrees gives is sliding past, as beside a camera on the move. */
const SLIDING = 0.07

export function namesOf({ time, motion, follows, bend, tremor }: Leg): { axes: Axis[]; tracking?: string } {
  const axes = axesOf(motion, lengthOf(time), tremor)
  const kinds: Partial<Record<Axis, string>> = {
    pan: bend < SLIDING ? 'side' : 'pan',
    tilt: 'tilt',
    truck: 'side',
    pedestal: 'aerial',
    dolly: motion.dolly > 0 ? 'tail' : 'lead',
  }
  const kind = follows && kinds[axes[0]!]
  return { axes, ...(kind && { tracking: `${kind}-tracking` }) }
}

/** Seconds: a shorter leg is part of a neighbour, unless it moves the picture by so many longer sides. */
const [SHORTEST, BRISK] = [0.65, 0.08]
/** The cosine between two motions that are one, though a lesser label comes or goes. */
const ALIKE = 0.975

export function joined(legs: Leg[]): Leg[] {
  const whole = joinedWhere(legs, isSame)
  const isSlight = (leg: Leg) => lengthOf(leg.time) < SHORTEST && extentOfMotion(leg.motion) < BRISK
  const kept: Leg[] = []
  for (let at = 0; at < whole.length; at++) {
    const [before, leg, after] = [kept.at(-1), whole[at]!, whole[at + 1]]
    const host =
      isSlight(leg) &&
      least(
        [before, after].filter((other) => other !== undefined),
        (other) => gapBetween(leg, other),
      )
    if (!host) kept.push(leg)
    else if (host === before) kept[kept.length - 1] = both(before, leg)
    else whole[at + 1] = both(leg, host)
  }
  return joinedWhere(kept, isSame)
}

function joinedWhere(legs: Leg[], test: (one: Leg, other: Leg) => boolean): Leg[] {
  const kept: Leg[] = []
  for (let leg of legs) {
    while (kept.length > 0 && test(kept.at(-1)!, leg)) leg = both(kept.pop()!, leg)
    kept.push(leg)
  }
  return kept
}

function isSame(one: Leg, other: Leg): boolean {
  const [first, second] = [namesOf(one), namesOf(other)]
  if (!one.tremor !== !other.tremor || first.tracking !== second.tracking) return false
  const labels = ({ motion }: Leg, axes: Axis[]) =>
    axes
      .map((axis) => labelOf(motion, axis))
      .sort()
      .join()
  if (labels(one, first.axes) === labels(other, second.axes)) return true
  // A slow move may be too small in one piece to be named there.
  const isSteady = gapBetween(one, other) < Math.max(speedOf(one), speedOf(other)) * 0.7
  return (
    (first.axes.length > 0 && second.axes.length > 0 && likenessOf(one.motion, other.motion) > ALIKE) ||
    (isSteady && !(first.axes.length && second.axes.length))
  )
}

const speedOf = ({ motion, time }: Leg): number => extentOfMotion(motion) / lengthOf(time)

/** The difference of their velocities, in longer sides a second. */
const gapBetween = (one: Leg, other: Leg): number =>
  extentOfMotion(added([added([one.motion], 1 / lengthOf(one.time)), added([other.motion], -1 / lengthOf(other.time))]))

function both(first: Leg, second: Leg): Leg {
  const { follows, bend, tremor } = lengthOf(first.time) >= lengthOf(second.time) ? first : second
  return { time: [first.time[0], second.time[1]], motion: added([first.motion, second.motion]), follows, bend, tremor }
}
