// Seeded random graphs.
import { createHash } from 'node:crypto'
import type { Graph } from '../../../src/evaluate/suites/diagrams/truth.ts'

export interface Dice {
  chance(share: number): boolean
  /** Both ends included. */
  whole(least: number, most: number): number
  pick<Item>(items: readonly Item[]): Item
}

/** A picture to make: its path without an extension, and the source of its choices. */
export interface Drawing {
  stem: string
  dice: Dice
  /** What to draw, in place of a random graph. */
  graph?: Graph
}

export function diceOf(seed: string): Dice {
  let throws = 0
  const next = () => createHash('sha256').update(`${seed} ${throws++}`).digest().readUInt32BE() / 2 ** 32
  const whole = (least: number, most: number) => least + Math.floor(next() * (most - least + 1))
  return { chance: (share) => next() < share, whole, pick: (items) => items[whole(0, items.length - 1)]! }
}

const VERBS =
  `Check Send Load Parse Review Approve Build Deploy Notify Archive Merge Validate Pack Ship Update Query Fix
  Log Fill Weigh Verify Queue`.split(/\s+/)
const NOUNS = `order invoice payment request data report image account ticket stock user email file cache token budget
  sample model draft policy job key`.split(/\s+/)
const NAMES =
  `Start End Stop Done Idle API DB Server Client Gateway Worker Login Error Retry Input Output Billing QA CPU
  Sales Wait Init`.split(/\s+/)
const EDGE_TEXTS = 'yes,no,Yes,No,ok,fail,retry,true,false,next,on error,timeout,uses,sends to,valid,x > 5,1,42'.split(
  ',',
)
const TITLES = 'Backend,Frontend,Stage 1,Stage 2,Warehouse,Finance team,Cloud,Preparation'.split(',')
export const PALE = ['#ffe0b2', '#c8e6c9', '#bbdefb', '#f8bbd0', '#fff9c4', '#e0e0e0', '#add8e6', '#f5f5f5']
export const DEEP = ['#1565c0', '#2e7d32', '#c62828', '#37474f', '#6a1b9a', '#4472c4']

function textOf(dice: Dice, shape: string, isTerse: boolean): string {
  if (isTerse) return dice.pick([...'ABCDEFGHKLMNPQRSTUVWXYZ']) + (dice.chance(0.3) ? dice.whole(2, 9) : '')
  const noun = () => dice.pick(NOUNS)
  if (shape === 'circle' || dice.chance(0.2)) return dice.pick(NAMES)
  if (shape === 'diamond') return dice.pick([`${dice.pick(VERBS)}?`, `Is ${noun()} ok?`, `Valid ${noun()}?`])
  if (dice.chance(0.2)) return `${dice.pick(VERBS)} the ${noun()}\n${dice.pick(['and', 'for', 'with'])} ${noun()}`
  return `${dice.pick(VERBS)} ${noun()}${dice.chance(0.1) ? ` (${dice.whole(2, 99)})` : ''}`
}

/** A connected graph whose first vertices come early in its flow. `shapes` are those that the producer has. */
export function randomGraph(dice: Dice, shapes: string[], { groups = true, loops = true } = {}): Graph {
  const size = dice.chance(0.75) ? dice.whole(3, 12) : dice.whole(13, 25)
  const isTerse = dice.chance(0.1)
  const palette = dice.pick([shapes, shapes, shapes.slice(0, 1), shapes.slice(0, 4), shapes.slice(0, 4)])
  const vertices: Graph['vertices'] = []
  while (vertices.length < size) {
    const shape = dice.chance(0.3) ? palette[0]! : dice.pick(palette)
    const text = textOf(dice, shape, isTerse)
    if (vertices.every((other) => other.text !== text)) vertices.push({ id: `n${vertices.length}`, text, shape })
  }

  const [labelled, isMixed, isUndirected] = [dice.pick([0, 0.25, 0.5]), dice.chance(0.35), dice.chance(0.05)]
  const edges: Graph['edges'] = []
  const link = (start: number, end: number) => {
    const [from, to] = [`n${start}`, `n${end}`]
    if (edges.some((edge) => edge.from === from && edge.to === to)) return
    const directed = !isUndirected && !(isMixed && dice.chance(0.1))
    const text = dice.chance(vertices[start]!.shape === 'diamond' ? 0.8 : labelled) ? dice.pick(EDGE_TEXTS) : ''
    const mutual = directed && isMixed && start !== end && dice.chance(0.1)
    edges.push({ from, to, text, directed, mutual, dashed: isMixed && dice.chance(0.2) })
  }
  for (let index = 1; index < size; index++) link(dice.whole(Math.max(0, index - 3), index - 1), index)
  for (let more = dice.whole(0, Math.ceil(size / 2.5)); more > 0; more--) {
    const start = dice.whole(0, size - 1)
    const end = dice.whole(Math.max(0, start - 4), Math.min(size - 1, start + 6))
    if (start !== end || (loops && dice.chance(0.5))) link(start, end)
  }

  if (groups && size > 4 && dice.chance(0.3)) {
    const first = dice.whole(0, TITLES.length - 1)
    for (let start = dice.whole(0, 2), made = 0; start < size - 2 && made < 3; made++) {
      const [id, end] = [`g${made}`, Math.min(size, start + dice.whole(2, 4))]
      for (const vertex of vertices.slice(start, end)) vertex.group = id
      vertices.push({ id, text: TITLES[(first + made) % TITLES.length]!, shape: 'group' })
      start = end + dice.whole(0, 4)
    }
  }
  return { vertices, edges }
}

/** A line for each vertex, with those of a group between the lines that open and close it. */
export function nested(
  { vertices }: Graph,
  lineOf: (vertex: Graph['vertices'][number]) => string,
  closing: string,
  within?: string,
): string[] {
  return vertices
    .filter(({ group }) => group === within)
    .flatMap((vertex) =>
      vertex.shape === 'group'
        ? [lineOf(vertex), ...nested({ vertices, edges: [] }, lineOf, closing, vertex.id), closing]
        : [lineOf(vertex)],
    )
}
