// Measures how much softer one picture is than the other.
import { sum } from '../../marks/collections.ts'
import { grow } from '../../marks/geometry.ts'
import { pixelsOf } from '../../marks/pixels/gray.ts'
import { blurred, likenessIn, marksAny, spreadOut, tilesOf } from '../../marks/pixels/planes.ts'
import { cropped } from '../../marks/pixels/resize.ts'
import type { Gray } from '../../marks/types.ts'
import { onBoth } from '../parts/pairing.ts'
import type { Both } from '../types.ts'
import { shifted } from './masks.ts'

/** In pixels, across and down. */
export type Blur = Both<number>

/** The blurs that are tried. A positive one is for the first picture, and a negative one for the second. */
const BLURS = [0.45, 0.6, 0.8, 1, 1.3, 1.7, 2.2, 2.8, 3.6, 4.6]
const LADDER = [...BLURS.map((blur) => -blur).reverse(), 0, ...BLURS]
/** In pixels: the side of the windows that they are tried in. So many are used, out of so many. */
const WINDOW = 24
const WINDOWS = 24
const CANDIDATES = 1000
/** A window tells if it varies by so many levels, and the two pictures have this correlation in it. */
const CONTRAST = 12
const FOLLOWS = 0.3

/** With the blur `base`, and `extra` on top. */
export const softened = (gray: Gray, base: number, [across, down]: Blur): Gray =>
  blurred(gray, Math.hypot(base, across), Math.hypot(base, down))

/** The blur that each picture needs on top of `base`, to be as soft as the other. */
export function extraBlurOf(grays: Both<Gray>, unseen: Gray, base: number): Both<Blur> {
  const telling = spreadOut(tilesOf(unseen, WINDOW), CANDIDATES).filter((area) => {
    const { spreads, correlation } = likenessIn(...grays, area)
    return Math.max(...spreads) > CONTRAST && correlation > FOLLOWS && !marksAny(unseen, area)
  })
  const windows = spreadOut(telling, WINDOWS).map((area) => {
    const wide = pixelsOf(grow(area, WINDOW / 3), unseen)
    return { inner: shifted(area, -wide.left, -wide.top), parts: onBoth(grays, (gray) => cropped(gray, wide)) }
  })
  const extrasOf = (signed: Blur) => onBoth([1, -1], (sign) => onBoth(signed, (blur) => Math.max(0, blur * sign)))
  // By logarithms, a window that has changed counts no more than another.
  const errorOf = (signed: Blur) =>
    sum(windows, ({ inner, parts }) => {
      const soft = onBoth(extrasOf(signed), (extra, side) => softened(parts[side], base, extra))
      return Math.log(likenessIn(...soft, inner).error + 0.5)
    })
  let best: Blur = [0, 0]
  let lowest = errorOf(best)
  for (const axes of [[0, 1], [0], [1]]) {
    const start = best
    for (const step of [1, -1]) {
      for (let rank = LADDER.indexOf(start[axes[0]!]!) + step; rank in LADDER; rank += step) {
        const signed = onBoth(start, (blur, axis) => (axes.includes(axis) ? LADDER[rank]! : blur))
        const error = errorOf(signed)
        if (error >= lowest) break
        ;[best, lowest] = [signed, error]
      }
    }
  }
  return extrasOf(best)
}
