// Finds lines in a photo with PP-OCR's detector, which is shown its colours as they are.
import { wordsOf } from '../../../marks/pixels/resize.ts'
import type { Bitmap } from '../../../marks/types.ts'
import type { Services } from '../../services.ts'
import type { Spot } from '../types.ts'
import { LEVELS, oddsOf, STRIDE, stripAround, stripsAmong } from './cores.ts'

/** A word of three letters may lie at any angle, so a short core's direction is believed. */
const SHAPING = { elongated: 1.6, growth: 1 }

export async function spot(photo: Bitmap, path: string, services: Services): Promise<Spot[]> {
  const [width, height] = [photo.width, photo.height].map((side) => Math.ceil(side / STRIDE) * STRIDE) as [
    number,
    number,
  ]
  const [map] = await services.infer({
    path,
    inputs: [{ shape: [1, 3, height, width], pixels: planesOf(photo, width, height), ...LEVELS }],
  })
  const odds = map!.data as Float32Array
  return stripsAmong(odds, width, (core) => {
    const [xs, ys] = [core.map((at) => (at % width) + 0.5), core.map((at) => Math.floor(at / width) + 0.5)]
    const { strip, isRagged } = stripAround(xs, ys, 1, SHAPING)
    return { strip: { ...strip, odds: oddsOf(core, odds) }, isRagged }
  })
}

/** Blue, green and red, as the model takes them. The last column and row carry on to this size. */
function planesOf(photo: Bitmap, width: number, height: number): Uint8Array {
  const pixels = wordsOf(photo)

  const area = width * height
  const planes = new Uint8Array(3 * area)
  for (let y = 0, at = 0; y < height; y++) {
    const row = Math.min(y, photo.height - 1) * photo.width
    for (let x = 0; x < width; x++, at++) {
      const pixel = pixels[row + Math.min(x, photo.width - 1)]!
      planes[at] = pixel >> 16
      planes[at + area] = pixel >> 8
      planes[at + area * 2] = pixel
    }
  }
  return planes
}
