// The pixels of a leaf, as dark print on a light ground.

import type { ReadLine } from '../../../engines/ocr/types.ts'
import { sum } from '../../../marks/collections.ts'
import { mapRect } from '../../../marks/geometry.ts'
import { inverse } from '../../../marks/moving.ts'
import { grayOf, levelAt } from '../../../marks/pixels/gray.ts'
import { isNegative } from '../../../marks/pixels/ink.ts'
import { inverted } from '../../../marks/pixels/morphology.ts'
import { type Sheet, sheetOf } from '../../../marks/pixels/sheet.ts'
import type { Bitmap, Gray, Matrix, Rect } from '../../../marks/types.ts'
import { colorsOf } from '../../scan/straighten.ts'
import type { LeafView } from './frames.ts'

/** A leaf's pixels, and the way between them and the points of its marks. */
export interface Surface {
  bitmap: Bitmap
  gray: Gray
  /** Points: the height of what shows at once. */
  screen: number
  toPixels(rect: Rect): Rect
  toPoints(rect: Rect): Rect
}

/** `back` leads from points to pixels. */
export function surfaceOf({ bitmap, screen }: LeafView, { gray }: Sheet, back: Matrix): Surface {
  const forth = inverse(back)
  return {
    bitmap,
    gray,
    screen: screen / back[0],
    toPixels: (rect) => mapRect(back, rect),
    toPoints: (rect) => mapRect(forth, rect),
  }
}

/** A ground under this level has light print. */
const DARK = 118

export function sheetOfSlide(bitmap: Bitmap): Sheet {
  const gray = grayOf(bitmap)
  return sheetOf(levelAt(gray, 0.5) < DARK ? inverted(gray) : gray, colorsOf(bitmap))
}

/** A large picture may outweigh the ground that the text is on, and the text has the last word. */
export function withDarkPrint(sheet: Sheet, lines: ReadLine[]): Sheet {
  const lightness = sum(lines, (line) => (isNegative(line, sheet.gray) ? 1 : -1) * line.characters.length)
  return lightness > 0 ? sheetOf(inverted(sheet.gray), sheet.colorAt) : sheet
}
