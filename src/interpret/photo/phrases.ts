// A picture's things and texts in a sentence.
import type { Entity, TextNode } from '../../record/types.ts'
import { nounOf } from '../../write/nouns.ts'
import { oneLine, withArticle } from '../../write/plain.ts'
import { spelt } from '../check/numbers.ts'
import type { Draft } from '../draft.ts'
import { hedgeFor } from './kinds.ts'
import { labelSet } from './relations.ts'

/** Their colour goes without saying, is that of what they hold, show or mirror, or would mean something else. */
const UNCOLOURED = labelSet(
  `traffic light, zebra, giraffe, elephant, banana, orange, broccoli, carrot, pizza, sandwich, hot dog, potted plant,
  dining table, tv, laptop, cell phone, wine glass, bottle, bowl, tennis racket, skis, scissors, fork, knife, spoon,
  toilet, sink, oven, microwave, refrigerator`,
)
/** Characters. A longer text is cut after a word. */
const LONGEST_QUOTATION = 60

/** What they all have, if they have one. */
function shared<Value>(members: Entity[], read: (member: Entity) => Value): Value | undefined {
  const first = read(members[0]!)
  return members.every((member) => read(member) === first) ? first : undefined
}

export interface Wording {
  /** With their colour and their brand. */
  inFull?: boolean
  /** Some of their kind have been named already. */
  areOthers?: boolean
}

/** Things of one kind: 'a red bus', 'two dogs', 'another person', 'at least nine people'. */
export function some(members: Entity[], draft: Draft, { inFull = false, areOthers = false }: Wording = {}): string {
  const { label } = members[0]!
  const color = inFull && !UNCOLOURED.has(label) && shared(members, ({ attributes }) => attributes.color)
  const brand = inFull && shared(members, ({ identity }) => identity?.name)
  const noun = [color, brand, nounOf(label)[members.length === 1 ? 'one' : 'many']].filter(Boolean).join(' ')
  draft.cite(members)
  if (members.length === 1) return areOthers ? `another ${noun}` : withArticle(noun)
  const number = spelt(draft.derive('count', members))
  return [hedgeFor(members), number, areOthers && 'other', noun].filter(Boolean).join(' ')
}

/** 'the bus' where it is the only one of its kind, and else 'a red bus'. */
export function single(entity: Entity, all: Entity[], draft: Draft): string {
  if (all.some((other) => other !== entity && other.label === entity.label))
    return some([entity], draft, { inFull: true })
  draft.cite([entity])
  return `the ${nounOf(entity.label).one}`
}

/** Curled marks within it would seem to end the quotation. */
export function quoted(node: TextNode, draft: Draft): string {
  draft.cite([node])
  const text = oneLine(node).replace(/[“”]/g, '"')
  if (text.length <= LONGEST_QUOTATION) return `“${text}”`
  const start = [...text].slice(0, LONGEST_QUOTATION).join('')
  return `“${start.replace(/ \S*$/, '')}…”`
}
