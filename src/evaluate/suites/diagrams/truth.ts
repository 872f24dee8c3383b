// What a diagram holds, as its JSON file says it and as a record does.
import { KedgeError } from '../../../record/errors.ts'
import type { Node } from '../../../record/types.ts'

export interface Graph {
  /** `group` is the id of the vertex, of shape 'group', that it lies in. */
  vertices: { id: string; text: string; shape?: string; group?: string }[]
  edges: { from: string; to: string; text?: string; directed?: boolean; mutual?: boolean; dashed?: boolean }[]
}

export function asGraph(value: unknown, path: string): Graph {
  const { vertices, edges } = (value ?? {}) as Partial<Graph>
  const ids = new Set(Array.isArray(vertices) ? vertices.map((vertex) => vertex?.id) : [])
  const isSound =
    Array.isArray(vertices) &&
    Array.isArray(edges) &&
    vertices.every((vertex) => typeof vertex?.text === 'string') &&
    edges.every((edge) => ids.has(edge?.from) && ids.has(edge?.to))
  if (isSound) return { vertices, edges }
  const wanted = '"vertices", each with "id" and "text", and "edges", whose "from" and "to" are such ids'
  throw new KedgeError('damaged-file', `${path}: it should have ${wanted}`)
}

/** The vertices and edges of all the diagrams among these nodes. */
export function graphIn(nodes: readonly Node[]): Graph {
  const graph: Graph = { vertices: [], edges: [] }
  const visit = (node: Node, group?: string) => {
    if (node.type === 'vertex') graph.vertices.push({ id: node.id, text: node.text, shape: node.shape, group })
    if (node.type === 'edge') graph.edges.push(node)
    for (const child of node.children ?? []) visit(child, node.type === 'vertex' ? node.id : undefined)
  }
  for (const node of nodes) visit(node)
  return graph
}
