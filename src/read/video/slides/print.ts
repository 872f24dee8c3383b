// Finds lines of print in a glance, where letters may be four pixels high and run together.
import { least } from '../../../marks/collections.ts'
import { grow, heightOf, holdsMiddle, widthOf } from '../../../marks/geometry.ts'
import { findBlobs } from '../../../marks/pixels/blobs.ts'
import type { Gray, Rect } from '../../../marks/types.ts'

/** Levels across the side of a stroke: of faint print, and of print that must stand out from a photo. */
const [FAINT, STRONG] = [22, 70]
/** Pixels: the widest gap between the strokes of a line, and its least and greatest height. Larger print is halved. */
const [GAP, LOWEST, HIGHEST] = [7, 3, 15]
const HALVINGS = 2
/** Sides of strokes in a row of a word, and in the fullest row of a line. */
const [WORD_SIDES, LINE_SIDES] = [4, 10]
/** A line is at least this many times as wide as high, and its rows fill this share of it. */
const [SLENDER, FILLED] = [2.2, 0.4]
/** Sides of strokes in the fullest row, for each of its heights that a line is long. */
const DENSITY = 1.3
/** Shares: of a line's contrast that the side of a stroke has, and of its pixels that are ground. */
const [STROKE, BARE] = [0.24, 0.33]
/** Shares of its contrast by which the ground above and below a line varies at most, and where it is clean. */
const [EVEN_GROUND, CLEAN_GROUND] = [0.11, 0.025]

/** It is clean if it stands on a plain ground. */
export type Line = Rect & { isClean: boolean }

const found = new WeakMap<Gray, Line[]>()

export function printIn(picture: Gray): Line[] {
  let lines = found.get(picture)
  if (lines) return lines
  lines = []
  for (let [halved, level] = [picture, 0]; level <= HALVINGS; level++) {
    if (level > 0) halved = halve(halved)
    for (const step of [FAINT, STRONG]) {
      for (const { left, top, right, bottom, isClean } of linesAt(halved, step)) {
        const line = { left: left << level, top: top << level, right: right << level, bottom: bottom << level, isClean }
        if (
          lines.some(
            (other) =>
              holdsMiddle(other, line) && heightOf(other) * 2 > heightOf(line) && widthOf(other) * 1.2 > widthOf(line),
          )
        )
          continue
        lines = [...lines.filter((other) => !holdsMiddle(grow(line, 1), other)), line]
      }
    }
  }
  found.set(picture, lines)
  return lines
}

function halve({ width, height, pixels }: Gray): Gray {
  const [columns, rows] = [width >> 1, height >> 1]
  const half = new Uint8Array(columns * rows)
  for (let y = 0, to = 0; y < rows; y++) {
    for (let x = 0, at = 2 * y * width; x < columns; x++, at += 2) {
      half[to++] = (pixels[at]! + pixels[at + 1]! + pixels[at + width]! + pixels[at + width + 1]!) >> 2
    }
  }
  return { gray: true, width: columns, height: rows, pixels: half }
}

function linesAt(picture: Gray, step: number): Line[] {
  return findBlobs(crowdedRuns(picture, step)).flatMap((blob) => {
    const [width, height] = [widthOf(blob), heightOf(blob)]
    const isShaped =
      height >= LOWEST && height <= HIGHEST && width >= height * SLENDER && blob.area >= width * height * FILLED
    const unevenness = isShaped ? unevennessAround(picture, blob, step) : Infinity
    return unevenness <= EVEN_GROUND ? [{ ...blob, isClean: unevenness <= CLEAN_GROUND }] : []
  })
}

/** Marks the stretches of each row in which rises and falls follow each other closely. */
function crowdedRuns({ width, height, pixels }: Gray, step: number): Gray {
  const mask = new Uint8Array(pixels.length)
  for (let row = 0; row < height * width; row += width) {
    let [start, last, sides, sign] = [0, -GAP, 0, 0]
    for (let at = row + 1, end = row + width - 1; at < end; at++) {
      const slope = pixels[at + 1]! - pixels[at - 1]!
      if (slope < step && slope > -step) continue
      if (sides === 0 || at - last > GAP) {
        if (sides >= WORD_SIDES) mask.fill(1, start, last + 1)
        start = at
        sides = sign = 0
      }
      if (slope * sign <= 0) sides++
      sign = slope
      last = at
    }
    if (sides >= WORD_SIDES) mask.fill(1, start, last + 1)
  }
  return { gray: true, width, height, pixels: mask }
}

/** Letters are many strong strokes, on a ground that shows between them. Around anything else it is endlessly uneven. */
function unevennessAround({ width, height, pixels }: Gray, { left, top, right, bottom }: Rect, step: number): number {
  let [darkest, lightest] = [255, 0]
  for (let y = top; y < bottom; y++) {
    for (let at = y * width + left; at < y * width + right; at++) {
      if (pixels[at]! < darkest) darkest = pixels[at]!
      if (pixels[at]! > lightest) lightest = pixels[at]!
    }
  }
  const rowsAt = (rows: number[]) => rows.map((y) => Math.max(0, Math.min(height - 1, y)) * width)
  const unevenness = ([above, below]: [number, number]) => {
    let total = 0
    for (let x = left; x < right; x++) total += Math.abs(pixels[above + x]! - pixels[below + x]!)
    return total / (right - left) / (lightest - darkest)
  }
  const belows = rowsAt([bottom, bottom + 1, bottom + 2])
  const rows = least(
    rowsAt([top - 1, top - 2, top - 3]).flatMap((above) => belows.map((below): [number, number] => [above, below])),
    unevenness,
  )
  if (!rows) return Infinity
  const strong = Math.max(step, (lightest - darkest) * STROKE)
  let [mostSides, bare] = [0, 0]
  for (let y = top; y < bottom; y++) {
    let [sides, sign] = [0, 0]
    for (let x = left, at = y * width + left; x < right; x++, at++) {
      if (Math.abs(pixels[at]! - pixels[rows[0] + x]!) < strong) bare++
      const slope = pixels[at + 1]! - pixels[at - 1]!
      if (Math.abs(slope) < strong || slope * sign > 0) continue
      sides++
      sign = slope
    }
    mostSides = Math.max(mostSides, sides)
  }
  const hasStrokes = mostSides >= Math.max(LINE_SIDES, (DENSITY * (right - left)) / Math.max(GAP, bottom - top))
  return hasStrokes && bare >= BARE * (right - left) * (bottom - top) ? unevenness(rows) : Infinity
}
