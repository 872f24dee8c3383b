// The edit distance between ordered trees, by Zhang and Shasha's method, which suits shallow trees such as tables.
import { normalizedDistance, type Sequence, toSymbols } from '../../marks/edit-distance.ts'

export interface Tree {
  /** Changing a node's kind costs 1. */
  kind: string
  /** Between nodes of one kind, changing it costs its normalised edit distance. */
  content?: Sequence
  children: Tree[]
}

/** A tree's nodes in post-order. */
interface Flat {
  kinds: string[]
  contents: (readonly number[])[]
  /** Where each node's subtree starts. */
  firsts: number[]
  /** The root, and the nodes that have a left sibling. */
  keyRoots: number[]
}

/** The least cost of turning one tree into the other. Inserting or deleting a node costs 1. */
export function treeDistance(first: Tree, second: Tree): number {
  const [a, b] = [flatten(first), flatten(second)]
  const stride = b.kinds.length + 1
  const subtrees = new Float64Array(a.kinds.length * stride)
  const forests = new Float64Array((a.kinds.length + 1) * stride)
  const change = (i: number, j: number) =>
    a.kinds[i] === b.kinds[j] ? normalizedDistance(a.contents[i]!, b.contents[j]!) : 1

  for (const rootA of a.keyRoots) {
    const startA = a.firsts[rootA]!
    for (const rootB of b.keyRoots) {
      const startB = b.firsts[rootB]!
      for (let column = 0; column <= rootB - startB + 1; column++) forests[column] = column
      for (let i = startA; i <= rootA; i++) {
        const row = (i - startA + 1) * stride
        const beforeA = a.firsts[i]! - startA
        forests[row] = i - startA + 1
        for (let j = startB; j <= rootB; j++) {
          const at = row + j - startB + 1
          const beforeB = b.firsts[j]! - startB
          const wholeTrees = beforeA === 0 && beforeB === 0
          const paired = wholeTrees
            ? forests[at - stride - 1]! + change(i, j)
            : forests[beforeA * stride + beforeB]! + subtrees[i * stride + j]!
          forests[at] = Math.min(paired, forests[at - stride]! + 1, forests[at - 1]! + 1)
          if (wholeTrees) subtrees[i * stride + j] = forests[at]!
        }
      }
    }
  }
  return subtrees[subtrees.length - 2]!
}

export function countNodes(tree: Tree): number {
  return tree.children.reduce((count, child) => count + countNodes(child), 1)
}

function flatten(root: Tree): Flat {
  const flat: Flat = { kinds: [], contents: [], firsts: [], keyRoots: [] }
  const visit = ({ kind, content = '', children }: Tree, isKeyRoot: boolean) => {
    const first = flat.kinds.length
    for (const [index, child] of children.entries()) visit(child, index > 0)
    if (isKeyRoot) flat.keyRoots.push(flat.kinds.length)
    flat.kinds.push(kind)
    flat.contents.push(toSymbols(content))
    flat.firsts.push(first)
  }
  visit(root, true)
  return flat
}
