// Pixels that lie together, as lists of their places in the rows of a picture.
import { grow } from '../../geometry.ts'
import { blankGray, pixelsOf } from '../../pixels/gray.ts'
import type { Gray, Point, Rect } from '../../types.ts'

export interface Piece extends Rect {
  places: number[]
}

export function pieceOf(places: number[], width: number): Piece {
  const piece = { left: width, top: Infinity, right: 0, bottom: 0, places }
  for (const at of places) {
    const y = (at / width) | 0
    const x = at - y * width
    if (x < piece.left) piece.left = x
    if (x >= piece.right) piece.right = x + 1
    if (y < piece.top) piece.top = y
    if (y >= piece.bottom) piece.bottom = y + 1
  }
  return piece
}

type Size = Pick<Gray, 'width' | 'height'>

export function maskOf(places: number[], { width, height }: Size): Gray {
  const mask = blankGray(width, height)
  for (const at of places) mask.pixels[at] = 1
  return mask
}

/** The steps from a pixel to those within `reach` of it, the nearest first. */
export function stepsWithin(reach: number, width: number): { step: number; length: number }[] {
  const steps = []
  for (let y = -Math.floor(reach); y <= reach; y++) {
    for (let x = -Math.floor(reach); x <= reach; x++) {
      const length = Math.sqrt(x * x + y * y)
      if (length > 0 && length <= reach + 0.5) steps.push({ step: y * width + x, length })
    }
  }
  return steps.sort((a, b) => a.length - b.length)
}

export const neighboursIn = (width: number): number[] => stepsWithin(1, width).map(({ step }) => step)

export const pointAt = (at: number, width: number): Point => [(at % width) + 0.5, Math.floor(at / width) + 0.5]

/** All zero between calls. A picture has hundreds of them, and each would otherwise need a mask of its own. */
let waiting = new Uint8Array(0)

/** Gathers places that are within `reach` pixels of one another. */
export function piecesOf(places: number[], { width, height }: Size, reach = 1): Piece[] {
  if (waiting.length < width * height) waiting = new Uint8Array(width * height)
  for (const at of places) waiting[at] = 1
  const steps = Int32Array.from(stepsWithin(reach, width), ({ step }) => step)
  const pieces: Piece[] = []
  for (const seed of places) if (waiting[seed] === 1) pieces.push(pieceOf(gather(seed, steps, waiting), width))
  return pieces
}

function gather(seed: number, steps: Int32Array, mask: Uint8Array): number[] {
  const own = [seed]
  mask[seed] = 0
  for (let next = 0; next < own.length; next++) {
    for (let step = 0; step < steps.length; step++) {
      const at = own[next]! + steps[step]!
      if (at < 0 || at >= mask.length || mask[at] === 0) continue
      mask[at] = 0
      own.push(at)
    }
  }
  return own
}

/** Marks the pixels that lie in rectangles, or within `margin` pixels of them. */
export function maskOfRects({ width, height }: Size, rects: Rect[], margin = 1): Gray {
  const mask = blankGray(width, height)
  for (const rect of rects) fillRect(mask.pixels, mask, grow(rect, margin - 0.5), 1)
  return mask
}

export function fillRect(pixels: Uint8Array | Uint16Array | Int32Array, size: Size, rect: Rect, value: number): void {
  const { left, top, right, bottom } = pixelsOf(rect, size)
  for (let y = top; y < bottom; y++) pixels.fill(value, y * size.width + left, y * size.width + right)
}
