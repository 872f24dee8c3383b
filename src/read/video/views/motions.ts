// What a thing did, from its path. The camera's share of each step is taken out.
import { least, sum } from '../../../marks/collections.ts'
import { areaOf, boxOfRect, heightOf, holds, mapRect, sharedArea, widthOf } from '../../../marks/geometry.ts'
import type { Point, Rect } from '../../../marks/types.ts'
import { FRAME } from './changes.ts'
import { offsetOf, type Spot } from './follow.ts'
import { laid, patchOf } from './patch.ts'
import { type Reel, shownOf } from './reel.ts'
import { type Scene, spotsOf, type Track } from './tracks.ts'
import type { FoundMotion, Sighting } from './types.ts'

/** A thing has moved when it is this share of the frame away, and the second share of its own size, or the third of the frame. */
const [FAR, FAR_FOR_SIZE, FAR_FOR_ANY] = [0.08, 0.5, 0.2]
/** So much of the camera's own motion may be an error in measuring it. */
const CAMERA_ERROR = 0.15
/** While the camera travels, a near thing that stands may pass at up to so many times the background's speed. */
const PARALLAX = 4
/** A thing has come nearer when each side of its box has grown by this factor. */
const GROWN = 1.5
/** Frames by the edge over which it is told who brought a thing in. */
const CROSSING = 5
/** With this share of it in the frame, a thing is in. One that is never so far in only grazes the frame. */
const [IN, HALF_IN] = [0.95, 0.6]
/** Of the frame. A thing that crosses an edge comes at least so far from it. */
const LEAST_INWARDS = 0.03
/** The share of a path that its first and last frames of motion leave out. */
const AT_REST = 0.04
/** The cost over which a thing's pixels are no longer where they were. */
const GONE = 0.45
/** Frames for which a thing must be away, to have appeared or disappeared. */
const AWAY = 5
/** The share of a thing's place behind which it may be hidden. */
const HIDDEN = 0.3
/** Of the frame. A box so near an edge may be cut by it. */
const BY_EDGE = 0.01

const OUTWARDS = { left: [-1, 0], right: [1, 0], top: [0, -1], bottom: [0, 1] } as const

const along = (one: Readonly<Point>, other: Readonly<Point>): number => one[0] * other[0] + one[1] * other[1]

/** In time order. */
export function motionsOf(track: Track, scene: Scene): FoundMotion[] {
  const spots = spotsOf(track)
  const moves = movesOf(spots, track, scene.reel)
  const [comes, goes] = [spots, spots.toReversed()].map((inwards, end) => {
    if (track.ends[end] === 'out') return crossing(inwards, scene.reel, moves.length > 0)
    return track.ends[end] === 'lost' && moves.length === 0 ? vanishing(inwards[0]!, end, track, scene) : undefined
  })
  const names = {
    own: ['enters', 'leaves'],
    camera: ['comes-into-view', 'goes-out-of-view'],
    neither: ['appears', 'disappears'],
  } as const
  const told = (passage: Passage | undefined, end: 0 | 1): FoundMotion[] => {
    if (!passage) return []
    const { by, outer, inner, side } = passage
    const [from, to] = (end === 0 ? [outer, inner] : [inner, outer]).map((spot) => sightingOf(spot, scene.reel))
    return [{ motion: names[by][end], ...(side && { side }), from: from!, to: to! }]
  }
  return [...told(comes, 0), ...moves, ...told(goes, 1)]
}

export function sightingOf({ frame, area }: Spot, { times }: Reel): Sighting {
  return { time: times[frame]!, box: boxOfRect(area).map((edge) => Math.min(1, Math.max(0, edge))) as Sighting['box'] }
}

/** One end of a path. */
interface Passage {
  by: 'own' | 'camera' | 'neither'
  side?: FoundMotion['side']
  outer: Spot
  inner: Spot
}

