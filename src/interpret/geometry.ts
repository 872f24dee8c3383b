// What a geometric figure shows, and what it gives. What was only measured is no given.
import type { Geometry, Node, Relation } from '../record/types.ts'
import { namesIn, shapeOf, spell, statementOf } from '../write/figures/statements.ts'
import { childrenOf } from '../write/nodes.ts'
import { listed, withArticle } from '../write/plain.ts'
import { type Draft, type Statement, state } from './draft.ts'

/** More shapes or points than this are counted, and not named. */
const MOST_SHAPES = 4
const MOST_POINTS = 12
/** What can be said of a relation between points that have no labels. Its text follows, if it has one. */
const NAMELESS = new Map(
  Object.entries({
    length: 'a length of',
    angle: 'an angle of',
    'arc-measure': 'an arc of',
    'arc-length': 'an arc of length',
    'equal-length': 'equal lengths',
    'equal-angle': 'equal angles',
    'equal-arc-measure': 'equal arcs',
    coordinates: 'a point at',
    shaded: 'a shaded region',
    parallel: 'parallel lines',
    perpendicular: 'a right angle',
    tangent: 'a tangent',
  }),
)

export function describeGeometry(geometry: Geometry): Statement[] {
  const parts = new Map(geometry.children?.map((node) => [node.id, node]))
  const names = namesIn(geometry)
  const labelled = childrenOf(geometry, 'point').filter(({ label }) => label)

  /** Cites the points that name these parts, if they all have labels. A circle's name may use its first point. */
  const canName = (ids: string[], draft: Draft): boolean => {
    const points = ids.flatMap((id) => {
      const part = parts.get(id)
      if (part?.type !== 'circle' && part?.type !== 'arc') return part ?? []
      const naming = names.get(id)!.includes(' through ') ? [part.center, part.points[0]!] : [part.center]
      return naming.flatMap((point) => parts.get(point) ?? [])
    })
    const areLabelled = points.every((point) => point.type === 'point' && point.label)
    if (areLabelled) draft.cite(points)
    return areLabelled
  }

  const shapeName = (node: Node, draft: Draft): string => {
    const { noun, ids } = shapeOf(node)!
    draft.cite([node])
    if (!canName(ids, draft)) return withArticle(noun)
    return node.type === 'circle' ? `a circle with centre ${spell(ids, names)}` : `${noun} ${spell(ids, names)}`
  }

  const caption = state('caption', (draft) => {
    const shapes = (['polygon', 'circle', 'arc'] as const).flatMap((type) => {
      const own: Node[] = childrenOf(geometry, type)
      const each = own.length > MOST_SHAPES ? [] : own.map((node) => shapeName(node, draft))
      return own.length === new Set(each).size ? each : draft.count(own, type)
    })
    const lines = childrenOf(geometry, 'line')
    if (shapes.length === 0 && lines.length > 0) shapes.push(draft.count(lines, 'line'))
    if (shapes.length === 0) return undefined
    draft.cite(labelled)
    const points =
      labelled.length > MOST_POINTS
        ? draft.count(labelled, 'labelled point')
        : `the point${labelled.length > 1 ? 's' : ''} ${listed(labelled.map(({ label }) => label!))}`
    return `A geometric figure of ${listed(shapes)}${labelled.length > 0 ? `, with ${points}` : ''}.`
  })

  const given = (relation: Relation, draft: Draft): string[] => {
    const nameless = NAMELESS.get(relation.relation)
    if (relation.read !== 'marked' || relation.relation === 'angle-name') return []
    if (canName(relation.of.flat(), draft)) {
      draft.cite([relation])
      return [statementOf(relation, names)]
    }
    return nameless ? [`${nameless} ${draft.text(relation)}`.trim()] : []
  }
  const givens = state('givens', (draft) => {
    const all = new Set(childrenOf(geometry, 'relation').flatMap((relation) => given(relation, draft)))
    return all.size > 0 ? `The figure gives: ${[...all].join('; ')}.` : undefined
  })
  return [...caption, ...givens]
}
