// Reads a shape that can only be a capital. OCR guesses wildly at a letter that stands alone, so it is set between two.
import { groupBy, sum } from '../../../marks/collections.ts'
import { grow } from '../../../marks/geometry.ts'
import { blankGray, pixelsOf, WHITE } from '../../../marks/pixels/gray.ts'
import type { Strip } from '../../../marks/pixels/strip.ts'
import type { Gray, Rect } from '../../../marks/types.ts'
import type { Canvas } from '../canvas.ts'
import { asCapital } from './spelling.ts'

/** In heights of a capital: the paper between two letters, and around the three. */
const [SPACING, MARGIN] = [0.15, 0.3]
/** The confidences of the showings that agree on a letter add up to this share of their number. */
const AGREED = 0.22

export interface Reading {
  text: string
  confidence: number
}

/** The ink in an area for which `isOwn` holds, with its soft edges, from black to white. */
export function glyphOf(gray: Gray, ink: Gray, area: Rect, isOwn: (at: number) => boolean): Gray {
  const inner = pixelsOf(area, gray)
  const { left, top, right, bottom } = pixelsOf(grow(inner, 1), gray)
  const isShown = (x: number, y: number) =>
    x >= inner.left &&
    x < inner.right &&
    y >= inner.top &&
    y < inner.bottom &&
    ink.pixels[y * gray.width + x] === 1 &&
    isOwn(y * gray.width + x)
  const glyph = blankGray(right - left, bottom - top)
  const shown: [place: number, level: number][] = []
  let [darkest, paper] = [WHITE, 0]
  for (let y = top; y < bottom; y++) {
    for (let x = left; x < right; x++) {
      const [level, isInk] = [gray.pixels[y * gray.width + x]!, ink.pixels[y * gray.width + x] === 1]
      const isEdge = !isInk && (isShown(x - 1, y) || isShown(x + 1, y) || isShown(x, y - 1) || isShown(x, y + 1))
      paper = Math.max(paper, level)
      if (!isEdge && !isShown(x, y)) continue
      shown.push([(y - top) * glyph.width + x - left, level])
      darkest = Math.min(darkest, level)
    }
  }
  glyph.pixels.fill(WHITE)
  for (const [place, level] of shown) glyph.pixels[place] = ((level - darkest) * WHITE) / Math.max(1, paper - darkest)
  return glyph
}

/** Each shape comes in several showings, which vote. Gives all that it may be. */
export async function readCapitals(
  canvas: Canvas,
  shapes: Gray[][],
  companions: Gray[],
  capital: number,
): Promise<Reading[][]> {
  const glyphs = shapes.flat()
  if (glyphs.length === 0) return []
  const [first, last] = [companions[0]!, companions.at(-1)!]
  const [spacing, margin] = [Math.round(capital * SPACING), Math.ceil(capital * MARGIN)]
  const start = margin + first.width + spacing
  const height = Math.max(...[...glyphs, ...companions].map((glyph) => glyph.height)) + margin * 2
  const strips = glyphs.map(
    (glyph, index): Strip => ({
      x: 0,
      y: index * height,
      angle: 0,
      height,
      length: start + glyph.width + spacing + last.width + margin,
    }),
  )
  const sheet = blankGray(Math.max(...strips.map(({ length }) => length)), height * strips.length)
  sheet.pixels.fill(WHITE)
  for (const [index, glyph] of glyphs.entries()) {
    const middle = (index + 0.5) * height
    paste(first, sheet, margin, middle)
    paste(glyph, sheet, start, middle)
    paste(last, sheet, start + glyph.width + spacing, middle)
  }
  const lines = await canvas.read(sheet, strips)
  const readingOf = (glyph: Gray): Reading[] => {
    const characters = lines[glyphs.indexOf(glyph)]!
    const text = characters.length === 3 ? asCapital(characters[1]!.text) : undefined
    return text ? [{ text, confidence: characters[1]!.confidence }] : []
  }
  const totalOf = (alike: Reading[]) => sum(alike, ({ confidence }) => confidence)
  return shapes.map((showings) =>
    [...groupBy(showings.flatMap(readingOf), ({ text }) => text)]
      .map(([text, alike]) => ({ text, confidence: totalOf(alike) / showings.length }))
      .filter(({ confidence }) => confidence >= AGREED),
  )
}

function paste({ width, height, pixels }: Gray, onto: Gray, left: number, middle: number): void {
  const top = Math.round(middle - height / 2)
  for (let y = 0; y < height; y++)
    onto.pixels.set(pixels.subarray(y * width, (y + 1) * width), (top + y) * onto.width + left)
}
