// Measures by how far a part of the screen has scrolled between two glances.
import { count } from '../../../marks/collections.ts'
import { bounds, grow, heightOf, holds } from '../../../marks/geometry.ts'
import type { Gray, Rect } from '../../../marks/types.ts'
import { CELL, type Cells, countIn, inPixels } from './cells.ts'
import { paneAround } from './pane.ts'
import { EDGE } from './patches.ts'

/** Cells of a strip, whose rows are compared as a whole to find likely shifts. */
const STRIP = 4
/** How many of those shifts are tried pixel by pixel, and how finely, in pixels. */
const [TRIED, FINEST] = [4, 1 / 4]
/** The share of the changed height that two views must have in common. */
const LEAST_OVERLAP = 0.15
/** The correlation of a cell's slopes with those where it went, if it follows. */
const FOLLOWS = 0.75
/** Of the cells with print that stay in view, so many and this share must follow. */
const [FEWEST_FOLLOWERS, FOLLOWING_SHARE] = [24, 0.6]
/** Shares of the changed cells with print: that may lie away from what scrolls, and that follow if none is lost. */
const [STRAYS, ALL] = [0.3, 0.94]
/** The summed squares of the slopes in a cell with print. */
const PRINTED = 6 * EDGE ** 2

export interface Shift {
  /** Pixels that the content moved up. */
  by: number
  area: Rect
  /** Whether it only made room: all that was there is still to be seen. */
  keepsAll: boolean
}

export function shiftBetween(before: Gray, after: Gray, changed: Cells, ignored: Cells): Shift | undefined {
  const cells: Rect[] = []
  for (let at = changed.pixels.indexOf(1); at >= 0; at = changed.pixels.indexOf(1, at + 1)) {
    const [left, top] = [at % changed.width, Math.floor(at / changed.width)]
    cells.push(inPixels({ left, top, right: left + 1, bottom: top + 1 }))
  }
  const printed = cells.filter((cell) => likeness(before, before, cell, 0) > 0)
  if (printed.length < FEWEST_FOLLOWERS) return undefined
  const span = bounds(cells)
  const inView = (by: number, within: Rect) =>
    printed.filter(
      (cell) =>
        cell.top - by >= within.top - 1 &&
        cell.bottom - by <= within.bottom + 1 &&
        countIn(ignored, up(cell, by)) === 0,
    )
  const fitOf = (by: number) => {
    const staying = inView(by, span)
    const some = staying.filter((_, index) => index % Math.ceil(staying.length / 200) === 0)
    return staying.length < FEWEST_FOLLOWERS
      ? 0
      : some.reduce((total, cell) => total + likeness(before, after, cell, by), 0) / some.length
  }
  const best = (shifts: number[]) =>
    shifts.map((by) => ({ by, fit: fitOf(by) })).sort((a, b) => b.fit - a.fit)[0]?.by ?? 0
  const rough = best(likelyShifts(before, after, changed, span).flatMap((by) => [by - 0.5, by, by + 0.5]))
  const by = best([rough, rough - FINEST, rough + FINEST])
  if (Math.abs(by) < 1) return undefined
  const followers = inView(by, span).filter((cell) => likeness(before, after, cell, by) >= FOLLOWS)
  if (followers.length < FEWEST_FOLLOWERS) return undefined
  const core = bounds([bounds(followers), up(bounds(followers), Math.round(by))])
  const reach = grow(core, before.width, Math.abs(by) / 2 + 2 * CELL)
  const strays = count(printed, (cell) => !holds(reach, cell))
  const expected = count(inView(by, core), (cell) => holds(reach, cell))
  if (followers.length < expected * FOLLOWING_SHARE || strays > printed.length * STRAYS) return undefined
  return { by, area: paneAround(core, before, after, ignored), keepsAll: followers.length >= printed.length * ALL }
}

const up = (rect: Rect, by: number): Rect => ({ ...rect, top: rect.top - by, bottom: rect.bottom - by })

/** How well a cell's slopes across agree with those `by` pixels higher in the other picture; 0 without print. */
function likeness({ width, height, pixels: old }: Gray, { pixels: now }: Gray, cell: Rect, by: number): number {
  const whole = Math.ceil(by)
  const part = whole - by
  let [shared, oldSquares, newSquares] = [0, 0, 0]
  for (let y = Math.max(cell.top, whole); y < cell.bottom && y - whole + 1 < height; y++) {
    for (let x = Math.max(1, cell.left); x < cell.right && x < width - 1; x++) {
      const at = y * width + x
      const to = at - whole * width
      const slope = old[at + 1]! - old[at - 1]!
      const moved = (now[to + 1]! - now[to - 1]!) * (1 - part) + (now[to + width + 1]! - now[to + width - 1]!) * part
      shared += slope * moved
      oldSquares += slope * slope
      newSquares += moved * moved
    }
  }
  return oldSquares < PRINTED || newSquares === 0 ? 0 : shared / Math.sqrt(oldSquares * newSquares)
}

function likelyShifts(before: Gray, after: Gray, changed: Cells, span: Rect): number[] {
  const [strips, rows] = [Math.ceil(changed.width / STRIP), heightOf(span)]
  const [old, now] = [before, after].map(({ width, pixels }) => {
    const profile = new Int32Array(rows * strips)
    for (let y = span.top; y < span.bottom; y++) {
      for (let column = span.left / CELL; column < span.right / CELL; column++) {
        if (changed.pixels[(y >> 3) * changed.width + column] === 0) continue
        let total = 0
        for (let at = y * width + column * CELL, end = at + CELL - 1; at < end; at++)
          total += Math.abs(pixels[at + 1]! - pixels[at]!)
        profile[(y - span.top) * strips + Math.floor(column / STRIP)]! += total
      }
    }
    return profile
  }) as [Int32Array, Int32Array]
  const farthest = Math.floor(rows * (1 - LEAST_OVERLAP))
  const fits = Array.from({ length: 2 * farthest + 1 }, (_, index) =>
    sharedShare(old, now, (index - farthest) * strips),
  )
  const peaks = [...fits.keys()].filter((at) => fits[at]! > (fits[at - 1] ?? 0) && fits[at]! >= (fits[at + 1] ?? 0))
  return peaks
    .sort((a, b) => fits[b]! - fits[a]!)
    .slice(0, TRIED)
    .map((at) => at - farthest)
}

function sharedShare(old: Int32Array, now: Int32Array, lag: number): number {
  let apart = 0
  let all = 1
  for (let at = Math.max(0, lag), end = old.length + Math.min(0, lag); at < end; at++) {
    const difference = old[at]! - now[at - lag]!
    apart += (difference ^ (difference >> 31)) - (difference >> 31)
    all += old[at]! + now[at - lag]!
  }
  return all > 1 ? 1 - apart / all : 0
}
