// Where a thing goes against its background.

import { sum } from '../../../marks/collections.ts'
import { heightOf, holds, mapRect, widthOf } from '../../../marks/geometry.ts'
import type { Point } from '../../../marks/types.ts'
import { FRAME } from './changes.ts'
import type { Spot } from './follow.ts'
import type { Track } from './paths.ts'
import type { Reel } from './reel.ts'
import { sightingOf, stepsAlong } from './steps.ts'

import type { FoundMotion } from './types.ts'

/** A thing has moved when it is this share of the frame away, and the second share of its own size, or the third of the frame. */
const [FAR, FAR_FOR_SIZE, FAR_FOR_ANY] = [0.08, 0.5, 0.2]
/** So much of the camera's own motion may be an error in measuring it. */
const CAMERA_ERROR = 0.15
/** A thing has come nearer when each side of its box has grown by this factor. */
const GROWN = 1.5
/** The share of a path that its first and last frames of motion leave out. */
const AT_REST = 0.04
/** Of the frame. A box so near an edge may be cut by it. */
const BY_EDGE = 0.01

/** One for each stretch in which it keeps its direction. */
export function movesOf(spots: Spot[], track: Track, reel: Reel): FoundMotion[] {
  const steps = stepsAlong(spots, reel)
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
