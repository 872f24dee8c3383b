// For each pixel that is no part of a ground, the ground that it lies on, going by the nearest in each direction.
import { blankGray } from '../../pixels/gray.ts'
import type { Color, Gray } from '../../types.ts'
import { contrast, offMixture, type Paint } from './paint.ts'
import type { Patchwork } from './patches.ts'

export interface Separation {
  /** For each pixel, the colour of the ground there. */
  grounds: Int32Array
  /** For each pixel, the levels by which it stands out from its ground. The edge between two grounds has none. */
  ink: Gray
  /** The places that have any ink, in order. */
  inked: number[]
}

/** Pixels: the widest blur between two grounds. */
const WIDEST_EDGE = 6
/** A stretch with two colours at its ends counts as this many times as long. */
const DOUBT = 4
/** Stands for the ground beyond the picture's edge. */
const NONE = -1

/** `isWide` says by their ids which patches are grounds. */
export function separate(
  { width, height, colors }: Paint,
  { owners, noise }: Patchwork,
  isWide: Uint8Array,
): Separation {
  const grounds = colors.slice()
  const ink = blankGray(width, height)
  const inked: number[] = []
  // For each column, the rows of the grounds over and under the latest stretch that has none.
  const [overs, unders] = [new Int32Array(width), new Int32Array(width).fill(-1)]
  const agree = (a: Color, b: Color) => a !== NONE && b !== NONE && contrast(a, b) <= noise * 2
  const nearer = (a: Color, b: Color, isFirst: boolean) => (b === NONE || (a !== NONE && isFirst) ? a : b)
  const offEdge = (own: Color, a: Color, b: Color, span: number) =>
    a !== NONE && b !== NONE && span <= WIDEST_EDGE + 1 ? offMixture(own, a, b) : 255

  /** The corner of an area has that area's ground on a diagonal alone. */
  const offCorners = (at: number, ground: Color): number => {
    let off = 255
    for (let way = 0; way < 8; way++) {
      const other = at + ((way & 1 ? 1 : -1) + (way & 2 ? width : -width)) * (way & 4 ? 2 : 1)
      if (other >= 0 && other < colors.length && colors[other] !== ground && isWide[owners[other]!] === 1)
        off = Math.min(off, offMixture(colors[at]!, ground, colors[other]!))
    }
    return off
  }

  /** `before` and `after` are the columns of the grounds on either side. */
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
    const sideways = nearer(left, right, x - before < after - x)
    const upwards = nearer(over, under, y - top < bottom - y)
    const isLevelShorter =
      (after - before) * (agree(left, right) ? 1 : DOUBT) < (bottom - top) * (agree(over, under) ? 1 : DOUBT)
    const ground = nearer(sideways, upwards, isLevelShorter)
    if (ground === NONE) return
    grounds[at] = ground
    const own = colors[at]!
    let strength = contrast(own, ground)
    if (strength > noise && !agree(left, right))
      strength = Math.min(strength, offEdge(own, left, right, after - before))
    if (strength > noise && !agree(over, under)) strength = Math.min(strength, offEdge(own, over, under, bottom - top))
    if (strength > noise) strength = Math.min(strength, offCorners(at, ground))
    if (strength <= noise) return
    ink.pixels[at] = strength
    inked.push(at)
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
  return { grounds, ink, inked }
}
