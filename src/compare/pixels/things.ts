// What stands in a changed spot, in each picture.
import { grow, heightOf } from '../../marks/geometry.ts'
import { pixelsOf } from '../../marks/pixels/gray.ts'
import { likenessIn } from '../../marks/pixels/planes.ts'
import { onBoth } from '../parts/pairing.ts'
import type { Both } from '../types.ts'
import { TALLEST_PRINT } from './drawings.ts'
import type { Evidence } from './evidence.ts'
import { closed, covers, forEachPixel, opened, type Spot, spotIn, spotsOf } from './masks.ts'
import { cellOf, colorGap, likenessOf, type Palette, paletteOf } from './palette.ts'
import type { Pair } from './place.ts'
import { groundOf } from './spots.ts'

/** A changed spot, and what each picture shows there. */
export interface Site {
  spot: Spot
  things: Both<Thing>
}

export interface Thing {
  /** The pixels of the spot whose colours the surroundings lack. */
  foreign: Spot | undefined
  /** Those without specks, or the whole spot where things cannot be told from the ground by their colours. */
  shape: Spot
  palette: Palette
  /** From 0, where the picture shows only ground there, to 1. */
  presence: number
  /** In a drawn picture: whether it has only the commonest colour of the surroundings, whatever borders on it. */
  isBare: boolean
}

/** With less presence, a picture shows only ground. */
export const PRESENT = 0.5

/** A colour is foreign if it has less than this share of the surroundings, or of the other picture's colour's share. */
const FOREIGN = 0.001
const RARER = 0.2
/** Things can be told by their colours if this share of the spot is foreign in one picture or the other. */
const PLAIN_SHARE = 0.6
/** A thing that grew hides its old outline. Its old self fills this share of the spot, and has colours this alike. */
const RESIZED_SHARE = 0.08
const RESIZED_LIKENESS = 0.6
/** A thing that was only recoloured keeps its shading: this correlation, over so many levels. */
const SAME_SHADING = 0.7
const LEAST_SHADING = 5
/** A spot is bare if this share of it has colours that are about as common around it as any. */
const BARE_SHARE = 0.95
const COMMON_SHARE = 0.8

export function siteOf(spot: Spot, pair: Pair, evidence: Evidence, isDrawn: boolean): Site {
  const ground = groundOf(spot, pair, evidence)
  const { width } = pair.unseen
  const shareAt = (side: number, at: number) => ground?.[cellOf(pair.bitmaps[side]!.pixels, at)] ?? 0
  const foreign = onBoth(pair.bitmaps, (_, side) =>
    spotIn(spot, (x, y) => {
      const at = y * width + x
      return covers(spot, x, y) && shareAt(side, at) < Math.max(FOREIGN, shareAt(1 - side, at) * RARER)
    }),
  )
  const areas = onBoth(foreign, (shape) => shape?.area ?? 0)
  const isPlain = !isDrawn && areas[0] + areas[1] >= spot.area * PLAIN_SHARE
  const palettes = onBoth(pair.bitmaps, (bitmap, side) => paletteOf(bitmap, (isPlain && foreign[side]) || spot))
  const outlines = outlinesOf(spot, pair, isDrawn)
  const isResized =
    isPlain && Math.min(...areas) >= spot.area * RESIZED_SHARE && likenessOf(...palettes) >= RESIZED_LIKENESS
  const { spreads } = likenessIn(...evidence.grays, pixelsOf(grow(spot, isDrawn ? 1 : 0), pair.unseen))
  const isRecolored = !isDrawn && Math.min(...spreads) > LEAST_SHADING && keepsShading(spot, evidence)
  const commonest = ground ? Math.max(...ground) : Infinity
  const things = onBoth(palettes, (palette, side): Thing => {
    const outline = outlines[side] / Math.max(...outlines, 1e-6)
    // A letter that became another may only have lost a stroke, or gained one.
    const ink = heightOf(spot) <= TALLEST_PRINT ? spreads[side] / Math.max(...spreads, 1e-6) : 0
    // Where a thing lies on its old self, some of it has not changed.
    const seen = isResized
      ? spotIn(
          spot,
          (x, y) => covers(foreign[side]!, x, y) || (!covers(spot, x, y) && shareAt(side, y * width + x) < FOREIGN),
        )
      : foreign[side]
    let bare = 0
    forEachPixel(spot, width, (at) => {
      if (shareAt(side, at) >= commonest * COMMON_SHARE) bare++
    })
    const isBare = isDrawn && bare >= spot.area * BARE_SHARE
    const presence = isDrawn
      ? Math.max(isBare ? 0 : outline, Math.sqrt(ink))
      : (outline + areas[side] / Math.max(...areas, 1)) / 2
    return {
      isBare,
      foreign: foreign[side],
      shape: (isPlain && seen && bodyOf(seen)) || spot,
      palette,
      presence: Math.max(presence, isResized || isRecolored ? PRESENT : 0),
    }
  })
  return { spot, things }
}

/** Whether the slopes within a spot run the same way in both pictures. */
function keepsShading(spot: Spot, { grays: [one, other] }: Evidence): boolean {
  let [ones, others, both] = [0, 0, 0]
  forEachPixel(spot, one.width, (at, x, y) => {
    if (!covers(spot, x + 1, y + 1)) return
    for (const next of [at + 1, at + one.width]) {
      const [first, second] = [one.pixels[next]! - one.pixels[at]!, other.pixels[next]! - other.pixels[at]!]
      ones += first * first
      others += second * second
      both += first * second
    }
  })
  return both > Math.sqrt(ones * others) * SAME_SHADING
}

/** A piece with less than this share of the largest's area is a speck. */
const SPECK_SHARE = 0.15

/** Without the specks that stray colours of the ground leave. */
function bodyOf(shape: Spot): Spot | undefined {
  const pieces = spotsOf(opened(closed(shape.mask, 1), 1))
  const largest = Math.max(0, ...pieces.map(({ area }) => area))
  const kept = pieces.filter(({ area }) => area >= largest * SPECK_SHARE)
  return spotIn(shape, (x, y) => kept.some((piece) => covers(piece, x - shape.left, y - shape.top)))
}

/** In pixels: an edge is measured from just inside a spot's outline to this far outside. */
const EDGE_REACH = 2
/** In levels: a step that is no edge in a photo, and one that is a full edge in a drawn picture. */
const FAINT_EDGE = 8
const DRAWN_EDGE = 24
const STEPS = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
] as const

/** How much of an edge each picture has along the outline of a spot. The one that shows the thing has more. */
function outlinesOf(spot: Spot, { bitmaps, unseen }: Pair, isDrawn: boolean): Both<number> {
  const { width, height } = unseen
  const sums: Both<number> = [0, 0]
  const body = { ...spot, mask: closed(spot.mask, 1) }
  forEachPixel(body, width, (at, x, y) => {
    for (const [dx, dy] of STEPS) {
      if (covers(body, x + dx, y + dy)) continue
      const [u, v] = [x + dx * EDGE_REACH, y + dy * EDGE_REACH]
      if (u < 0 || v < 0 || u >= width || v >= height || covers(body, u, v)) continue
      const inner = covers(body, x - dx, y - dy) ? at - dx - dy * width : at
      const edges = onBoth(bitmaps, ({ pixels }) => colorGap(pixels, inner, pixels, v * width + u))
      edges.forEach((edge, side) => {
        sums[side]! += isDrawn ? Math.min(1, edge / DRAWN_EDGE) : edge / (edges[0] + edges[1] + FAINT_EDGE)
      })
    }
  })
  return sums
}
