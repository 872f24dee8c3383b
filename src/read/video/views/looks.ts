// Where the detector is to look next. It is costly, so it looks only where the miniatures show something unexplained.

import { least, sum } from '../../../marks/collections.ts'
import { areaOf, grow, heightOf, holds, rectOfBox, widthOf } from '../../../marks/geometry.ts'
import type { Rect } from '../../../marks/types.ts'
import { changesIn, FRAME } from './changes.ts'
import { motionsOf } from './motions.ts'
import type { Track } from './paths.ts'
import { shownOf } from './reel.ts'
import { apartness, isApart, type Scene, wasSeenApart } from './tracks.ts'

/** Frames in the shortest take that is looked at, beside that of the keyframe. */
const SHORTEST_TAKE = 4
/** The share of a frame that the camera must have brought into view. */
const NEW_GROUND = 0.3
/** A thing that is followed explains the changes within this share of its size around it. */
const AROUND = 0.15
/** A patch of this share of the frame is as good a reason to look as any larger one. */
const LARGE_PATCH = 0.04
/** What a patch counts that touches an edge, where its thing may not be whole. */
const AT_EDGE = 0.4
/** What a first look at a take is worth, and a look that may bear out a motion. A large patch is worth 1. */
const [FIRST_LOOK, SECOND_SIGHT] = [4, 2]
/** What all else counts in such a look, beside how far the thing has gone. */
const ASIDE = 0.1

/** The share of a thing that the detector needs in the frame. */
const MOSTLY = 0.7
/** The detector's odds at which one sighting is believed, and the share of the frame that a thing needs. */
const [SURE_AT_ONCE, SMALLEST] = [0.95, 0.004]

export interface Look {
  scene: Scene
  frame: number
  worth: number
  /** The thing whose motion it is to bear out. */
  of?: Track
}

/** The frames that may be worth a look, however much of them is later explained. */
export function framesOfNote(scene: Scene): number[] {
  const { times, best } = scene.reel
  if (times.length < SHORTEST_TAKE) return []
  const bare = { ...scene, looks: [best], tracks: [] }
  const changed = [...times.keys()].filter((frame) => (frame - best) % 2 === 0 && newsIn(bare, frame) > 0)
  return scene.looks.length > 0 ? changed : [...changed, best].sort((a, b) => a - b)
}

/** The best among some `frames`. Things that were `doubted` have had their second look. */
export function nextLook(scene: Scene, frames: number[], doubted: Set<Track>): Look | undefined {
  const open = frames.filter((frame) => !scene.looks.includes(frame))
  if (open.length === 0) return undefined
  const { best, times } = scene.reel
  if (scene.looks.length === 0) {
    return { scene, frame: least(open, (frame) => Math.abs(frame - best))!, worth: FIRST_LOOK + times.length / 1e3 }
  }
  const looks: Look[] = open.map((frame) => ({ scene, frame, worth: newsIn(scene, frame) }))
  const unsure = scene.tracks.filter(
    (track) => !doubted.has(track) && (!isBorneOut(track, scene) || (!isSure(track) && moves(track, scene))),
  )
  for (const look of looks) {
    const { frame } = look
    const seen = unsure.filter((track) => isElsewhere(track, frame, scene))
    if (seen.length === 0) continue
    const clearly = sum(seen, (track) => apartness({ frame, area: track.path[frame]! }, track, scene.reel))
    Object.assign(look, {
      of: seen[0],
      worth: SECOND_SIGHT + Math.min(1, clearly / seen.length) + ASIDE * (look.worth + seen.length),
    })
  }
  return least(
    looks.filter(({ worth }) => worth > 0),
    ({ worth }) => -worth,
  )
}

/** A thing's own motion is believed if the detector saw it in two places, or if its pixels stayed the same all the way. */
export function isBorneOut(track: Track, scene: Scene): boolean {
  return track.isRigid || wasSeenApart(track, scene.reel) || !moves(track, scene)
}

const moves = (track: Track, scene: Scene): boolean => motionsOf(track, scene).some(({ motion }) => motion === 'moves')

/** Whether it is believed without the keyframe. */
export const isSure = ({ thing, sightings }: Track): boolean =>
  areaOf(rectOfBox(thing.box)) >= SMALLEST && (sightings.length > 1 || (thing.confidence ?? 1) >= SURE_AT_ONCE)

function isElsewhere(track: Track, frame: number, scene: Scene): boolean {
  const area = track.path[frame]
  return area !== undefined && shownOf(area) >= MOSTLY && isApart({ frame, area }, track, scene.reel)
}

/** How much a frame shows that the looks before and after it do not, and that no known thing explains. */
function newsIn({ reel, looks, tracks }: Scene, frame: number): number {
  // Where a thing has been lost, its place is to be explained too.
  const isAccounted = ({ path, ends, sightings }: Track) =>
    path[frame] || ends[frame < sightings[0]!.frame ? 0 : 1] !== 'lost'
  const knownIn = (at: number): Rect[] =>
    tracks
      .filter(isAccounted)
      .flatMap(({ path: { [at]: area } }) => (area ? grow(area, AROUND * widthOf(area), AROUND * heightOf(area)) : []))
  const nearest = [Math.max(...looks.filter((at) => at < frame)), Math.min(...looks.filter((at) => at > frame))]
  const others = nearest
    .filter(Number.isFinite)
    .map((at) => ({ gray: reel.grays[at]!, back: reel.carry(frame, at), known: knownIn(at) }))
  if (others.length === 0) return 0
  const { patches, unseen } = changesIn(reel.grays[frame]!, others, knownIn(frame))
  const worths = patches.map(
    (patch) => Math.min(1, patch.share / LARGE_PATCH) * (holds(FRAME, grow(patch, 1e-3)) ? 1 : AT_EDGE),
  )
  return (
    Math.min(
      1,
      sum(worths, (worth) => worth / 2),
    ) + (unseen >= NEW_GROUND ? unseen : 0)
  )
}
