// The relations of a geometric figure, in the notation of school geometry.
import type { Geometry, Node, Relation } from '../../record/types.ts'
import { toUnicodeScript } from '../inline/scripts.ts'
import { childrenOf } from '../nodes.ts'
import { listed, oneLine } from '../plain.ts'

/** What each point and circle is called, by its id. */
export type Names = Map<string, string>

/** A point with no label is P₁, P₂ and so on, by a letter that no label starts with. A circle goes by its centre. */
export function namesIn(geometry: Geometry): Names {
  const points = childrenOf(geometry, 'point')
  const letter = [...'PQRSTUVW'].find((free) => !points.some(({ label }) => label?.startsWith(free))) ?? 'Ω'
  let unnamed = 0
  const names: Names = new Map(
    points.map(({ id, label }) => [id, label || letter + toUnicodeScript(String(++unnamed), 'subscript')]),
  )
  const rounds = [...childrenOf(geometry, 'circle'), ...childrenOf(geometry, 'arc')]
  for (const { id, center, points: on } of rounds) {
    const isShared = on.length > 0 && rounds.some((other) => other.id !== id && other.center === center)
    names.set(id, `circle ${names.get(center)}${isShared ? ` through ${names.get(on[0]!)}` : ''}`)
  }
  return names
}

export const spell = (ids: readonly string[], names: Names): string => ids.map((id) => names.get(id) ?? '?').join('')

export function statementOf(node: Relation, names: Names): string {
  const { relation, of, read } = node
  const parts = of.map((ids) => spell(ids, names))
  const [first = '', second = '', third] = parts
  const points = of[0] ?? []
  const arcs = of.map((ids) => `arc ${spell(ids.toSpliced(1, ids.length === 3 ? 1 : 0), names)}`)
  const text = oneLine(node)
  const amount = `${read === 'measured' ? '≈' : '='} ${text || node.value}`
  switch (relation) {
    case 'length':
    case 'coordinates':
      return `${first} ${amount}`
    case 'angle':
      return `∠${first} ${amount}`
    case 'arc-measure':
      return `${arcs[0]} ${amount}`
    case 'arc-length':
      return `length of ${arcs[0]} ${amount}`
    case 'angle-name':
      return `∠${first} is ∠${text}`
    case 'equal-length':
      return parts.join(' = ')
    case 'equal-angle':
      return parts.map((angle) => `∠${angle}`).join(' = ')
    case 'equal-arc-measure':
      return arcs.join(' = ')
    case 'shaded': {
      const [region, ...holes] = parts.map((part, index) => (of[index]!.length > 1 ? `region ${part}` : part))
      return `${region}${holes.length > 0 ? `, less ${listed(holes)},` : ''} is shaded`
    }
    case 'parallel':
      return parts.join(' ∥ ')
    case 'perpendicular':
      return parts.join(' ⊥ ')
    case 'on-line':
    case 'on-circle':
      return `${first} lies on ${second}`
    case 'collinear':
      return `${listed(points.map((id) => spell([id], names)))} are collinear`
    case 'tangent':
      return `${first} is tangent to ${second}${third ? ` at ${third}` : ''}`
    default:
      return `${relation}: ${[...parts, text].filter(Boolean).join(', ')}`
  }
}

const POLYGONS = ['triangle', 'quadrilateral', 'pentagon', 'hexagon', 'heptagon', 'octagon']

/** What a drawn part is, such as 'triangle' or 'ray', and the ids of the points that name it. */
export function shapeOf(node: Node): { noun: string; ids: string[] } | undefined {
  const endsOf = (points: string[]) => points.filter((_, index) => index === 0 || index === points.length - 1)
  if (node.type === 'line') return { noun: node.extent, ids: endsOf(node.points) }
  if (node.type === 'arc') return { noun: 'arc', ids: endsOf(node.points) }
  if (node.type === 'circle') return { noun: 'circle', ids: [node.center] }
  if (node.type === 'polygon') return { noun: POLYGONS[node.points.length - 3] ?? 'polygon', ids: node.points }
  return undefined
}
