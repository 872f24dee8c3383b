// Small copies of the glances, in which things are followed. Two hours of them take up to 150 MB.
import { constants, deflateRawSync, inflateRawSync } from 'node:zlib'
import type { Size } from '../../../engines/sharp/types.ts'
import { shrink } from '../../../marks/pixels/gray.ts'
import type { Gray } from '../../../marks/types.ts'
import type { Glance } from '../types.ts'
import type { Miniature } from './types.ts'

/** Miniatures a second. */
export const MINIATURE_RATE = 5
/** With so many, a thing of 1% of the frame still has a shape. */
const PIXELS = 128 * 72
/** The lowest bits of a level are noise, which does not pack. */
const DROPPED_BITS = 2
/** Levels by which no pixel differs, if nothing has changed. */
const UNCHANGED = 6
/** Cells along each side of a sketch. */
const SKETCH_SIDE = 8

/** With what tells a good keyframe. */
export interface Rated extends Miniature {
  /** The mean step in level between neighbouring pixels of the glance, with the steep ones counting most. */
  sharpness: number
  /** The levels of a few large cells. */
  sketch: Uint8Array
}

export function miniatureSize({ width, height }: Size): Size {
  const scale = Math.min(1, Math.sqrt(PIXELS / (width * height)))
  return { width: Math.max(1, Math.round(width * scale)), height: Math.max(1, Math.round(height * scale)) }
}

/** It is given the glances in order. Those of a picture that stands still share their pixels. */
export function miniaturist({ width, height }: Size): (glance: Glance) => Rated {
  let last: { small: Gray; packed: Uint8Array; sketch: Uint8Array } | undefined
  return (glance) => {
    const small = shrink(glance, width, height)
    const before = last?.small.pixels
    if (!last || small.pixels.some((level, at) => Math.abs(level - before![at]!) > UNCHANGED)) {
      const sketch = shrink(small, Math.min(width, SKETCH_SIDE), Math.min(height, SKETCH_SIDE)).pixels
      last = { small, packed: packed(small), sketch }
    }
    return { time: glance.time, packed: last.packed, sketch: last.sketch, sharpness: sharpnessOf(glance) }
  }
}

function packed({ pixels }: Gray): Uint8Array {
  const steps = new Uint8Array(pixels.length)
  for (let at = 0, before = 0; at < pixels.length; at++) {
    const level = pixels[at]! >> DROPPED_BITS
    steps[at] = level - before
    before = level
  }
  // A copy, since zlib's own buffer is far larger than what it holds.
  return new Uint8Array(deflateRawSync(steps, { strategy: constants.Z_RLE }))
}

export function unpacked({ packed }: Miniature, size: Size): Gray {
  const pixels = new Uint8Array(inflateRawSync(packed))
  for (let at = 0, level = 0; at < pixels.length; at++) {
    level += pixels[at]!
    pixels[at] = level << DROPPED_BITS
  }
  return { gray: true, ...size, pixels }
}

/** One pixel in so many is enough to tell. */
const SAMPLED = 7

function sharpnessOf({ width, pixels }: Gray): number {
  let total = 0
  for (let at = width + 1; at < pixels.length; at += SAMPLED) {
    total += (pixels[at]! - pixels[at - 1]!) ** 2 + (pixels[at]! - pixels[at - width]!) ** 2
  }
  return Math.sqrt((total * SAMPLED) / pixels.length)
}
