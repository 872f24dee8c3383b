// Takes out of a frame what is not of its slide.
import { grow, heightOf, widthOf } from '../../../marks/geometry.ts'
import { pixelsOf } from '../../../marks/pixels/gray.ts'
import { wordsOf } from '../../../marks/pixels/resize.ts'
import type { Bitmap, Rect } from '../../../marks/types.ts'

/** Levels under which the bars beside a slide of another shape stay, and the pixels that blur into them. */
const [BLACK, BLUR] = [24, 3]

/** An area without the black bars at its sides, or over and under it. Those are even, and end at a slide that is not black. */
export function withoutBars({ width, pixels }: Bitmap, area: Rect): Rect {
  const litShare = (first: number, step: number, length: number) => {
    let lit = 0
    for (let at = 0; at < length; at += 4)
      lit += Number(
        pixels
          .subarray((first + at * step) * 4)
          .subarray(0, 3)
          .some((level) => level > BLACK),
      )
    return (lit * 4) / length
  }
  const barOf = (length: number, shareAt: (place: number) => number) => {
    let bar = 0
    while (bar < length / 3 && shareAt(bar) + shareAt(length - 1 - bar) === 0) bar++
    return bar > 0 && Math.min(shareAt(bar + BLUR), shareAt(length - 1 - bar - BLUR)) > 0.7 ? bar + BLUR : 0
  }
  const corner = area.top * width + area.left
  const across = barOf(widthOf(area), (x) => litShare(corner + x, width, heightOf(area)))
  return grow(area, -across, -barOf(heightOf(area), (y) => litShare(corner + y * width, 1, widthOf(area))))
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
