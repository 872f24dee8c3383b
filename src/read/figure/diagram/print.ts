// The text of a diagram, read from the ink that is neither border nor connector.

import { labelOf } from '../../../figures/labels.ts'
import type { Label } from '../../../figures/types.ts'
import { connectedGroups, least, partition, sum } from '../../../marks/collections.ts'
import {
  bounds,
  boundsOfPoints,
  grow,
  heightOf,
  indexRects,
  middleY,
  overlapX,
  overlapY,
  widthOf,
} from '../../../marks/geometry.ts'
import { type Blob, findIslands, type Islands } from '../../../marks/pixels/blobs.ts'
import { blankGray } from '../../../marks/pixels/gray.ts'
import { inverted } from '../../../marks/pixels/morphology.ts'
import { CAPITAL } from '../../../marks/pixels/sheet.ts'
import { encloses, middleOf } from '../../../marks/plane.ts'
import type { Gray, Rect } from '../../../marks/types.ts'
import type { Canvas } from '../canvas.ts'
import { readRows } from '../letters.ts'
import { BORDER, INSIDE, type Ink, OUTSIDE } from './ink.ts'
import { placesOf } from './specks.ts'

/** Ems: a letter is between these heights; a lower blob is a dot or a bar. */
const [LOWEST, HIGHEST] = [0.3, 2.6]
/** Ems: the widest space in a line, inside a shape and outside. */
const [WIDEST_INSIDE, WIDEST_OUTSIDE] = [1.1, 0.75]
/** Text outside the shapes is read at least this surely; and the second, if it is one character. */
const [SURE, SURE_ALONE] = [0.5, 0.75]
/** Type within this ratio of the usual size is taken to have that size, which its letters' heights only hint at. */
const USUAL = 1.45
/** Ems: a lone letter of this height is a capital. */
const TALL = 0.64

/** Puts back what a border or a connector covers of the letters that it crosses: ink with print on both sides. */
function mend(print: Gray, { places, em }: Ink, covered: (at: number) => boolean): void {
  const { width, pixels } = print
  const reach = Math.ceil(em / 5) + 1
  const meets = (start: number, step: number) => {
    for (let at = start + step, left = reach; left > 0; at += step, left--) {
      if (pixels[at] === 1) return true
      if (!covered(at)) return false
    }
    return false
  }
  const steps = [1, width, width + 1, width - 1]
  const hidden = places.filter(
    (at) => pixels[at] === 0 && covered(at) && steps.some((step) => meets(at, step) && meets(at, -step)),
  )
  for (const at of hidden) pixels[at] = 1
}

/** Counts the letters that spill over the border of their shape as inside it. */
export function takeOverflow({ zones, mask, places, em }: Ink): void {
  const { width, pixels } = mask
  const outside = blankGray(width, mask.height)
  const seeds: number[] = []
  const comesFromPrint = (start: number, step: number) => {
    let at = start + step
    for (let left = em / 2; left > 0 && zones[at] === BORDER && pixels[at] === 1; left--) at += step
    return at !== start + step && zones[at] === INSIDE && pixels[at] === 1 && pixels[at + step] === 1
  }
  for (const at of places) {
    if (zones[at] !== OUTSIDE) continue
    outside.pixels[at] = 1
    if ([1, -1, width, -width].some((step) => comesFromPrint(at, step))) seeds.push(at)
  }
  if (seeds.length === 0) return
  const islands = findIslands(outside)
  const small = islands.blobs.filter((blob) => heightOf(blob) < em * 1.15 && widthOf(blob) < em * 1.6)
  const [smallIn, isSmall] = [indexRects(small), new Set(small)]
  const spilt = new Set(seeds.map((at) => islands.blobs[islands.owners[at]! - 1]!).filter((blob) => isSmall.has(blob)))
  for (const blob of spilt) {
    for (const other of smallIn(grow(blob, em * 0.4, 0)))
      if (heightOf(other) > em / 8 && overlapY(blob, other) > 0) spilt.add(other)
    for (const at of placesOf(blob, islands, width)) zones[at] = INSIDE
  }
}

