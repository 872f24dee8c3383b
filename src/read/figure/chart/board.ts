// What every pass of the chart tracer looks at. All lengths are in the pixels of the layers.
import type { Label } from '../../../figures/types.ts'
import { grow } from '../../../marks/geometry.ts'
import type { Layers } from '../../../marks/trace/colors/layers.ts'
import { fillRect } from '../../../marks/trace/colors/pieces.ts'
import type { Color, Point, Rect } from '../../../marks/types.ts'
import { scaledRect } from '../lettering/print.ts'
import { emOf } from '../lettering.ts'

export interface Board extends Layers {
  em: number
  /** The boxes of the labels. */
  texts: (Rect & { color: Color })[]
  /** For each pixel in or beside a letter, 1 more than its label's place in `texts`; else 0. */
  lettered: Uint16Array
}

/** Pixels: how far a letter's blur reaches beyond its box. */
const BLUR = 1

export function boardOf(layers: Layers, labels: Label[]): Board {
  const { width, height, scale } = layers
  const lettered = new Uint16Array(width * height)
  for (const [index, { letters }] of labels.entries())
    for (const letter of letters) fillRect(lettered, layers, grow(scaledRect(letter, 1 / scale), BLUR), index + 1)
  const texts = labels.map((label) => ({ ...scaledRect(label, 1 / scale), color: label.color }))
  return { ...layers, em: emOf(labels) / scale, texts, lettered }
}

/** A way to walk the pixels, so that one piece of code serves rows and columns. */
export interface Way {
  level: boolean
  /** The step to the next pixel along a track, and to the next track. */
  along: number
  across: number
  length: number
  tracks: number
}

export const waysOf = ({ width, height }: Board): [rows: Way, columns: Way] => [
  { level: true, along: 1, across: width, length: width, tracks: height },
  { level: false, along: width, across: 1, length: height, tracks: width },
]

export const pointOn = ({ level }: Way, along: number, across: number): Point =>
  level ? [along, across] : [across, along]

/** A rectangle as a way sees it: `left` and `right` lie along its tracks. It is its own inverse. */
export const seenBy = ({ level }: Pick<Way, 'level'>, { left, top, right, bottom }: Rect): Rect =>
  level ? { left, top, right, bottom } : { left: top, top: left, right: bottom, bottom: right }

/** The pixel at a step along a track. Beyond the track's ends, those stand for it. */
export const placeOn = (way: Way, track: number, step: number): number =>
  Math.floor(track) * way.across + Math.min(way.length - 1, Math.max(0, step)) * way.along
