// What changed between two diagrams: their vertices and edges, however they are laid out.
import { count } from '../../marks/collections.ts'
import type { Diagram } from '../../record/types.ts'
import { isFromPixels, samenessIn } from '../parts/names.ts'
import { onBoth } from '../parts/pairing.ts'
import { boxOf } from '../parts/places.ts'
import type { Both, Compared, Difference, ReadSide } from '../types.ts'
import { edgeChanges } from './edges.ts'
import { type Match, matchVertices } from './match.ts'
import { netOf } from './net.ts'
import { withoutStrays } from './strays.ts'
import { vertexChanges } from './vertices.ts'

/** The shares of the smaller and of the larger diagram's vertices that must keep their text. */
const KEPT = { smaller: 0.5, larger: 0.25 }

export function compareDiagrams(sides: Both<ReadSide<Diagram>>): Compared<Difference> | undefined {
  const diagrams = onBoth(sides, ({ figure }) => figure)
  const nets = onBoth(diagrams, netOf)
  const isSame = samenessIn(diagrams)
  const match: Match = {
    diagrams,
    nets,
    isSame,
    isRough: diagrams.some(isFromPixels),
    steps: matchVertices(diagrams, nets, isSame),
  }
  const kept = count(match.steps.pairs, ([a, b]) => isSame(a.vertex.text, b.vertex.text))
  const sizes = nets.map(({ steps }) => steps.length)
  if (kept === 0 || kept < KEPT.smaller * Math.min(...sizes) || kept < KEPT.larger * Math.max(...sizes))
    return undefined
  return {
    shared: onBoth(diagrams, boxOf),
    found: withoutStrays([...vertexChanges(match), ...edgeChanges(match)], isSame),
  }
}
