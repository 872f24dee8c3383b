// The figures in a record, in the form in which they are scored.
import { pairsOf } from '../../../marks/collections.ts'
import type { Relation } from '../../../record/figures/geometry.ts'
import type { Parsed } from '../../../record/types.ts'
import { walk } from '../../../record/walk.ts'
import type { Truth } from './truth.ts'
import type { Drawing } from './types.ts'

/** Of what can be measured, the annotations list only incidence. They never list the other two, even when marked. */
const INCIDENCE = ['on-line', 'on-circle']
const NEVER_LISTED = ['tangent', 'shaded']

const isScored = ({ relation, read }: Relation): boolean =>
  INCIDENCE.includes(relation) || (read === 'marked' && !NEVER_LISTED.includes(relation))

export function drawingIn(record: Parsed | undefined, { width, height }: Truth): Drawing {
  const drawing: Drawing = { points: [], segments: [], statements: [] }
  const centers = new Map<string, string>()
  for (const node of walk(record?.nodes ?? [])) {
    if (node.type === 'point') {
      drawing.points.push({ name: node.id, label: node.label, at: [node.at[0] * width, node.at[1] * height] })
    } else if (node.type === 'line') drawing.segments.push(...pairsOf(node.points))
    else if (node.type === 'circle' || node.type === 'arc') centers.set(node.id, node.center)
    else if (node.type === 'relation' && isScored(node)) {
      const isOfArcs = /\barc\b/.test(node.relation)
      const of = node.of.map((ids) => (isOfArcs ? [ids[0]!, ids.at(-1)!] : ids.map((id) => centers.get(id) ?? id)))
      drawing.statements.push({ relation: node.relation, of, text: node.text })
    }
  }
  return drawing
}
