// Diagrams, each with an edited copy.
import { join } from 'node:path'
import type { Graph } from '../../../src/evaluate/suites/diagrams/truth.ts'
import { ROOT } from '../../support.ts'
import { type Dice, type Drawing, diceOf, randomGraph } from '../diagrams/graph.ts'
import { drawWithGraphviz } from '../diagrams/graphviz.ts'
import { drawWithMermaid } from '../diagrams/mermaid.ts'
import { type Made, made, type Pair } from './types.ts'

/** Those that both producers draw. */
const SHAPES = ['rectangle', 'rounded', 'diamond', 'circle', 'hexagon', 'parallelogram', 'trapezoid', 'cylinder']

type Vertex = Graph['vertices'][number]
type Edge = Graph['edges'][number]
/** It changes the graph in place, or gives nothing if it does not suit that one. `stranger` is at neither end of `edge`, nor linked to its start. */
type Edit = (graph: Graph, picked: { vertex: Vertex; edge: Edge; stranger?: Vertex }) => Made[] | false

const isOneWay = ({ directed, mutual, from, to }: Edge) => directed && !mutual && from !== to
const joins = ({ from, to }: Edge, a: string, b: string) => (from === a && to === b) || (from === b && to === a)

const rename: Edit = (_, { vertex }) => {
  vertex.text = 'Escalate'
  return [made('altered', 'vertex', 'Escalate')]
}

const EDITS: Edit[] = [
  () => [],
  rename,
  ({ vertices, edges }, { vertex }) => {
    vertices.push({ id: 'added', text: 'Escalate', shape: 'rectangle' })
    edges.push({ from: vertex.id, to: 'added', directed: true })
    return [made('added', 'vertex', 'Escalate'), made('added', 'edge', 'Escalate')]
  },
  (graph, { vertex }) => {
    if (graph.vertices.length < 6 || vertex.group) return false
    const gone = graph.edges.filter(({ from, to }) => from === vertex.id || to === vertex.id)
    graph.vertices = graph.vertices.filter((own) => own !== vertex)
    graph.edges = graph.edges.filter((edge) => !gone.includes(edge))
    return [made('removed', 'vertex', vertex.text), ...gone.map(() => made('removed', 'edge', vertex.text))]
  },
  (_, { vertex }) => {
    vertex.shape = vertex.shape === 'diamond' ? 'hexagon' : 'diamond'
    return [made('altered', 'vertex', vertex.shape, 'shape')]
  },
  ({ edges }, { edge, stranger }) => {
    if (!stranger) return false
    edges.push({ from: edge.from, to: stranger.id, directed: true })
    return [made('added', 'edge', stranger.text)]
  },
  (_, { edge, stranger }) => {
    if (!stranger || !isOneWay(edge)) return false
    edge.to = stranger.id
    return [made('altered', 'edge', stranger.text, 'ends')]
  },
  (_, { edge }) => {
    if (!isOneWay(edge)) return false
    Object.assign(edge, { from: edge.to, to: edge.from })
    return [made('altered', 'edge', '', 'direction')]
  },
  (_, { edge }) => {
    edge.text = 'later'
    return [made('altered', 'edge', 'later')]
  },
]

function edit(graph: Graph, dice: Dice): Made[] {
  const steps = graph.vertices.filter(({ shape }) => shape !== 'group')
  const edge = dice.pick(graph.edges)
  const strangers = steps.filter(({ id }) => id !== edge.from && !graph.edges.some((own) => joins(own, edge.from, id)))
  const picked = { vertex: dice.pick(steps), edge, stranger: dice.pick(strangers) }
  return dice.pick(EDITS)(graph, picked) || (rename(graph, picked) as Made[])
}

export async function diagramPairs(folder: string, _scratch: string, count: number, seed: number): Promise<Pair[]> {
  const drawings: [Drawing[], Drawing[]] = [[], []]
  const pairs = Array.from({ length: count }, (_, at): Pair => {
    const dice = diceOf(`${seed} pair ${at}`)
    const before = randomGraph(dice, SHAPES)
    const after = structuredClone(before)
    const changes = edit(after, dice)
    const [producer, isRestyled] = [dice.whole(0, 1), dice.chance(0.5)]
    const stems: Pair['stems'] = [join(folder, `diagram-${at}-a`), join(folder, `diagram-${at}-b`)]
    // The same dice give the same style, as far as the two graphs are alike.
    drawings[producer]!.push({ stem: stems[0], graph: before, dice: diceOf(`${seed} style ${at}`) })
    drawings[(producer + Number(isRestyled)) % 2]!.push({
      stem: stems[1],
      graph: after,
      dice: diceOf(`${seed} style ${at}`),
    })
    return { stems, made: changes, isRestyled }
  })
  await drawWithGraphviz(drawings[0])
  await drawWithMermaid(drawings[1], join(ROOT, 'node_modules/mermaid/dist/mermaid.min.js'))
  return pairs
}
