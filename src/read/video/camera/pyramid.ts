// A glance made ready for following points: at a few sizes, and without its black bars.
import { blankGray, shrink } from '../../../marks/pixels/gray.ts'
import { blurred } from '../../../marks/pixels/planes.ts'
import type { Gray, Point, Rect } from '../../../marks/types.ts'

/** Pixels along the longer side of the largest level. Points are found to about a twentieth of one. */
export const SIDE = 320
const LEVELS = 4
/** Pixels: a blur against noise, and against the steps in slanted edges. */
const BLUR = 0.7

/** Each level is half the size of the one before. */
export function pyramidOf(glance: Gray): Gray[] {
  const scale = SIDE / Math.max(glance.width, glance.height)
  const [width, height] = [glance.width, glance.height].map((side) => Math.max(1, Math.round(side * scale)))
  const levels = [blurred(scale === 0.5 ? halved(glance) : shrink(glance, width!, height!), BLUR)]
  while (levels.length < LEVELS) levels.push(halved(levels.at(-1)!))
  return levels
}

function halved({ width, height, pixels }: Gray): Gray {
  const half = blankGray(width >> 1, height >> 1)
  const target = half.pixels
  for (let y = 0, to = 0; y < half.height; y++) {
    for (let at = y * 2 * width, end = to + half.width; to < end; at += 2) {
      target[to++] = (pixels[at]! + pixels[at + 1]! + pixels[at + width]! + pixels[at + width + 1]! + 2) >> 2
    }
  }
  return half
}

/** Levels by which the pixels of a bar may differ. */
const FLAT = 3

/** What lies inside the flat rows and columns at the edges. A bar's edge makes corners that belong to nothing. */
export function pictureIn({ width, height, pixels }: Gray): Rect {
  const isFlat = (start: number, stride: number, count: number) => {
    for (let at = start; at < start + stride * count; at += stride) {
      if (Math.abs(pixels[at]! - pixels[start]!) > FLAT) return false
    }
    return true
  }
  let [left, top, right, bottom] = [0, 0, width, height]
  while (top < bottom && isFlat(top * width, 1, width)) top++
  while (top < bottom && isFlat((bottom - 1) * width, 1, width)) bottom--
  while (left < right && isFlat(top * width + left, width, bottom - top)) left++
  while (left < right && isFlat(top * width + right - 1, width, bottom - top)) right--
  return { left, top, right, bottom }
}

/** The share of a picture's width or height by which it may have leapt. */
const FARTHEST_LEAP = 0.4

/** The shift, in whole pixels, at which two tiny pictures differ least. It tries them all. */
export function leapBetween({ width, height, pixels }: Gray, { pixels: later }: Gray): Point {
  const [across, down] = [Math.floor(width * FARTHEST_LEAP), Math.floor(height * FARTHEST_LEAP)]
  let leap: Point = [0, 0]
  let least = Infinity
  for (let dy = -down; dy <= down; dy++) {
    for (let dx = -across; dx <= across; dx++) {
      let total = 0
      let count = 0
      for (let y = Math.max(0, -dy); y < Math.min(height, height - dy); y += 2) {
        const end = y * width + Math.min(width, width - dx)
        for (let at = y * width + Math.max(0, -dx); at < end; at += 2, count++) {
          total += Math.abs(pixels[at]! - later[at + dy * width + dx]!)
        }
      }
      if (total / count >= least) continue
      least = total / count
      leap = [dx, dy]
    }
  }
  return leap
}