/** What the thing itself and the camera add to the way between two spots. */
function sharesOf(from: Spot, to: Spot, reel: Reel): { own: Point; camera: Point } {
  const carried = mapRect(reel.carry(from.frame, to.frame), from.area)
  const [own, camera] = [offsetOf(to.area, carried), offsetOf(carried, from.area)]
  const [start, end] = [from, to].map(({ frame }) => reel.times[frame]!).sort((a, b) => a - b) as Point
  const travel = reel.travels.find(({ time }) => time[0] < end && time[1] > start)
  // What a camera follows stays in place, as the farthest things do.
  const slowest = travel?.level1 === 'tracking' ? 0 : -1
  const passing = travel ? Math.min(PARALLAX, Math.max(slowest, along(own, camera) / (along(camera, camera) || 1))) : 0
  return {
    own: [own[0] - passing * camera[0], own[1] - passing * camera[1]],
    camera: [camera[0] * (1 + passing), camera[1] * (1 + passing)],
  }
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
  const shares = sharesOf(spots[Math.min(CROSSING, spots.length - 1)]!, outer, reel)
  const [own, camera] = [along(shares.own, OUTWARDS[side]), along(shares.camera, OUTWARDS[side])]
  if (along(offsetOf(outer.area, inner.area), OUTWARDS[side]) < LEAST_INWARDS) return undefined
  if (own > Math.max(0, camera / 2)) return hasMoved ? { by: 'own', side, outer, inner } : undefined
  return camera > 0 ? { by: 'camera', side, outer, inner } : undefined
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

/** One for each stretch in which it keeps its direction. */
function movesOf(spots: Spot[], track: Track, reel: Reel): FoundMotion[] {
  const steps = spots.slice(1).map((spot, index) => sharesOf(spots[index]!, spot, reel))
  const swept = Math.hypot(
    sum(steps, ({ camera }) => camera[0]),
    sum(steps, ({ camera }) => camera[1]),
  )
  const { area } = track.sightings[0]!
  const legs = [0, 1].map((axis) => {
    let place = 0
    const places = [0, ...steps.map(({ own }) => (place += own[axis]!))]
    const size = axis === 0 ? widthOf(area) : heightOf(area)
    return legsIn(places, Math.max(FAR, Math.min(FAR_FOR_SIZE * size, FAR_FOR_ANY)) + CAMERA_ERROR * swept)
  })
  const [across, down] = legs.map((own) => sum(own, ({ way }) => Math.abs(way))) as Point
  const { width, height } = reel.grays[0]!
  const isAcross = across * width >= down * height
  const found = legs[isAcross ? 0 : 1]!.map(({ from, to, way }): FoundMotion => {
    const direction = isAcross ? (way < 0 ? 'left' : 'right') : way < 0 ? 'up' : 'down'
    return { motion: 'moves', direction, from: sightingOf(spots[from]!, reel), to: sightingOf(spots[to]!, reel) }
  })
  return found.length > 0 ? found : approachOf(track, reel)
}

/** The stretches in which places rise or fall by `far` or more, as indexes. */
function legsIn(places: number[], far: number): { from: number; to: number; way: number }[] {
  const turns: number[] = []
  let [low, high, heading] = [0, 0, 0]
  places.forEach((place, index) => {
    if (place < places[low]!) low = index
    if (place > places[high]!) high = index
    if (heading <= 0 && place - places[low]! >= far) [heading, high] = [turns.push(low) && 1, index]
    else if (heading >= 0 && places[high]! - place >= far) [heading, low] = [turns.push(high) && -1, index]
  })
  return turns.map((start, index) => {
    const end = turns[index + 1] ?? (heading > 0 ? high : low)
    const way = places[end]! - places[start]!
    const shares = places.slice(start, end + 1).map((place) => (place - places[start]!) / way)
    const from = start + shares.findLastIndex((share) => share <= AT_REST)
    return { from, to: Math.max(from, start + shares.findIndex((share) => share >= 1 - AT_REST)), way }
  })
}

/** Only the detector's boxes tell of size. */
function approachOf({ sightings }: Track, reel: Reel): FoundMotion[] {
  const whole = sightings.filter(({ area }) => holds(FRAME, area, -BY_EDGE)).sort((a, b) => a.frame - b.frame)
  const [first, last] = [whole[0], whole.at(-1)]
  if (!first || !last || reel.travels.length > 0) return []
  const before = mapRect(reel.carry(first.frame, last.frame), first.area)
  const growths = [widthOf(last.area) / widthOf(before), heightOf(last.area) / heightOf(before)]
  const direction = Math.min(...growths) >= GROWN ? 'nearer' : Math.max(...growths) <= 1 / GROWN ? 'away' : undefined
  return direction ? [{ motion: 'moves', direction, from: sightingOf(first, reel), to: sightingOf(last, reel) }] : []
}
