// A figure in a picture of a whole page. Its reader would take the paragraphs for its notes, and the page's rules for its own.
import type { Finding, Label, Scene } from '../../figures/types.ts'
import { sum } from '../../marks/collections.ts'
import { bounds, grow, holds, indexRects, longerSide } from '../../marks/geometry.ts'
import type { Rect } from '../../marks/types.ts'

/** No figure has the second number of words in lines of at least the first. */
const [LINE_WORDS, PAGE_WORDS] = [6, 60]
/** Ems: the lines of a paragraph are this close, and start this near one another. */
const [LINE_GAP, INDENT] = [0.9, 3]

const wordsIn = ({ text }: Label): number => text.split(' ').length

/** The lines of a scene's paragraphs; none, unless it has the prose of a page. */
export function proseOf({ labels }: Scene): Label[] {
  const long = labels.filter((label) => label.angle === 0 && wordsIn(label) >= LINE_WORDS)
  if (sum(long, wordsIn) < PAGE_WORDS) return []
  const longIn = indexRects(long)
  // A lone line may be a title or a key.
  return labels.filter((label) => {
    const { left, top, bottom, size } = label
    const under = wordsIn(label) >= LINE_WORDS ? size * LINE_GAP : 0
    const near = longIn({ left, right: left + size * INDENT, top: top - size * LINE_GAP, bottom: bottom + under })
    return near.some((line) => line !== label && Math.abs(line.left - left) < size * INDENT)
  })
}

/** A finding's labels, with the marks among them. */
export function extentAmongProse({ strokes, fills }: Scene, { used }: Finding): Rect {
  const labelled = bounds(used)
  const reach = grow(labelled, longerSide(labelled))
  return bounds([labelled, ...indexRects([...strokes, ...fills])(labelled).filter((mark) => holds(reach, mark))])
}
