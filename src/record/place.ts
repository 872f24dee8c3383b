import type { Attributes, Box } from './types.ts'

const NINTHS = [
  ['top left', 'top', 'top right'],
  ['left', 'centre', 'right'],
  ['bottom left', 'bottom', 'bottom right'],
] as const

const thirdOf = (from: number, to: number): number => Math.min(2, Math.max(0, Math.floor(((from + to) / 2) * 3)))

/** The ninth of a picture that holds a box's middle. */
export function placeOf([left, top, right, bottom]: Box): Attributes['place'] {
  return NINTHS[thirdOf(top, bottom)]![thirdOf(left, right)]!
}
