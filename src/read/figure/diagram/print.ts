import { connectedGroups, least, partition } from '../../../marks/collections.ts'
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
import { encloses, middleOf } from '../../../marks/plane.ts'
import { ringOf } from '../../../marks/trace/line-art/thinning.ts'
import type { Gray, Rect } from '../../../marks/types.ts'
import { BORDER, INSIDE, type Ink, LINE, maskOf, OUTSIDE } from './ink.ts'
import { placesOf } from './specks.ts'

/** Ems: a letter is between these heights; a lower blob is a dot or a bar. */
const [LOWEST, HIGHEST] = [0.3, 2.6]
/** Ems: the widest space in a line, inside a shape and outside. */
const [WIDEST_INSIDE, WIDEST_OUTSIDE] = [1.1, 0.75]
/** Ems: what spills over a border is letters if it is no higher and wider than this, and its runs are shorter than a head's. */
const [SPILT_HEIGHT, SPILT_WIDTH, THICKEST] = [1.15, 1.6, 0.3]

/** Square ems of ink within an em of a letter. */
const PRINTED = 0.15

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
  const reach = Math.ceil(em)
  // The tip of a head may enter a shape too, but it finds no more ink there.
  const isAmongPrint = (start: number) => {
    let inked = 0
    for (let row = start - reach * width; row <= start + reach * width; row += width) {
      for (let at = row - reach; at <= row + reach; at++) if (zones[at] === INSIDE) inked += pixels[at]!
    }
    return inked > em * em * PRINTED
  }
  const comesFromPrint = (start: number, step: number) => {
    let at = start + step
    for (let left = em / 2; left > 0 && zones[at] === BORDER && pixels[at] === 1; left--) at += step
    return (
      at !== start + step && zones[at] === INSIDE && pixels[at] === 1 && pixels[at + step] === 1 && isAmongPrint(at)
    )
  }
  for (const at of places) {
    if (zones[at] !== OUTSIDE) continue
    outside.pixels[at] = 1
    if (ringOf(width).some((step) => comesFromPrint(at, step))) seeds.push(at)
  }
  if (seeds.length === 0) return
  const islands = findIslands(outside)
  const small = islands.blobs.filter(
    (blob) =>
      heightOf(blob) < em * SPILT_HEIGHT && widthOf(blob) < em * SPILT_WIDTH && blob.area / blob.runs < em * THICKEST,
  )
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
  /** Whether a connector runs through a row. */
  isCrossed(row: Rect): boolean
}

/** `zones` has the pixels of heads and lines marked. */
export function findPrint(ink: Ink, zones: Uint8Array): Print {
  const print = maskOf(ink, (at) => zones[at] === OUTSIDE || zones[at] === INSIDE)
  const { mask, outlines, em } = ink
  mend(print, ink, (at) => mask.pixels[at] === 1 && (zones[at] === BORDER || zones[at] === LINE))
  const islands = findIslands(print)
  const shapesIn = indexRects(outlines.map((outline) => ({ ...boundsOfPoints(outline), outline })))
  const isInside = (rect: Rect) => shapesIn(rect).some(({ outline }) => encloses(outline, middleOf(rect)))
  const rows = rowsOf(islands.blobs, isInside, em).filter((row) => heightOf(bounds(row)) >= em * LOWEST * 1.2)
  const isCrossed = (row: Rect) => {
    let crossing = 0
    for (let y = row.top; y < row.bottom; y++) {
      for (let at = y * mask.width + row.left; at < y * mask.width + row.right; at++)
        if (zones[at] === LINE) crossing += mask.pixels[at]!
    }
    return crossing > em / 3
  }
  return { islands, rows, isInside, isCrossed }
}
