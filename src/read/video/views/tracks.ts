// Ties what the detector sees in different frames of a take to the same things.
import { least } from '../../../marks/collections.ts'
import { areaOf, intersection, mapRect, overlapOverUnion, rectOfBox } from '../../../marks/geometry.ts'
import { pairBestFirst } from '../../../marks/matching.ts'
import type { Rect } from '../../../marks/types.ts'
import type { Thing } from '../../photo/types.ts'
import { FRAME } from './changes.ts'
import type { Spot } from './follow.ts'
import { heldOf, type Track, trackOf } from './paths.ts'
import type { Reel } from './reel.ts'

/** Two boxes that overlap so much are of one thing: with one label, or with any, since the detector wavers. */
const [SAME_THING, SAME_BOX] = [0.3, 0.6]
/** What it counts as, when one box lies wholly in another of its label. */
const PART = 0.4
/** The apartness at which a thing is elsewhere. */
const ELSEWHERE = 0.38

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
  const seen = things.map((thing) => ({ thing, spot: { frame, area: rectOfBox(thing.box) } }))
  // Most are where a known thing was expected, and need not be followed to tell that.
  const plain = pairBestFirst(seen, tracks, ({ thing, spot }, { thing: known, path }) =>
    thing.label === known.label && path[frame] ? overlapOverUnion(path[frame], spot.area) - SAME_BOX : 0,
  )
  const fresh = new Map(
    seen
      .filter((it) => plain.every(({ wanted }) => wanted !== it))
      .map((it) => [it, trackOf(reel, it.thing, [it.spot])]),
  )
  const unmet = tracks.filter((track) => plain.every(({ found }) => found !== track))
  const pairs = [
    ...plain,
    ...pairBestFirst([...fresh.keys()], unmet, (it, known) => likeness(fresh.get(it)!, known, reel)),
  ]
  scene.looks.push(frame)
  return seen.map((it) => {
    const known = pairs.find(({ wanted }) => wanted === it)?.found
    if (known) return Object.assign(known, trackOf(reel, known.thing, [...known.sightings, it.spot]))
    tracks.push(fresh.get(it)!)
    return fresh.get(it)!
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

/** How far a spot is from the thing's first place on the background: 0 if either holds the other, and 1 if they do not touch. */
export function apartness({ frame, area }: Spot, { sightings: [first] }: Track, reel: Reel): number {
  return 1 - heldOf(area, mapRect(reel.carry(first!.frame, frame), first!.area))
}

export const isApart = (spot: Spot, track: Track, reel: Reel): boolean => apartness(spot, track, reel) > ELSEWHERE

export const wasSeenApart = (track: Track, reel: Reel): boolean =>
  track.sightings.some((spot) => isApart(spot, track, reel))

export const spotsOf = ({ path }: Track): Spot[] => path.flatMap((area, frame) => (area ? { frame, area } : []))
