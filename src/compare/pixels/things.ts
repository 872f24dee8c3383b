import type { Both } from '../types.ts'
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
  /** The pixels of the spot that are not ground, or all of them where that cannot be told. */
  shape: Spot
  /** The pixels whose colours the surroundings lack. */
  foreign: Spot | undefined
  palette: Palette
  /** From 0, where the picture shows only ground there, to 1. */
  presence: number
}

/** A colour that has less than this share of the surroundings is foreign to them. */
const FOREIGN = 0.001
const RESIZED_SHARE = 0.08
const RESIZED_LIKENESS = 0.6

export function siteOf(spot: Spot, pair: Pair, evidence: Evidence, isDrawn: boolean): Site {
  const ground = groundOf(spot, pair, evidence)
  const { width } = pair.unseen
  const shareAt = (side: number, at: number) => ground?.[cellOf(pair.bitmaps[side]!.pixels, at)] ?? 0
  const foreign = [0, 1].map((side) =>
    spotIn(spot, (x, y) => {
      if (!covers(spot, x, y)) return false
      const [own, other] = [shareAt(side, y * width + x), shareAt(1 - side, y * width + x)]
      return own < FOREIGN || own < other * 0.2
    }),
  )
  const outlines = outlinesOf(spot, pair)
  const areas = foreign.map((shape) => shape?.area ?? 0)
  const isPlain = areas[0]! + areas[1]! >= spot.area * 0.8
  const palettes = pair.bitmaps.map((bitmap, side) =>
    paletteOf(bitmap, (isPlain && foreign[side]) || spot),
  ) as Both<Palette>
  // A thing that grew hides its old self, and so has the only outline.
  const isResized =
    isPlain && Math.min(...areas) >= spot.area * RESIZED_SHARE && likenessOf(...palettes) >= RESIZED_LIKENESS
  const things = palettes.map((palette, side) => {
    const presence = Math.max(
      isResized ? 0.6 : 0,
      (outlines[side]! / Math.max(...outlines, 1e-6) + areas[side]! / Math.max(...areas, 1)) / 2,
    )
    const shape = (isPlain && !isDrawn && foreign[side] && bodyOf(foreign[side])) || spot
    return { shape, foreign: foreign[side], presence, palette }
  }) as Both<Thing>
  return { spot, things }
}

/** Without the specks that stray colours of the ground leave. */
function bodyOf(shape: Spot): Spot | undefined {
  const solid = opened(closed(shape.mask, 1), 1)
  const pieces = spotsOf(solid)
  const largest = Math.max(0, ...pieces.map(({ area }) => area))
  const kept = pieces.filter(({ area }) => area >= largest * 0.15)
  return spotIn(shape, (x, y) => kept.some((piece) => covers(piece, x - shape.left, y - shape.top)))
}

/** In pixels: an edge is measured between the pixels this far inside and outside a spot's outline. */
const EDGE_REACH = 2

/** How much of an edge each picture has along the outline of a spot. The one that shows the thing has more. */
function outlinesOf(spot: Spot, { bitmaps, unseen }: Pair): Both<number> {
  const { width, height } = unseen
  const sums: Both<number> = [0, 0]
  const body = { ...spot, mask: closed(spot.mask, 1) }
  forEachPixel(body, width, (at, x, y) => {
    for (const [dx, dy] of STEPS) {
      if (covers(body, x + dx, y + dy)) continue
      const [u, v] = [x + dx * EDGE_REACH, y + dy * EDGE_REACH]
      if (u < 0 || v < 0 || u >= width || v >= height || covers(body, u, v)) continue
      const inner = covers(body, x - dx, y - dy) ? at - dx - dy * width : at
      const [first, second] = bitmaps.map(({ pixels }) =>
        colorGap(pixels, inner, pixels, v * width + u),
      ) as Both<number>
      sums[0] += first / (first + second + 8)
      sums[1] += second / (first + second + 8)
    }
  })
  return sums
}

const STEPS = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
] as const
