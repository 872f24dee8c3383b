// The title of a slide, and the headings of its columns and boxes.
import { isParagraph, type Prose } from '../../../layout/assemble/blocks.ts'
import type { DraftBlock } from '../../../layout/draft.ts'
import { markerOf } from '../../../layout/text/markers.ts'
import { overlapX } from '../../../marks/geometry.ts'

/** A heading has at most so many characters, and what it heads starts within so many ems under it. */
const [LONGEST, REACH] = [40, 2]
/** It is bold, or so many times as large as what it heads. */
const LARGER = 1.15

export function makeHeading({ node }: Prose, level: number): void {
  const spans = node.spans?.filter(({ type }) => type !== 'strong')
  Object.assign(node, { type: 'heading', level, spans: spans?.length ? spans : undefined })
}

/** `blocks` are in reading order. */
export function markHeadings(blocks: DraftBlock[]): void {
  blocks.forEach((block, at) => {
    const next = blocks[at + 1]
    if (!isParagraph(block) || !next || !isParagraph(next)) return
    const { look, node } = block
    const isTerse = look.lines === 1 && node.text.length <= LONGEST && /^[\p{Lu}\p{Lo}].*[^.,;。]$/u.test(node.text)
    const isOver = overlapX(block, next) > 0 && next.top > block.top && next.top - block.bottom < look.size * REACH
    const standsOut =
      (look.bold && !next.look.bold) || (look.size > next.look.size * LARGER && markerOf(next.node.text))
    if (isTerse && isOver && standsOut && !markerOf(node.text)) makeHeading(block, 2)
  })
}
