// A photo's things and writings as the children of its figure.
import type { Anchor, Box, Entity, Node, TextNode } from '../../record/types.ts'
import type { Thing, Writing } from './types.ts'

export interface Placing {
  nextId(): string
  /** For a box within the picture. */
  anchorOf(box: Box): Anchor
  words: boolean
}

/** The entities, and then the text in reading order. */
export function photoNodes(things: Thing[], writings: Writing[], { nextId, anchorOf, words }: Placing): Node[] {
  const entities = things.map(
    ({ box, ...rest }): Entity => ({ id: nextId(), type: 'entity', anchors: [anchorOf(box)], ...rest }),
  )
  const texts = writings.map(
    ({ box, words: own, ...rest }): TextNode => ({
      id: nextId(),
      type: 'text',
      anchors: [anchorOf(box)],
      ...rest,
      ...(words && { words: own.map(({ box, ...word }) => ({ ...word, anchor: anchorOf(box) })) }),
    }),
  )
  return [...entities, ...texts]
}
