import { partition } from '../marks/collections.ts'
import { bounds, type Finder, indexRects, middleY } from '../marks/geometry.ts'
import { roundTo } from '../record/numbers.ts'
import type { Cell, Node, TextNode } from '../record/types.ts'
import type { DraftBlock } from './draft.ts'
import { lookOf } from './looks.ts'
import { decimalSignOf, numberIn, plainTextOf } from './tables/values.ts'
import { codeOf, confidenceIn, contentOf, type Reading } from './text/content.ts'
import { lineOf, partAtGaps } from './text/pieces.ts'
import type { Block, FigureBlock, Line, Rule, TableBlock, TextBlock } from './types.ts'

/** Rows that a page break has parted from their table are among so many blocks at an end, and have so few lines. */
const [END_BLOCKS, STRAY_LINES] = [8, 3]
/** Ems. */
const CELL_GAP = 0.9

interface Page {
  number: number
  width: number
  height: number
  rulesIn: Finder<Rule>
}

interface Naming extends Reading {
  nextId(): string
}

/** Reads blocks, given in order, into nodes. Their ids depend on nothing but the page. */
export function draftBlocks(blocks: Block[], page: Page, reading: Reading, engine: string): DraftBlock[] {
  let ordinal = 0
  const naming = { ...reading, nextId: () => `p${page.number}-${ordinal++}` }
  const nodes = blocks.map((block) => ({ ...nodeOf(block, naming), engine }))
  const blocksIn = indexRects(blocks)
  return blocks.map((block, index) => ({
    left: roundTo(block.left, 1),
    top: roundTo(block.top, 1),
    right: roundTo(block.right, 1),
    bottom: roundTo(block.bottom, 1),
    page: page.number,
    node: nodes[index]!,
    ...(block.kind === 'figure' && block.lettering && { lettering: block.lettering }),
    ...(block.kind === 'text' && { look: lookOf(block, blocksIn, page, naming.nextId()) }),
    ...(Math.min(index, blocks.length - 1 - index) < END_BLOCKS && fieldsOf(block, nodes[index]!, reading)),
  }))
}

function fieldsOf(block: Block, { id, engine }: Node, reading: Reading): Pick<DraftBlock, 'fields'> | undefined {
  if (block.kind !== 'text' || block.lines.length > STRAY_LINES || block.lines[0]!.angle !== 0) return undefined
  const parts = block.lines.flatMap((line) => partAtGaps(line, CELL_GAP).map((words) => ({ line, words })))
  if (parts.length === block.lines.length) return undefined
  const fields = parts.map(({ line, words }, at) => {
    const field = lineOf(words, line)
    const naming = { ...reading, nextId: () => `${id}-${at}` }
    return { ...textNode({ ...field, kind: 'text', role: 'paragraph', lines: [field] }, naming), engine }
  })
  return { fields }
}

function nodeOf(block: Block, naming: Naming): Node {
  if (block.kind === 'text') return textNode(block, naming)
  const id = naming.nextId()
  if (block.kind === 'formula') {
    const { text, words } = contentOf(block.lines, { ...naming, maths: undefined })
    return {
      id,
      type: 'formula',
      anchors: [naming.anchorOf(block)],
      text,
      words,
      latex: block.latex,
      label: block.label,
      ...confidenceOf(block.lines),
    }
  }
  const [before, after] = partition(block.captions, (caption) => middleY(caption) < middleY(block))
  const children = [
    ...before.map((caption) => textNode(caption, naming)),
    ...(block.kind === 'table' ? cellNodes(block, naming) : labelNodes(block, naming)),
    ...after.map((caption) => textNode(caption, naming)),
  ]
  return {
    id,
    type: block.kind,
    anchors: [naming.anchorOf(block)],
    ...(block.kind === 'figure' && block.shows && { shows: block.shows }),
    ...(children.length > 0 && { children }),
  }
}

function textNode(block: TextBlock, naming: Naming): TextNode {
  const content = (block.role === 'code' ? codeOf : contentOf)(block.lines, naming)
  return {
    id: naming.nextId(),
    type: block.role === 'label' ? 'text' : block.role,
    anchors: [naming.anchorOf(block)],
    ...content,
    ...confidenceOf(block.lines),
  }
}

const confidenceOf = (lines: Line[]) =>
  confidenceIn(lines[0]?.words ?? []) && confidenceIn(lines.flatMap((line) => line.words))

const labelNodes = (figure: FigureBlock, naming: Naming): Node[] => [
  ...(figure.contents?.(naming.nextId, naming) ?? []),
  ...figure.labels.map((label) => textNode(label, naming)),
]

function cellNodes({ cells }: TableBlock, naming: Naming): Cell[] {
  const contents = cells.map((cell) => contentOf(cell.lines, naming))
  const plain = contents.map(plainTextOf)
  const decimalSign = decimalSignOf(plain)
  return cells.map((cell, index) => {
    const { row, column, rowSpan, colSpan, header, lines } = cell
    const value = numberIn(plain[index]!, decimalSign)
    return {
      id: naming.nextId(),
      type: 'cell',
      anchors: [naming.anchorOf(lines.length > 0 ? bounds(lines) : cell)],
      row,
      column,
      ...(rowSpan > 1 && { rowSpan }),
      ...(colSpan > 1 && { colSpan }),
      ...(header && { header }),
      ...contents[index]!,
      ...confidenceOf(lines),
      ...(value !== undefined && { value }),
    }
  })
}
