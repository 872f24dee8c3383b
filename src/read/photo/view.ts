// A picture at the size at which a model sees it.
import { CELL } from '../../engines/objects/model.ts'
import { resized } from '../../marks/pixels/resize.ts'
import type { Bitmap } from '../../marks/types.ts'

/** The models were trained on no longer shape than this, so a panorama is squeezed to it. */
const LONGEST_SHAPE = 3

/** Whole cells, about so many `pixels` in all. */
export function viewOf(source: Bitmap, pixels: number): Bitmap {
  const shape = Math.min(LONGEST_SHAPE, Math.max(1 / LONGEST_SHAPE, source.width / source.height))
  const inCells = (length: number) => Math.round(length / CELL) * CELL
  const [width, height] = [inCells(Math.sqrt(pixels * shape)), inCells(Math.sqrt(pixels / shape))]
  return resized(source, width, height)
}
