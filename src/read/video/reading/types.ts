import type { DraftBlock } from '../../../layout/draft.ts'
import type { Rect } from '../../../marks/types.ts'
import type { Time } from '../../../record/time.ts'
import type { TextNode } from '../../../record/types.ts'
import type { Remarks } from '../types.ts'

/** A still slide is one leaf, and a long scroll is several. Its boxes are fractions of itself until it is assembled. */
export interface Leaf {
  /** In reading order. The title is the first `heading`. */
  blocks: DraftBlock[]
  /** The small text along its edges, which is furniture if other slides have it too. */
  rim: DraftBlock[]
  /** From the top down, with no gap. */
  bands: Band[]
}

/** A stretch down a leaf, which was cut from one frame. */
export interface Band {
  /** Where it ends, as a fraction of the leaf. */
  bottom: number
  time: Time
  /** Where the whole leaf would lie in that frame, in its fractions. */
  place: Rect
}

/** It crosses threads, so it is plain data. */
export interface SlideDraft extends Remarks {
  leaves: Leaf[]
}

export interface CodeBlock extends DraftBlock {
  node: TextNode
  /** Of its type, in points. */
  size: number
  /** Cells from the leaf's left edge to the listing's. */
  indent: number
  /** Rows from the leaf's top to its first baseline, and from its last to the leaf's foot. */
  rowsAround: [above: number, below: number]
}
