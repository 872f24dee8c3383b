// Lines of text into blocks.
import { connectedGroups, splitWhere } from '../../marks/collections.ts'
import { bounds, grow, heightOf, indexRects, middleX, middleY, overlapX, overlapY } from '../../marks/geometry.ts'
import type { Rect } from '../../marks/types.ts'
import type { Label } from '../types.ts'
import type { Block } from './types.ts'

/** Ems: the most from the middle of a line to that of the next, and by which their middles or starts differ. */
const [LEADING, ALIGNED] = [1.7, 0.5]

/** These labels in reading order. */
export function blockOf(labels: Label[]): Block {
  const rows = splitWhere(
    labels.toSorted((a, b) => middleY(a) - middleY(b)),
    (label, [first]) => overlapY(label, first!) < Math.min(heightOf(label), heightOf(first!)) / 2,
  )
  const ordered = labels.every(({ angle }) => angle !== 0)
    ? labels
    : rows.flatMap((row) => row.sort((a, b) => a.left - b.left))
  return { ...bounds(labels), labels: ordered, size: ordered[0]!.size }
}

/** Stacks the lines that stand over one another, unless the space between them `isParted`. */
export function blocksOf(labels: Label[], isParted: (between: Rect) => boolean): Block[] {
  const labelsIn = indexRects(labels)
  const isOver = (upper: Label, lower: Label) => {
    const em = Math.max(upper.size, lower.size)
    const step = middleY(lower) - middleY(upper)
    const shift = Math.min(Math.abs(middleX(upper) - middleX(lower)), Math.abs(upper.left - lower.left))
    if (step <= 0 || step > em * LEADING || shift > em * ALIGNED || overlapX(upper, lower) <= 0) return false
    const [left, right] = [Math.max(upper.left, lower.left), Math.min(upper.right, lower.right)]
    return !isParted({ left, top: middleY(upper), right, bottom: middleY(lower) })
  }
  const below = (label: Label) => labelsIn(grow(label, 0, label.size * LEADING)).filter((other) => isOver(label, other))
  return connectedGroups(labels, below).map(blockOf)
}

/** The ems by which a box is higher than the lines of text in it. */
export function paddingOf(box: Rect, { labels, size }: Block, em: number): number {
  const lines = middleY(labels.at(-1)!) - middleY(labels[0]!)
  return (heightOf(box) - lines) / Math.max(size, em * 0.85) - 1
}
