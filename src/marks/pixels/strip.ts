import { boundsOfPoints, compose, mapPoint } from '../geometry.ts'
import type { Gray, Matrix, Rect } from '../types.ts'
import { shrink, warp } from './gray.ts'

/** A rectangle of pixels around one line of text, at any angle. */
export interface Strip {
  /** The corner at the start of the line and the top of its letters. */
  x: number
  y: number
  /** The direction of writing, in degrees clockwise from rightwards. */
  angle: number
  length: number
  height: number
}

/** Reduced by more than this in one step, thin strokes would fall between the samples. */
const MOST_REDUCTION = 1.6

/** From a place along and down a strip to its place in the picture. */
export function placing({ x, y, angle }: Strip): Matrix {
  const [cos, sin] = [Math.cos((angle * Math.PI) / 180), Math.sin((angle * Math.PI) / 180)]
  return [cos, sin, -sin, cos, x, y]
}

export const boundsOfStrip = (strip: Strip): Rect => turnedBounds(strip, 0)

/** In the picture as it is when what ran at the angle `turn` is level. */
export function turnedBounds(strip: Strip, turn: number): Rect {
  const { length, height } = strip
  const matrix = turn === 0 ? placing(strip) : compose(placing(strip), placing({ ...strip, x: 0, y: 0, angle: -turn }))
  return boundsOfPoints([0, length].flatMap((x) => [0, height].map((y) => mapPoint(matrix, x, y))))
}

/** A part of a strip, which may reach beyond it. */
export function partOf(strip: Strip, { left, top, right, bottom }: Rect): Strip {
  const [x, y] = mapPoint(placing(strip), left, top)
  return { x, y, angle: strip.angle, length: right - left, height: bottom - top }
}

/** The same pixels, for a line that runs the other way. */
export function reversed(strip: Strip): Strip {
  const { length, height, angle } = strip
  const [x, y] = mapPoint(placing(strip), length, height)
  return { x, y, angle: angle > 0 ? angle - 180 : angle + 180, length, height }
}

/** A strip's pixels, level and stretched to this size. */
export function cutStrip(gray: Gray, strip: Strip, width: number, height: number): Gray {
  const stepFor = (own: number, wanted: number) => (own > wanted * MOST_REDUCTION ? Math.round(own) : wanted)
  const [wide, high] = [stepFor(strip.length, width), stepFor(strip.height, height)]
  const cut = warp(gray, compose([strip.length / wide, 0, 0, strip.height / high, 0, 0], placing(strip)), wide, high)
  return wide === width && high === height ? cut : shrink(cut, width, height)
}

/** A strip in a picture that is enlarged by `scale`, and then shifted. */
export function moved<T extends Strip>(strip: T, scale: number, right: number, down: number): T {
  const { x, y, length, height } = strip
  return { ...strip, x: x * scale + right, y: y * scale + down, length: length * scale, height: height * scale }
}
