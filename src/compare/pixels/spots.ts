// Gathers the changed pixels into one spot for each thing.
import { connectedGroups } from '../../marks/collections.ts'
import {
  areaOf,
  bounds,
  grow,
  heightOf,
  indexRects,
  overlapX,
  overlapY,
  sharedArea,
  widthOf,
} from '../../marks/geometry.ts'
import { blankGray, pixelsOf } from '../../marks/pixels/gray.ts'
import { highest } from '../../marks/pixels/morphology.ts'
import type { Bitmap, Gray, Rect } from '../../marks/types.ts'
import type { Both } from '../types.ts'
import { type Evidence, SURE } from './evidence.ts'
import { covers, forEachPixel, joinedSpots, maskOf, type Spot, shifted, spotIn, spotsOf } from './masks.ts'
import type { Pair } from './overlay.ts'
import { cellOf, colorGap, type Palette, paletteOf } from './palette.ts'
import { blurred, frameOf, quantile } from './planes.ts'
import { cropped } from './resample.ts'
import { substanceOf } from './shadows.ts'

/** A weaker difference belongs to a change that has sure pixels. */
const LIKELY = SURE * 0.6

/** The connected changes that have at least `fewest` sure pixels. Gaps up to twice `reach` are bridged. */
function patchesOf(strength: Gray, reach: number, fewest: number): Spot[] {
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

/** The unchanged pixels around a spot. */
export function surroundsOf(spot: Rect, { strength }: Evidence, unseen: Gray): Spot | undefined {
  const window = pixelsOf(grow(spot, SURROUND + Math.sqrt(areaOf(spot)) * SURROUND_SHARE), strength)
  const { width, pixels } = strength
  return spotIn(window, (x, y) => pixels[y * width + x]! < LIKELY && !unseen.pixels[y * width + x])
}

/** How far a spot's surroundings reach: so many pixels, and this share of its size. */
const SURROUND = 6
const SURROUND_SHARE = 0.15

export function groundOf(spot: Rect, pair: Pair, evidence: Evidence): Palette | undefined {
  const surrounds = surroundsOf(spot, evidence, pair.unseen)
  return surrounds && paletteOf(pair.bitmaps[0], surrounds)
}

/** In a photo, sizes are shares of its side: the root of its area. A change is at least this large. */
const SMALLEST = 0.009
/** Pieces this near to each other are one. */
const GAP = 0.005

export function spotsInPhoto(pair: Pair, evidence: Evidence): Spot[] {
  const side = Math.sqrt(areaOf(frameOf(pair.unseen)))
  const fewest = Math.max(6, (side * SMALLEST) ** 2)
  const reach = Math.max(1, Math.round(side * GAP))
  const things = patchesOf(evidence.strength, reach, fewest).map((patch) => ({
    patch,
    cores: coresOf(patch, pair, evidence, reach).filter(({ area }) => area >= fewest / 2),
  }))
  const lit = things.filter(({ cores }) => cores.length)
  const spots = gathered(
    lit.flatMap(({ cores }) => cores),
    (one, other) => belongsWith(one, other, side),
  )
  const weights = spots.map((spot) => weightOf(spot, pair))
  const heaviest = Math.max(...weights)
  const least = Math.min(heaviest * 0.1, (side * 0.02) ** 2 * 100)
  return spots.filter((spot, at) => spot.area >= fewest && weights[at]! >= least)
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

/** The things in a patch, without their shadows and halos. */
function coresOf(patch: Spot, pair: Pair, evidence: Evidence, _reach: number): Spot[] {
  const window = pixelsOf(grow(patch, 4), pair.unseen)
  const bitmaps = pair.bitmaps.map((bitmap) => cropped(bitmap, window)) as Both<Bitmap>
  const changed = blankGray(widthOf(window), heightOf(window))
  const gaps = blankGray(changed.width, changed.height)
  const ground = groundOf(patch, pair, evidence)
  const shares = bitmaps.map(() => new Float32Array(changed.pixels.length)) as Both<Float32Array>
  forEachPixel(shifted(patch, -window.left, -window.top), changed.width, (at) => {
    changed.pixels[at] = 1
    gaps.pixels[at] = colorGap(bitmaps[0].pixels, at, bitmaps[1].pixels, at)
    shares[0][at] = ground?.[cellOf(bitmaps[0].pixels, at)] ?? 0
    shares[1][at] = ground?.[cellOf(bitmaps[1].pixels, at)] ?? 0
  })
  const substance = substanceOf(bitmaps, changed, shares)
  const soft = blurred(gaps, 1.5).pixels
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

const gapOf = (one: Rect, other: Rect) => Math.max(-overlapX(one, other), -overlapY(one, other))

function belongsWith(one: Spot, other: Spot, side: number): boolean {
  const [small, large] = areaOf(one) < areaOf(other) ? [one, other] : [other, one]
  if (sharedArea(small, large) >= areaOf(small) * 0.5) return true
  const isPiece = small.area < large.area * 0.3 || small.area < (side * 0.04) ** 2
  return isPiece && gapOf(small, large) < side * 0.02
}

/** Joins spots that belong together, until none do. */
function gathered(spots: Spot[], belong: (one: Spot, other: Spot) => boolean): Spot[] {
  const groups = connectedGroups(spots, (spot) => spots.filter((other) => other !== spot && belong(spot, other)))
  const joined = groups.map((group) => joinedSpots(group, bounds(group)))
  return joined.length < spots.length ? gathered(joined, belong) : joined
}

/** In pixels: the sure pixels that a changed mark has at least, and the gaps that are bridged between marks. */
const FEWEST_DRAWN = 4
const DRAWN_REACH = 2
/** Marks on one line are one change if less than this many times their height apart; lines, this many times. */
const WORD_GAP = 1.2
const LINE_GAP = 0.9
/** In pixels: no print is taller, and a part of a letter is taken to be this tall. */
const TALLEST_PRINT = 40
const SHORTEST_PRINT = 8

export function spotsInDrawing(pair: Pair, { strength }: Evidence): Spot[] {
  const [before, after] = pair.bitmaps
  const marks = patchesOf(strength, DRAWN_REACH, FEWEST_DRAWN).flatMap((patch) => {
    // The evidence was blurred, and the pixels themselves give a tighter box.
    const gapAt = (at: number) => colorGap(before.pixels, at, after.pixels, at)
    const gaps: number[] = []
    forEachPixel(patch, before.width, (at) => gaps.push(gapAt(at)))
    const faintest = Math.min(24, quantile(gaps, 0.9) * HALO_SHARE)
    return spotIn(patch, (x, y) => covers(patch, x, y) && gapAt(y * before.width + x) >= faintest) ?? []
  })
  const finder = indexRects(marks)
  const emOf = (mark: Rect) => (heightOf(mark) > TALLEST_PRINT ? 0 : Math.max(SHORTEST_PRINT, heightOf(mark)))
  const groups = connectedGroups(marks, (mark) =>
    finder(grow(mark, TALLEST_PRINT * WORD_GAP)).filter((other) => {
      const em = Math.min(emOf(mark), emOf(other))
      return overlapY(mark, other) > 0
        ? -overlapX(mark, other) < em * WORD_GAP
        : overlapX(mark, other) > 0 &&
            -overlapY(mark, other) < em * LINE_GAP &&
            Math.max(widthOf(mark), widthOf(other)) > em * 4
    }),
  )
  return gathered(
    groups.map((group) => joinedSpots(group, bounds(group))),
    (one, other) => sharedArea(one, other) >= Math.min(areaOf(one), areaOf(other)) * 0.5,
  )
}
