// A thing's path through its take: from each sighting to the next, and outwards from the first and the last.
import { areaOf, sharedArea } from '../../../marks/geometry.ts'
import type { Rect } from '../../../marks/types.ts'
import type { Thing } from '../../photo/types.ts'
import { follow, type Spot, type Trail } from './follow.ts'
import type { Reel } from './reel.ts'

/** The share of its box by which a trail must meet a sighting. */
const ARRIVED = 0.3
/** The share of the frame under which a thing has too few pixels in a miniature to be followed. */
const SMALLEST = 0.003

export interface Track {
  /** As it was first seen. */
  thing: Thing
  /** The detector's, in the order in which it looked. */
  sightings: Spot[]
  /** By frame, where it was found. */
  path: (Rect | undefined)[]
  /** How the path ends, backwards and forwards. */
  ends: [Trail['end'], Trail['end']]
  isRigid: boolean
}

/** A path is made anew at each sighting, mostly of the trails that it had. */
const trailsFrom = new WeakMap<Spot, Map<number | string, Trail | undefined>>()

function remembered(from: Spot, goal: number | string, make: () => Trail | undefined): Trail | undefined {
  const trails = trailsFrom.get(from) ?? new Map()
  if (!trails.has(goal)) trailsFrom.set(from, trails.set(goal, make()))
  return trails.get(goal)
}

export function trackOf(reel: Reel, thing: Thing, sightings: Spot[]): Track {
  const path: Track['path'] = reel.times.map(() => undefined)
  const inOrder = sightings.toSorted((a, b) => a.frame - b.frame)
  for (const { frame, area } of sightings) path[frame] = area
  if (sightings.every(({ area }) => areaOf(area) < SMALLEST)) {
    return { thing, sightings, path, ends: ['lost', 'lost'], isRigid: true }
  }
  const lay = (trail: Trail): Trail => {
    for (const { frame, area } of trail.spots) path[frame] ??= area
    return trail
  }
  const between = inOrder
    .slice(1)
    .map((to, index) => remembered(inOrder[index]!, to.frame, () => bridge(reel, inOrder[index]!, to)))
  for (const trail of between) if (trail) lay(trail)
  const outwards = (spot: Spot, way: number) => {
    const frame = [spot.frame - 2 * way, spot.frame - way].find((before) => path[before])
    const before = frame === undefined ? undefined : { frame, area: path[frame]! }
    const last = way < 0 ? 0 : path.length - 1
    return lay(remembered(spot, `${way} ${Boolean(before)}`, () => follow(reel, spot, last, before))!)
  }
  // Either way tells the other of its speed.
  const [tried, backwards] = [outwards(inOrder.at(-1)!, 1), outwards(inOrder[0]!, -1)]
  const onwards = tried.spots.length === 0 ? outwards(inOrder.at(-1)!, 1) : tried
  const isRigid = [...between, backwards, onwards].every((trail) => trail?.isRigid)
  return { thing, sightings, path, ends: [backwards.end, onwards.end], isRigid }
}

/** A trail from either sighting that comes to the other. One that does not has gone astray somewhere. */
function bridge(reel: Reel, one: Spot, other: Spot): Trail | undefined {
  const tried = (from: Spot, to: Spot) => {
    const trail = follow(reel, from, to.frame)
    const last = trail.spots.at(-1) ?? from
    return Math.abs(last.frame - to.frame) <= 1 && heldOf(last.area, to.area) >= ARRIVED ? trail : undefined
  }
  return tried(one, other) ?? tried(other, one)
}

/** The share of the smaller that lies in the larger. One that was seen half out of the frame is only a part of itself. */
export const heldOf = (one: Rect, other: Rect): number =>
  sharedArea(one, other) / (Math.min(areaOf(one), areaOf(other)) || 1)
