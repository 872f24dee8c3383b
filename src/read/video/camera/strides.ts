// The motion of the scene from each glance to the next.
import { median } from '../../../marks/collections.ts'
import type { Point } from '../../../marks/types.ts'
import { FEWEST, findBackdrop } from './backdrop.ts'
import { STILL, type Turn, type Vector, vectorsBetween } from './flow.ts'
import type { Points } from './points.ts'

export interface Sighting {
  time: number
  points: Points
}

export interface Stride {
  from: Sighting
  to: Sighting
  /** Absent where too few points were followed. */
  turn?: Turn
  /** By how much its shift differs from that of the stride before, measured on the same points. */
  jolt: Point
}

/** In longer sides: how far a point may seem to stray in one stride. */
const NOISE = 0.0006
/** A point's trust, from 0 to 1, starts here, and goes this share of the way to 1 or 0 as it fits the scene or not. */
const [FIRST_TRUST, LEARNING] = [0.5, 0.25]
/** What a point counts for that has never fitted. */
const LEAST_TRUST = 0.2
/** Of the points in a glance, the share that must agree. Chance matches between unrelated pictures are fewer. */
const LEAST_SHARE = 0.06

export function stridesOf(sightings: Sighting[]): Stride[] {
  let known = new Map<number, { trust: number; vector: Vector }>()
  let guess = STILL
  return sightings.slice(1).map((to, index): Stride => {
    const from = sightings[index]!
    if (from.points === to.points) {
      const jolt: Point = [-guess.across, -guess.down]
      if (guess !== STILL) for (const { vector } of known.values()) vector.u = vector.v = 0
      guess = STILL
      return { from, to, jolt, turn: to.points.length >= FEWEST * 3 ? STILL : undefined }
    }
    const vectors = vectorsBetween(from.points, to.points)
    const trusts = vectors.map(({ id }) => known.get(id)?.trust ?? FIRST_TRUST)
    const backdrop = findBackdrop(
      vectors,
      NOISE,
      guess,
      trusts.map((trust) => trust + LEAST_TRUST),
    )
    if (!backdrop || backdrop.members.length < (from.points.length / 3) * LEAST_SHARE) return { from, to, jolt: [0, 0] }
    const { turn, members } = backdrop
    const older = members.filter(({ id }) => known.has(id))
    const change = (axis: 'u' | 'v') => median(older.map((vector) => vector[axis] - known.get(vector.id)!.vector[axis]))
    const jolt: Point = older.length ? [change('u'), change('v')] : [turn.across - guess.across, turn.down - guess.down]
    const fitting = new Set(members)
    known = new Map(
      vectors.map((vector, at) => [
        vector.id,
        { vector, trust: trusts[at]! + (Number(fitting.has(vector)) - trusts[at]!) * LEARNING },
      ]),
    )
    guess = turn
    return { from, to, turn, jolt }
  })
}
