import { mapRect, rectOfBox } from '../../marks/geometry.ts'
import { pixelsOf } from '../../marks/pixels/gray.ts'
import { cropped, resized } from '../../marks/pixels/resize.ts'
import type { Bitmap } from '../../marks/types.ts'
import type { Picture } from './types.ts'

/** Pixels that are at hand, such as an illustration's. */
export function pictureOf(bitmap: Bitmap): Picture {
  const { width, height } = bitmap
  return {
    width,
    height,
    render: (pixels) => fitted(bitmap, pixels),
    renderBox(box, pixels) {
      const part = cropped(bitmap, pixelsOf(mapRect([width, 0, 0, height, 0, 0], rectOfBox(box)), bitmap))
      return Math.max(part.width, part.height) > pixels ? fitted(part, pixels) : part
    },
  }
}

function fitted(bitmap: Bitmap, pixels: number): Bitmap {
  const scaled = (length: number) => Math.max(1, Math.round((length * pixels) / Math.max(bitmap.width, bitmap.height)))
  return resized(bitmap, scaled(bitmap.width), scaled(bitmap.height))
}
