// Finds the changed pixels that hang together, and the ground around them.

import { connectedGroups } from '../../marks/collections.ts'
import { areaOf, bounds, grow, heightOf, indexRects, sharedArea, widthOf } from '../../marks/geometry.ts'
import { pixelsOf } from '../../marks/pixels/gray.ts'
import { highest } from '../../marks/pixels/morphology.ts'
import { frameOf } from '../../marks/pixels/planes.ts'
import { middleOf } from '../../marks/plane.ts'
import type { Rect } from '../../marks/types.ts'
import { type Evidence, SURE } from './evidence.ts'
import { forEachPixel, joinedSpots, type Spot, shifted, spotIn, spotsOf } from './masks.ts'
import { type Palette, paletteOf } from './palette.ts'
import type { Pair } from './place.ts'

/** A weaker difference belongs to a change that has sure pixels. */
const LIKELY = SURE * 0.6

/** The connected changes that have at least `fewest` sure pixels. Gaps up to twice `reach` are bridged. */
export function patchesOf({ strength, peak }: Evidence, reach: number, fewest: number): Spot[] {
  const { width, pixels } = strength
  const likely = spotIn(frameOf(strength), (x, y) => pixels[y * width + x]! >= LIKELY)
  if (!likely) return []
  return spotsOf(likely.mask, highest(likely.mask, reach))
    .map((patch) => shifted(patch, likely.left, likely.top))
    .filter((patch) => {
      let [sure, strongest] = [0, 0]
      forEachPixel(patch, width, (at) => {
        if (pixels[at]! >= SURE) sure++
        strongest = Math.max(strongest, pixels[at]!)
      })
      return sure >= fewest && strongest >= peak
    })
}

/** How far a spot's surroundings reach: so many pixels, and this share of its size. */
const SURROUND = 6
const SURROUND_SHARE = 0.15

/** The colours of the unchanged pixels around a spot. Those in its middle are more likely the thing's own. */
export function groundOf(spot: Rect, { bitmaps, unseen }: Pair, { strength }: Evidence): Palette | undefined {
  const window = pixelsOf(grow(spot, SURROUND + Math.sqrt(areaOf(spot)) * SURROUND_SHARE), strength)
  const { width, pixels } = strength
  const [[middleX, middleY], across, down] = [middleOf(spot), widthOf(spot) / 2, heightOf(spot) / 2]
  const surrounds = spotIn(
    window,
    (x, y) =>
      pixels[y * width + x]! < LIKELY &&
      !unseen.pixels[y * width + x] &&
      ((x - middleX) / across) ** 2 + ((y - middleY) / down) ** 2 > 1,
  )
  return surrounds && paletteOf(bitmaps[0], surrounds)
}

/** A spot is a part of another if this share of its box lies in the other's. */
const INSIDE_SHARE = 0.5

export const liesIn = (one: Rect, other: Rect, share = INSIDE_SHARE): boolean =>
  sharedArea(one, other) >= Math.min(areaOf(one), areaOf(other)) * share

/** Joins spots that belong together, until none do. No two whose boxes are over `reach` apart do. */
export function gathered(spots: Spot[], belong: (large: Spot, small: Spot) => boolean, reach: number): Spot[] {
  const finder = indexRects(spots)
  const groups = connectedGroups(spots, (spot) =>
    finder(grow(spot, reach)).filter((other) => other.area <= spot.area && other !== spot && belong(spot, other)),
  )
  const joined = groups.map((group) => joinedSpots(group, bounds(group)))
  return joined.length < spots.length ? gathered(joined, belong, reach) : joined
}
