// Parts a picture into grounds, which are its wide areas of one colour, and the ink that is drawn on them.

import { blankGray } from '../../pixels/gray.ts'
import type { Bitmap, Color, Gray } from '../../types.ts'
import { CLEAN, evened, noiseOf } from './noise.ts'
import { contrast, offMixture, type Paint, paintOf } from './paint.ts'
import { findPatches, type Patch, type Patchwork } from './patches.ts'

export interface Layers extends Paint, Patchwork {
  /** For each pixel, the colour of the ground there. */
  grounds: Int32Array
  /** For each pixel, the levels by which it stands out from its ground. The edge between two grounds has none. */
  ink: Gray
}

/** Pixels: a ground is thicker than a line or a letter's stroke, and has more area than a marker. */
const [THINNEST, SMALLEST] = [6, 220]
/** Pixels: those hold for a picture with a diagonal of up to this. */
const USUAL_DIAGONAL = 900
/** Pixels: the widest blur between two grounds. */
const WIDEST_EDGE = 6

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
    made.set(bitmap, { ...paint, ...patchwork, ...separate(paint, patchwork) })
  }
  return made.get(bitmap)!
}

/** Stands for the ground beyond the picture's edge. */
const NONE = -1

function separate(paint: Paint, { patches, owners, noise }: Patchwork): Pick<Layers, 'grounds' | 'ink'> {
  const { width, height, colors } = paint
  const isWide = Uint8Array.from([false, ...patches.map((patch) => isGround(patch, paint))], Number)
  const grounds = colors.slice()
  const ink = blankGray(width, height)
  const groundAt = (at: number): Color => (isWide[owners[at]!] === 1 ? colors[at]! : NONE)
  // For each column, the rows of the grounds over and under the latest stretch that has none.
  const [overs, unders] = [new Int32Array(width), new Int32Array(width).fill(-1)]

  const weigh = (x: number, y: number, before: number, after: number) => {
    const at = y * width + x
    if (unders[x]! < y) {
      let row = y
      while (row < height && isWide[owners[row * width + x]!] === 0) row++
      overs[x] = y - 1
      unders[x] = row
    }
    const top = overs[x]!
    const bottom = unders[x]!
    const left = before < 0 ? NONE : colors[at - x + before]!
    const right = after >= width ? NONE : colors[at - x + after]!
    const over = top < 0 ? NONE : colors[top * width + x]!
    const under = bottom >= height ? NONE : colors[bottom * width + x]!
    const own = colors[at]!
    // The ground is that of the shorter stretch which has one colour at both ends, or else the nearest.
    const across = left !== NONE && right !== NONE && contrast(left, right) <= noise * 2
    const down = over !== NONE && under !== NONE && contrast(over, under) <= noise * 2
    const sideways = right === NONE || (left !== NONE && x - before < after - x) ? left : right
    const upwards = under === NONE || (over !== NONE && y - top < bottom - y) ? over : under
    const isLevelNearer =
      upwards === NONE ||
      (sideways !== NONE && (after - before) * (across ? 1 : DOUBT) < (bottom - top) * (down ? 1 : DOUBT))
    const ground = isLevelNearer ? sideways : upwards
    if (ground === NONE) return
    grounds[at] = ground
    let strength = contrast(own, ground)
    if (strength <= noise) return
    if (!across && left !== NONE && right !== NONE && after - before <= WIDEST_EDGE + 1)
      strength = Math.min(strength, offMixture(own, left, right))
    if (!down && over !== NONE && under !== NONE && bottom - top <= WIDEST_EDGE + 1)
      strength = Math.min(strength, offMixture(own, over, under))
    // The corner of an area has that area's ground on a diagonal alone.
    for (let way = 0; way < 8 && strength > noise; way++) {
      const other = groundAt(at + ((way & 1 ? 1 : -1) + (way & 2 ? width : -width)) * (way & 4 ? 2 : 1))
      if (other !== NONE && other !== ground) strength = Math.min(strength, offMixture(own, ground, other))
    }
    if (strength > noise) ink.pixels[at] = strength
  }

  const weighRow = (y: number) => {
    for (let x = 0, row = y * width; x < width; x++) {
      if (isWide[owners[row + x]!] === 1) continue
      const before = x - 1
      let after = x
      while (after < width && isWide[owners[row + after]!] === 0) after++
      for (; x < after; x++) weigh(x, y, before, after)
    }
  }
  for (let y = 0; y < height; y++) weighRow(y)
  return { grounds, ink }
}

/** A stretch with two colours at its ends counts as this many times as long. */
const DOUBT = 4
