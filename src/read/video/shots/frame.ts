// What is measured of every frame. It is all that most frames ever cost.
import { THUMB, type Thumb } from '../types.ts'

export const { width: WIDTH, height: HEIGHT } = THUMB
export const AREA = WIDTH * HEIGHT
/** Pixels along the side of a cell. */
export const CELL = 4
export const [COLUMNS, ROWS] = [WIDTH / CELL, HEIGHT / CELL]
export const CELLS = COLUMNS * ROWS
/** Levels. The bars around a picture of another shape are no brighter. */
const BAR = 5
/** The most of a side that one bar takes. An upright picture in a wide frame leaves 0.34. */
const WIDEST_BAR = 0.36

/** Pixels, half open. */
export type Bounds = [left: number, top: number, right: number, bottom: number]

export interface Frame {
  time: number
  luma: Uint8Array
  /** The means of the cells, in three planes: Y, U and V. */
  cells: Float32Array
  /** The picture without black bars. */
  bounds: Bounds
  /** Levels: the mean within the bounds, and the standard deviation. */
  light: number
  contrast: number
  /** The mean square of the steps between neighbouring pixels. */
  detail: number
  /** Levels: the mean difference from the frame before. */
  change: number
}

export function frameOf({ time, pixels }: Thumb, before: Frame | undefined): Frame {
  const luma = pixels.subarray(0, AREA)
  const bounds = boundsOf(luma)
  const [left, top, right, bottom] = bounds
  let [total, squares, steps] = [0, 0, 0]
  for (let y = top; y < bottom - 1; y++) {
    for (let at = y * WIDTH + left, end = y * WIDTH + right - 1; at < end; at++) {
      const level = luma[at]!
      const across = luma[at + 1]! - level
      const down = luma[at + WIDTH]! - level
      total += level
      squares += level * level
      steps += across * across + down * down
    }
  }
  const area = (right - left - 1) * (bottom - top - 1)
  const light = total / area
  const contrast = Math.sqrt(Math.max(0, squares / area - light * light))
  const change = before ? distance(before.luma, luma) : 0
  return { time, luma, cells: cellsOf(pixels), bounds, light, contrast, detail: steps / area, change }
}

/** Levels: the mean difference of two pictures' pixels. */
export function distance(a: Uint8Array, b: Uint8Array): number {
  let total = 0
  for (let at = 0; at < AREA; at++) {
    const step = a[at]! - b[at]!
    const sign = step >> 31
    total += (step ^ sign) - sign
  }
  return total / AREA
}

function cellsOf(pixels: Uint8Array): Float32Array {
  const cells = new Float32Array(3 * CELLS)
  for (let cell = 0, row = 0; row < 3 * ROWS; row++) {
    for (let column = 0; column < COLUMNS; column++) {
      let total = 0
      for (let at = CELL * (row * WIDTH + column), y = 0; y < CELL; y++, at += WIDTH) {
        total += pixels[at]! + pixels[at + 1]! + pixels[at + 2]! + pixels[at + 3]!
      }
      cells[cell++] = total / (CELL * CELL)
    }
  }
  return cells
}

/** Bars come in pairs. The line beside one is partly bar, and goes with it. */
function boundsOf(luma: Uint8Array): Bounds {
  const barsOf = (lines: number, lineStep: number, length: number, step: number) => {
    const isBar = (line: number) => {
      for (let along = 0; along < length; along++) if (luma[line * lineStep + along * step]! > BAR) return false
      return true
    }
    for (let line = 0; line <= WIDEST_BAR * lines; line++) {
      if (!isBar(line) || !isBar(lines - 1 - line)) return line && line + 1
    }
    return 0
  }
  const [x, y] = [barsOf(WIDTH, 1, HEIGHT, WIDTH), barsOf(HEIGHT, WIDTH, WIDTH, 1)]
  return [x, y, WIDTH - x, HEIGHT - y]
}

export const sharedBounds = ({ bounds: a }: Frame, { bounds: b }: Frame): Bounds => [
  Math.max(a[0], b[0]),
  Math.max(a[1], b[1]),
  Math.min(a[2], b[2]),
  Math.min(a[3], b[3]),
]
