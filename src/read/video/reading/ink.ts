// Print of any colour on a ground of any other.
import { heightOf, widthOf } from '../../../marks/geometry.ts'
import { type Blob, findBlobs } from '../../../marks/pixels/blobs.ts'
import { blankGray, levelAt, pixelsOf } from '../../../marks/pixels/gray.ts'
import { cropped } from '../../../marks/pixels/resize.ts'
import type { Gray, Rect } from '../../../marks/types.ts'

/** How far each pixel of an area is from the area's ground. `area` is in whole pixels of the sheet. */
export interface Depths extends Gray {
  area: Rect
}

export function depthsIn(gray: Gray, wanted: Rect): Depths {
  const area = pixelsOf(wanted, gray)
  const part = cropped(gray, area)
  const ground = levelAt(part, 0.5)
  for (let at = 0; at < part.pixels.length; at++) part.pixels[at] = Math.abs(part.pixels[at]! - ground)
  return { ...part, area }
}

/** The shapes that are deeper than `limit`, in the sheet's pixels. */
export function blobsIn({ area, pixels }: Depths, limit: number): Blob[] {
  const mask = blankGray(widthOf(area), heightOf(area))
  for (let at = 0; at < pixels.length; at++) mask.pixels[at] = Number(pixels[at]! > limit)
  return findBlobs(mask).map((blob) => ({
    ...blob,
    left: blob.left + area.left,
    right: blob.right + area.left,
    top: blob.top + area.top,
    bottom: blob.bottom + area.top,
  }))
}
