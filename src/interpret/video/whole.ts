// A video's length, shots, parts and main things.
import { groupBy, sum } from '../../marks/collections.ts'
import type { Entity, Segment, Shot } from '../../record/types.ts'
import { nounOf } from '../../write/nouns.ts'
import { listed } from '../../write/plain.ts'
import { timeIn } from '../audio/overview.ts'
import { type Statement, state } from '../draft.ts'
import { isBelieved } from '../photo/doings.ts'
import { kindsOf, weightOf } from '../photo/kinds.ts'
import { some } from '../photo/phrases.ts'
import { mostAtOnce } from './things.ts'

/** Kinds that are named at most, and the share of the first one's weight that any other needs. */
const [MOST_KINDS, LEAST_WEIGHT] = [5, 0.2]

const PARTS = { scene: 'filmed scenes', lecture: 'slides', meeting: 'a meeting' }

export function describeLength(shots: Shot[]): Statement[] {
  return state('summary', (draft) => {
    const length = `A video of ${timeIn(shots, draft)}`
    if (shots.length === 1) return `${length}, in one shot.`
    const joined = groupBy(
      shots.filter(({ transition }) => transition),
      ({ transition }) => transition!,
    )
    const joints = [...joined].map(([kind, own]) => draft.count(own, kind))
    const isPlain = [...joined.keys()].every((kind) => kind === 'cut')
    return `${length}, in ${draft.count(shots, 'shot')}${isPlain ? '' : ` with ${listed(joints)} between them`}.`
  })
}

/** Where its segments are not all scenes. */
export function describeParts(segments: Segment[]): Statement[] {
  const parts = groupBy(
    segments.filter(({ genre }) => genre),
    ({ genre }) => genre!,
  )
  if ([...parts.keys()].every((genre) => genre === 'scene')) return []
  return state('parts', (draft) => {
    draft.cite([...parts.values()].flat())
    const told = [...parts].map(([genre, own]) => PARTS[genre] + (parts.size > 1 ? ` for ${timeIn(own, draft)}` : ''))
    return `It shows ${listed(told)}.`
  })
}

export function describeMainThings(entities: Entity[]): Statement[] {
  const kinds = kindsOf(entities.filter(isBelieved), (entity) => weightOf(entity, undefined))
    .map((kind) => ({ ...kind, weight: sum(kind.members, (member) => weightOf(member, undefined)) }))
    .sort((a, b) => b.weight - a.weight)
  const main = kinds.filter(({ weight }) => weight >= LEAST_WEIGHT * kinds[0]!.weight).slice(0, MOST_KINDS)
  if (main.length === 0) return []
  return state('things', (draft) => {
    const names = main.map(({ label, members }) => {
      const together = mostAtOnce(members)
      draft.cite(together)
      return together.length > 1 ? nounOf(label).many : some(together, draft)
    })
    return `The main ${main.length === 1 && mostAtOnce(main[0]!.members).length === 1 ? 'thing in it is' : 'things in it are'} ${listed(names)}.`
  })
}