function rowsOf(blobs: Blob[], isInside: (rect: Rect) => boolean, em: number): Blob[][] {
  const isRule = (blob: Blob) => {
    const [wide, high] = [widthOf(blob), heightOf(blob)]
    return high > em * HIGHEST || (high > em * 1.3 && wide < em / 3) || (wide > em * 1.6 && blob.runs < high * 2.6)
  }
  const [letters, dots] = partition(
    blobs.filter((blob) => !isRule(blob)),
    (blob) => heightOf(blob) >= em * LOWEST,
  )
  const isBeside = (a: Rect, b: Rect) =>
    overlapY(a, b) > Math.min(heightOf(a), heightOf(b)) * 0.5 &&
    -overlapX(a, b) <
      em * (isInside(a) && isInside(b) ? WIDEST_INSIDE : isInside(a) === isInside(b) ? WIDEST_OUTSIDE : 0.35)
  const gather = <Item extends Rect>(items: Item[]) => {
    const itemsIn = indexRects(items)
    return connectedGroups(items, (item) =>
      itemsIn(grow(item, em * WIDEST_INSIDE, 0)).filter((other) => isBeside(item, other)),
    )
  }
  const words = gather(letters).map((own) => ({ ...bounds(own), blobs: own }))
  const wordsIn = indexRects(words)
  for (const dot of dots) {
    const near = wordsIn(grow(dot, em * 0.5, em * 0.3)).filter(
      (word) => isInside(word) === isInside(dot) || overlapX(word, dot) > 0,
    )
    // A dot belongs over its letter more often than under it.
    const word = least(near, (own) => Math.abs(middleY(own) - em * 0.1 - middleY(dot)))
    word?.blobs.push(dot)
  }
  const whole = words.map(({ blobs: own }) => ({ ...bounds(own), blobs: own }))
  return gather(whole).map((row) => row.flatMap((word) => word.blobs).sort((a, b) => a.left - b.left))
}

export interface Print {
  islands: Islands
  rows: Blob[][]
  isInside(rect: Rect): boolean
}

/** `print` marks the ink that may be text, and `isLine` tells the pixels of connectors. */
export function findPrint(ink: Ink, print: Gray, isLine: (at: number) => boolean): Print {
  const { zones, mask, outlines, em } = ink
  mend(print, ink, (at) => mask.pixels[at] === 1 && (zones[at] === BORDER || isLine(at)))
  const islands = findIslands(print)
  const shapesIn = indexRects(outlines.map((outline) => ({ ...boundsOfPoints(outline), outline })))
  const isInside = (rect: Rect) => shapesIn(rect).some(({ outline }) => encloses(outline, middleOf(rect)))
  const rows = rowsOf(islands.blobs, isInside, em).filter((row) => heightOf(bounds(row)) >= em * LOWEST * 1.2)
  return { islands, rows, isInside }
}

export async function readPrint(
  canvas: Canvas,
  { depths, em }: Ink,
  { islands, rows, isInside }: Print,
): Promise<Label[]> {
  const shown = { ...canvas, sheet: { ...canvas.sheet, gray: inverted(depths) } }
  return (await readRows(shown, islands, rows, em * CAPITAL)).flatMap((label) => {
    if (!label) return []
    const letters = label.letters.map((letter) => ({ ...letter, script: undefined }))
    const sureness = sum(letters, ({ confidence = 1 }) => confidence) / letters.length
    const isAlone = letters.length === 1
    if (!isInside(label) && (sureness < (isAlone ? SURE_ALONE : SURE) || !/[\p{L}\p{N}]/u.test(label.text))) return []
    const [first] = letters
    if (letters.length < 3 && /^[cosuvwxz]\d?$/.test(label.text) && heightOf(first!) > em * TALL)
      first!.text = first!.text.toUpperCase()
    return labelOf(letters, { ...label, size: label.size < em * USUAL ? em : label.size })
  })
}
