// What kind of picture a frame is. Most frames of a film are turned away before any print is looked for.
import { sum } from '../../../marks/collections.ts'
import { heightOf, holdsMiddle, widthOf } from '../../../marks/geometry.ts'
import type { Gray, Rect } from '../../../marks/types.ts'
import { screenIn } from './area.ts'
import { CELL, type Cells, countIn } from './cells.ts'
import { bodyOf } from './losses.ts'
import { printIn } from './print.ts'
import { type Frame, isPlain } from './reel.ts'

/** In heights of their own: the summed length of the lines of a slide on a plain ground, and of one on a photo. */
const [PLAIN_PRINT, PHOTO_PRINT] = [4, 24]
/** On a photo, one line takes this share of the width. That of a sign in the photo is shorter. */
const WIDE = 0.2
/** Shares of the height below which print alone is a subtitle: on a photo, and on a ground, where a figure's legend lies low. */
const [SUBTITLES, LEGENDS] = [0.75, 0.86]
/** A picture is blank if this share of it is plain, and has a ground if this is. */
const [BLANK, GROUND] = [0.985, 0.62]
/** Levels by which a drawn ground bends from cell to cell, and the share of a picture that it takes. Haze bends more. */
const [BEND, DRAWN] = [1, 0.5]
/** A first look: at every so many rows, for sides of strokes of so many levels, at most so many pixels apart. */
const [ROWS_APART, STEP, GAP] = [3, 30, 24]
/** So many sides in a row may be print: on a plain ground, and on a photo. */
const [PLAIN_SIDES, PHOTO_SIDES] = [8, 20]
/** Rows above and below them in which a row has at most this share as many, as beside print and not in foliage. */
const [QUIET_ROWS, QUIET] = [[4, 7, 12, 20, 36], 0.12] as const

export interface Kind {
  /** `slide` has print that is meant to be read; `figure` is something else on a plain ground. */
  kind: 'slide' | 'figure' | 'photo' | 'blank'
  /** Lines of print, besides those at its edges. */
  lines: number
}

export function kindOf({ frame, insets, ignored }: { frame: Frame; insets: Rect[]; ignored: Cells }): Kind {
  const other = frame.plainness >= BLANK ? 'blank' : frame.plainness >= GROUND ? 'figure' : 'photo'
  if (!mayHavePrint(frame)) return { kind: other, lines: 0 }
  const body = { ...bodyOf(frame), ...(!isPlain(frame) && { bottom: SUBTITLES * frame.height }) }
  const lines = printIn(frame).filter(
    (line) =>
      holdsMiddle(body, line) && !insets.some((inset) => holdsMiddle(inset, line)) && countIn(ignored, line) === 0,
  )
  const lengthOf = (some: Rect[]) => sum(some, (line) => widthOf(line) / heightOf(line))
  const isWritten = lengthOf(lines) >= PHOTO_PRINT && lines.some((line) => widthOf(line) >= WIDE * frame.width)
  const isClean = lengthOf(lines.filter(({ isClean }) => isClean)) >= PLAIN_PRINT
  const isSlide = isWritten || (isClean && (hasDrawnGround(frame) || screenIn(frame) !== undefined))
  return { kind: isSlide ? 'slide' : other, lines: lines.length }
}

function hasDrawnGround({ width, height, pixels }: Gray): boolean {
  let [all, even] = [0, 0]
  for (let y = CELL; y < height - CELL; y += CELL) {
    for (let at = y * width + CELL; at < (y + 1) * width - CELL; at += CELL, all++) {
      const across = pixels[at - CELL]! + pixels[at + CELL]! - 2 * pixels[at]!
      const down = pixels[at - CELL * width]! + pixels[at + CELL * width]! - 2 * pixels[at]!
      if (Math.abs(across) <= BEND && Math.abs(down) <= BEND) even++
    }
  }
  return even >= all * DRAWN
}

export function mayHavePrint(frame: Frame): boolean {
  const { width, height, pixels } = frame
  const fewest = isPlain(frame) ? PLAIN_SIDES : PHOTO_SIDES
  const foot = (frame.plainness >= GROUND ? LEGENDS : SUBTITLES) * height
  for (let y = Math.round(bodyOf(frame).top); y < foot; y += ROWS_APART) {
    let start = 0
    let last = -GAP
    let sides = 0
    let sign = 0
    for (let x = 1; x < width - 1; x++) {
      const slope = pixels[y * width + x + 1]! - pixels[y * width + x - 1]!
      if (slope < STEP && slope > -STEP) continue
      if (x - last > GAP) {
        start = x
        sides = sign = 0
      }
      if (slope * sign <= 0) sides++
      sign = slope
      last = x
      if (sides < fewest) continue
      if (isQuietBeside(frame, y, start, x, -1) && isQuietBeside(frame, y, start, x, 1)) return true
      last = -GAP
    }
  }
  return false
}

function isQuietBeside({ width, height, pixels }: Gray, y: number, left: number, right: number, way: number): boolean {
  const energyOf = (row: number) => {
    let total = 0
    for (let at = row * width + left; at < row * width + right; at++) total += Math.abs(pixels[at + 1]! - pixels[at]!)
    return total
  }
  const most = energyOf(y) * QUIET
  return QUIET_ROWS.some((rows) => energyOf(Math.max(0, Math.min(height - 1, y + way * rows))) <= most)
}
