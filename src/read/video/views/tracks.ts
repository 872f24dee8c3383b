// Ties what the detector sees in different frames of a take to the same things.
import { least } from '../../../marks/collections.ts'
import { areaOf, intersection, mapRect, overlapOverUnion, rectOfBox, sharedArea } from '../../../marks/geometry.ts'
import { pairBestFirst } from '../../../marks/matching.ts'
import type { Rect } from '../../../marks/types.ts'
import type { Thing } from '../../photo/types.ts'
import { FRAME } from './changes.ts'
import { follow, type Spot, type Trail } from './follow.ts'
import type { Reel } from './reel.ts'

/** Two boxes that overlap so much are of one thing: with one label, or with any, since the detector wavers. */
const [SAME_THING, SAME_BOX] = [0.3, 0.6]
/** What it counts as, when one box lies wholly in another of its label. */
const PART = 0.4
/** The share of its box by which a trail must meet a sighting. */
const ARRIVED = 0.3
/** A thing is elsewhere when it overlaps its first place by less than this. */
const ELSEWHERE = 0.45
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

/** A take, and what is known of it so far. */
export interface Scene {
  reel: Reel
  /** The frames that the detector has seen. */
  looks: number[]
  tracks: Track[]
}

/** Notes the things of one frame. It gives the track of each. */
export function addLook(scene: Scene, frame: number, things: Thing[]): Track[] {
  const { reel, tracks } = scene
  const fresh = things.map((thing) => trackOf(reel, thing, [{ frame, area: rectOfBox(thing.box) }]))
  const pairs = pairBestFirst(fresh, tracks, (one, other) => likeness(one, other, reel))
  scene.looks.push(frame)
  return fresh.map((track) => {
    const known = pairs.find(({ wanted }) => wanted === track)?.found
    if (known) return Object.assign(known, trackOf(reel, known.thing, [...known.sightings, ...track.sightings]))
    tracks.push(track)
    return track
  })
}

/** Above 0 if either, when followed, comes to where the other was seen; or if both were seen in the same place. */
function likeness(fresh: Track, known: Track, reel: Reel): number {
  const [seen] = fresh.sightings as [Spot]
  const nearest = least(known.sightings, ({ frame }) => Math.abs(frame - seen.frame))!
  const isAlike = fresh.thing.label === known.thing.label
  const overlap = (followed: Rect | undefined, { area }: Spot) => {
    const shown = followed && intersection(followed, FRAME)
    if (!shown || areaOf(shown) === 0) return 0

    return isAlike
      ? Math.max(overlapOverUnion(shown, area), PART * heldOf(shown, area) ** 2)
      : overlapOverUnion(shown, area)
  }
  const stayed = overlap(mapRect(reel.carry(nearest.frame, seen.frame), nearest.area), seen)
  const [onwards, backwards] = [overlap(known.path[seen.frame], seen), overlap(fresh.path[nearest.frame], nearest)]
  // Where a thing has gone away, another may take its place.
  const hasLeft = onwards === 0 && (known.path[seen.frame] || known.ends[seen.frame > nearest.frame ? 1 : 0] === 'out')
  const inPlace = hasLeft && (known.isRigid || wasSeenApart(known, reel)) ? 0 : stayed
  if (hasLeft && known.path[seen.frame] && wasSeenApart(known, reel)) return 0
  const best = Math.max(onwards, backwards, inPlace)
  return best > (isAlike ? SAME_THING : SAME_BOX) ? onwards + backwards + inPlace + Number(isAlike) : 0
}

function trackOf(reel: Reel, thing: Thing, sightings: Spot[]): Track {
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
  const between = inOrder.slice(1).map((to, index) => bridge(reel, inOrder[index]!, to))
  for (const trail of between) if (trail) lay(trail)
  const outwards = (spot: Spot, way: number) => {
    const frame = [spot.frame - 2 * way, spot.frame - way].find((before) => path[before])
    const before = frame === undefined ? undefined : { frame, area: path[frame]! }
    return lay(follow(reel, spot, way < 0 ? 0 : path.length - 1, before))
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
const heldOf = (one: Rect, other: Rect): number => sharedArea(one, other) / (Math.min(areaOf(one), areaOf(other)) || 1)

/** Whether a spot is elsewhere on the background than the thing's first. */
export function isApart({ frame, area }: Spot, { sightings: [first] }: Track, reel: Reel): boolean {
  return overlapOverUnion(area, mapRect(reel.carry(first!.frame, frame), first!.area)) < ELSEWHERE
}

export const wasSeenApart = (track: Track, reel: Reel): boolean =>
  track.sightings.some((spot) => isApart(spot, track, reel))

export const spotsOf = ({ path }: Track): Spot[] => path.flatMap((area, frame) => (area ? { frame, area } : []))
