// Whether what a claim says of a picture's things is what their labels, boxes and attributes hold.
import { groupBy, sum } from '../../marks/collections.ts'
import type { Claim, Entity, Node, Setting, TextNode } from '../../record/types.ts'
import { isPicture } from '../../write/figures/photo.ts'
import { childrenOf } from '../../write/nodes.ts'
import { oneLine } from '../../write/plain.ts'
import { RULES_ENGINE } from '../draft.ts'
import { RELATIONS, type Relation, stands } from '../photo/relations.ts'
import { sceneAmong } from '../photo/scenes.ts'
import { CLOCK, SCENE_WORDS } from '../video/words.ts'
import type { Cited, Nodes } from './evidence.ts'
import type { Fault } from './failure.ts'
import { type Mention, mentionsIn, type Things } from './mentions.ts'
import { wordsIn } from './names.ts'

/** Our own sentences have no other words between their mentions, beside those of the relations and the identities. */
const JOINING = new Set(
  wordsIn(
    `a picture with the text and that reads what looks like it also shows is which ${Object.keys(RELATIONS).join(' ')}`,
  ),
)
const RELATION = new RegExp(`^ (?:is |are )?(${Object.keys(RELATIONS).join('|')}) $`)
const READS = /^ (?:that )?reads? $/
const LISTS_ON = /^(?:,| and) $/
/** These say how many there are, where the others only pick one out. */
const COUNTING = ['caption', 'count']

/** The picture that each of its children lies in. */
const pictures = new WeakMap<Nodes, Map<Node, Node>>()

function pictureOf(node: Node, nodes: Nodes): Node | undefined {
  if (!pictures.has(nodes)) {
    const all = [...nodes.values()].filter((own) => own.type === 'figure' && isPicture(own))
    pictures.set(nodes, new Map(all.flatMap((figure) => (figure.children ?? []).map((child) => [child, figure]))))
  }
  return pictures.get(nodes)!.get(node)
}

interface Grounds {
  entities: Entity[]
  settings: Setting[]
  texts: TextNode[]
  /** All in the pictures that it cites from. */
  present: Entity[]
}

export function photoFaults(claim: Claim, cited: Cited[], nodes: Nodes): Fault[] {
  const parts = [...new Set(cited.map(({ node }) => node))]
  const isOurs = claim.engine === RULES_ENGINE
  const figures = new Set(parts.flatMap((node) => pictureOf(node, nodes) ?? []))
  const entities = parts.filter((node) => node.type === 'entity')
  const settings = parts.filter((node) => node.type === 'setting')
  const texts = parts.filter((node): node is TextNode => node.type === 'text')
  if (entities.length + settings.length === 0 && !(isOurs && figures.size > 0)) return []
  const present = [...new Set([...entities, ...[...figures].flatMap((figure) => childrenOf(figure, 'entity'))])]
  const grounds = { entities, settings, texts, present }
  const { mentions, rest } = mentionsIn(claim.text, present, settings)
  const unfounded = mentions.flatMap((mention) => mentionFaults(mention, grounds))
  if (unfounded.length > 0) return unfounded
  return [
    ...relationFaults(mentions, grounds),
    ...(isOurs && COUNTING.includes(claim.role) ? totalFaults(mentions, grounds) : []),
    ...(isOurs ? wordFaults([...mentions.map(({ before }) => before), rest].join(' '), grounds) : []),
  ]
}

const meant = ({ label, color, name }: Things, entities: Entity[]): Entity[] =>
  entities.filter(
    (entity) =>
      entity.label === label &&
      (!color || entity.attributes.color === color.replace('gray', 'grey')) &&
      (!name || entity.identity?.name.toLowerCase() === name.toLowerCase()),
  )

function mentionFaults({ written, things, place }: Mention, { entities, settings, present }: Grounds): Fault[] {
  if (place) {
    const isShown =
      settings.some(({ label }) => label === place) || (sceneAmong(entities, place) && sceneAmong(present, place))
    return isShown ? [] : [['label', `its evidence does not show ${written}`]]
  }
  if (!things) return []
  const { label, color, number = 1 } = things
  const among = (asked: Partial<Things>) => meant({ label, atLeast: false, ...asked }, entities).length
  if (among({}) === 0) return [['label', `it says "${written}", and cites no ${label}`]]
  if (among({}) < number) return [['number', `it says "${written}", and cites ${among({})}`]]
  if (among({ color }) < number)
    return [['attribute', `it says "${written}", and that is not the colour of what it cites`]]
  return among(things) < number ? [['name', `it says "${written}", and that is not the identity of what it cites`]] : []
}

function relationFaults(mentions: Mention[], { entities, texts }: Grounds): Fault[] {
  /** What the quotations that follow are read on. */
  let bearers: Entity[] | undefined
  return mentions.flatMap(({ written, before, things, quotation }, at): Fault[] => {
    const previous = mentions[at - 1]
    const subjects = previous?.things && meant(previous.things, entities)
    if (quotation === undefined || !LISTS_ON.test(before)) bearers = READS.test(before) ? subjects : undefined
    if (quotation !== undefined && bearers) {
      const start = oneLine({ text: quotation.split('…')[0]! }).toLowerCase()
      const says = (text: TextNode) => oneLine(text).replace(/[“”]/g, '"').toLowerCase().includes(start)
      const isOn = texts.some((text) => says(text) && bearers!.some(({ id }) => id === text.on))
      return isOn ? [] : [['relation', `the text ${written} does not lie on the thing that is said to bear it`]]
    }
    const relation = RELATION.exec(before)?.[1] as Relation | undefined
    if (!relation || !subjects || !things) return []
    const objects = meant(things, entities)
    const doing = subjects.filter((subject) => objects.some((object) => stands(subject, relation, object)))
    const done = objects.filter((object) => subjects.some((subject) => stands(subject, relation, object)))
    const isSo = doing.length >= (previous.things!.number ?? 1) && done.length >= (things.number ?? 1)
    return isSo ? [] : [['relation', `the boxes do not show "${previous.written}${before}${written}"`]]
  })
}

function totalFaults(mentions: Mention[], { present }: Grounds): Fault[] {
  const kinds = groupBy(
    mentions.flatMap(({ things }) => things ?? []),
    ({ label }) => label,
  )
  return [...kinds].flatMap(([label, own]): Fault[] => {
    const said = sum(own, ({ number = 0 }) => number)
    const there = meant({ label, atLeast: false }, present).length
    const isRight = said === there || (said < there && own.some(({ atLeast }) => atLeast))
    return isRight ? [] : [['number', `it counts ${said} of the kind "${label}", and the picture has ${there}`]]
  })
}

/** This is what refuses a kind of thing that no list of ours has. */
function wordFaults(between: string, { entities }: Grounds): Fault[] {
  const named = entities.flatMap(({ identity, anchors }) => [
    ...(identity ? wordsIn(`${identity.kind} ${identity.name}`.toLowerCase()) : []),
    ...(anchors[0].time ? SCENE_WORDS : []),
  ])
  const unknown = wordsIn(between.toLowerCase().replace(CLOCK, '')).filter(
    (word) => !JOINING.has(word) && !named.includes(word),
  )
  return [...new Set(unknown)].map((word) => ['label', `nothing in its evidence stands for the word "${word}"`])
}
