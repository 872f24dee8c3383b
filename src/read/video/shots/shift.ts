// How far a whole picture has moved between two frames.
import { type Bounds, CELL, CELLS, COLUMNS, type Frame, ROWS } from './frame.ts'

/** Cells, across and down. */
const [REACH_X, REACH_Y] = [7, 4]
/** The correlation below which a shift is chance, and none is given. */
const LEAST_AGREEMENT = 0.35

/** Pixels. A long shift must fit better, since it has less to fit. */
export function shiftOf(a: Frame, b: Frame, bounds: Bounds): [number, number] {
  const [left, top] = [Math.ceil(bounds[0] / CELL), Math.ceil(bounds[1] / CELL)]
  const [columns, rows] = [COLUMNS - 2 * left - 1, ROWS - 2 * top - 1]
  const [reachX, reachY] = [Math.min(REACH_X, columns >> 1), Math.min(REACH_Y, rows >> 1)]
  const [p, q] = [slopesOf(a), slopesOf(b)]
  let [most, shiftX, shiftY] = [LEAST_AGREEMENT, 0, 0]
  for (let dy = -reachY; dy <= reachY; dy++) {
    for (let dx = -reachX; dx <= reachX; dx++) {
      const offset = 2 * (dy * COLUMNS + dx)
      let products = 0
      let squares = 1
      for (let y = top + Math.max(0, -dy); y < top + rows - Math.max(0, dy); y++) {
        const end = 2 * (y * COLUMNS + left + columns - Math.max(0, dx))
        for (let at = 2 * (y * COLUMNS + left + Math.max(0, -dx)); at < end; at++) {
          const own = p[at]!
          const other = q[at + offset]!
          products += own * other
          squares += own * own + other * other
        }
      }
      const overlap = (1 - Math.abs(dx) / columns) * (1 - Math.abs(dy) / rows)
      const agreement = ((2 * products) / squares) * Math.sqrt(overlap)
      if (agreement > most) [most, shiftX, shiftY] = [agreement, dx, dy]
    }
  }
  return [shiftX * CELL, shiftY * CELL]
}

/** The steps to each cell's right and lower neighbours, as roots, so that neither light nor one hard edge counts much. */
function slopesOf({ cells }: Frame): Float32Array {
  const slopes = new Float32Array(2 * CELLS)
  for (let at = 0; at < CELLS - COLUMNS; at++) {
    const across = cells[at + 1]! - cells[at]!
    const down = cells[at + COLUMNS]! - cells[at]!
    const root = Math.sqrt(Math.abs(across) + Math.abs(down) + 1)
    slopes[2 * at] = across / root
    slopes[2 * at + 1] = down / root
  }
  return slopes
}
