// The claims of a diff.
import type { Comparison, Node } from '../../record/types.ts'
import type { Statement } from '../draft.ts'
import { describeConstructions } from './instruction.ts'
import { sumUp } from './summary.ts'

export function describeDiff(comparison: Comparison, nodes: readonly Node[]): Statement[] {
  const changes = nodes.filter((node) => node.type === 'change')
  return [...sumUp(comparison, changes), ...describeConstructions(changes)]
}
