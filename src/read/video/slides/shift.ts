// Measures by how far a part of the screen has scrolled between two glances.
import { areaOf, bounds, heightOf } from '../../../marks/geometry.ts'
import type { Gray, Rect } from '../../../marks/types.ts'
import { CELL, type Cells, countIn, inPixels, wholeOf } from './cells.ts'
import { EDGE } from './patches.ts'

/** Cells of a strip, whose rows are compared as a whole to find likely shifts. */
const STRIP = 2
/** How many of those shifts are tried pixel by pixel, and how finely, in pixels. */
const [TRIED, FINEST] = [4, 1 / 4]
/** The share of the changed height that two views must have in common. */
const LEAST_OVERLAP = 0.15
/** Correlations of a cell's slopes with those where it went: of one that follows, and one that is the same. */
const FOLLOWS = 0.75
/** Of the cells with print that stay in view, so many and this share must follow. */
const [FEWEST_FOLLOWERS, FOLLOWING_SHARE] = [24, 0.6]
/** The summed squares of the slopes in a cell with print. */
const PRINTED = 6 * EDGE ** 2
/** Edges that stay where they are, in a row or column of pixels that is outside of what scrolls. */
const FIXED_EDGES = 4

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
  const area = widened(core, before, after, ignored)
  const expected = inView(by, area).filter(
    (cell) => cell.left >= area.left && cell.right <= area.right && cell.top >= area.top && cell.bottom <= area.bottom,
  )
  if (followers.length < expected.length * FOLLOWING_SHARE || areaOf(area) < areaOf(span) / 4) return undefined
  return {
    by,
    area,
    keepsAll: followers.length >= printed.length * 0.9 && inView(by, area).length >= printed.length - 2,
  }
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
  const fits = Array.from({ length: 2 * farthest + 1 }, (_, index) => {
    const lag = (index - farthest) * strips
    let [shared, all] = [0, 1]
    for (let at = Math.max(0, lag), end = old.length + Math.min(0, lag); at < end; at++) {
      shared += Math.min(old[at]!, now[at - lag]!)
      all += old[at]! + now[at - lag]!
    }
    return shared / all
  })
  const peaks = [...fits.keys()].filter((at) => fits[at]! > (fits[at - 1] ?? 0) && fits[at]! >= (fits[at + 1] ?? 0))
  return peaks
    .sort((a, b) => fits[b]! - fits[a]!)
    .slice(0, TRIED)
    .map((at) => at - farthest)
}

/** Out to the toolbars and panels, which have edges that stay. Cells stick out by a few pixels, so it starts inside. */
function widened(core: Rect, { pixels: old }: Gray, after: Gray, ignored: Cells): Rect {
  const { width, pixels: now } = after
  const isFixed = (at: number, step: number) =>
    Math.abs(old[at + step]! - old[at - step]!) >= EDGE / 2 &&
    Math.abs(old[at + step]! - now[at + step]!) < 6 &&
    Math.abs(old[at - step]! - now[at - step]!) < 6
  const [area, whole] = [{ ...core, top: core.top + CELL / 2, bottom: core.bottom - CELL / 2 }, wholeOf(after)]
  const isOpenRow = (y: number) => {
    let [fixed, moved] = [0, 0]
    for (let at = y * width + area.left; at < y * width + area.right; at++) {
      fixed += Number(isFixed(at, 1)) + Number(isFixed(at, width))
      moved += Number(Math.abs(old[at]! - now[at]!) >= EDGE)
    }
    return fixed < 3 * FIXED_EDGES + moved
  }
  const isOpenColumn = (x: number) => {
    let [fixed, moved] = [0, 0]
    for (let at = area.top * width + x; at < area.bottom * width; at += width) {
      fixed += Number(isFixed(at, 1)) + Number(isFixed(at, width))
      moved += Number(Math.abs(old[at]! - now[at]!) >= EDGE)
    }
    return (
      fixed < FIXED_EDGES + 2 * moved &&
      countIn(ignored, { ...area, left: x, right: x + 1 }) * CELL < heightOf(area) * 0.8
    )
  }
  while (area.top > whole.top && isOpenRow(area.top - 1)) area.top--
  while (area.bottom < whole.bottom && isOpenRow(area.bottom)) area.bottom++
  while (area.left > whole.left && isOpenColumn(area.left - 1)) area.left--
  while (area.right < whole.right && isOpenColumn(area.right)) area.right++
  return area
}
