// The pixels of a leaf, as dark print on a light ground.
import type { ReadLine } from '../../../engines/ocr/types.ts'
import { sum } from '../../../marks/collections.ts'
import { coreOf, grayOf, levelAt } from '../../../marks/pixels/gray.ts'
import { inverted } from '../../../marks/pixels/morphology.ts'
import { type Sheet, sheetOf } from '../../../marks/pixels/sheet.ts'
import { cutStrip } from '../../../marks/pixels/strip.ts'
import type { Bitmap, Gray, Rect } from '../../../marks/types.ts'
import { colorsOf } from '../../scan/straighten.ts'

/** A leaf's pixels, and the way between them and the points of its marks. */
export interface Surface {
  bitmap: Bitmap
  gray: Gray
  /** Points: the height of what shows at once. */
  screen: number
  toPixels(rect: Rect): Rect
  toPoints(rect: Rect): Rect
}

/** A ground under this level has light print. */
const DARK = 118
/** Pixels at which a line is looked at, across it and along. */
const [ACROSS, ALONG] = [24, 200]

export function sheetOfSlide(bitmap: Bitmap): Sheet {
  const gray = grayOf(bitmap)
  return sheetOf(levelAt(gray, 0.5) < DARK ? inverted(gray) : gray, colorsOf(bitmap))
}

/** A large picture may outweigh the ground that the text is on, and the text has the last word. */
export function withDarkPrint(sheet: Sheet, lines: ReadLine[]): Sheet {
  const lightness = sum(lines, (line) => {
    const strip = cutStrip(sheet.gray, line, ALONG, ACROSS)
    const isLight = levelAt(coreOf(strip), 0.97) + levelAt(coreOf(strip), 0.03) > levelAt(strip, 0.5) * 2
    return (isLight ? 1 : -1) * line.characters.length
  })
  return lightness > 0 ? sheetOf(inverted(sheet.gray), sheet.colorAt) : sheet
}
