// Whether two pictures show the same thing at all.
import { count, partition } from '../../marks/collections.ts'
import { areaOf } from '../../marks/geometry.ts'
import { findCorners } from '../../marks/pixels/corners.ts'
import { grayOf, shrink } from '../../marks/pixels/gray.ts'
import { blurred, frameOf, likenessIn, marksAny, spreadOut, tilesOf } from '../../marks/pixels/planes.ts'
import { SAME_PATCH } from '../../marks/pixels/track.ts'
import { rectAt } from '../../marks/plane.ts'
import type { Gray } from '../../marks/types.ts'
import { onBoth } from '../parts/pairing.ts'
import type { Pair, Placed } from './place.ts'
import { gapBetween, meanColorIn } from './tone/samples.ts'

const CORNERS = 500
/** In pixels: half the side of the patch that is compared about a corner, and the area at which it is. */
const REACH = 8
const JUDGED_AREA = 600_000
/** In pixels: a blur that hides noise, and the difference between a sharp picture and a soft one. */
const BLUR = 1.3
/** In levels: a patch that varies by less may lose its corner to compression. */
const FAINTEST = 2.5

/**
 * The share of one picture's corners that the other must have too. Screenshots need more, since two pages of one
 * site share their bars. Photos share no corner by chance, so a few prove them related.
 */
const PHOTO_SHARE = 0.06
const DRAWN_SHARE = 0.3
const FEWEST_KEPT = 8
/** Rows that were free to slide find some likes in any print. */
const SLID_SHARE = 0.45
/** A corner in rows that found no partner counts for this much. It may only have scrolled out of view. */
const LONE_WEIGHT = 0.3
/** The correlation of two patches of print that show the same, also in a dark theme. Any two words are somewhat alike. */
const SAME_PRINT = 0.9
/** With fewer corners than these, a picture is a few plain shapes, and its ground must tell. */
const FEW_CORNERS = 60
/** The share of the tiles that must have kept their colour, within so many levels, if the ground is to be the same. */
const GROUND_SHARE = 0.4
const SAME_GROUND = 6

export function isRelated({ pair, hasSlid }: Placed, isDrawn: boolean): boolean {
  const scale = Math.min(1, Math.sqrt(JUDGED_AREA / areaOf(frameOf(pair.unseen))))
  const [width, height] = [Math.ceil(pair.unseen.width * scale), Math.ceil(pair.unseen.height * scale)]
  const small = (gray: Gray) => (scale < 1 ? shrink(gray, width, height) : gray)
  const grays = onBoth(pair.bitmaps, (bitmap) => blurred(small(grayOf(bitmap)), BLUR))
  const unseen = small(pair.unseen)
  const sides = grays.map((gray, side) => {
    const [lone, seen] = partition(
      findCorners(gray, CORNERS, REACH).map((corner) => rectAt(corner, REACH)),
      (patch) => marksAny(unseen, patch),
    )
    const patches = seen.map((patch) => likenessIn(...grays, patch)).filter(({ spreads }) => spreads[side]! > FAINTEST)
    return {
      all: patches.length + (hasSlid ? lone.length * LONE_WEIGHT : 0),
      kept: count(patches, ({ correlation }) =>
        isDrawn ? Math.abs(correlation) > SAME_PRINT : correlation > SAME_PATCH,
      ),
    }
  })
  const share = hasSlid ? SLID_SHARE : isDrawn ? DRAWN_SHARE : PHOTO_SHARE
  if (
    sides.some(
      ({ all, kept }) => kept >= Math.max(hasSlid ? FEWEST_KEPT : 1, all * share, Math.min(FEWEST_KEPT, all / 2)),
    )
  )
    return true
  if (hasSlid || sides.some(({ all }) => all > FEW_CORNERS)) return false
  const { spreads, correlation } = likenessIn(...grays, frameOf(unseen))
  return Math.max(...spreads) < FAINTEST || correlation > SAME_PATCH || groundShareOf(pair) >= GROUND_SHARE
}

function groundShareOf({ bitmaps, unseen }: Pair): number {
  const tiles = spreadOut(tilesOf(unseen, REACH), CORNERS)
  const colorsIn = (tile: (typeof tiles)[number]) => onBoth(bitmaps, (bitmap) => meanColorIn(bitmap, tile))
  return count(tiles, (tile) => gapBetween(...colorsIn(tile)) <= SAME_GROUND) / tiles.length
}
