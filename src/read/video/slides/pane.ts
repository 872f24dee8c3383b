// Finds the pane in which text scrolls, between the toolbars and panels that stay.
import { heightOf, widthOf } from '../../../marks/geometry.ts'
import type { Gray, Rect } from '../../../marks/types.ts'
import { CELL, type Cells, shareIn } from './cells.ts'
import { EDGE } from './patches.ts'

/** Edges that stay where they are, in a column and in a row of pixels that lie outside of the pane. */
const [FIXED_IN_COLUMN, FIXED_IN_ROW] = [4, 12]
/** Levels by which a pixel that stays may differ. */
const NOISE = 5
/** Pixels that change in a row of print. A pointer changes fewer. */
const PRINTED_ROW = 12
/** Empty rows that the pane is taken to go on for. To take it for too high would leave gaps between its stops. */
const EMPTY_ROWS = 2 * CELL

/** `core` is of whole cells, which stick out by a few pixels, so the search starts inside it. */
export function paneAround(
  core: Rect,
  { pixels: old }: Gray,
  { width, height, pixels: now }: Gray,
  ignored: Cells,
): Rect {
  const pane = { ...core, top: Math.max(0, core.top + CELL / 2), bottom: Math.min(height, core.bottom - CELL / 2) }
  const stays = (at: number) => Math.abs(old[at]! - now[at]!) <= NOISE
  const isFixed = (at: number, step: number) =>
    Math.abs(old[at + step]! - old[at - step]!) >= EDGE / 2 && stays(at + step) && stays(at - step)
  const along = (first: number, step: number, length: number) => {
    let [fixed, moved] = [0, 0]
    for (let at = first; at < first + step * length; at += step) {
      fixed += Number(isFixed(at, 1)) + Number(isFixed(at, width))
      moved += Number(Math.abs(old[at]! - now[at]!) >= EDGE)
    }
    return { fixed, moved }
  }
  const isOpen = (x: number) => {
    const { fixed, moved } = along(pane.top * width + x, width, heightOf(pane))
    return fixed < FIXED_IN_COLUMN + 2 * moved && shareIn(ignored, { ...pane, left: x, right: x + 1 }) < 0.8
  }
  /** How many rows it goes on for, from one on. */
  const rowsFrom = (first: number, way: number) => {
    let rows = 0
    for (let y = first, empty = 0; y >= 0 && y < height && empty < EMPTY_ROWS; y += way, rows++) {
      const { fixed, moved } = along(y * width + pane.left, 1, widthOf(pane))
      if (fixed >= FIXED_IN_ROW + moved) break
      empty = moved >= PRINTED_ROW ? 0 : empty + 1
    }
    return rows
  }
  pane.top -= rowsFrom(pane.top - 1, -1)
  pane.bottom += rowsFrom(pane.bottom, 1)
  while (pane.left > 0 && isOpen(pane.left - 1)) pane.left--
  while (pane.right < width && isOpen(pane.right)) pane.right++
  return pane
}
