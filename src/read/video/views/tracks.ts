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
    // One that was seen half out of the frame is only a part of itself.
    const held = sharedArea(shown, area) / Math.min(areaOf(shown), areaOf(area))
    return isAlike ? Math.max(overlapOverUnion(shown, area), held * held * 0.4) : overlapOverUnion(shown, area)
  }
  const stayed = overlap(mapRect(reel.carry(nearest.frame, seen.frame), nearest.area), seen)
  const [onwards, backwards] = [overlap(known.path[seen.frame], seen), overlap(fresh.path[nearest.frame], nearest)]
  const isElsewhere =
    onwards === 0 && (known.path[seen.frame] || known.ends[seen.frame > nearest.frame ? 1 : 0] === 'out')
  const inPlace = isElsewhere && known.isRigid ? 0 : stayed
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
  const trails = inOrder.flatMap((spot, index) => [
    follow(reel, spot, inOrder[index - 1]?.frame ?? 0),
    follow(reel, spot, inOrder[index + 1]?.frame ?? path.length - 1),
  ])
  // Between two sightings, each frame goes by the nearer.
  const steps = trails.flatMap(({ spots }, index) =>
    spots.map((spot) => ({ ...spot, far: Math.abs(spot.frame - inOrder[index >> 1]!.frame) })),
  )
  for (const { frame, area } of steps.sort((a, b) => a.far - b.far)) path[frame] ??= area
  const ends: Track['ends'] = [trails[0]!.end, trails.at(-1)!.end]
  return { thing, sightings, path, ends, isRigid: trails.every(({ isRigid }) => isRigid) }
}

export const spotsOf = ({ path }: Track): Spot[] => path.flatMap((area, frame) => (area ? { frame, area } : []))
