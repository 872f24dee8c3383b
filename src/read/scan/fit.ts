// An engine says what a line reads, and roughly where. The ink says exactly where, and in what type.
import type { Character, ReadLine } from '../../engines/ocr/types.ts'
import { heightOf, middleY, widthOf } from '../../marks/geometry.ts'
import { type Blob, findBlobs } from '../../marks/pixels/blobs.ts'
import { printOf } from '../../marks/pixels/ink.ts'
import { cutStrip } from '../../marks/pixels/strip.ts'
import type { Gray, Rect } from '../../marks/types.ts'
import { align } from './align.ts'

/** A character and the box of its ink, in pixels along and down its strip. */
export interface Letter extends Character, Rect {
  /** False if no ink was found for it, so that its box is a guess. */
  inked: boolean
  /** The mean width of its upright strokes. */
  stem: number
}

export interface FittedLine extends Omit<ReadLine, 'characters'> {
  letters: Letter[]
}

/** A line is measured at this height in pixels. */
const MEASURED_HEIGHT = 44
/** As shares of a strip's height: the band about its middle that its own ink reaches, and the size of a speck. */
const OWN_BAND = 0.3
const SPECK = 0.045
/** An underscore lies within this band. */
const DASH_BAND = 0.38

export function fit({ characters, ...strip }: ReadLine, gray: Gray): FittedLine {
  const scale = MEASURED_HEIGHT / strip.height
  const cut = cutStrip(gray, strip, Math.max(1, Math.round(strip.length * scale)), MEASURED_HEIGHT)
  const ink = printOf(cut)
  const columns = columnsOf(ink, findBlobs(ink).filter(isOwn))
  const middles = characters.map(({ from, to }) => ((from + to) / 2) * scale)
  const stretches = align(characters, middles, columns.amounts, MEASURED_HEIGHT)
  const letters = characters.map((character, index): Letter => {
    const middle = middles[index]!
    const own = stretches[index] && inkBetween(...stretches[index], columns)
    const box = own ?? {
      left: middle - 1,
      right: middle + 1,
      top: MEASURED_HEIGHT * 0.4,
      bottom: MEASURED_HEIGHT * 0.7,
      stem: 0,
    }
    const { text, spaced, confidence } = character
    return {
      text,
      spaced,
      confidence,
      from: character.from,
      to: character.to,
      left: box.left / scale,
      top: box.top / scale,
      right: box.right / scale,
      bottom: box.bottom / scale,
      stem: box.stem / scale,
      inked: own !== undefined,
    }
  })
  return { ...strip, letters }
}

/** Not a speck, a rule, or what reaches in from the line above or below. */
function isOwn(blob: Blob): boolean {
  const [high, wide] = [heightOf(blob) / MEASURED_HEIGHT, widthOf(blob) / MEASURED_HEIGHT]
  if (Math.max(high, wide) < SPECK * 1.5 && blob.area < (SPECK * MEASURED_HEIGHT) ** 2) return false
  const [atTop, atBottom] = [blob.top === 0, blob.bottom === MEASURED_HEIGHT]
  if ((atTop && atBottom && wide < 0.12) || (wide > 1.5 && high < 0.15)) return false
  // A hairline breaks into dashes.
  const isFlat = high < SPECK * 2 && wide > high * 3
  const offset = Math.abs(middleY(blob) / MEASURED_HEIGHT - 0.5)
  return atTop || atBottom ? offset < OWN_BAND : !isFlat || offset < DASH_BAND
}

/** For each column of pixels: its amount of ink, the ink's first and last row, and how many runs of ink start in it. */
interface Columns {
  amounts: Uint8Array
  tops: Uint8Array
  bottoms: Uint8Array
  starts: Uint8Array
}

function columnsOf({ width, height, pixels }: Gray, blobs: Blob[]): Columns {
  const [amounts, starts, bottoms] = [new Uint8Array(width), new Uint8Array(width), new Uint8Array(width)]
  const tops = new Uint8Array(width).fill(height)
  for (const { left, top, right, bottom } of blobs) {
    for (let y = top; y < bottom; y++) {
      for (let x = left, at = y * width + left; x < right; x++, at++) {
        if (pixels[at] !== 1) continue
        // The boxes of blobs may overlap.
        pixels[at] = 2
        amounts[x]!++
        if (x === 0 || pixels[at - 1] === 0) starts[x]!++
        if (y < tops[x]!) tops[x] = y
        if (y >= bottoms[x]!) bottoms[x] = y + 1
      }
    }
  }
  return { amounts, tops, bottoms, starts }
}

function inkBetween(from: number, to: number, { amounts, tops, bottoms, starts }: Columns): Rect & { stem: number } {
  let [left, top, right, bottom, area, runs] = [to, MEASURED_HEIGHT, from, 0, 0, 0]
  for (let x = from; x < to; x++) {
    if (amounts[x] === 0) continue
    left = Math.min(left, x)
    right = x + 1
    top = Math.min(top, tops[x]!)
    bottom = Math.max(bottom, bottoms[x]!)
    area += amounts[x]!
    runs += starts[x]!
  }
  return { left, top, right, bottom, stem: area / Math.max(1, runs) }
}
