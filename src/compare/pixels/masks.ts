// Masks, and parts of them.
import { heightOf, widthOf } from '../../marks/geometry.ts'
import { type Blob, findIslands } from '../../marks/pixels/blobs.ts'
import { blankGray } from '../../marks/pixels/gray.ts'
import { highest, lowest } from '../../marks/pixels/morphology.ts'
import type { Size } from '../../marks/pixels/planes.ts'
import type { Gray, Rect } from '../../marks/types.ts'

/** Some pixels of a picture: a mask that is just as large as the rectangle around them. */
export interface Spot extends Rect {
  mask: Gray
  area: number
}

export function maskOf({ width, height }: Size, marks: (at: number) => boolean | number): Gray {
  const mask = blankGray(width, height)
  const { pixels } = mask
  for (let at = 0; at < pixels.length; at++) if (marks(at)) pixels[at] = 1
  return mask
}

/** Bridges gaps up to twice `reach` wide. */
export const closed = (mask: Gray, reach: number): Gray => lowest(highest(mask, reach), reach)

/** Drops what is at most twice `reach` wide. */
export const opened = (mask: Gray, reach: number): Gray => highest(lowest(mask, reach), reach)

export const shifted = <Area extends Rect>(area: Area, x: number, y: number): Area => ({
  ...area,
  left: area.left + x,
  top: area.top + y,
  right: area.right + x,
  bottom: area.bottom + y,
})

/** Visits each pixel of a spot, with its index in a picture that is `width` wide. */
export function forEachPixel(spot: Spot, width: number, visit: (at: number, x: number, y: number) => void): void {
  const { pixels } = spot.mask
  for (let y = spot.top, own = 0; y < spot.bottom; y++) {
    for (let x = spot.left; x < spot.right; x++) if (pixels[own++]) visit(y * width + x, x, y)
  }
}

/** The pixels of an area that pass a test. Undefined if none does. */
export function spotIn(area: Rect, marks: (x: number, y: number) => boolean | number): Spot | undefined {
  const wide = blankGray(widthOf(area), heightOf(area))
  let [left, top, right, bottom, count] = [area.right, area.bottom, area.left, area.top, 0]
  for (let y = area.top, at = 0; y < area.bottom; y++) {
    for (let x = area.left; x < area.right; x++, at++) {
      if (!marks(x, y)) continue
      wide.pixels[at] = 1
      count++
      if (x < left) left = x
      if (x >= right) right = x + 1
      if (y < top) top = y
      bottom = y + 1
    }
  }
  if (!count) return undefined
  const mask = blankGray(right - left, bottom - top)
  for (let y = top; y < bottom; y++) {
    const start = (y - area.top) * wide.width + left - area.left
    mask.pixels.set(wide.pixels.subarray(start, start + mask.width), (y - top) * mask.width)
  }
  return { left, top, right, bottom, mask, area: count }
}

export const covers = (spot: Spot, x: number, y: number): boolean =>
  x >= spot.left &&
  x < spot.right &&
  y >= spot.top &&
  y < spot.bottom &&
  spot.mask.pixels[(y - spot.top) * spot.mask.width + x - spot.left]! > 0

/** The pixels of `mask`, parted by the blobs of `joints`, which is the mask with its gaps bridged. */
export function spotsOf(mask: Gray, joints = mask, isWanted: (blob: Blob) => boolean = () => true): Spot[] {
  const { blobs, owners } = findIslands(joints)
  const { width, pixels } = mask
  return blobs.flatMap(
    (blob, index) =>
      (isWanted(blob) && spotIn(blob, (x, y) => owners[y * width + x] === index + 1 && pixels[y * width + x]!)) || [],
  )
}

/** All the pixels of some spots, within the rectangle around them. */
export function joinedSpots(spots: Spot[], around: Rect): Spot {
  if (spots.length === 1) return spots[0]!
  const mask = blankGray(widthOf(around), heightOf(around))
  let area = 0
  for (const spot of spots) {
    area += spot.area
    forEachPixel(shifted(spot, -around.left, -around.top), mask.width, (at) => {
      mask.pixels[at] = 1
    })
  }
  return { ...around, mask, area }
}
