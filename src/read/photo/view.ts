// A picture at the size at which a model sees it.
import type { Size } from '../../engines/sharp/types.ts'
import { resized } from '../../marks/pixels/resize.ts'
import type { Bitmap } from '../../marks/types.ts'

/** The models were trained on no longer shape than this, so what is longer is squeezed to it. */
export const LONGEST_SHAPE = 3

/** About so many `pixels` in all. */
export function viewSize({ width, height }: Size, pixels: number): [width: number, height: number] {
  const shape = Math.min(LONGEST_SHAPE, Math.max(1 / LONGEST_SHAPE, width / height))
  return [Math.round(Math.sqrt(pixels * shape)), Math.round(Math.sqrt(pixels / shape))]
}

export function viewOf(source: Bitmap, pixels: number): Bitmap {
  const [width, height] = viewSize(source, pixels)
  const isNear = Math.abs(width - source.width) <= 1 && Math.abs(height - source.height) <= 1
  return isNear ? source : resized(source, width, height)
}
