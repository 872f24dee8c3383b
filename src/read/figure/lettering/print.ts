// What the ink says of a place where a character was read.

import type { Finder } from '../../../marks/geometry.ts'
import { grow, heightOf, holdsPoint, indexRects, mapRect } from '../../../marks/geometry.ts'
import { pixelsOf } from '../../../marks/pixels/gray.ts'
import type { Layers } from '../../../marks/trace/colors/layers.ts'
import { medianColor } from '../../../marks/trace/colors/paint.ts'
import { type Piece, piecesOf } from '../../../marks/trace/colors/pieces.ts'
import type { Color, Rect } from '../../../marks/types.ts'
import { partLines } from './lines.ts'

/** A picture's ink, in the pixels of its layers. */
export interface Print {
  layers: Layers
  /** The places of its rules, ticks and coloured lines. */
  lines: number[]
  /** The rest. */
  blots: Piece[]
  blotsIn: Finder<Piece>
  /** The ink as it hangs together, lines and all. */
  wholesIn: Finder<Piece>
}

/** Levels: the contrast of the palest text. */
const FAINTEST = 45

/** `em` is in the picture's pixels. */
export function printIn(layers: Layers, em: number): Print {
  const wholes = piecesOf(
    layers.drawn.filter((at) => layers.ink.pixels[at]! >= FAINTEST),
    layers,
  )
  const { lines, blots } = partLines(wholes, layers, em / layers.scale)
  return { layers, lines, blots, blotsIn: indexRects(blots), wholesIn: indexRects(wholes) }
}

export const scaledRect = (rect: Rect, scale: number): Rect => mapRect([scale, 0, 0, scale, 0, 0], rect)

/** The colour of the ink in boxes of the picture. */
export function colorIn(boxes: Rect[], { ink, colors, width, scale }: Layers): Color {
  return medianColor(
    boxes.map((box) => {
      const { left, top, right, bottom } = pixelsOf(scaledRect(box, 1 / scale), ink)
      let strongest = top * width + left
      for (let y = top; y < bottom; y++)
        for (let at = y * width + left; at < y * width + right; at++)
          if (ink.pixels[at]! > ink.pixels[strongest]!) strongest = at
      return colors[strongest] ?? 0
    }),
  )
}

/** Ems: a blot this long is a line of the drawing. */
const LONG_BLOT = 3

/** Whether a box of the picture touches a line of the drawing: a tall one, unless `lengthOf` says otherwise. */
export function isOnLine(box: Rect, em: number, { layers, wholesIn }: Print, lengthOf = heightOf): boolean {
  const { scale, width } = layers
  const area = grow(scaledRect(box, 1 / scale), 0.5)
  return wholesIn(area).some(
    (blot) =>
      lengthOf(blot) * scale > em * LONG_BLOT &&
      blot.places.some((at) => holdsPoint(area, (at % width) + 0.5, Math.floor(at / width) + 0.5)),
  )
}
