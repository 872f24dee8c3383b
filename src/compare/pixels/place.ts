// Draws the second picture in the frame of the first.

import { chained, type Homography, missOf, project, projectRect, reversedMap, scaling } from '../../marks/fitting.ts'
import { areaOf, grow, heightOf, intersection } from '../../marks/geometry.ts'
import { frameOf, quantile } from '../../marks/pixels/planes.ts'
import { cropped } from '../../marks/pixels/resize.ts'
import { middleOf } from '../../marks/plane.ts'
import type { Bitmap, Gray, Rect } from '../../marks/types.ts'
import type { Both } from '../types.ts'
import type { Found } from './changes.ts'
import { shifted } from './masks.ts'
import type { Overlay } from './overlay.ts'
import { driftOf } from './parallax.ts'
import { reflowed } from './reflow/index.ts'
import { isWholeShift, laidOut, resampled } from './resample.ts'

/** Two pictures of one size, whose pixels show the same places. */
export interface Pair {
  bitmaps: Both<Bitmap>
  /** Marks the pixels that only one of them shows. */
  unseen: Gray
}

/** How well a pair's pixels lie on each other: as they were, within a part of a pixel, or within a pixel or two. */
export type Fit = 'exact' | 'resampled' | 'loose'

export interface Placed {
  pair: Pair
  fit: Fit
  /** Where an area of the pair lies in the second picture. */
  inAfter(area: Rect): Rect
  /** These have their first area in the pair, and their second in the second picture. */
  shared: Both<Rect>
  found: Found[]
  /** Whether it is a screenshot whose rows slid against each other, and whether any are out of their place. */
  hasSlid: boolean
  isScrolled: boolean
}

/** If this share of the corners miss their place by so many pixels, the camera itself has moved. */
const PARALLAX_SHARE = 0.25
const PARALLAX_MISS = 0.45
const FEWEST_MATCHES = 30
/** In pixels: a picture that was turned has this much of its edge blended with whatever filled its corners. */
const TURNED_RIM = 3

/** `origin` is the part of the first picture that the pair shows. Undefined if the two have no part in common. */
export function place({ bitmaps, map, matches, isDrawn, isExact }: Overlay): (Placed & { origin: Rect }) | undefined {
  const [before, after] = bitmaps
  const isTurned = !isUpright(map)
  const seen = intersection(
    grow(frameOf(before), isTurned ? -TURNED_RIM : 0),
    projectRect(reversedMap(map), frameOf(after)),
  )
  const origin = {
    left: Math.round(seen.left),
    top: Math.round(seen.top),
    right: Math.round(seen.right),
    bottom: Math.round(seen.bottom),
  }
  if (areaOf(origin) === 0) return undefined
  if (isDrawn && !isTurned) {
    const columns = { ...origin, top: 0, bottom: before.height }
    const slid = reflowed(cropped(before, columns), after, chained(scaling(1, 1, origin.left), map), isExact)
    if (slid) return { ...slid, origin: columns }
  }
  const toAfter = chained(scaling(1, 1, origin.left, origin.top), map)
  const first = cropped(before, origin)
  const misses = matches.map((match) => missOf(map, match))
  const isLoose = !isDrawn && misses.length >= FEWEST_MATCHES && quantile(misses, 1 - PARALLAX_SHARE) > PARALLAX_MISS
  const drift = isLoose ? driftOf([first, after], toAfter) : undefined
  const drifted = (x: number, y: number) => {
    const [dx, dy] = drift!(x, y)
    return project(toAfter, x + dx, y + dy)
  }
  const { bitmap, unseen } = drift ? resampled(after, drifted, first) : laidOut(after, toAfter, first)
  const inAfter = (area: Rect) => projectRect(toAfter, drift ? shifted(area, ...drift(...middleOf(area))) : area)
  return {
    pair: { bitmaps: [first, bitmap], unseen },
    fit: drift ? 'loose' : isWholeShift(toAfter) ? 'exact' : 'resampled',
    inAfter,
    shared: [frameOf(first), inAfter(frameOf(first))],
    found: [],
    hasSlid: false,
    isScrolled: isDrawn && heightOf(origin) < before.height - 1,
    origin,
  }
}

const isUpright = (map: Homography) => [1, 3, 6, 7].every((at) => map[at] === 0)
