// A photo's things and writings as the children of its figure.
import type { Anchor, Box, Entity, Node, TextNode } from '../../record/types.ts'
import { bearerOf } from './bearers.ts'
import { brandOf } from './identity.ts'
import type { Thing, Writing } from './types.ts'

export interface Placing {
  nextId(): string
  /** For a box within the picture. */
  anchorOf(box: Box): Anchor
  words: boolean
}

/** What tells a brand from the text on a thing. */
const BRAND_ENGINE = 'kedge-brands'

/** The entities, and then the text in reading order. */
export function photoNodes(things: Thing[], writings: Writing[], { nextId, anchorOf, words }: Placing): Node[] {
  const ids = new Map([...things, ...writings].map((found) => [found, nextId()]))
  const bearers = new Map(writings.map((writing) => [writing, bearerOf(writing, things)]))
  const entities = things.map((thing): Entity => {
    const { box, ...rest } = thing
    const brand = brandOf(
      thing,
      writings.filter((writing) => bearers.get(writing) === thing),
    )
    const evidence = brand?.shownBy.map((writing) => ids.get(writing)!) ?? []
    return {
      id: ids.get(thing)!,
      type: 'entity',
      anchors: [anchorOf(box)],
      ...rest,
      ...(brand && { identity: { name: brand.name, kind: 'brand', engine: BRAND_ENGINE, evidence } }),
    }
  })
  const texts = writings.map((writing): TextNode => {
    const { box, words: own, ...rest } = writing
    const bearer = bearers.get(writing)
    return {
      id: ids.get(writing)!,
      type: 'text',
      anchors: [anchorOf(box)],
      ...rest,
      ...(bearer && { on: ids.get(bearer) }),
      ...(words && { words: own.map(({ box, ...word }) => ({ ...word, anchor: anchorOf(box) })) }),
    }
  })
  return [...entities, ...texts]
}
