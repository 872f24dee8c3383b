// The thin strokes of italics scan paler than the limit for ink, so letters fall apart. Here they are put back.
import { grow, indexRects, intersection } from '../../../marks/geometry.ts'
import { type Blob, findBlobs } from '../../../marks/pixels/blobs.ts'
import { blankGray, pixelsOf } from '../../../marks/pixels/gray.ts'
import type { Sheet } from '../../../marks/pixels/sheet.ts'
import { type Ink, inkIn } from '../../../marks/symbols/ink.ts'
import type { Gray, Rect } from '../../../marks/types.ts'

/** In ems: how far from a blob's box a hairline may run, and how far beside it the paper is looked at. */
const [REACH, BESIDE] = [0.1, 0.045]
/** A hairline is darker than the paper on both its sides by this share of the print's contrast, and this many levels. */
const [FAINTEST_SHARE, FAINTEST_LEVELS] = [0.12, 8]

/** Pieces of ink, and the same with their hairlines, which join them. Those may as well be a blur between neighbours. */
export interface Cluster {
  pieces: Ink[]
  whole: Ink
}

export function withHairlines(blobs: Blob[], { gray, ink }: Sheet, em: number): Cluster[] {
  const mask = blankGray(gray.width, gray.height)
  const side = Math.max(2, Math.round(em * BESIDE))
  const page = grow({ left: 0, top: 0, right: gray.width, bottom: gray.height }, -side)
  const own = blobs.flatMap((blob) => inkIn(blob, ink) ?? [])
  for (const piece of own) {
    for (const { y, from, to } of piece.runs) mask.pixels.fill(1, y * mask.width + from, y * mask.width + to)
    markRidges(intersection(pixelsOf(grow(piece, em * REACH), gray), page), side, gray, ink, mask)
  }
  const ownAt = indexRects(own)
  return findBlobs(mask).flatMap((blob) => {
    const whole = inkIn(blob, mask)
    const holds = ({ runs: [first] }: Ink) =>
      whole!.runs.some(({ y, from, to }) => y === first!.y && from <= first!.from && to >= first!.to)
    const pieces = whole ? ownAt(blob).filter(holds) : []
    return whole && pieces.length > 0 ? { whole, pieces } : []
  })
}

function markRidges(
  { left, top, right, bottom }: Rect,
  side: number,
  { width, pixels }: Gray,
  ink: Gray,
  mask: Gray,
): void {
  let [darkest, lightest] = [255, 0]
  for (let y = top; y < bottom; y++) {
    for (let at = y * width + left; at < y * width + right; at++) {
      darkest = Math.min(darkest, pixels[at]!)
      lightest = Math.max(lightest, pixels[at]!)
    }
  }
  const depth = Math.max(FAINTEST_LEVELS, (lightest - darkest) * FAINTEST_SHARE)
  const slant = Math.round(side / Math.SQRT2)
  const steps = [side, side * width, slant * (width + 1), slant * (width - 1)]
  for (let y = top; y < bottom; y++) {
    for (let at = y * width + left; at < y * width + right; at++) {
      const limit = pixels[at]! + depth
      if (ink.pixels[at] !== 0 || limit >= lightest) continue
      if (steps.some((step) => pixels[at - step]! > limit && pixels[at + step]! > limit)) mask.pixels[at] = 1
    }
  }
}
