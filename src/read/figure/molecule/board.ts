// The ink of a picture, at the size and weight at which it is traced.
import { bounds, grow, heightOf, widthOf } from '../../../marks/geometry.ts'
import { pixelsOf, WHITE } from '../../../marks/pixels/gray.ts'
import { inkOf } from '../../../marks/pixels/ink.ts'
import { darkestOf } from '../../../marks/pixels/morphology.ts'
import { cutStrip } from '../../../marks/pixels/strip.ts'
import type { Gray, Rect } from '../../../marks/types.ts'
import type { Canvas } from '../canvas.ts'

export interface Board {
  ink: Gray
  /** The part of the picture that it shows, and how many times as large. */
  area: Rect
  zoom: number
  /** In its pixels: about how long a bond is, and a guess at a capital's height. */
  bond: number
  capital: number
}

/** A way to take ink from a picture. */
export interface Exposure {
  /** Rounds of blurring, which closes cracks and smooths ragged edges. */
  blurs: number
  /** Greys are raised to this power: over 1 makes lines heavier, and under 1 parts those that touch. */
  weight: number
  /** In bonds: how high capitals are taken to be, if none stands free. */
  capital: number
}

/** Each is tried only if those before it leave something unexplained. */
const EXPOSURES: Exposure[] = [
  { blurs: 0, weight: 1, capital: 0.48 },
  { blurs: 0, weight: 2.4, capital: 0.4 },
  { blurs: 1, weight: 1.5, capital: 0.36 },
  { blurs: 1, weight: 0.62, capital: 0.6 },
  { blurs: 3, weight: 1.3, capital: 0.43 },
]

/** Weight alone changes nothing in a picture of two levels. */
export function exposuresFor({ pixels }: Gray): Exposure[] {
  const hasGreys = pixels.some((level) => level > WHITE / 4 && level < WHITE * 0.75)
  return EXPOSURES.filter(({ blurs, weight }) => hasGreys || blurs > 0 || weight === 1)
}

/** Pixels. A picture whose bonds are shorter than the first or longer than the last is traced with them at the second. */
const [SHORT_BOND, GOOD_BOND, LONG_BOND] = [42, 60, 110]
/** It is enlarged to no more pixels than this. */
const MOST_PIXELS = 4e6

export function boardsOf({ bitmap, sheet }: Canvas, bond: number): (exposure: Exposure) => Board {
  // Sulphur is often yellow, which has nearly the lightness of paper.
  const darkest = darkestOf(bitmap)
  const isNegative = Math.abs(darkest.pixels[0]! - sheet.gray.pixels[0]!) > WHITE / 2
  const area = pixelsOf(grow(bounds(sheet.blobs), bond), bitmap)
  const [length, height] = [widthOf(area), heightOf(area)]
  const isGood = bond >= SHORT_BOND && bond <= LONG_BOND
  const zoom = isGood ? 1 : Math.min(GOOD_BOND / bond, Math.max(1, Math.sqrt(MOST_PIXELS / (length * height))))
  const strip = { x: area.left, y: area.top, angle: 0, length, height }
  const gray = cutStrip(isNegative ? sheet.gray : darkest, strip, Math.ceil(length * zoom), Math.ceil(height * zoom))
  return (exposure) => ({
    ink: inkOf(exposed(gray, exposure)),
    area,
    zoom,
    bond: bond * zoom,
    capital: bond * zoom * exposure.capital,
  })
}

function exposed(gray: Gray, { blurs, weight }: Exposure): Gray {
  if (blurs === 0 && weight === 1) return gray
  const pixels = gray.pixels.slice()
  for (let round = 0; round < blurs; round++) {
    for (const step of [1, gray.width]) {
      const before = pixels.slice()
      for (let at = step; at < pixels.length - step; at++)
        pixels[at] = (before[at - step]! + before[at]! + before[at + step]!) / 3
    }
  }
  const levels = Uint8Array.from({ length: WHITE + 1 }, (_, level) => WHITE * (level / WHITE) ** weight)
  for (let at = 0; at < pixels.length; at++) pixels[at] = levels[pixels[at]!]!
  return { ...gray, pixels }
}
