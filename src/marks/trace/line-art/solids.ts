// The parts of a drawing that are thicker than its lines: arrowheads, dots, wedges, and also where lines run together.
import { findBlobs } from '../../pixels/blobs.ts'
import type { Gray, Point } from '../../types.ts'
import { outlineOf, simplify } from '../outlines.ts'
import { FAR, type Field, STEP, spread } from './thinning.ts'

/** Pixels. */
const SLACK = 0.8

/** The closed outlines of all that a disc of this `width` reaches as it moves inside the ink. */
export function solidsOf({ stride, cells, places }: Field, depths: Uint16Array, width: number): Point[][] {
  const least = ((width + 0.5) * STEP) / 2
  const cores = places.filter((at) => depths[at]! >= least)
  if (cores.length === 0) return []
  const reaches = new Uint16Array(cells.length).fill(FAR)
  for (const at of cores) reaches[at] = 0
  spread(reaches, places, stride)
  const solid: Gray = { gray: true, width: stride, height: cells.length / stride, pixels: new Uint8Array(cells.length) }
  for (const at of places) solid.pixels[at] = Number(reaches[at]! <= least + STEP / 2)
  return findBlobs(solid).map((blob) => simplify(outlineOf(solid, blob), SLACK).map(([x, y]) => [x - 1, y - 1]))
}
