// What the things in a segment do, and which of them only other frames than its keyframe show.
import { groupBy, least, sum } from '../../marks/collections.ts'
import { rectOfBox, sharedArea } from '../../marks/geometry.ts'
import { clock, timeOf } from '../../record/time.ts'
import type { Anchor, Entity, Motion } from '../../record/types.ts'
import { childrenOf } from '../../write/nodes.ts'
import { listed } from '../../write/plain.ts'
import { type Statement, state } from '../draft.ts'
import { single, some } from '../photo/phrases.ts'
import { labelSet } from '../photo/relations.ts'
import { deedOf } from './words.ts'

/** More sentences, or more deeds in one, are better read in the nodes. The largest things are told. */
const [MOST_STORIES, MOST_DEEDS] = [6, 4]
/** Seconds. Things that do the same within so long do it together. */
const TOGETHER = 2

const CARRIED = labelSet('tie, handbag, backpack, umbrella, suitcase, cell phone, tennis racket, baseball glove, skis')
const ARRIVALS: Motion['motion'][] = ['enters', 'comes-into-view', 'appears']

/** That a thing which enters from the left then moves right goes without saying. */
function storyOf(entity: Entity): Motion[] {
  const motions = childrenOf(entity, 'motion')
  const crosses = motions.some(({ motion }) => motion === 'enters') && motions.some(({ motion }) => motion === 'leaves')
  return motions.length > MOST_DEEDS
    ? [...motions.slice(0, MOST_DEEDS - 1), motions.at(-1)!]
    : motions.filter(({ motion }) => motion !== 'moves' || !crosses || motions.length > 3)
}

/** What a person wears or holds goes where they go. */
function isCarried({ label, anchors }: Entity, all: Entity[]): boolean {
  const isOn = (own: Anchor, other: Anchor) =>
    own.time?.[0] === other.time?.[0] &&
    own.box &&
    other.box &&
    sharedArea(rectOfBox(own.box), rectOfBox(other.box)) > 0
  const people = all.filter((other) => other.label === 'person').flatMap((person) => person.anchors)
  return CARRIED.has(label) && anchors.every((own) => people.some((other) => isOn(own, other)))
}

/** What goes has gone at the end of its motion. */
const momentOf = (motion: Motion): number =>
  timeOf(motion)[motion.motion === 'leaves' || motion.motion === 'goes-out-of-view' ? 1 : 0]

/** The caption has named those that are `inKey`. */
export function describeMotions(inKey: Entity[], others: Entity[]): Statement[] {
  const entities = [...inKey, ...others]
  const actors = entities
    .filter((entity) => !isCarried(entity, entities))
    .map((entity) => ({ entity, story: storyOf(entity) }))
    .filter(({ story }) => story.length > 0)
    .sort((a, b) => momentOf(a.story[0]!) - momentOf(b.story[0]!))
  type Actor = (typeof actors)[number]
  const keyOf = ({ entity, story }: Actor) => [entity.label, ...story.map((motion) => deedOf(motion))].join()
  const groups: Actor[][] = []
  for (const actor of actors) {
    const isWith = ([first]: Actor[]) =>
      keyOf(first!) === keyOf(actor) &&
      first!.story.every((motion, index) => Math.abs(momentOf(motion) - momentOf(actor.story[index]!)) <= TOGETHER)
    const group = groups.findLast(isWith)
    if (group) group.push(actor)
    else groups.push([actor])
  }
  const isActive = ([first]: Actor[]) => first!.story.some(({ motion }) => !motion.endsWith('view'))
  const weightOf = (group: Actor[]) => Number(isActive(group)) + sum(group, ({ entity }) => entity.attributes.area)
  const told = groups.toSorted((a, b) => weightOf(b) - weightOf(a)).slice(0, MOST_STORIES)
  return groups
    .filter((group) => told.includes(group))
    .flatMap((group) =>
      state('motion', (draft) => {
        const members = group.map(({ entity }) => entity)
        const { story } = group[0]!
        const isNew = members.length > 1 || ARRIVALS.includes(story[0]!.motion) || !inKey.includes(members[0]!)
        const who = isNew ? some(members, draft, { inFull: true }) : single(members[0]!, entities, draft)
        draft.cite(group.flatMap((actor) => actor.story))
        const clocks = story.map((motion) => clock(momentOf(motion)))
        const deeds = story.map((motion, index) => {
          const deed = deedOf(motion, members.length > 1)
          return index > 0 && clocks[index] !== clocks[index - 1] ? `at ${clocks[index]} ${deed}` : deed
        })
        return `At ${clocks[0]} ${who} ${listed(deeds)}.`
      }),
    )
}

/** The most of one kind that one frame shows. Those of different frames may be the same things. */
export const mostAtOnce = (members: Entity[]): Entity[] =>
  least([...groupBy(members, ({ anchors }) => anchors[0].time?.[0]).values()], ({ length }) => -length)!

/** The kinds that no other claim has named. */
export function describeOthers(others: Entity[], named: Set<string>): Statement[] {
  const kinds = [...groupBy(others, ({ label }) => label)].filter(([label]) => !named.has(label))
  if (kinds.length === 0) return []
  return state('later', (draft) => {
    const things = kinds.map(([, members]) => some(mostAtOnce(members), draft))
    return `At other moments it shows ${listed(things)}.`
  })
}
