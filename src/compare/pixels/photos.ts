// Gathers the changed pixels of a photo into one spot for each thing.
import { sum } from '../../marks/collections.ts'
import { areaOf, bounds, grow, heightOf, intersection, sharedArea, widthOf } from '../../marks/geometry.ts'
import { blankGray, pixelsOf } from '../../marks/pixels/gray.ts'
import { highest } from '../../marks/pixels/morphology.ts'
import { blurred, frameOf, quantile } from '../../marks/pixels/planes.ts'
import { cropped } from '../../marks/pixels/resize.ts'
import { onBoth } from '../parts/pairing.ts'
import type { Evidence } from './evidence.ts'
import { covers, forEachPixel, joinedSpots, maskOf, type Spot, shifted, spotsOf } from './masks.ts'
import { colorGap } from './palette.ts'
import type { Fit, Pair } from './place.ts'
import { substanceOf } from './shadows.ts'
import { gathered, groundOf, liesIn, patchesOf } from './spots.ts'

/** Sizes are shares of the photo's side: the root of its area. A change is at least this large. */
const SMALLEST = 0.009
/** Parallax leaves slivers, so after it a change must be this large. */
const SMALLEST_LOOSE = 0.024
/** Changed pixels are looked at together if at most twice this far apart. */
const GAP = 0.005
/** A spot with less than this share of the heaviest's weight is dropped, unless it weighs as a bold one of this size. */
const MINOR_SHARE = 0.1
const MAJOR = 0.02
const BOLD_LEVELS = 100
/** In levels: a spot that differs by less is dropped if the heaviest is far bolder. */
const FAINT_LEVELS = 30

export function spotsInPhoto(pair: Pair, evidence: Evidence, fit: Fit): Spot[] {
  const side = Math.sqrt(areaOf(frameOf(pair.unseen)))
  const fewest = (side * (fit === 'loose' ? SMALLEST_LOOSE : SMALLEST)) ** 2
  const patches = patchesOf(evidence, Math.ceil(side * GAP), fewest)
  const cores = patches.map((patch) =>
    thingsAmong(
      patch,
      coresOf(patch, pair, evidence).filter(({ area }) => area >= fewest / 2),
      pair,
      side,
    ),
  )
  // Between two shots, light and reflections change of themselves.
  const dull = patches.filter(
    (patch, at) => fit !== 'loose' && isDullThing(patch, cores[at]!, cores.toSpliced(at, 1).flat(), pair),
  )
  const spots = gatheredThings([...cores.flat(), ...dull], side)
  const weights = spots.map((spot) => weightOf(spot, pair))
  const lightest = Math.min(Math.max(...weights) * MINOR_SHARE, (side * MAJOR) ** 2 * BOLD_LEVELS)
  const contrasts = spots.map(({ area }, at) => weights[at]! / area)
  const faintest = Math.min(FAINT_LEVELS, contrasts[weights.indexOf(Math.max(...weights))]! * HALO_SHARE)
  return spots.filter((spot, at) => spot.area >= fewest && weights[at]! >= lightest && contrasts[at]! >= faintest)
}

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
/** The boldest part of a patch begins at this share of its pixels. */
const BOLDEST = 0.85

/** The things in a patch, without their shadows and halos. */
function coresOf(patch: Spot, pair: Pair, evidence: Evidence): Spot[] {
  const window = pixelsOf(grow(patch, 4), pair.unseen)
  const bitmaps = onBoth(pair.bitmaps, (bitmap) => cropped(bitmap, window))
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
      BOLDEST,
    ) * HALO_SHARE
  const core = maskOf(
    changed,
    (at) => substance.pixels[at]! && soft[at]! >= faintest && gaps.pixels[at]! >= faintest / 2,
  )
  return spotsOf(core, highest(core, 1)).map((spot) => shifted(spot, window.left, window.top))
}

/** In one patch, what has less than this share of the heaviest's weight is left over from its shadow or halo. */
const DEBRIS_SHARE = 0.15
/** Unless it is no mere piece, and its pixels differ by this share of what the heaviest's do. */
const BOLD_SHARE = 0.8
/** A patch that covers this share of the photo, and is not mostly shadow, is one sweeping edit. */
const SWEEPING_SHARE = 0.2

function thingsAmong(patch: Spot, cores: Spot[], pair: Pair, side: number): Spot[] {
  const substance = sum(cores, ({ area }) => area)
  if (patch.area > side ** 2 * SWEEPING_SHARE && substance > patch.area / 3) return [joinedSpots(cores, bounds(cores))]
  const things = gatheredThings(cores, side)
  const weights = things.map((thing) => weightOf(thing, pair))
  const heaviest = weights.indexOf(Math.max(...weights))
  const isBold = (at: number) =>
    weights[at]! / things[at]!.area >= (weights[heaviest]! / things[heaviest]!.area) * BOLD_SHARE
  return things.filter(
    ({ area }, at) =>
      weights[at]! >= weights[heaviest]! * DEBRIS_SHARE || (isBold(at) && area >= (side * PIECE_SIZE) ** 2),
  )
}

/** A patch with less substance than this share looks like a shadow. One lies within so many sizes of what casts it. */
const DULL_SHARE = 0.1
const SHADOW_REACH = 1
/** In levels: a patch that looks like a shadow, with nothing to cast it, is a thing if it differs by this much. */
const DULL_LEVELS = 30

const isDullThing = (patch: Spot, own: Spot[], others: Spot[], pair: Pair) =>
  sum(own, ({ area }) => area) < patch.area * DULL_SHARE &&
  !others.some((core) => sharedArea(grow(core, Math.sqrt(core.area) * SHADOW_REACH), patch) > 0) &&
  weightOf(patch, pair) >= patch.area * DULL_LEVELS

/** Two spots this near to each other are one, if one is small or their boxes overlap by this share. */
const NEAR = 0.02
const OVERLAP_SHARE = 0.25
/** Small means this share of the other's area, or this size. */
const PIECE_SHARE = 0.3
const PIECE_SIZE = 0.055
/** Two that fill less than this share of their boxes are pieces too, as of spectacles or a bicycle. */
const WISPY_SHARE = 0.4

function gatheredThings(spots: Spot[], side: number): Spot[] {
  const reach = Math.ceil(side * NEAR)
  const belongs = (large: Spot, small: Spot) => {
    const isWispy = [large, small].every((spot) => spot.area < areaOf(spot) * WISPY_SHARE)
    const isPiece = isWispy || small.area < Math.max(large.area * PIECE_SHARE, (side * PIECE_SIZE) ** 2)
    return liesIn(large, small) || ((isPiece || liesIn(large, small, OVERLAP_SHARE)) && touches(large, small, reach))
  }
  return gathered(spots, belongs, reach)
}

/** Whether some pixels of the two lie within `reach` of each other. */
function touches(first: Spot, second: Spot, reach: number): boolean {
  const between = intersection(grow(first, reach), grow(second, reach))
  const size = { width: widthOf(between), height: heightOf(between) }
  const [one, other] = onBoth([first, second], (spot) =>
    maskOf(size, (at) => covers(spot, between.left + (at % size.width), between.top + Math.floor(at / size.width))),
  )
  return highest(one, reach).pixels.some((mark, at) => mark & other.pixels[at]!)
}
