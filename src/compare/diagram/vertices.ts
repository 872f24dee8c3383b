// The vertices that came, went, or were renamed, reshaped or regrouped.
import { oneLine } from '../../write/plain.ts'
import { onBoth } from '../parts/pairing.ts'
import { altered, boxOf, comingsAndGoings, type Lone } from '../parts/places.ts'
import type { Both, Difference } from '../types.ts'
import type { Match } from './match.ts'
import type { Step } from './net.ts'

/** Shapes that a new style, a longer text or a few pixels turn into one another. */
const KINDRED_SHAPES = [
  ['circle', 'ellipse'],
  ['rectangle', 'rounded'],
  ['rounded', 'stadium'],
]

const labelOf = ({ vertex }: Step): string => (vertex.shape === 'group' ? 'group' : 'vertex')

export function vertexChanges(match: Match): Difference[] {
  const lonely = (step: Step): Lone => ({ label: labelOf(step), text: oneLine(step.vertex), box: boxOf(step.vertex) })
  return [
    ...comingsAndGoings(
      match.diagrams,
      onBoth(match.steps.lone, (lone) => lone.map(lonely)),
    ),
    ...match.steps.pairs.flatMap((pair) => alterations(pair, match)),
  ]
}

function alterations(pair: Both<Step>, { steps, isSame, isRough }: Match): Difference[] {
  const vertices = onBoth(pair, ({ vertex }) => vertex)
  const [label, texts, shapes] = [labelOf(pair[1]), onBoth(vertices, oneLine), onBoth(vertices, ({ shape }) => shape)]
  const subject = texts[1]
  const isUnread = isRough && texts.includes('')
  // 'other' is any shape that was not made out.
  const isKindred =
    shapes.includes('other') || (isRough && KINDRED_SHAPES.some((kin) => shapes.every((shape) => kin.includes(shape))))
  const groups = onBoth(pair, ({ group }) => group)
  // The members of a group that came or went have not moved.
  const isRegrouped =
    groups.every((group) => !group || steps.partnerOf(group)) && (groups[0] && steps.partnerOf(groups[0])) !== groups[1]
  const groupNames = onBoth(groups, (group) => (group ? oneLine(group.vertex) : ''))
  return [
    !isSame(...texts) && !isUnread && altered(label, vertices, texts),
    shapes[0] !== shapes[1] && !isKindred && altered(label, vertices, shapes, { subject, aspect: 'shape' }),
    isRegrouped && altered(label, vertices, groupNames, { subject, aspect: 'group' }),
  ].filter((found) => found !== false)
}
