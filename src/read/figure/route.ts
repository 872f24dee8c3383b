// What a picture's pixels say of it, before any model runs.
import type { FigureKind } from '../../figures/types.ts'
import { count, median, partition, sum } from '../../marks/collections.ts'
import { bounds, grow, heightOf, holdsMiddle, widthOf } from '../../marks/geometry.ts'
import type { Blob } from '../../marks/pixels/blobs.ts'
import { printedLines } from '../../marks/pixels/print.ts'
import { lettersAmong, type Sheet } from '../../marks/pixels/sheet.ts'
import type { Bitmap } from '../../marks/types.ts'
import { rowsOf } from './letters.ts'

/** About so many pixels are looked at. */
const SAMPLES = 20_000
/** Neighbouring samples within so many levels are of one flat colour. */
const FLAT_LEVELS = 2
/** In a drawing or on paper, this share of the samples is flat, or the second share has one of so many colours. */
const [FLAT_SHARE, PLAIN_SHARE, FEW_COLORS] = [0.4, 0.87, 6]

/** Whether the tones keep changing, as they do in what a camera sees. */
export function hasPhotoTones({ width, height, pixels }: Bitmap): boolean {
  const step = Math.max(1, Math.round(Math.sqrt((width * height) / SAMPLES)))
  const isLike = (one: number, other: number) =>
    Math.abs(pixels[one]! - pixels[other]!) <= FLAT_LEVELS &&
    Math.abs(pixels[one + 1]! - pixels[other + 1]!) <= FLAT_LEVELS &&
    Math.abs(pixels[one + 2]! - pixels[other + 2]!) <= FLAT_LEVELS
  // Sixteen levels to a channel.
  const colors = new Uint32Array(16 ** 3)
  let [samples, flat] = [0, 0]
  for (let y = 0; y + step < height; y += step) {
    for (let at = y * width * 4, end = at + (width - step) * 4; at < end; at += step * 4) {
      colors[((pixels[at]! >> 4) << 8) | (pixels[at + 1]! & 0xf0) | (pixels[at + 2]! >> 4)]!++
      if (isLike(at, at + step * 4) && isLike(at, at + step * width * 4)) flat++
      samples++
    }
  }
  const plain = sum([...colors.sort().subarray(-FEW_COLORS)], (times) => times)
  return flat < samples * FLAT_SHARE && plain < samples * PLAIN_SHARE
}

/** No figure has more letters than this, or more than the second number in lines that are as long as the third. */
const [MOST_LETTERS, MOST_PROSE, LONG_LINE] = [4000, 900, 32]

/** The lines of print on a sheet that may be a figure; nothing for one that has the print of a page. */
export function sparsePrintOn({ blobs, gray }: Sheet): Blob[][] | undefined {
  const letters = lettersAmong(blobs, gray)
  if (letters.length > MOST_LETTERS) return undefined
  const lines = printedLines(letters)
  return sum(lines, ({ length }) => (length >= LONG_LINE ? length : 0)) > MOST_PROSE ? undefined : lines
}

/** A blob that is higher than so many of the usual letters is drawn. */
const TALLEST_LETTER = 2.5
/** A frame around the whole picture spans this share of it, and crosses each row about twice. */
const [FRAME_SPAN, FRAME_RUNS] = [0.85, 2.5]
/** In a diagram, this share of the letters lie within the drawing. A chart has its ticks and titles around it. */
const ENCLOSED = 0.85
/** In a geometric figure, at least this share of the labels are no longer than they are high. */
const TERSE = 0.58

/**
 * The kinds, from the likeliest. Tracing costs about as much as OCR, and the first kind that fits well ends the search.
 * Molecules always come first, since their gate is quick and seldom passes anything else.
 */
export function likelyKinds({ blobs, gray, em }: Sheet): FigureKind[] {
  const high = median(lettersAmong(blobs, gray).map(heightOf)) || em
  const [drawn, small] = partition(blobs, (blob) => heightOf(blob) > high * TALLEST_LETTER)
  const isFrame = (blob: Blob) =>
    widthOf(blob) > gray.width * FRAME_SPAN &&
    heightOf(blob) > gray.height * FRAME_SPAN &&
    blob.runs < heightOf(blob) * FRAME_RUNS
  const rows = rowsOf(
    small.filter((blob) => heightOf(blob) > high * 0.6),
    high * 0.6,
  ).map(bounds)
  const drawing = grow(bounds(drawn.filter((blob) => !isFrame(blob))), high)
  const isEnclosed = count(rows, (row) => holdsMiddle(drawing, row)) >= rows.length * ENCLOSED
  const isTerse = count(rows, (row) => widthOf(row) < heightOf(row) * 1.3) >= rows.length * TERSE
  const worded: FigureKind[] = isEnclosed ? ['diagram', 'chart'] : ['chart', 'diagram']
  return isTerse ? ['molecule', 'geometry', ...worded] : ['molecule', ...worded, 'geometry']
}
