// The places in a picture that can be found again in another.
import { grow, intersection } from '../geometry.ts'
import type { Gray, Point, Rect } from '../types.ts'
import { frameOf, tilesOf } from './planes.ts'

/** In levels a pixel: the slope that a corner has in its flattest direction. Noise and banding have less. */
const FAINTEST_CORNER = 1
/** In pixels: half the side of the window in which a corner is measured. */
const CORNER_REACH = 2

/** The sharpest corner in each of about `most` tiles, so that they are spread over the picture. */
export function findCorners(gray: Gray, most: number, margin: number): Point[] {
  const side = Math.max(6, Math.round(Math.sqrt((gray.width * gray.height) / most)))
  const inner = grow(frameOf(gray), -margin)
  return tilesOf(gray, side)
    .map((tile) => cornerIn(gray, intersection(tile, inner)))
    .filter((corner) => corner !== undefined)
}

/** The sharpest corner in an area of whole pixels, which must keep clear of the picture's edge. */
export function cornerIn(
  gray: Gray,
  { left, top, right, bottom }: Rect,
  faintest = FAINTEST_CORNER,
): Point | undefined {
  const { width, pixels } = gray
  let best = faintest
  let found = -1
  for (let y = top; y < bottom; y += 2) {
    for (let at = y * width + left; at < y * width + right; at += 2) {
      // Where the pixel itself has little slope, its window is not worth measuring.
      const slope = Math.abs(pixels[at + 1]! - pixels[at - 1]!) + Math.abs(pixels[at + width]! - pixels[at - width]!)
      if (slope < best * 2.5) continue
      const sharpness = sharpnessAt(gray, at)
      if (!(sharpness > best)) continue
      best = sharpness
      found = at
    }
  }
  return found < 0 ? undefined : [found % width, Math.floor(found / width)]
}

function sharpnessAt({ width, pixels }: Gray, middle: number): number {
  let xx = 0
  let xy = 0
  let yy = 0
  for (let row = middle - CORNER_REACH * width; row <= middle + CORNER_REACH * width; row += width) {
    for (let at = row - CORNER_REACH; at <= row + CORNER_REACH; at++) {
      const across = pixels[at + 1]! - pixels[at - 1]!
      const down = pixels[at + width]! - pixels[at - width]!
      xx += across * across
      xy += across * down
      yy += down * down
    }
  }
  return Math.sqrt((xx + yy) / 2 - Math.sqrt(((xx - yy) / 2) ** 2 + xy * xy)) / (CORNER_REACH * 4 + 2)
}
