// Parts a picture into grounds, which are its wide areas of one colour, and the ink that is drawn on them.

import type { Bitmap, Gray } from '../../types.ts'
import { CLEAN, evened, noiseOf } from './noise.ts'
import { type Paint, paintOf } from './paint.ts'
import { findPatches, type Patch, type Patchwork } from './patches.ts'
import { type Separation, separate } from './separate.ts'

export interface Layers extends Paint, Patchwork, Separation {
  /** The places of the ink that is neither faint nor the blur around stronger ink. */
  drawn: number[]
}

/** Pixels: a ground is thicker than a line or a letter's stroke, and has more area than a marker. */
const [THINNEST, SMALLEST] = [6, 220]
/** Pixels: those hold for a picture with a diagonal of up to this. */
const USUAL_DIAGONAL = 900

export function isGround({ thickness, area }: Patch, { width, height }: Paint): boolean {
  const size = Math.max(1, Math.hypot(width, height) / USUAL_DIAGONAL)
  return thickness >= THINNEST * size && area >= SMALLEST * size ** 2
}

const made = new WeakMap<Bitmap, Layers>()

export function layersOf(bitmap: Bitmap): Layers {
  if (!made.has(bitmap)) {
    const seen = paintOf(bitmap)
    const noise = noiseOf(seen)
    const paint = noise > CLEAN ? evened(seen) : seen
    const patchwork = findPatches(paint, noise)
    const isWide = Uint8Array.from([false, ...patchwork.patches.map((patch) => isGround(patch, paint))], Number)
    const parted = separate(paint, patchwork, isWide)
    made.set(bitmap, { ...paint, ...patchwork, ...parted, drawn: drawnAmong(parted.inked, parted.ink) })
  }
  return made.get(bitmap)!
}

/**
 * Levels: the palest ink that is listed. Pixels: ink is compared with the strongest this near, and needs this
 * share of it.
 */
const [FAINTEST, NEAR, INKED] = [32, 2, 0.42]

function drawnAmong(places: number[], { width, pixels }: Gray): number[] {
  const margin = (width + 1) * NEAR
  return places.filter((at) => {
    if (pixels[at]! < FAINTEST || at < margin || at >= pixels.length - margin) return false
    const most = pixels[at]! / INKED
    if (most >= 255) return true
    for (let row = at - NEAR * width; row <= at + NEAR * width; row += width)
      for (let other = row - NEAR; other <= row + NEAR; other++) if (pixels[other]! > most) return false
    return true
  })
}
