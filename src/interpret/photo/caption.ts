// One sentence that can stand for a picture: its main things, what they do, where they are, and its main text.
import type { Entity, TextNode } from '../../record/types.ts'
import { capitalised, listed, withArticle } from '../../write/plain.ts'
import type { Draft } from '../draft.ts'
import type { Doing } from './doings.ts'
import type { Kind } from './kinds.ts'
import { quoted, some } from './phrases.ts'
import { type Relation, stands } from './relations.ts'
import { prepositionFor } from './scenes.ts'
import type { View } from './view.ts'

/** Kinds that are named at most, and the share of the first one's weight that any other needs. */
const MOST_KINDS = 3
const LEAST_WEIGHT = 0.3
/** People are worth a word with less. */
const LEAST_WEIGHT_OF_PEOPLE = 0.1
/** The classifier's odds at which a place is stated flatly. */
const SURE_SETTING = 0.8

/** All the things of two kinds that stand in one relation. */
interface Action {
  subjects: Entity[]
  relation: Relation
  objects: Entity[]
}

export interface Plan {
  action?: Action | undefined
  /** All of each is named, in the action or after it. */
  kinds: Kind[]
  text?: TextNode | undefined
}

export function planCaption({ kinds, doings, texts }: View): Plan {
  const [lead] = kinds
  const text = texts.find(({ isProminent }) => isProminent)?.node
  if (!lead) return { kinds: [], text: text ?? texts[0]?.node }
  const main = kinds.filter(({ weight }) => weight >= LEAST_WEIGHT * lead.weight)
  const action = actionOf(lead, doings) ?? nearness(main)
  const acting = kinds.filter(({ label }) =>
    [action?.subjects, action?.objects].some((own) => own?.[0]?.label === label),
  )
  const people = kinds.filter(
    ({ label, weight }) => label === 'person' && weight >= LEAST_WEIGHT_OF_PEOPLE * lead.weight,
  )
  return { action, kinds: [...new Set([...acting, ...main, ...people])].slice(0, MOST_KINDS), text }
}

/** What the most striking thing does, or has done to it. */
function actionOf({ members: [star] }: Kind, doings: Doing[]): Action | undefined {
  const first = doings.find(({ subject, object }) => subject === star || object === star)
  if (!first) return undefined
  const alike = doings.filter(
    ({ subject, relation, object }) =>
      relation === first.relation && subject.label === first.subject.label && object.label === first.object.label,
  )
  return {
    subjects: [...new Set(alike.map(({ subject }) => subject))],
    relation: first.relation,
    objects: [...new Set(alike.map(({ object }) => object))],
  }
}

function nearness([first, second]: Kind[]): Action | undefined {
  if (first?.members.length !== 1 || second?.members.length !== 1) return undefined
  const relation = (['in front of', 'next to'] as const).find((own) =>
    stands(first.members[0]!, own, second.members[0]!),
  )
  return relation && { subjects: first.members, relation, objects: second.members }
}

export function writeCaption({ action, kinds, text }: Plan, view: View, draft: Draft): string | undefined {
  const acting = new Set([...(action?.subjects ?? []), ...(action?.objects ?? [])])
  const equals = action ? [] : kinds.filter(({ weight }) => weight >= LEAST_WEIGHT * kinds[0]!.weight)
  const bearer = !action && equals.length === 1 && equals[0]!.members.length === 1 ? equals[0]!.members[0] : undefined
  const reads = text && bearer && text.on === bearer.id
  const inFull = { inFull: true }
  const things = action
    ? `${some(action.subjects, draft, inFull)} ${action.relation} ${some(action.objects, draft, inFull)}`
    : listed(equals.map(({ members }) => some(members, draft, inFull)))
  const opening = reads ? `${things} that reads ${quoted(text, draft)}` : things
  const place = placeOf(view, draft)
  const others = kinds
    .filter((kind) => !equals.includes(kind))
    .flatMap(({ members }) => {
      const rest = members.filter((member) => !acting.has(member))
      return rest.length > 0 ? some(rest, draft, { areOthers: rest.length < members.length }) : []
    })
  const besides = listed([...others, ...(text && !reads ? [`the text ${quoted(text, draft)}`] : [])])
  if (!opening && !place) return besides ? `A picture with ${besides}.` : undefined
  const head = opening && place ? `${opening} ${place.preposition} ${place.words}` : opening || place!.words
  return `${capitalised(head)}${besides && `, with ${besides}`}.`
}

/** What the things tell goes before what the whole picture was taken for. */
function placeOf({ scene, setting }: View, draft: Draft): { preposition: string; words: string } | undefined {
  const name = scene?.name ?? setting?.label
  if (!name) return undefined
  draft.cite(scene?.signs ?? [setting!])
  const isSure = scene ? scene.isSure : (setting!.confidence ?? 1) >= SURE_SETTING
  return { preposition: prepositionFor(name), words: (isSure ? '' : 'what looks like ') + withArticle(name) }
}
