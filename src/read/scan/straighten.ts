// From a page's pixels to a sheet on which its lines are level, and its print dark and large enough to read.

import { turning } from '../../layout/frame.ts'
import { compose, mapPoint, mapRect } from '../../marks/geometry.ts'
import { grayOf, warp } from '../../marks/pixels/gray.ts'
import { darkOnLight } from '../../marks/pixels/ink.ts'
import { type Sag, sagOf, withoutSag } from '../../marks/pixels/sag.ts'
import { type Sheet, sheetOf } from '../../marks/pixels/sheet.ts'
import type { Bitmap, Matrix } from '../../marks/types.ts'
import type { PixelSource } from './source.ts'

/** A page is first seen with this many pixels, as A4 has at 200 dpi, and never with more than the second. */
export const FIRST_PIXELS = 4e6
const MOST_PIXELS = 25e6
/** Type under this many pixels is rendered again at the second size, if the source has a fifth more to give. */
const SMALLEST_EM = 19
const GOOD_EM = 26
const WORTH_RENDERING = 1.2
/** A skew under this many degrees moves no line by half its height. */
const SLIGHT_SKEW = 0.15

export interface Straight {
  sheet: Sheet
  /** From the sheet's pixels to the source's units. */
  back: Matrix
  /** What was taken out of the sheet after that map. */
  sag?: Sag
}

export type Photographed = Straight & { bitmap: Bitmap }

/** The page as it lies, at the resolution that its print needs. */
export async function photograph(source: PixelSource): Promise<Photographed> {
  const { width, height, sharpness } = source
  const scaleFor = (pixels: number) => Math.min(sharpness, Math.sqrt(pixels / (width * height)))
  const take = async (scale: number): Promise<Photographed> => {
    const bitmap = await source.render(Math.max(1, Math.round(Math.max(width, height) * scale)))
    return { bitmap, sheet: sheetFrom(bitmap), back: [width / bitmap.width, 0, 0, height / bitmap.height, 0, 0] }
  }
  const scale = scaleFor(FIRST_PIXELS)
  const first = await take(scale)
  const better = Math.min(scaleFor(MOST_PIXELS), (scale * GOOD_EM) / first.sheet.em)
  return first.sheet.em < SMALLEST_EM && better > scale * WORTH_RENDERING ? take(better) : first
}

export const sheetFrom = (bitmap: Bitmap): Sheet => sheetOf(darkOnLight(grayOf(bitmap)), colorsOf(bitmap))

export function colorsOf({ width, height, pixels }: Bitmap): Sheet['colorAt'] {
  return (x, y) => {
    const at = (Math.min(height - 1, Math.max(0, y | 0)) * width + Math.min(width - 1, Math.max(0, x | 0))) * 4
    return (pixels[at]! << 16) | (pixels[at + 1]! << 8) | pixels[at + 2]!
  }
}

/** Turns a page so that what ran at `angle` runs rightwards. */
export function turned(page: Straight, angle: number): Straight {
  if (Math.abs(angle) < SLIGHT_SKEW) return page
  const { gray, colorAt } = page.sheet
  const area = mapRect(turning(angle), { left: 0, top: 0, right: gray.width, bottom: gray.height })
  const undo = compose([1, 0, 0, 1, area.left, area.top], turning(-angle))
  const level = warp(gray, undo, Math.round(area.right - area.left), Math.round(area.bottom - area.top))
  return { sheet: sheetOf(level, (x, y) => colorAt(...mapPoint(undo, x, y))), back: compose(undo, page.back) }
}

/** Makes lines level that bend or fan out. */
export function flattened(page: Straight): Straight {
  const sag = sagOf(page.sheet)
  if (!sag) return page
  const { gray, colorAt } = page.sheet
  return { sheet: sheetOf(withoutSag(gray, sag), (x, y) => colorAt(x, y + sag(x, y))), back: page.back, sag }
}
