// Tree-edit-distance-based similarity of tables (Zhong, ShafieiBavani and Jimeno Yepes, 2019).
import { type Sequence, toSymbols } from '../../marks/edit-distance.ts'
import { childElements, descendants, type Element, spanOf } from './markup.ts'
import { type Tree, treeDistance } from './tree-distance.ts'

/** What is compared of a cell. Benchmarks differ in this, and give nothing to compare structure alone. */
export type CellReader = (cell: Element) => Sequence

/**
 * 0 to 1. A `th` is a `td`, and cells with different spans are different. As in PubTabNet's scorer, the distance is
 * divided by the number of elements below the root, those inside cells among them.
 */
export function teds(truth: Element, found: Element, readCell: CellReader): number {
  const size = Math.max(descendants(truth).length, descendants(found).length, 1)
  return Math.max(0, 1 - treeDistance(toTree(truth, readCell), toTree(found, readCell)) / size)
}

/** PubTabNet's reading of a cell: its characters, and one symbol for each tag. */
export function pubTabNetCells(): CellReader {
  const tags = new Map<string, number>()
  const symbolOf = (tag: string) => {
    if (!tags.has(tag)) tags.set(tag, -1 - tags.size)
    return tags.get(tag)!
  }
  return (cell) => tokensOf(cell).flatMap((token) => ('tag' in token ? symbolOf(token.tag) : toSymbols(token.text)))
}

/** A cell's content in order. Every element gives two tags, even a `br`. */
export function tokensOf({ children }: Element): ({ tag: string } | { text: string })[] {
  return children.flatMap((child) =>
    typeof child === 'string'
      ? [{ text: child }]
      : [{ tag: `<${child.name}>` }, ...tokensOf(child), { tag: `</${child.name}>` }],
  )
}

function toTree(element: Element, readCell: CellReader): Tree {
  if (element.name !== 'td' && element.name !== 'th') {
    return { kind: element.name, children: childElements(element).map((child) => toTree(child, readCell)) }
  }
  const kind = `cell ${spanOf(element, 'rowspan')} by ${spanOf(element, 'colspan')}`
  return { kind, content: readCell(element), children: [] }
}
