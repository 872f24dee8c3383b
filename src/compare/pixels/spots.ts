// Gathers the changed pixels into one spot for each thing.

import { connectedGroups, sum } from '../../marks/collections.ts'
import { areaOf, bounds, grow, heightOf, indexRects, intersection, sharedArea, widthOf } from '../../marks/geometry.ts'
import { blankGray, pixelsOf } from '../../marks/pixels/gray.ts'
import { highest } from '../../marks/pixels/morphology.ts'
import { cropped } from '../../marks/pixels/resize.ts'
import { middleOf } from '../../marks/plane.ts'
import type { Bitmap, Gray, Rect } from '../../marks/types.ts'
import type { Both } from '../types.ts'
import { type Evidence, SURE } from './evidence.ts'
import { covers, forEachPixel, joinedSpots, maskOf, type Spot, shifted, spotIn, spotsOf } from './masks.ts'
import { colorGap, type Palette, paletteOf } from './palette.ts'
import type { Pair } from './place.ts'
import { blurred, frameOf, quantile } from './planes.ts'
import { substanceOf } from './shadows.ts'

/** A weaker difference belongs to a change that has sure pixels. */
const LIKELY = SURE * 0.6

/** The connected changes that have at least `fewest` sure pixels. Gaps up to twice `reach` are bridged. */
export function patchesOf(strength: Gray, reach: number, fewest: number): Spot[] {
  const { width, pixels } = strength
  const likely = spotIn(frameOf(strength), (x, y) => pixels[y * width + x]! >= LIKELY)
  if (!likely) return []
  return spotsOf(likely.mask, highest(likely.mask, reach))
    .map((patch) => shifted(patch, likely.left, likely.top))
    .filter((patch) => {
      let sure = 0
      forEachPixel(patch, width, (at) => {
        if (pixels[at]! >= SURE) sure++
      })
      return sure >= fewest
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

/** In a photo, sizes are shares of its side: the root of its area. A change is at least this large. */
const SMALLEST = 0.009
/** Changed pixels are looked at together if at most twice this far apart. */
const GAP = 0.005
/** A spot with less than this share of the heaviest's weight is dropped, unless it weighs as a bold one of this size. */
const MINOR_SHARE = 0.1
const MAJOR = 0.02
const BOLD_LEVELS = 100
/** In one patch, what has less than this share of the heaviest's weight is left over from its shadow or halo. */
const DEBRIS_SHARE = 0.15
/** A patch whose things cover this share of the photo is one sweeping edit. */
const SWEEPING_SHARE = 0.2

export function spotsInPhoto(pair: Pair, evidence: Evidence): Spot[] {
  const side = Math.sqrt(areaOf(frameOf(pair.unseen)))
  const fewest = Math.max(6, (side * SMALLEST) ** 2)
  const patches = patchesOf(evidence.strength, Math.max(1, Math.round(side * GAP)), fewest)
  const gather = (spots: Spot[]) => gathered(spots, (one, other) => belongsWith(one, other, side), side * NEAR)
  const cores = patches.map((patch) => {
    const all = gather(coresOf(patch, pair, evidence).filter(({ area }) => area >= fewest / 2))
    if (sum(all, ({ area }) => area) > side ** 2 * SWEEPING_SHARE) return [joinedSpots(all, bounds(all))]
    const heaviest = Math.max(...all.map((core) => weightOf(core, pair)))
    return all.filter((core) => weightOf(core, pair) >= heaviest * DEBRIS_SHARE)
  })
  const dull = patches.filter(
    (patch, at) =>
      sum(cores[at]!, ({ area }) => area) < patch.area * DULL_SHARE &&
      !cores.some(
        (own, other) =>
          other !== at && own.some((core) => sharedArea(grow(core, Math.sqrt(core.area) * SHADOW_REACH), patch) > 0),
      ) &&
      isCrisp(patch, pair),
  )
  const spots = gather([...cores.flat(), ...dull])
  const weights = spots.map((spot) => weightOf(spot, pair))
  const lightest = Math.min(Math.max(...weights) * MINOR_SHARE, (side * MAJOR) ** 2 * BOLD_LEVELS)
  return spots.filter((spot, at) => spot.area >= fewest && weights[at]! >= lightest)
}

/** A patch with less substance than this share looks like a shadow. One lies within so many sizes of what casts it. */
const DULL_SHARE = 0.1
const SHADOW_REACH = 2
/** In levels: a patch that looks like a shadow, with nothing to cast it, is a thing if it differs by this much. */
const DULL_LEVELS = 30

const isCrisp = (patch: Spot, pair: Pair) => weightOf(patch, pair) >= patch.area * DULL_LEVELS

/** The sum of a spot's differences, in levels. */
function weightOf(spot: Spot, { bitmaps: [before, after] }: Pair): number {
  let weight = 0
  forEachPixel(spot, before.width, (at) => {
    weight += colorGap(before.pixels, at, after.pixels, at)
  })
  return weight
}

/** What differs by less than this share of a patch's boldest part is its halo: a reflection, or ground drawn anew. */
const HALO_SHARE = 0.3
/** In pixels: a blur under which a line that only shifted is faint. */
const HALO_BLUR = 1.5

/** The things in a patch, without their shadows and halos. */
function coresOf(patch: Spot, pair: Pair, evidence: Evidence): Spot[] {
  const window = pixelsOf(grow(patch, 4), pair.unseen)
  const bitmaps = pair.bitmaps.map((bitmap) => cropped(bitmap, window)) as Both<Bitmap>
  const changed = blankGray(widthOf(window), heightOf(window))
  const gaps = blankGray(changed.width, changed.height)

  forEachPixel(shifted(patch, -window.left, -window.top), changed.width, (at) => {
    changed.pixels[at] = 1
    gaps.pixels[at] = colorGap(bitmaps[0].pixels, at, bitmaps[1].pixels, at)
  })
  const substance = substanceOf(bitmaps, changed, groundOf(patch, pair, evidence))
  const soft = blurred(gaps, HALO_BLUR).pixels
  const faintest =
    quantile(
      soft.filter((_, at) => substance.pixels[at]),
      0.85,
    ) * HALO_SHARE
  const core = maskOf(
    changed,
    (at) => substance.pixels[at]! && soft[at]! >= faintest && gaps.pixels[at]! >= faintest / 2,
  )
  return spotsOf(core, highest(core, 1)).map((spot) => shifted(spot, window.left, window.top))
}

/** A spot is a part of another if this share of its box lies in the other's. */
const INSIDE_SHARE = 0.5
/** So is one that lies near, and is small: beside the other, or as a share of the photo's side. */
const NEAR = 0.02
const PIECE_SHARE = 0.3
const PIECE_SIZE = 0.055

export const liesIn = (one: Rect, other: Rect): boolean =>
  sharedArea(one, other) >= Math.min(areaOf(one), areaOf(other)) * INSIDE_SHARE

function belongsWith(one: Spot, other: Spot, side: number): boolean {
  const [small, large] = one.area < other.area ? [one, other] : [other, one]
  const isPiece = small.area < large.area * PIECE_SHARE || small.area < (side * PIECE_SIZE) ** 2
  return (
    liesIn(one, other) ||
    (sharedArea(one, other) > Math.min(areaOf(one), areaOf(other)) * 0.25 &&
      touches(small, large, Math.ceil(side * NEAR))) ||
    (isPiece && touches(small, large, Math.ceil(side * NEAR)))
  )
}

/** Whether some pixels of the two lie within `reach` of each other. */
function touches(small: Spot, large: Spot, reach: number): boolean {
  const between = intersection(grow(small, reach), grow(large, reach))
  const [one, other] = [small, large].map((spot) =>
    maskOf({ width: widthOf(between), height: heightOf(between) }, (at) =>
      covers(spot, between.left + (at % widthOf(between)), between.top + Math.floor(at / widthOf(between))),
    ),
  ) as Both<Gray>
  return highest(one, reach).pixels.some((mark, at) => mark & other.pixels[at]!)
}

/** Joins spots that belong together, until none do. No two whose boxes are over `reach` apart do. */
export function gathered(spots: Spot[], belong: (one: Spot, other: Spot) => boolean, reach: number): Spot[] {
  const finder = indexRects(spots)
  const groups = connectedGroups(spots, (spot) =>
    finder(grow(spot, reach)).filter((other) => other.area <= spot.area && other !== spot && belong(spot, other)),
  )
  const joined = groups.map((group) => joinedSpots(group, bounds(group)))
  return joined.length < spots.length ? gathered(joined, belong, reach) : joined
}
