// The colours that the two pictures give to the same places.
import { areaOf, middleX, middleY } from '../../../marks/geometry.ts'
import { grayOf } from '../../../marks/pixels/gray.ts'
import { likenessIn, marksAny, spreadOut, tilesOf } from '../../../marks/pixels/planes.ts'
import type { Bitmap, Rect } from '../../../marks/types.ts'
import { onBoth } from '../../parts/pairing.ts'
import type { Both } from '../../types.ts'
import type { Pair } from '../place.ts'

export type Rgb = [red: number, green: number, blue: number]

/** One tile's mean colour in each picture. Its place runs from -1 to 1. */
export interface Sample {
  colors: Both<Rgb>
  /** In levels: the largest difference of a channel. */
  gap: number
  x: number
  y: number
  /** Whether both show the same detail there. That two flat tiles are alike proves little. */
  hasDetail: boolean
}

/** In pixels, and how many tiles are looked at. */
const TILE = 6
const SAMPLES = 1500
/** In levels: a tile that varies by less is flat, and one that varies by more has detail that the other must share. */
const FLAT = 3
const DETAILED = 9
/** The correlation of two tiles that show the same. */
const ALIKE = 0.8

export function meanColorIn({ width, pixels }: Bitmap, area: Rect): Rgb {
  let [red, green, blue] = [0, 0, 0]
  for (let y = area.top; y < area.bottom; y++) {
    for (let at = (y * width + area.left) * 4; at < (y * width + area.right) * 4; at += 4) {
      red += pixels[at]!
      green += pixels[at + 1]!
      blue += pixels[at + 2]!
    }
  }
  const count = areaOf(area)
  return [red / count, green / count, blue / count]
}

export const gapBetween = (one: Rgb, other: Rgb): number =>
  Math.max(Math.abs(one[0] - other[0]), Math.abs(one[1] - other[1]), Math.abs(one[2] - other[2]))

/** Without the tiles whose detail has changed. */
export function samplesOf({ bitmaps, unseen }: Pair): Sample[] {
  const grays = onBoth(bitmaps, grayOf)
  return spreadOut(tilesOf(unseen, TILE), SAMPLES).flatMap((tile) => {
    const { spreads, correlation } = likenessIn(...grays, tile)
    if (marksAny(unseen, tile) || (Math.max(...spreads) > DETAILED && correlation < ALIKE)) return []
    const colors = onBoth(bitmaps, (bitmap) => meanColorIn(bitmap, tile))
    return {
      colors,
      gap: gapBetween(...colors),
      x: (middleX(tile) / unseen.width) * 2 - 1,
      y: (middleY(tile) / unseen.height) * 2 - 1,
      hasDetail: Math.min(...spreads) > FLAT && correlation >= ALIKE,
    }
  })
}

export const lightOf = (color: Rgb): number => (color[0] + color[1] * 2 + color[2]) / 4

export const vividnessAt = (pixels: ArrayLike<number>, at: number): number =>
  Math.max(pixels[at]!, pixels[at + 1]!, pixels[at + 2]!) - Math.min(pixels[at]!, pixels[at + 1]!, pixels[at + 2]!)
