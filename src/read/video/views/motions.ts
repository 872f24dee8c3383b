// What a thing did: how its path starts, where it goes, and how it ends.

import { least, sum } from '../../../marks/collections.ts'
import { areaOf, heightOf, mapRect, sharedArea, widthOf } from '../../../marks/geometry.ts'
import type { Rect } from '../../../marks/types.ts'
import { FRAME } from './changes.ts'
import { offsetOf, type Spot } from './follow.ts'
import { movesOf } from './moves.ts'
import { laid, patchOf } from './patch.ts'
import type { Track } from './paths.ts'
import { type Reel, shownOf } from './reel.ts'
import { along, sightingOf, stepsAlong } from './steps.ts'
import { type Scene, spotsOf } from './tracks.ts'
import type { FoundMotion } from './types.ts'

/** Frames by the edge over which it is told who brought a thing in. */
const CROSSING = 5
/** Of its way over the edge, a thing that enters or leaves goes at least so much by itself. */
const OWN_SHARE = 1 / 3
/** With this share of it in the frame, a thing is in. One that is never so far in only grazes the frame. */
const [IN, HALF_IN] = [0.95, 0.6]
/** Of the frame. A thing that crosses an edge comes at least so far from it. */
const LEAST_INWARDS = 0.03
/** The cost over which a thing's pixels are no longer where they were. */
const GONE = 0.45
/** Frames for which a thing must be away, to have appeared or disappeared. */
const AWAY = 5
/** The share of a thing's place behind which it may be hidden. */
const HIDDEN = 0.3

const NAMES = {
  own: ['enters', 'leaves'],
  camera: ['comes-into-view', 'goes-out-of-view'],
  neither: ['appears', 'disappears'],
} as const
const OUTWARDS = { left: [-1, 0], right: [1, 0], top: [0, -1], bottom: [0, 1] } as const

/** In time order. */
export function motionsOf(track: Track, scene: Scene): FoundMotion[] {
  const spots = spotsOf(track)
  const moves = movesOf(spots, track, scene.reel)
  const [comes, goes] = [spots, spots.toReversed()].map((inwards, end) => {
    if (track.ends[end] === 'out') return crossing(inwards, scene.reel, moves.length > 0)
    return track.ends[end] === 'lost' && moves.length === 0 && track.isRigid
      ? vanishing(inwards[0]!, end, track, scene)
      : undefined
  })
  const told = (passage: Passage | undefined, end: 0 | 1): FoundMotion[] => {
    if (!passage) return []
    const { by, outer, inner, side } = passage
    const [from, to] = (end === 0 ? [outer, inner] : [inner, outer]).map((spot) => sightingOf(spot, scene.reel))
    return [{ motion: NAMES[by][end], ...(side && { side }), from: from!, to: to! }]
  }
  return [...told(comes, 0), ...moves, ...told(goes, 1)]
}

/** One end of a path. */
interface Passage {
  by: keyof typeof NAMES
  side?: FoundMotion['side']
  outer: Spot
  inner: Spot
}

/** The spots start outside the frame. */
function crossing(spots: Spot[], reel: Reel, hasMoved: boolean): Passage | undefined {
  const outer = spots[0]!
  const inner = spots.find(({ area }) => shownOf(area) >= IN) ?? least(spots, ({ area }) => -shownOf(area))!
  if (shownOf(inner.area) < HALF_IN) return undefined
  const { left, top, right, bottom } = outer.area
  const [width, height] = [widthOf(outer.area), heightOf(outer.area)]
  const beyond = { left: -left / width, right: (right - 1) / width, top: -top / height, bottom: (bottom - 1) / height }
  const side = least(Object.keys(beyond) as (keyof typeof beyond)[], (key) => -beyond[key])!
  const steps = stepsAlong(spots.slice(0, CROSSING + 1).reverse(), reel)
  const own = sum(steps, (step) => along(step.own, OUTWARDS[side]))
  const camera = sum(steps, (step) => along(step.camera, OUTWARDS[side]))
  const whole = along(offsetOf(outer.area, spots[steps.length]!.area), OUTWARDS[side])
  if (along(offsetOf(outer.area, inner.area), OUTWARDS[side]) < LEAST_INWARDS || whole <= 0) return undefined
  if (own >= OWN_SHARE * whole) return hasMoved ? { by: 'own', side, outer, inner } : undefined
  return camera >= (1 - OWN_SHARE) * whole ? { by: 'camera', side, outer, inner } : undefined
}

/** A thing that stands, and is then not there: its pixels are gone for good, and the detector has looked for it in vain. */
function vanishing(last: Spot, end: number, track: Track, { reel, looks, tracks }: Scene): Passage | undefined {
  const beyond = [...reel.times.keys()].filter((frame) => (end === 0 ? frame < last.frame : frame > last.frame))
  const placeIn = (frame: number) => mapRect(reel.carry(last.frame, frame), last.area)
  const covers = ({ path }: Track, frame: number) =>
    path[frame] !== undefined && sharedArea(path[frame], placeIn(frame)) > areaOf(placeIn(frame)) * HIDDEN
  const isOpen = (frame: number) =>
    shownOf(placeIn(frame)) >= IN && tracks.every((it) => !covers(it, frame) || covers(it, track.sightings[0]!.frame))
  if (beyond.length < AWAY || !looks.some((frame) => beyond.includes(frame) && isOpen(frame))) return undefined
  const fitOf = (area: Rect, frame: number) =>
    laid(patchOf(reel.grays[last.frame]!, area), reel.grays[frame]!, reel.carry(last.frame, frame)).still
  const next = end === 0 ? beyond.at(-AWAY)! : beyond[AWAY - 1]!
  const isGone = beyond.every((frame) => fitOf(last.area, frame) > GONE) && fitOf(FRAME, next) < GONE / 2
  return isGone ? { by: 'neither', outer: last, inner: last } : undefined
}
