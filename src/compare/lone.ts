// A digit or a letter that stands alone, as in a table's cell. A finder of lines often passes over those.
import { confidenceOf, type OcrEngine, spelt } from '../engines/ocr/types.ts'
import { boxOn } from '../layout/frame.ts'
import { connectedGroups } from '../marks/collections.ts'
import {
  bounds,
  grow,
  heightOf,
  holdsMiddle,
  indexRects,
  mapRect,
  rectOfBox,
  sharedArea,
  widthOf,
} from '../marks/geometry.ts'
import type { Bitmap, Rect } from '../marks/types.ts'
import type { Writing } from '../read/photo/types.ts'
import { sheetFrom } from '../read/scan/straighten.ts'
import type { Box } from '../record/types.ts'

/** Pixels of height: from the smallest legible digit to one that no finder misses. */
const [LOWEST, HIGHEST] = [6, 60]
/** A character is so many times as high as it is wide. An icon is square, and a rule far thinner. */
const [STOUTEST, SLIMMEST] = [1.15, 6]
/** In heights of a character: the gap to the next of its word, and the room that it is shown with. */
const [GAP, ROOM] = [0.4, 0.35]
const SURE = 0.85
const SHORT_WORD = /^[\dA-Za-z]{1,3}$/
/** More than this many are a texture. */
const MOST = 40

/** Those in the `regions` that none of the `known` writings holds. All boxes are fractions of the bitmap. */
export async function loneCharacters(
  bitmap: Bitmap,
  regions: Box[],
  known: Writing[],
  read: OcrEngine['readStrips'],
): Promise<Writing[]> {
  const inPixels = (box: Box) => mapRect([bitmap.width, 0, 0, bitmap.height, 0, 0], rectOfBox(box))
  const [areas, taken] = [regions.map(inPixels), known.map(({ box }) => inPixels(box))]
  const { gray, blobs } = sheetFrom(bitmap)
  const shapes = blobs.filter((blob) => isCharacter(blob) && !taken.some((area) => holdsMiddle(area, blob)))
  const near = indexRects(shapes)
  const words = connectedGroups(shapes, (shape) => near(grow(shape, heightOf(shape) * GAP, 0)))
    .map(bounds)
    .filter((word) => areas.some((area) => sharedArea(area, word) > 0))
  if (words.length === 0 || words.length > MOST) return []
  const strips = words.map((word) => {
    const area = grow(word, heightOf(word) * ROOM)
    return { x: area.left, y: area.top, angle: 0, length: widthOf(area), height: heightOf(area) }
  })
  return (await read(gray, strips)).flatMap((characters, at): Writing[] => {
    const [text, box] = [spelt(characters).trim(), boxOn(bitmap, words[at]!)]
    const isText = SHORT_WORD.test(text) && confidenceOf(characters) >= SURE
    return isText ? [{ text, box, words: [{ range: [0, text.length], box }] }] : []
  })
}

function isCharacter(shape: Rect): boolean {
  const [height, slimness] = [heightOf(shape), heightOf(shape) / widthOf(shape)]
  return height >= LOWEST && height <= HIGHEST && slimness >= STOUTEST && slimness <= SLIMMEST
}
