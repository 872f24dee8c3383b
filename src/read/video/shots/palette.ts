// What two frames have in common apart from their shapes: their colours, and the parts that have not changed at all.
import { CELLS, cellsIn, type Frame, sharedBounds } from './frame.ts'

/** A cell is the same if it differs by less than this share of the contrast. */
const SAME_SHARE = 0.05
/** Levels. Black and white are the same in any two shots. */
const [BLACK, WHITE] = [12, 243]
/** Colour spans fewer levels than light, so it counts so many times. */
const COLOUR_WEIGHT = 2
/** Levels that are added to the contrast, so that noise in a dark picture counts little. */
const NOISE = 4

/** How far the cells' levels and colours differ, wherever they lie: from 0 to under 1. */
export function paletteChange(a: Frame, b: Frame): number {
  const cells = cellsIn(sharedBounds(a, b))
  let total = 0
  for (let plane = 0; plane < 3; plane++) {
    const [own, other] = [a, b].map((frame) =>
      Float32Array.from(cells, (at) => frame.cells[plane * CELLS + at]!).sort(),
    )
    for (let at = 0; at < cells.length; at++) total += (plane ? COLOUR_WEIGHT : 1) * Math.abs(own![at]! - other![at]!)
  }
  return total / (total + cells.length * ((a.contrast + b.contrast) / 2 + NOISE))
}

/** The share of the cells that stay as they are. */
export function keptShare(a: Frame, b: Frame): number {
  const cells = cellsIn(sharedBounds(a, b))
  const most = SAME_SHARE * Math.max(a.contrast, b.contrast)
  const distances = cellDistances(a, b)
  const isKept = (at: number) => a.cells[at]! > BLACK && a.cells[at]! < WHITE && distances[at]! < most
  return cells.filter(isKept).length / cells.length
}

/** Levels for each cell, of light and colour together. */
export function cellDistances({ cells: a }: Frame, { cells: b }: Frame): number[] {
  const distances: number[] = []
  for (let y = 0, u = CELLS, v = 2 * CELLS; y < CELLS; y++, u++, v++) {
    distances.push(Math.abs(a[y]! - b[y]!) + Math.abs(a[u]! - b[u]!) + Math.abs(a[v]! - b[v]!))
  }
  return distances
}

/** Levels: how far the cells are from grey. */
export function colourOf({ cells }: Frame): number {
  return cells.subarray(CELLS).reduce((total, level) => total + Math.abs(level - 128), 0) / CELLS
}
