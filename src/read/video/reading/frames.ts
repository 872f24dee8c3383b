// The pixels of a slide, without what is not of it.
import { grow, heightOf, mapRect, rectOfBox } from '../../../marks/geometry.ts'
import { pixelsOf } from '../../../marks/pixels/gray.ts'
import { cropped, wordsOf } from '../../../marks/pixels/resize.ts'
import type { Bitmap, Rect } from '../../../marks/types.ts'
import type { Box } from '../../../record/types.ts'
import type { FoundSlide } from '../slides/types.ts'
import type { Film } from '../types.ts'
import type { Band } from './types.ts'

/** The pixels of a leaf. `screen` is how many of its rows show at once. */
export interface LeafView {
  bitmap: Bitmap
  bands: Band[]
  screen: number
}

/** Pixels along a frame's longer side. Print is measured badly on fewer, and more only cost time. */
const [FEWEST_PIXELS, MOST_PIXELS] = [1280, 1920]
/** Pixels around a mask, in which compression rings. */
const RINGING = 3
const WHOLE: Box = [0, 0, 1, 1]

export async function* viewsOf(slide: FoundSlide, film: Film): AsyncIterable<LeafView> {
  const pixels = Math.min(MOST_PIXELS, Math.max(FEWEST_PIXELS, film.width, film.height))
  for await (const frame of film.framesAt([slide.moment], pixels)) {
    const inPixels = (box: Box) => mapRect([frame.width, 0, 0, frame.height, 0, 0], rectOfBox(box))
    for (const mask of slide.masks) paintOut(frame, grow(inPixels(mask), RINGING))
    const area = pixelsOf(inPixels(slide.area ?? WHOLE), frame)
    const place = mapRect([1 / frame.width, 0, 0, 1 / frame.height, 0, 0], area)
    yield { bitmap: cropped(frame, area), bands: [{ bottom: 1, time: slide.time, place }], screen: heightOf(area) }
  }
}

/** So many pixels on each side of an area show the ground of a row. */
const BESIDE = 40

/** Fills each row of an area with the ground beside it, so that bands and gradients run on through it. */
export function paintOut(bitmap: Bitmap, area: Rect): void {
  const { left, top, right, bottom } = pixelsOf(area, bitmap)
  const [{ width }, colors] = [bitmap, wordsOf(bitmap)]
  for (let y = top; y < bottom; y++) {
    const row = colors.subarray(y * width, (y + 1) * width)
    const beside = [...row.subarray(Math.max(0, left - BESIDE), left), ...row.subarray(right, right + BESIDE)]
    const ground = beside.sort((a, b) => (a & 0xff00) - (b & 0xff00))[beside.length >> 1]
    row.fill(ground ?? colors[(top > 0 ? top - 1 : Math.min(bottom, bitmap.height - 1)) * width]!, left, right)
  }
}
