// The order in which a slide is read: from the top down, and column by column where things stand side by side.
import { splitWhere } from '../../../marks/collections.ts'
import { bounds } from '../../../marks/geometry.ts'
import type { Rect } from '../../../marks/types.ts'

/** Points by which neighbours may overlap, and still have a cut between them. */
const SLACK = 2
/** Points, of which the usual type has ten. Columns end at a gap this high across all of them. */
const BREAK = 28

export function inOrder<Block extends Rect>(blocks: Block[]): Block[] {
  const sections = splitWhere(cut(blocks, 'top', 'bottom'), (band, section) => {
    const above = section.flat()
    const isGoingOn = bounds(band).top - bounds(above).bottom < BREAK || columnsOf(band).length > 1
    return !isGoingOn || columnsOf(above).length < 2 || columnsOf([...above, ...band]).length < 2
  })
  return sections.flatMap((section) => {
    const columns = columnsOf(section.flat())
    return columns.length > 1 ? columns.flatMap(inOrder) : section.flat()
  })
}

const columnsOf = <Block extends Rect>(blocks: Block[]) => cut(blocks, 'left', 'right')

function cut<Block extends Rect>(blocks: Block[], start: 'left' | 'top', end: 'right' | 'bottom'): Block[][] {
  return splitWhere(
    blocks.toSorted((a, b) => a[start] - b[start]),
    (block, part) => part.every((other) => other[end] - SLACK < block[start]),
  )
}
