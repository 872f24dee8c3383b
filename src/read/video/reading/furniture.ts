// Footers, logos and slide numbers.
import { isProse, type Prose } from '../../../layout/assemble/blocks.ts'
import { isPageNumber, namesPage } from '../../../layout/page-numbers.ts'
import { normalizedDistance } from '../../../marks/edit-distance.ts'
import { grow, rectOfBox, sharedArea } from '../../../marks/geometry.ts'
import type { Leaf } from './types.ts'

/** Small print is misread, so texts that differ by this share are the same. */
const MISREAD = 0.3
/** A text is compared with those of so many slides before and after. */
const REACH = 6
/** Fractions of a slide by which furniture may move. */
const DRIFT = 0.02
/** Text that is alone in its place is furniture if it lies under this share of the slide's height. */
const FOOT = 0.93

/** Of the text along the edges of slides: a number, what others have in the same place, and what lies at the very foot. */
export function markFurniture(leaves: Leaf[]): void {
  const rims = leaves.map(({ rim }) => rim.filter(isProse))
  rims.forEach((rim, at) => {
    const others = [...rims.slice(Math.max(0, at - REACH), at), ...rims.slice(at + 1, at + 1 + REACH)].flat()
    for (const block of rim) {
      const { text } = block.node
      const isAtFoot = others.length === 0 && placeOf(block).top > FOOT
      if (isPageNumber(text) || namesPage(text) || isAtFoot || others.some((other) => isSame(block, other)))
        block.node.layer = 'furniture'
    }
  })
}

const placeOf = ({ node }: Prose) => rectOfBox(node.anchors[0].box!)
const wordingOf = ({ node }: Prose) => node.text.replace(/[\d\s]/g, '').toLowerCase()

const isSame = (one: Prose, other: Prose): boolean =>
  sharedArea(grow(placeOf(one), DRIFT), placeOf(other)) > 0 &&
  normalizedDistance(wordingOf(one), wordingOf(other)) <= MISREAD
