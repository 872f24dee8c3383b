// The rule that ties a picture's text to a thing.
import { rectOfBox, sharedArea } from '../../marks/geometry.ts'
import type { Node } from '../../record/types.ts'
import type { Nodes } from './evidence.ts'
import type { Fault } from './failure.ts'

export function bearerFaults(node: Node, nodes: Nodes): Fault[] {
  if (node.type !== 'text' || node.on === undefined) return []
  const bearer = nodes.get(node.on)
  if (bearer?.type !== 'entity') return [['missing-node', `it lies on ${node.on}, and there is no such entity`]]
  const [own, other] = [node.anchors[0], bearer.anchors[0]]
  const isApart =
    own.page !== other.page || (own.box && other.box && sharedArea(rectOfBox(own.box), rectOfBox(other.box)) === 0)
  return isApart ? [['anchor', `it lies on ${node.on}, and is outside that entity's box`]] : []
}
