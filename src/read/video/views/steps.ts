// The steps of a thing's path, each parted into its own share and the camera's.
import { sum } from '../../../marks/collections.ts'
import { areaOf, bounds, boxOfRect, mapRect, sharedArea } from '../../../marks/geometry.ts'
import type { Point, Rect } from '../../../marks/types.ts'
import { offsetOf, type Spot } from './follow.ts'
import type { Reel } from './reel.ts'
import type { Sighting } from './types.ts'

/** While the camera travels, a near thing that stands may pass at up to so many times the background's speed. */
const PARALLAX = 4
/** Where this share of the frame around a thing is unexplained, the camera's motion is not known, nor then the thing's. */
const TURMOIL = 0.15

export const along = (one: Readonly<Point>, other: Readonly<Point>): number => one[0] * other[0] + one[1] * other[1]

export function sightingOf({ frame, area }: Spot, { times }: Reel): Sighting {
  return { time: times[frame]!, box: boxOfRect(area).map((edge) => Math.min(1, Math.max(0, edge))) as Sighting['box'] }
}

export const stepsAlong = (spots: Spot[], reel: Reel) =>
  spots.slice(1).map((spot, index) => sharesOf(spots[index]!, spot, reel))

/** The way that both edges go. A box that is only larger or smaller, as when its thing is partly hidden, has gone nowhere. */
function shiftOf(area: Rect, from: Rect): Point {
  const shared = (one: number, other: number) =>
    one * other > 0 ? Math.sign(one) * Math.min(Math.abs(one), Math.abs(other)) : 0
  return [
    shared(area.left - from.left, area.right - from.right),
    shared(area.top - from.top, area.bottom - from.bottom),
  ]
}

function sharesOf(from: Spot, to: Spot, reel: Reel): { own: Point; camera: Point } {
  const carried = mapRect(reel.carry(from.frame, to.frame), from.area)
  const [own, camera] = [shiftOf(to.area, carried), offsetOf(carried, from.area)]
  const [first, last] = [Math.min(from.frame, to.frame), Math.max(from.frame, to.frame)]
  const covered = bounds([from.area, to.area])
  const frames = Array.from({ length: last - first }, (_, step) => first + step + 1)
  const turmoilIn = (frame: number) => {
    const { changed, patches } = reel.restIn(frame)
    return changed - sum(patches, (patch) => (patch.share * sharedArea(patch, covered)) / areaOf(patch))
  }
  if (sum(frames, turmoilIn) > TURMOIL * frames.length) return { own: [0, 0], camera }

  const travel = reel.travels.find(({ time }) => time[0] < reel.times[last]! && time[1] > reel.times[first]!)
  // What a camera follows stays in place, as the farthest things do.
  const slowest = travel?.level1 === 'tracking' ? 0 : -1
  const passing = travel ? Math.min(PARALLAX, Math.max(slowest, along(own, camera) / (along(camera, camera) || 1))) : 0
  return {
    own: [own[0] - passing * camera[0], own[1] - passing * camera[1]],
    camera: [camera[0] * (1 + passing), camera[1] * (1 + passing)],
  }
}
