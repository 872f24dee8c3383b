// Whether shapes stand as letters do. It costs no model, so it decides whether one is worth loading.
import { connectedGroups, sum } from '../collections.ts'
import { heightOf, indexRects, overlapY, widthOf } from '../geometry.ts'
import type { Rect } from '../types.ts'

/** In heights of a letter: the gap to the next, and how far their feet may differ. */
const LETTER_GAP = 0.9
const SAME_FOOT = 0.15
/** Neighbours differ in height by less than this ratio. */
const SAME_HEIGHT = 1.9
/** A line of print has at least this many shapes, half of which stand on the foot of the one before. */
const FEWEST_IN_LINE = 8
/** Shapes beyond this many are not looked at. */
const MOST_SHAPES = 20_000

/** The shapes that stand in level lines of print. */
export const inPrintedLines = <T extends Rect>(all: T[]): T[] => printedLines(all).flat()

export function printedLines<T extends Rect>(all: T[]): T[][] {
  const shapes = all.slice(0, MOST_SHAPES)
  const near = indexRects(shapes)
  const followersOf = (shape: T) => {
    const height = heightOf(shape)
    const ahead = { ...shape, left: shape.right, right: shape.right + height * LETTER_GAP }
    return near(ahead).filter((other) => {
      const [low, high] = [Math.min(height, heightOf(other)), Math.max(height, heightOf(other))]
      return other.left > shape.right - height * 0.2 && high < low * SAME_HEIGHT && overlapY(shape, other) > low * 0.6
    })
  }
  return connectedGroups(shapes, followersOf).flatMap((group) => {
    const line = group.sort((a, b) => a.left - b.left)
    const steps = line.slice(1).map((shape, index) => [line[index]!, shape] as const)
    const level = sum(steps, ([a, b]) => Number(Math.abs(a.bottom - b.bottom) < heightOf(a) * SAME_FOOT))
    // The marks of a chart and the bars of a pattern are all alike.
    const varied = sum(steps, ([a, b]) => Number(Math.abs(widthOf(a) - widthOf(b)) > widthOf(a) * 0.1))
    return line.length >= FEWEST_IN_LINE && level * 2 > steps.length && varied * 6 > steps.length ? [line] : []
  })
}
