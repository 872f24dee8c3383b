// Pixels that lie together, as lists of their places in the rows of a picture.
import { blankGray } from '../../pixels/gray.ts'
import type { Gray, Rect } from '../../types.ts'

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

/** Gathers places that are within `reach` pixels of one another. */
export function piecesOf(places: number[], size: Size, reach = 1): Piece[] {
  const { width, pixels } = maskOf(places, size)
  const steps: number[] = []
  for (let y = -Math.floor(reach); y <= reach; y++)
    for (let x = -Math.floor(reach); x <= reach; x++) if (Math.hypot(x, y) <= reach + 0.5) steps.push(y * width + x)
  const pieces: Piece[] = []
  for (const seed of places) {
    if (pixels[seed] === 0) continue
    const own = [seed]
    pixels[seed] = 0
    for (let next = 0; next < own.length; next++) {
      for (let step = 0; step < steps.length; step++) {
        const at = own[next]! + steps[step]!
        if (at < 0 || at >= pixels.length || pixels[at] === 0) continue
        pixels[at] = 0
        own.push(at)
      }
    }
    pieces.push(pieceOf(own, width))
  }
  return pieces
}

/** Pixels: ink is compared with the strongest this near, and counts if it has this share of that strength. */
const [NEAR, INKED] = [2, 0.42]

/** The places of ink that has at least `faintest` levels, and is not the blur around stronger ink. */
export function inkedPlaces({ width, height, pixels }: Gray, faintest: number): number[] {
  const places: number[] = []
  for (let at = width * NEAR + NEAR; at < width * (height - NEAR) - NEAR; at++)
    if (pixels[at]! >= faintest && pixels[at]! >= strongestNear(pixels, width, at) * INKED) places.push(at)
  return places
}

function strongestNear(pixels: Uint8Array, width: number, at: number): number {
  let most = 0
  for (let row = at - NEAR * width; row <= at + NEAR * width; row += width)
    for (let other = row - NEAR; other <= row + NEAR; other++) if (pixels[other]! > most) most = pixels[other]!
  return most
}
