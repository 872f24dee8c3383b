// A figure's ink, parted by colour, so that marks and letters come away from the lines that they touch.
import { least } from '../../../marks/collections.ts'
import { findIslands, type Islands } from '../../../marks/pixels/blobs.ts'
import { blankGray, WHITE } from '../../../marks/pixels/gray.ts'
import { darkestOf, narrowInkOf } from '../../../marks/pixels/morphology.ts'
import type { Bitmap, Color, Gray, Point } from '../../../marks/types.ts'
import type { Tint } from './tints.ts'

/** The widest ink is twice this share of the picture's longer side, and the faintest is so many levels deep. */
const REACH = 0.035
const FAINTEST = 48
/** A hue is the shares of red and of green in the light that ink takes away. They are tallied in so many steps. */
const STEPS = 40
/** Two pens differ in hue by this much, and each has this share of the ink. */
const APART = 0.075
const LEAST_SHARE = 0.004
const MOST_PENS = 5
/** Two hues are one pen, mottled by compression, if they touch this often for each pixel of the rarer. */
const MOTTLED = 0.3
/** Pixels. A smaller island beside another pen's ink is a blend of the two. */
const BLEND = 7

export interface Pen extends Islands {
  color: Color
  mask: Gray
}

const darkestChannel = (color: Color): number => Math.min(color >> 16, (color >> 8) & 255, color & 255)

export function pensOf(bitmap: Bitmap, paper: Color, tints: Tint[]): { ink: Gray; pens: Pen[] } {
  const { width, height } = bitmap
  const darkest = darkestOf(bitmap)
  for (const { color, mask } of tints) {
    const gain = darkestChannel(paper) / Math.max(1, darkestChannel(color))
    for (let at = 0; at < mask.pixels.length; at++)
      if (mask.pixels[at] === 1) darkest.pixels[at] = Math.min(darkestChannel(paper), darkest.pixels[at]! * gain)
  }
  const ink = narrowInkOf(darkest, Math.ceil(Math.max(width, height) * REACH), FAINTEST)
  const places: number[] = []
  for (let at = 0; at < ink.pixels.length; at++) if (ink.pixels[at] === 1) places.push(at)
  const groundAt = (at: number) => tints.find(({ mask }) => mask.pixels[at] === 1)?.color ?? paper
  const cells = places.map((at) => hueCell(bitmap.pixels, at * 4, groundAt(at), paper))
  const hues = huesAmong(cells)
  const nearest = new Map(
    [...new Set(cells)].map((cell) => [cell, 1 + hues.indexOf(least(hues, (hue) => hueGap(hue, cell))!)]),
  )
  const owners = new Uint8Array(ink.pixels.length)
  for (const [index, at] of places.entries()) owners[at] = nearest.get(cells[index]!)!
  if (hues.length > 1) {
    smooth(owners, places, width)
    mergeMottled(owners, places, width, hues.length)
    absorbBlends(owners, places, bitmap, hues.length)
  }
  const pens = hues.flatMap((_, index): Pen[] => {
    const own = places.filter((at) => owners[at] === index + 1)
    if (own.length === 0) return []
    const mask = maskOf(own, bitmap)
    const deepest = own.toSorted((a, b) => darkest.pixels[a]! - darkest.pixels[b]!)[own.length >> 3]! * 4
    const [red, green, blue] = bitmap.pixels.subarray(deepest, deepest + 3)
    return [{ ...findIslands(mask), mask, color: (red! << 16) | (green! << 8) | blue! }]
  })
  return { ink, pens }
}

function maskOf(places: number[], { width, height }: Bitmap): Gray {
  const mask = blankGray(width, height)
  for (const at of places) mask.pixels[at] = 1
  return mask
}

