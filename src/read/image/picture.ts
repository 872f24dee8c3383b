// A frame as the passes over a photo see it. They ask for many sizes and parts, and it is decoded at most twice for all.
import { areaOf, boxOfRect, heightOf, holds, mapRect, rectOfBox, widthOf } from '../../marks/geometry.ts'
import { inverse } from '../../marks/moving.ts'
import type { Bitmap, Rect } from '../../marks/types.ts'
import { pictureOf } from '../photo/picture.ts'
import { overviewSide } from '../photo/text/survey.ts'
import type { Picture } from '../photo/types.ts'
import { FIRST_PIXELS } from '../scan/straighten.ts'
import type { FramePixels } from './pixels.ts'

/** Small print is read from a decoding of at most so many pixels, of 4 bytes each. */
const DETAIL_PIXELS = 16e6

export interface Kept extends Picture {
  /** The first decoding. A small picture has all its pixels in it, as a page's first rendering has. */
  glance: Bitmap
  /** The frame itself, which is not decoded again at the size of the glance. */
  source: FramePixels
}

export async function keep(source: FramePixels): Promise<Kept> {
  const inPixels = (length: number) => Math.max(1, Math.round(length * source.sharpness))
  const [width, height] = [inPixels(source.width), inPixels(source.height)]
  const longer = Math.max(width, height)
  const glanceSide = width * height <= FIRST_PIXELS ? longer : overviewSide({ width, height })
  const glance = await source.render(glanceSide)
  const rough = pictureOf(glance)
  const renderings = new Map([[glanceSide, glance]])
  let detail: { area: Rect; picture: Picture } | undefined
  const sideOf = (area: Rect) => Math.max(widthOf(area) * width, heightOf(area) * height)
  return {
    width,
    height,
    glance,
    source: { ...source, render: (pixels) => (pixels === glanceSide ? glance : source.render(pixels)) },
    async render(pixels) {
      if (!renderings.has(pixels)) renderings.set(pixels, await rough.render(pixels))
      return renderings.get(pixels)!
    },
    async sharpen(box) {
      if (glanceSide === longer) return
      const area = rectOfBox(box)
      const scale = Math.min(1, Math.sqrt(DETAIL_PIXELS / (areaOf(area) * width * height)))
      detail = { area, picture: pictureOf(await source.renderBox(box, Math.ceil(sideOf(area) * scale))) }
    },
    renderBox(box, pixels) {
      const wanted = rectOfBox(box)
      if (!detail || !holds(detail.area, wanted)) return rough.renderBox(box, pixels)
      const { area, picture } = detail
      const within = inverse([widthOf(area), 0, 0, heightOf(area), area.left, area.top])
      return picture.renderBox(boxOfRect(mapRect(within, wanted)), pixels)
    },
  }
}
