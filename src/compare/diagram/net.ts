// A diagram whose parts point at one another, since the ids of two records overlap.
import type { Diagram, Edge, Vertex } from '../../record/types.ts'
import { graphOf } from '../../write/figures/diagram.ts'
import { childrenOf } from '../../write/nodes.ts'

export interface Step {
  vertex: Vertex
  group?: Step
  /** Those that an edge joins it to, and for a group its members. */
  neighbours: Set<Step>
}

export interface Link {
  edge: Edge
  from: Step
  to: Step
}

export interface Net {
  steps: Step[]
  links: Link[]
}

export function netOf(diagram: Diagram): Net {
  const { vertices, edges } = graphOf(diagram)
  const steps = new Map([...vertices].map(([id, vertex]): [string, Step] => [id, { vertex, neighbours: new Set() }]))
  for (const group of steps.values()) {
    for (const { id } of childrenOf(group.vertex, 'vertex')) {
      steps.get(id)!.group = group
      group.neighbours.add(steps.get(id)!)
    }
  }
  const links = edges.map((edge) => ({ edge, from: steps.get(edge.from)!, to: steps.get(edge.to)! }))
  for (const { from, to } of links.filter((link) => link.from !== link.to)) {
    from.neighbours.add(to)
    to.neighbours.add(from)
  }
  return { steps: [...steps.values()], links }
}