/** A hue does not depend on how much of a pixel the ink covers. Ink that covers all of it hides a tint. */
function hueCell(pixels: Uint8Array, at: number, tint: Color, paper: Color): number {
  const [red, green, blue] = [16, 8, 0].map((shift, channel) => {
    const [under, white] = [(tint >> shift) & 255, (paper >> shift) & 255]
    const shown = Math.min(1, Math.max(0, (pixels[at + channel]! - WHITE / 4) / Math.max(1, under - WHITE / 4)))
    return Math.max(1, white - pixels[at + channel]! - (white - under) * shown ** 2)
  }) as [number, number, number]
  const scale = (STEPS - 1) / (red + green + blue)
  return Math.round(red * scale) * STEPS + Math.round(green * scale)
}

const placeOf = (cell: number): Point => [Math.floor(cell / STEPS) / STEPS, (cell % STEPS) / STEPS]

function hueGap(one: number, other: number): number {
  const [[red, green], [otherRed, otherGreen]] = [placeOf(one), placeOf(other)]
  return Math.hypot(red - otherRed, green - otherGreen, red + green - otherRed - otherGreen) / Math.SQRT2
}

/** The peaks among the hues. */
function huesAmong(cells: number[]): number[] {
  const tally = new Map<number, number>()
  for (const cell of cells) tally.set(cell, (tally.get(cell) ?? 0) + 1)
  const around = (cell: number) =>
    [-STEPS, 0, STEPS]
      .flatMap((row) => [cell + row - 1, cell + row, cell + row + 1])
      .reduce((total, own) => total + (tally.get(own) ?? 0), tally.get(cell)!)
  const weights = [...tally.keys()].map((cell) => ({ cell, weight: around(cell) })).sort((a, b) => b.weight - a.weight)
  return weights
    .filter(
      ({ cell, weight }, index) =>
        weight >= cells.length * LEAST_SHARE &&
        weights.slice(0, index).every((other) => hueGap(cell, other.cell) > APART / 1.5),
    )
    .map(({ cell }) => cell)
    .filter((cell, index, peaks) => peaks.slice(0, index).every((other) => hueGap(cell, other) > APART))
    .slice(0, MOST_PENS)
}

const ringOf = (width: number): number[] => [-1, 1, -width, width, -width - 1, -width + 1, width - 1, width + 1]

/** Gives a pixel the pen of its neighbours, where nearly all of them have another. */
function smooth(owners: Uint8Array, places: number[], width: number): void {
  const ring = ringOf(width)
  for (const at of places) {
    let [same, others, other] = [0, 0, 0]
    for (const step of ring) {
      const owner = owners[at + step] ?? 0
      if (owner === owners[at]) same++
      else if (owner > 0) {
        others++
        other = owner
      }
    }
    if (others > same * 2) owners[at] = other
  }
}

function mergeMottled(owners: Uint8Array, places: number[], width: number, pens: number): void {
  for (let pen = pens; pen > 1; pen--) {
    const contacts = new Array<number>(pens + 1).fill(0)
    const own = places.filter((at) => owners[at] === pen)
    for (const at of own) for (const step of [-1, 1, -width, width]) contacts[owners[at + step] ?? 0]!++
    contacts[0] = contacts[pen] = 0
    const most = Math.max(...contacts)
    if (most > own.length * MOTTLED) for (const at of own) owners[at] = contacts.indexOf(most)
  }
}

function absorbBlends(owners: Uint8Array, places: number[], bitmap: Bitmap, pens: number): void {
  const ring = ringOf(bitmap.width)
  for (let pen = pens; pen > 0; pen--) {
    const own = places.filter((at) => owners[at] === pen)
    if (own.length === 0) continue
    const islands = findIslands(maskOf(own, bitmap))
    const small = own.filter((at) => islands.blobs[islands.owners[at]! - 1]!.area < BLEND)
    const heirs = new Map<number, number>()
    for (const at of small) {
      const step = ring.find((each) => owners[at + each]! > 0 && owners[at + each] !== pen)
      if (step) heirs.set(islands.owners[at]!, owners[at + step]!)
    }
    for (const at of small) owners[at] = heirs.get(islands.owners[at]!) ?? pen
  }
}
