// Ink that lies together as a word's does, and the way in which it runs.
import type { Label } from '../../../figures/types.ts'
import { sum } from '../../../marks/collections.ts'
import { grow, heightOf, holdsMiddle, indexRects, widthOf } from '../../../marks/geometry.ts'
import type { Layers } from '../../../marks/trace/colors/layers.ts'
import { maskOf, type Piece, piecesOf } from '../../../marks/trace/colors/pieces.ts'
import type { Rect } from '../../../marks/types.ts'
import { type Print, scaledRect } from './print.ts'

/** Ems: the longest blot of letters that touch, how far apart the ink of one word lies, and the shortest rule. */
const [LONGEST_BLOT, LETTER_GAP, SHORTEST_RULE] = [4, 0.39, 1.5]
/** Ems. */
const THICKEST_TICK = 0.25
/** A blot of so many pixels may be a dot of a gridline, so it joins no words. */
const SPECK = 2
/** Ink shows a direction if it is so many times as long as wide. */
const ELONGATED = 1.5
/** Degrees: a direction this near to level or upright is so, and two this near are one. */
export const SAME_WAY = 14

/** The words of the ink that these labels do not hold. `em` is in the pixels of the layers. */
export function wordsBeside(labels: Label[], { layers, blots }: Print, em: number): Piece[] {
  const lettersIn = indexRects(
    labels.flatMap((label) => label.letters.map((letter) => grow(scaledRect(letter, 1 / layers.scale), em * 0.15))),
  )
  const isFree = (blot: Piece) => !lettersIn(blot).some((letter) => holdsMiddle(letter, blot))
  const longest = (blot: Piece) => Math.max(widthOf(blot), heightOf(blot))
  const unheld = blots.filter((blot) => longest(blot) > em * LONGEST_BLOT || isFree(blot))
  const places = placesOf(unheld)
  const ruled = maskRuns(places, layers, em * SHORTEST_RULE)
  const isTick = (blot: Piece) =>
    Math.min(widthOf(blot), heightOf(blot)) <= em * THICKEST_TICK &&
    blot.places.some((at) => [-1, 1, -layers.width, layers.width].some((step) => ruled[at + step] === RULED))
  const free = piecesOf(
    places.filter((at) => ruled[at] !== RULED),
    layers,
  ).filter((blot) => blot.places.length > SPECK && longest(blot) <= em * LONGEST_BLOT && isFree(blot) && !isTick(blot))
  return wordsOf(free, layers, em)
}

const placesOf = (blots: Piece[]): number[] => blots.flatMap((blot) => blot.places)

const wordsOf = (blots: Piece[], layers: Layers, em: number): Piece[] =>
  piecesOf(placesOf(blots), layers, Math.max(2, Math.round(em * LETTER_GAP)))

const RULED = 2

/** Marks the places in level or upright runs of over `length` pixels. A label may touch its tick, and so its axis. */
function maskRuns(places: number[], layers: Layers, length: number): Uint8Array {
  const { pixels, width } = maskOf(places, layers)
  for (const step of [1, width]) {
    for (const start of places) {
      if (pixels[start - step]) continue
      let end = start
      while (pixels[end]) end += step
      if ((end - start) / step > length) for (let at = start; at < end; at += step) pixels[at] = RULED
    }
  }
  return pixels
}

/** Whether a label that was read as level is a row of slanted words. */
export function isOfSlantedWords(label: Label, { layers, blotsIn }: Print, em: number): boolean {
  const box = scaledRect(label, 1 / layers.scale)
  const words = wordsOf(
    blotsIn(box).filter((blot) => holdsMiddle(box, blot) && widthOf(blot) <= em * LONGEST_BLOT),
    layers,
    em,
  )
  const inkOf = (word: Piece) => word.places.length
  const slanted = words.filter((word) => isSlanted(directionOf(word, layers.width)) && widthOf(word) > em)
  return sum(slanted, inkOf) > sum(words, inkOf) * 0.7
}

/** Degrees, from -90 to 90: the long axis of a word's ink, if it has one. */
export function directionOf({ places }: Piece, width: number): number | undefined {
  let [x, y, xx, xy, yy] = [0, 0, 0, 0, 0]
  for (const at of places) {
    const across = at % width
    const down = (at - across) / width
    x += across
    y += down
    xx += across * across
    xy += across * down
    yy += down * down
  }
  xx -= (x * x) / places.length
  xy -= (x * y) / places.length
  yy -= (y * y) / places.length
  const spread = Math.hypot(xx - yy, 2 * xy)
  if (xx + yy + spread < (xx + yy - spread) * ELONGATED ** 2) return undefined
  return (Math.atan2(2 * xy, xx - yy) * 90) / Math.PI
}

export const isSlanted = (angle: number | undefined): angle is number =>
  angle !== undefined && Math.abs(angle) > SAME_WAY && Math.abs(angle) < 90 - SAME_WAY

/** A word's bounds along and across a direction. */
export function extentOf({ places }: Piece, width: number, angle: number): Rect {
  const [cos, sin] = [Math.cos((angle * Math.PI) / 180), Math.sin((angle * Math.PI) / 180)]
  const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity }
  for (const at of places) {
    const x = (at % width) + 0.5
    const y = Math.floor(at / width) + 0.5
    box.left = Math.min(box.left, x * cos + y * sin)
    box.right = Math.max(box.right, x * cos + y * sin)
    box.top = Math.min(box.top, y * cos - x * sin)
    box.bottom = Math.max(box.bottom, y * cos - x * sin)
  }
  return grow(box, 0.5)
}
