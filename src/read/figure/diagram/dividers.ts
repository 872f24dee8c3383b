// Lines inside a shape, from side to side: a cylinder's lid, or a rule. Letters may touch them.

import { median } from '../../../marks/collections.ts'
import { boundsOfPoints, heightOf, widthOf } from '../../../marks/geometry.ts'
import { findBlobs } from '../../../marks/pixels/blobs.ts'
import { blankGray, pixelsOf, rowsOf } from '../../../marks/pixels/gray.ts'
import type { Gray } from '../../../marks/types.ts'
import { BORDER, INSIDE, type Ink } from './ink.ts'
import { eachRow } from './outlines.ts'

/** A divider spans this share of its shape, and so many ems. */
const [SPANNED, SHORTEST] = [0.6, 2.5]
/** What it costs a line to move by a row, as against a pixel of it that is not inked. */
const CLIMB = 0.15
/** Levels. Beside dark letters, a faint line does not count as ink. */
const VISIBLE = 45

/** For each column from `left` to `right`, the row of the line that runs best through the ink. */
function courseThrough({ width, height, pixels }: Gray, left: number, right: number): number[] {
  const steps = new Int8Array(width * height)
  let costs = new Float32Array(height)
  for (let x = left; x < right; x++) {
    const before = costs
    costs = before.map((_, y) => {
      let best = Infinity
      for (let step = -2; step <= 2; step++) {
        const cost = (before[y + step] ?? Infinity) + Math.abs(step) * CLIMB
        if (cost < best) [best, steps[y * width + x]] = [cost, step]
      }
      return best + 1 - pixels[y * width + x]!
    })
  }
  const rows = [costs.indexOf(Math.min(...costs))]
  for (let x = right - 1; x > left; x--) rows.push(rows.at(-1)! + steps[rows.at(-1)! * width + x]!)
  return rows.reverse()
}

/** Counts each divider as a part of its shape's border. */
export function markDividers({ outlines, zones, mask, depths, area, em }: Ink): void {
  for (const outline of outlines) {
    const rect = pixelsOf(boundsOfPoints(outline), mask)
    const inner = blankGray(widthOf(rect), heightOf(rect))
    const placeOf = (x: number, y: number) => (y + rect.top) * mask.width + x + rect.left
    eachRow(outline, area, (y, from, to) => {
      for (let x = from, at = y * mask.width + from; x < to; x++, at++) {
        if ((mask.pixels[at] === 1 || depths.pixels[at]! >= VISIBLE) && zones[at] === INSIDE)
          inner.pixels[(y - rect.top) * inner.width + x - rect.left] = 1
      }
    })
    for (const blob of findBlobs(inner)) {
      if (widthOf(blob) < Math.max(inner.width * SPANNED, em * SHORTEST)) continue
      const band = rowsOf(inner, blob.top, blob.bottom)
      const runs = courseThrough(band, blob.left, blob.right).map((row, column) => {
        const x = blob.left + column
        let [top, bottom] = [row, row + 1]
        while (band.pixels[(top - 1) * band.width + x] === 1) top--
        while (band.pixels[bottom * band.width + x] === 1) bottom++
        return { x, row, top, bottom }
      })
      const thickness = median(runs.map(({ top, bottom }) => bottom - top))
      if (thickness > em / 3) continue
      for (const { x, row, top, bottom } of runs) {
        const [from, to] =
          bottom - top <= thickness + 1
            ? [top, bottom]
            : [Math.max(top, row - thickness + 1), Math.min(bottom, row + thickness)]
        for (let y = from; y < to; y++) zones[placeOf(x, y + blob.top)] = BORDER
      }
    }
  }
}
