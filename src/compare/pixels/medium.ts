// Tells screenshots, pages and drawings from photos.
import type { Bitmap } from '../../marks/types.ts'
import type { Both } from '../types.ts'

/** In a drawn picture, this share of the pixels have just the colour of others near them. A JPEG of it keeps fewer. */
const FLAT_SHARE = 0.3
const COPY_SHARE = 0.2
/** Of its other pixels, this share lie at steps of so many levels. The flat areas of a photo shade into each other. */
const STEEP_SHARE = 0.2
const STEEP = 12
/** This share of its steps have flat ground so many pixels above or below. A photo's white sky borders on few. */
const GROUNDED_SHARE = 0.25
const GROUND_REACHES = [-6, -3, 3, 6]
/** Pictures that have the very same pixels but for this share have no noise, whatever they show. */
const RETOUCHED_SHARE = 0.001

/** Whether they have no noise of their own, so that their smallest marks matter. */
export function areDrawn(bitmaps: Both<Bitmap>): boolean {
  const looks = bitmaps.map(lookOf)
  return (looks.every(({ flat }) => flat >= COPY_SHARE) && looks.some(({ isDrawn }) => isDrawn)) || isRetouched(bitmaps)
}

function lookOf({ width, height, pixels }: Bitmap): { flat: number; isDrawn: boolean } {
  const stepAt = (at: number) =>
    Math.abs(pixels[at]! - pixels[at + 8]!) + Math.abs(pixels[at]! - pixels[at + width * 8]!)
  let [all, flat, steep, grounded] = [0, 0, 0, 0]
  for (let y = 0; y < height - 2; y += 3) {
    for (let at = y * width * 4 + 1, end = at + (width - 2) * 4; at < end; at += 8, all++) {
      const step = stepAt(at)
      if (step === 0) flat++
      if (step < STEEP) continue
      steep++
      if (GROUND_REACHES.some((rows) => stepAt(at + rows * width * 4) === 0)) grounded++
    }
  }
  const isDrawn = flat >= all * FLAT_SHARE && steep >= (all - flat) * STEEP_SHARE && grounded >= steep * GROUNDED_SHARE
  return { flat: all ? flat / all : 1, isDrawn }
}

function isRetouched([before, after]: Both<Bitmap>): boolean {
  if (before.width !== after.width || before.height !== after.height) return false
  let allowed = before.width * before.height * RETOUCHED_SHARE
  const whole = allowed
  for (let at = 1; at < before.pixels.length && allowed >= 0; at += 4)
    if (before.pixels[at] !== after.pixels[at]) allowed--
  return allowed >= 0 && allowed < whole
}
