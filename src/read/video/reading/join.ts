// A listing that runs on from one leaf of a scroll into the next.
import { append, indent } from '../../../layout/assemble/edit.ts'
import type { Node, TextNode } from '../../../record/types.ts'
import type { CodeBlock, Leaf } from './types.ts'

const codeIn = (block: Leaf['blocks'][number] | undefined) =>
  block && 'rowsAround' in block ? (block as CodeBlock) : undefined

/** `nodes` are those of each leaf, already anchored in time. */
export function joinLeaves(leaves: Leaf[], nodes: Node[][]): Node[] {
  const joined: Node[] = []
  let open: { node: TextNode; indent: number; below: number } | undefined
  leaves.forEach(({ blocks }, at) => {
    const own = [...nodes[at]!]
    const [first, last] = [codeIn(blocks[0]), codeIn(blocks.at(-1))]
    const carried = open && first && { ...open, indent: Math.min(open.indent, first.indent) }
    if (open && first && carried) {
      const part = own.shift() as TextNode
      indent(open.node, Math.round(open.indent - carried.indent))
      indent(part, Math.round(first.indent - carried.indent))
      carryOn(open.node, part, Math.max(1, Math.round(open.below + first.rowsAround[0])))
    }
    const latest = own.findLast(({ type }) => type === 'code') as TextNode | undefined
    open = last && { ...(latest ? { node: latest, indent: last.indent } : carried!), below: last.rowsAround[1] }
    joined.push(...own)
  })
  return joined
}

function carryOn(node: TextNode, part: TextNode, breaks: number): void {
  const whole = ({ text, anchors }: TextNode, by: number) =>
    anchors.map(({ range = [0, text.length], ...place }) => ({ ...place, range: [range[0] + by, range[1] + by] }))
  const anchors = [...whole(node, 0), ...whole(part, node.text.length + breaks)]
  node.text += '\n'.repeat(breaks - 1)
  append(node, part, 'newline')
  node.anchors = anchors as TextNode['anchors']
}
