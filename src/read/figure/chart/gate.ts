// Whether a picture may be a chart, from a few thousand of its pixels and the blobs that were found already.
import { commonest, count } from '../../../marks/collections.ts'
import { heightOf, widthOf } from '../../../marks/geometry.ts'
import { inPrintedLines } from '../../../marks/pixels/print.ts'
import { lettersAmong } from '../../../marks/pixels/sheet.ts'
import { chromaOf, contrast } from '../../../marks/trace/colors/paint.ts'
import type { Bitmap, Color, Gray, Rect } from '../../../marks/types.ts'
import type { Canvas } from '../canvas.ts'

/** Pixels are sampled on a grid of so many along each side, and a picture has at least so many. */
const [GRID, SMALLEST] = [48, 60]
/** Levels: within the first, neighbours are alike; beyond the second, a colour is not the paper's, or not grey. */
const [FLAT, DISTINCT] = [7, 24]
/** Of a drawing's samples, this share are like their neighbours, and the second have one of its so many commonest colours. */
const [DRAWN, FEW_COLORS, PALETTE] = [0.5, 0.7, 12]
/** The share of samples that shows fills, and the share that shows coloured lines or markers. */
const [FILLED, COLORED] = [0.01, 0.0007]
/** A chart has at least so many letters, and at most so many in lines of print; without fills or colour, the third. */
const [FEWEST_LETTERS, MOST_PRINT, MOST_PLAIN_PRINT] = [4, 900, 300]
/** An axis is at least this share of its side of the picture. */
const AXIS = 0.25

export function mayBeChart({ bitmap, sheet }: Canvas): boolean {
  if (Math.min(bitmap.width, bitmap.height) < SMALLEST) return false
  const samples = samplesOf(bitmap)
  const flat = samples.filter((sample) => sample.isFlat).map(({ color }) => color)
  if (flat.length < samples.length * DRAWN || !hasFewColors(flat, samples.length)) return false
  const letters = lettersAmong(sheet.blobs, sheet.gray)
  if (letters.length < FEWEST_LETTERS || letters.length > MOST_PRINT * 4) return false
  const paper = commonest(flat, (color) => color)!
  const isFilled = count(flat, (color) => contrast(color, paper) > DISTINCT) >= samples.length * FILLED
  const isColored =
    count(samples, ({ color }) => chromaOf(color) > chromaOf(paper) + DISTINCT * 1.5) >= samples.length * COLORED
  if (!isFilled && !isColored && !sheet.blobs.some((blob) => hasAxes(blob, sheet.ink))) return false
  const most = isFilled || isColored ? MOST_PRINT : MOST_PLAIN_PRINT
  return letters.length <= most || inPrintedLines(letters).length <= most
}

function samplesOf({ width, height, pixels }: Bitmap): { color: Color; isFlat: boolean }[] {
  const colorAt = (at: number) => (pixels[at * 4]! << 16) | (pixels[at * 4 + 1]! << 8) | pixels[at * 4 + 2]!
  return Array.from({ length: GRID * GRID }, (_, index) => {
    // Each row and column is shifted, so that no straight line falls between them all.
    const [column, row] = [index % GRID, Math.floor(index / GRID)]
    const x = Math.floor(((column + ((row * 0.618) % 1)) / GRID) * (width - 3))
    const y = Math.floor(((row + ((column * 0.618) % 1)) / GRID) * (height - 3))
    const [color, ...near] = [0, 2, width * 2].map((step) => colorAt(y * width + x + step)) as [Color, Color, Color]
    return { color, isFlat: near.every((other) => contrast(color, other) <= FLAT) }
  })
}

function hasFewColors(flat: Color[], samples: number): boolean {
  const tally = new Map<Color, number>()
  for (const color of flat) tally.set(color & 0xf8f8f8, (tally.get(color & 0xf8f8f8) ?? 0) + 1)
  const commonest = [...tally.values()].sort((a, b) => b - a).slice(0, PALETTE)
  return commonest.reduce((a, b) => a + b) >= Math.min(flat.length * 0.9, samples * FEW_COLORS)
}

/** Whether a blob has a long level line near its foot, and a long upright one near a side. */
function hasAxes(blob: Rect, { width, height, pixels }: Gray): boolean {
  if (widthOf(blob) < width * AXIS || heightOf(blob) < height * AXIS) return false
  const isRuled = (start: number, step: number, length: number) => {
    let inked = 0
    for (let at = 0; at < length; at += 4) inked += pixels[start + at * step]!
    return inked * 4 >= length * 0.75
  }
  const some = (from: number, to: number, test: (track: number) => boolean) =>
    Array.from({ length: Math.ceil(to - from) }, (_, at) => Math.floor(from) + at).some(test)
  return (
    some(blob.top, blob.bottom, (y) => isRuled(y * width + blob.left, 1, widthOf(blob))) &&
    some(blob.left, blob.right, (x) => isRuled(blob.top * width + x, width, heightOf(blob)))
  )
}
