import type { Cell, Node } from '../../record/types.ts'
import { UNITS } from '../captions.ts'
import type { DraftBlock } from '../draft.ts'
import { cellsOf, columnOf, columnsIn, columnsOf, isCell, placed } from './columns.ts'
import { mendCutRow } from './cut-rows.ts'

/** The parts of one table are as wide as each other within this share. */
const SAME_WIDTH = 0.08
/** What a caption or a line says when its table goes on. */
const CONTINUED =
  /\b(?:continue[ds]|cont['’]?d|cont(?=\.)|continuación|fortsetzung|suite)\b|[续續]表|[(（][续續][)）]|続き/i
/** A line that only says so has fewer characters than this. */
const LONGEST_NOTICE = 80

/** Joins each table that ends a page or a column to the part of it that opens the next. Every cell keeps its own page. */
export function joinTables(blocks: DraftBlock[]): DraftBlock[] {
  const joined: DraftBlock[] = []
  let open: { whole: DraftBlock; last: DraftBlock; header: Cell[]; rows: number; notices: Node[] } | undefined
  for (const block of blocks) {
    const { node } = block
    if (node.type !== 'table') {
      const isNotice = 'text' in node && node.text.length < LONGEST_NOTICE && CONTINUED.test(node.text)
      const isAside = node.layer || node.type === 'footnote'
      if (!isAside && !isNotice) open = undefined
      if (!isAside && isNotice && saysNoMore(node.text)) open?.notices.push(node)
      joined.push(block)
      continue
    }
    const cells = cellsOf(block)
    if (open && continues(open.last, block, open.header)) {
      const [repeated, { rows }] = [repeatedRows(open.header, cells), open]
      const ending = lastRowOf(open.whole.node, rows)
      const isLabelled = [...cellsOf(open.last), ...cells.filter(({ row }) => row !== repeated)].every(
        ({ column, text, header }) => column > 0 || text !== '' || header,
      )
      const isCut = mendCutRow(
        ending,
        cells.filter(({ row }) => row === repeated),
        isLabelled,
      )
      open.rows += append(open.whole.node, block.node, repeated + Number(isCut), rows)
      open.last = block
      for (const notice of open.notices.splice(0)) notice.layer = 'furniture'
    } else {
      const whole = { ...block, node: { ...node, anchors: [...node.anchors], children: [...node.children!] } as Node }
      open = { whole, last: block, header: cells.filter((cell) => cell.header), rows: rowsOf(cells), notices: [] }
      joined.push(whole)
    }
  }
  return joined
}

/** Whether a line says only that a table goes on, and where. */
const saysNoMore = (line: string): boolean =>
  !/\p{L}{3}/u.test(
    line.replace(CONTINUED, '').replace(/\b(?:table|the|from|next|previous|following|page|overleaf)\b/gi, ''),
  )

const rowsOf = (cells: Cell[]): number => cells.reduce((n, cell) => Math.max(n, cell.row + (cell.rowSpan ?? 1)), 0)

/** The cells of a table's last row, unless it is the header. They are the last of its children, but for captions. */
function lastRowOf({ children = [] }: Node, rows: number): Cell[] {
  const before = children.findLastIndex((child) => isCell(child) && child.row < rows - 1)
  return children.slice(before + 1).filter((child): child is Cell => isCell(child) && !child.header)
}

function continues(before: DraftBlock, after: DraftBlock, header: Cell[]): boolean {
  const [above, below] = [cellsOf(before), cellsOf(after)]
  if (!followsBreak(before, after) || columnsOf(above) !== columnsOf(below)) return false
  const [closing, opening] = [before.node.children!.at(-1)!, after.node.children![0]!]
  const isGoingOn = (node: Node) => node.type === 'caption' && CONTINUED.test(node.text)
  const breaks = (node: Node) => node.type === 'caption' && !isGoingOn(node) && !UNITS.test(node.text)
  if ((breaks(closing) && !isGoingOn(opening)) || breaks(opening)) return false
  if (before.isStray || after.isStray || isGoingOn(opening) || repeatedRows(header, below) > 0) return true
  // With no header repeated, the first row must be like any other, and the columns must stand where they did.
  const emphasised = (cell: Cell) =>
    cell.row === 0 && cell.text !== '' && cell.spans?.some((span) => span.type === 'strong')
  const width = before.right - before.left
  return (
    below.filter(emphasised).length < 2 &&
    (Math.abs(after.right - after.left - width) < width * SAME_WIDTH || linesUp(above, below)) &&
    !opensWithTitles(below)
  )
}

function followsBreak(before: DraftBlock, after: DraftBlock): boolean {
  if (after.page !== before.page) return after.page === before.page + 1
  const opensColumn = after.left > before.right && after.bottom < before.top
  // A repeated header may stand well apart from its rows.
  return opensColumn || (before.isStray === true && linesUp(cellsOf(before), cellsOf(after)))
}

/** Without rules, a table is only as wide as the texts on its page. */
function linesUp(above: Cell[], below: Cell[]): boolean {
  const columns = columnsIn(above)
  return below.every((cell) => cell.row > 0 || cell.text === '' || columnOf(placed(cell), columns) === cell.column)
}

/** Whether words in the first row stand over numbers in the second. */
function opensWithTitles(cells: Cell[]): boolean {
  const numeric = new Set(cells.filter((cell) => cell.row === 1 && cell.value !== undefined).map((cell) => cell.column))
  const over = cells.filter((cell) => cell.row === 0 && numeric.has(cell.column))
  return over.length > 0 && over.every((cell) => /\p{L}{2}/u.test(cell.text))
}

/** How many rows at the top of `cells` say again what `header` says. */
function repeatedRows(header: Cell[], cells: Cell[]): number {
  const rowText = (of: Cell[], row: number) =>
    of
      .filter((cell) => cell.row === row)
      .map((cell) => cell.text.replace(/\s/g, ''))
      .join('|')
  const depth = rowsOf(header)
  let row = 0
  while (row < depth && rowText(header, row) === rowText(cells, row)) row++
  return row
}

/** Puts the rows of `part` under the `rows` of `whole`, and returns how many there were. */
function append(whole: Node, part: Node, repeated: number, rows: number): number {
  const cells = part.children!.filter(isCell).filter((cell) => cell.row + (cell.rowSpan ?? 1) > repeated)
  for (const child of part.children!) {
    if (!isCell(child) && 'text' in child)
      whole.children!.push(
        CONTINUED.test(child.text) || UNITS.test(child.text) ? { ...child, layer: 'furniture' } : child,
      )
  }
  for (const { header: _, ...cell } of cells) {
    const [row, end] = [Math.max(cell.row, repeated), cell.row + (cell.rowSpan ?? 1)]
    whole.children!.push({ ...cell, row: row - repeated + rows, rowSpan: end - row > 1 ? end - row : undefined })
  }
  whole.anchors.push(...part.anchors)
  return Math.max(0, rowsOf(cells) - repeated)
}
