// What a photo or an illustration shows. Each claim adds to those before it, and repeats none.
import { groupBy, pairsOf } from '../../marks/collections.ts'
import type { Entity, Figure } from '../../record/types.ts'
import { isPicture } from '../../write/figures/photo.ts'
import { childrenOf } from '../../write/nodes.ts'
import { capitalised, listed } from '../../write/plain.ts'
import { type Statement, state } from '../draft.ts'
import { type Plan, planCaption, writeCaption } from './caption.ts'
import { type Doing, isBelieved } from './doings.ts'
import { quoted, single, some } from './phrases.ts'
import { PLACINGS, stands } from './relations.ts'
import { type View, viewOf } from './view.ts'

/** More sentences of one role, or quotations in one, are better read in the nodes. */
const MOST_SAID = 3
/** The share of the picture below which a thing's place is not worth a sentence. */
const SMALLEST_PLACED = 0.01

export function describePhoto(figure: Figure): Statement[] {
  if (!isPicture(figure)) return []
  const view = viewOf(figure)
  const plan = planCaption(view)
  return [
    ...state('caption', (draft) => writeCaption(plan, view, draft)),
    ...counts(view, plan),
    ...relations(view, plan),
    ...identities(figure, view),
    ...inscriptions(view, plan),
  ]
}

/** With the caption, it accounts for every entity. */
function counts({ kinds }: View, plan: Plan): Statement[] {
  const rest = kinds.filter((kind) => !plan.kinds.includes(kind))
  if (rest.length === 0) return []
  return state('count', (draft) => `It also shows ${listed(rest.map(({ members }) => some(members, draft)))}.`)
}

/** One for each pair of kinds, so that no sentence is like another. */
function relations({ entities, kinds, doings }: View, { action }: Plan): Statement[] {
  const stars = kinds
    .map(({ members }) => members[0]!)
    .filter(isBelieved)
    .filter(({ attributes }) => attributes.area >= SMALLEST_PLACED)
  const isOnly = (entity: Entity) => kinds.some(({ members }) => members.length === 1 && members[0] === entity)
  const placings = pairsOf(stars.slice(0, MOST_SAID + 1)).flatMap(([subject, object]): Doing[] => {
    const relation = PLACINGS.find((own) => stands(subject, own, object))
    // That some person is left of some car says nothing.
    return relation && (isOnly(subject) || isOnly(object)) ? [{ subject, relation, object }] : []
  })
  const pairOf = (a: Entity, b: Entity) => [a.label, b.label].sort().join()
  const byPair = groupBy([...doings, ...placings], ({ subject, object }) => pairOf(subject, object))
  if (action) byPair.delete(pairOf(action.subjects[0]!, action.objects[0]!))
  return [...byPair.values()].slice(0, MOST_SAID).flatMap(([first]) => {
    const { subject, relation, object } = first!
    return state('relation', (draft) =>
      capitalised(`${single(subject, entities, draft)} is ${relation} ${single(object, entities, draft)}.`),
    )
  })
}

function identities(figure: Figure, { entities }: View): Statement[] {
  const named = groupBy(
    entities.filter(({ identity }) => identity),
    ({ label, identity }) => `${label} ${identity!.name}`,
  )
  return [...named.values()].flatMap(([entity]) => {
    const { name, kind, evidence } = entity!.identity!
    const text = childrenOf(figure, 'text').find(({ id }) => evidence.includes(id))
    if (!text) return []
    return state('identity', (draft) => {
      const thing = single(entity!, entities, draft)
      return capitalised(`${thing} reads ${quoted(text, draft)}, which shows the ${kind} ${name}.`)
    })
  })
}

function inscriptions({ entities, texts }: View, plan: Plan): Statement[] {
  const byBearer = groupBy(
    texts.map(({ node }) => node).filter((node) => node !== plan.text),
    ({ on }) => on,
  )
  const bearers = entities.filter(({ id }) => byBearer.has(id)).slice(0, MOST_SAID)
  return bearers.flatMap((bearer) =>
    state('text', (draft) => {
      const thing = single(bearer, entities, draft)
      const own = byBearer.get(bearer.id)!.slice(0, MOST_SAID)
      return capitalised(`${thing} reads ${listed(own.map((node) => quoted(node, draft)))}.`)
    }),
  )
}
