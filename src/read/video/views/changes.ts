// Where one miniature differs from another, when the camera's motion and the light are allowed for.
import { mapRect } from '../../../marks/geometry.ts'
import { findBlobs } from '../../../marks/pixels/blobs.ts'
import { pixelsOf } from '../../../marks/pixels/gray.ts'
import type { Gray, Matrix, Rect } from '../../../marks/types.ts'

export const STILL: Matrix = [1, 0, 0, 1, 0, 0]
export const FRAME: Rect = { left: 0, top: 0, right: 1, bottom: 1 }

/** Levels by which a pixel lies outside the range of those around its place, if it has changed. */
const CHANGED = 12
/** A patch of fewer than this share of the frame is noise, or too small to follow. */
const SMALLEST = 0.003
/** What the mask holds for a pixel that has changed, and for one that the other frame does not cover. */
const [DIFFERS, UNSEEN] = [1, 2]

export interface Changes {
  /** `share` is of the frame. */
  patches: (Rect & { share: number })[]
  /** Shares of the frame: all that has changed, specks too; and what none of the others covers. */
  changed: number
  unseen: number
}

/** A frame to compare with. `back` maps places to it, and its `known` areas tell nothing of what lies behind them. */
export interface Other {
  gray: Gray
  back: Matrix
  known?: Rect[]
}

/** What `gray` shows, outside its `known` areas, that none of the `others` does. */
export function changesIn(gray: Gray, others: Other[], known: Rect[] = []): Changes {
  const { width, height } = gray
  const pixels = new Uint8Array(width * height).fill(UNSEEN)
  for (const other of others) compare(gray, other, pixels)
  const mask = { ...gray, pixels }
  for (const area of known) clear(mask, area)
  let [changed, unseen] = [0, 0]
  for (let at = 0; at < pixels.length; at++) {
    if (pixels[at] === DIFFERS) changed++
    if (pixels[at] !== UNSEEN) continue
    unseen++
    pixels[at] = 0
  }
  const patches = findBlobs(mask)
    .filter(({ area }) => area >= SMALLEST * pixels.length)
    .map((blob) => ({ ...mapRect([1 / width, 0, 0, 1 / height, 0, 0], blob), share: blob.area / pixels.length }))
  return { patches, changed: changed / pixels.length, unseen: unseen / pixels.length }
}

function clear(mask: Gray, area: Rect): void {
  const { left, top, right, bottom } = pixelsOf(mapRect([mask.width, 0, 0, mask.height, 0, 0], area), mask)
  for (let y = top; y < bottom; y++) mask.pixels.fill(0, y * mask.width + left, y * mask.width + right)
}

function compare(gray: Gray, other: Other, mask: Uint8Array): void {
  const { width, height, pixels } = gray
  const [a, b, c, d, e, f] = other.back
  const theirs = other.gray.pixels
  const places = new Int32Array(pixels.length).fill(-1)
  const gaps = new Int32Array(511)
  let covered = 0
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at++) {
      const [u, v] = [(x + 0.5) / width, (y + 0.5) / height]
      const column = Math.floor((a * u + c * v + e) * width)
      const row = Math.floor((b * u + d * v + f) * height)
      if (column < 0 || row < 0 || column >= width || row >= height) continue
      places[at] = row * width + column
      gaps[255 + pixels[at]! - theirs[places[at]!]!]!++
      covered++
    }
  }
  let light = -255
  for (let below = gaps[0]!; below < covered / 2; below += gaps[255 + light]!) light++
  const open = { ...gray, pixels: new Uint8Array(pixels.length).fill(1) }
  for (const area of other.known ?? []) clear(open, area)
  for (let at = 0; at < pixels.length; at++) {
    const place = places[at]!
    if (place < 0 || mask[at] === 0) continue
    const here = theirs[place]!
    const [west, east] = [theirs[place - 1] ?? here, theirs[place + 1] ?? here]
    const [north, south] = [theirs[place - width] ?? here, theirs[place + width] ?? here]
    const level = pixels[at]! - light
    const isOff =
      level > Math.max(here, west, east, north, south) + CHANGED ||
      level < Math.min(here, west, east, north, south) - CHANGED
    mask[at] = isOff && open.pixels[place] ? DIFFERS : 0
  }
}
