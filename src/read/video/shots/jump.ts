// How much of a picture changes in its place from one frame to another, apart from its lighting.
import { sum } from '../../../marks/collections.ts'
import { CELL, CELLS, COLUMNS, cellsIn, type Frame, ROWS, sharedBounds, WIDTH } from './frame.ts'

/** A cell has changed if it differs by this share of the picture's contrast, and by so many levels. */
const [CHANGED_SHARE, CHANGED_LEVELS] = [0.08, 2]
/** Rows of cells that a caption or a title takes. */
const BAND = 3

export interface Jump {
  /** The mean difference, as a share of the picture's contrast. */
  size: number
  /** The share of the cells that have changed, and the share of those that lie outside any one band. */
  area: number
  spread: number
}

export function jumpOf(first: Frame, second: Frame): Jump {
  // Light can burn detail out, and cannot bring it back.
  const [a, b] = first.contrast >= second.contrast ? [first, second] : [second, first]
  const cells = cellsIn(sharedBounds(a, b))
  const relit = relighting(a, b, cells)
  const hues = [1, 2].map((plane) => recolouring(a, b, cells, plane * CELLS))
  const unit = b.contrast + 2 * CHANGED_LEVELS
  const inRow = Array<number>(ROWS).fill(0)
  let [total, changed] = [0, 0]
  for (const cell of cells) {
    let [plain, lit] = [0, 0]
    const row = Math.floor(cell / COLUMNS)
    for (let y = 0, corner = CELL * (row * WIDTH + (cell % COLUMNS)); y < CELL; y++) {
      for (let at = corner + y * WIDTH, end = at + CELL; at < end; at++) {
        // A level that lies between those around it may have come by a nudge of the camera.
        const own = a.luma[at]!
        const [left, right] = [a.luma[at - 1] ?? own, a.luma[at + 1] ?? own]
        const [above, below] = [a.luma[at - WIDTH] ?? own, a.luma[at + WIDTH] ?? own]
        const [low, high] = [Math.min(own, left, right, above, below), Math.max(own, left, right, above, below)]
        plain += Math.max(0, low - b.luma[at]!, b.luma[at]! - high)
        lit += Math.max(0, relit[low]! - b.luma[at]!, b.luma[at]! - relit[high]!)
      }
    }
    const difference = Math.min(plain, lit) / CELL ** 2 + (hues[0]!(cell) + hues[1]!(cell)) / 2
    total += difference
    if (difference < Math.max(CHANGED_SHARE * unit, CHANGED_LEVELS)) continue
    changed++
    inRow[row]!++
  }
  const inBand = Math.max(...inRow.map((_, row) => sum(inRow.slice(row, row + BAND), Number)))
  return { size: total / cells.length / unit, area: changed / cells.length, spread: 1 - inBand / (changed || 1) }
}

/** For each level of `a`, the level of the same rank in `b`. */
function relighting(a: Frame, b: Frame, cells: number[]): Uint8Array {
  const [own, other] = [new Uint16Array(256), new Uint16Array(256)]
  for (const cell of cells) {
    for (let y = 0, corner = CELL * (Math.floor(cell / COLUMNS) * WIDTH + (cell % COLUMNS)); y < CELL; y++) {
      for (let at = corner + y * WIDTH, end = at + CELL; at < end; at++) {
        own[a.luma[at]!]!++
        other[b.luma[at]!]!++
      }
    }
  }
  const levels = new Uint8Array(256)
  for (let level = 0, below = 0, match = 0, reached = other[0]!; level < 256; below += own[level++]!) {
    while (reached < below + own[level]! / 2) reached += other[++match]!
    levels[level] = match
  }
  return levels
}

/** A cell's change in one plane of colour, beyond a tint and a change of saturation. */
function recolouring(a: Frame, b: Frame, cells: number[], plane: number): (cell: number) => number {
  let [sumA, sumB, squares, products] = [0, 0, 0, 0]
  for (const cell of cells) {
    const [p, q] = [a.cells[plane + cell]!, b.cells[plane + cell]!]
    sumA += p
    sumB += q
    squares += p * p
    products += p * q
  }
  const { length } = cells
  const gain = Math.max(0, (products - (sumA * sumB) / length) / (squares - (sumA * sumA) / length + 1))
  const offset = (sumB - gain * sumA) / length
  return (cell) => {
    const [p, q] = [a.cells[plane + cell]!, b.cells[plane + cell]!]
    return Math.min(Math.abs(p - q), Math.abs(gain * p + offset - q))
  }
}
