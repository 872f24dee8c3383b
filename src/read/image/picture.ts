// A frame as the passes over a photo see it. They ask for many sizes and parts, and it is decoded at most twice for all.
import type { Bitmap } from '../../marks/types.ts'
import { pictureOf } from '../photo/picture.ts'
import { overviewSide } from '../photo/text/survey.ts'
import type { Picture } from '../photo/types.ts'
import { FIRST_PIXELS } from '../scan/straighten.ts'
import type { FramePixels } from './pixels.ts'

/** Small print is read from a decoding of at most so many pixels, of 4 bytes each. */
const DETAIL_PIXELS = 26e6
/** The glance serves for what is up to this many times as sharp. */
const SHARP_ENOUGH = 1.6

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
  const detailSide = Math.round(longer * Math.min(1, Math.sqrt(DETAIL_PIXELS / (width * height))))
  const glance = await source.render(glanceSide)
  let detail: Bitmap | Promise<Bitmap> | undefined
  /** What serves to show the whole with its longer side so long. */
  const sharpFor = async (side: number): Promise<Picture> => {
    if (Math.min(side, longer) <= glanceSide * SHARP_ENOUGH) return pictureOf(glance)
    detail ??= source.render(detailSide)
    return pictureOf(await detail)
  }
  return {
    width,
    height,
    glance,
    source: { ...source, render: (pixels) => (pixels === glanceSide ? glance : source.render(pixels)) },
    render: async (pixels) => (await sharpFor(pixels)).render(pixels),
    async renderBox(box, pixels) {
      const [left, top, right, bottom] = box
      const scale = pixels / Math.max((right - left) * width, (bottom - top) * height)
      return (await sharpFor(longer * scale)).renderBox(box, pixels)
    },
  }
}
