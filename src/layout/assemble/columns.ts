// The columns of a table that has been read, and which of them a text on another page lines up with.
import { count, groupBy, least } from '../../marks/collections.ts'
import { middleX, overlapX, rectOfBox } from '../../marks/geometry.ts'
import type { Rect } from '../../marks/types.ts'
import type { Cell, Node } from '../../record/types.ts'
import type { DraftBlock } from '../draft.ts'

/** A text keeps to its column's left, middle or right within this share of the page's width. */
const ALIGNED = 0.004

/** A text, with its place in shares of the page. */
export interface Placed<Text> extends Rect {
  node: Text
}
/** Each column's cells that have text. */
export type Columns = Placed<Cell>[][]

export const placed = <Text extends Node>(node: Text): Placed<Text> => ({ ...rectOfBox(node.anchors[0].box!), node })
export const isCell = (node: Node): node is Cell => node.type === 'cell'
export const cellsOf = ({ node }: DraftBlock): Cell[] => node.children?.filter(isCell) ?? []
export const columnsOf = (cells: Cell[]): number =>
  cells.reduce((n, cell) => Math.max(n, cell.column + (cell.colSpan ?? 1)), 0)

export function columnsIn(cells: Cell[]): Columns {
  const own = groupBy(
    cells.filter(({ text, colSpan }) => text !== '' && !colSpan),
    ({ column }) => column,
  )
  return Array.from({ length: columnsOf(cells) }, (_, column) => (own.get(column) ?? []).map(placed))
}

/** -1 if it lies under no column, or under several. */
export function columnOf(text: Rect, columns: Columns, mayBeCentred = false): number {
  const isUnder = (cells: Rect[]) => cells.some((cell) => overlapX(cell, text) > 0)
  if (count(columns, isUnder) > 1) return -1
  const offsetFrom = (cell: Rect) =>
    Math.min(...[cell.left - text.left, cell.right - text.right, middleX(cell) - middleX(text)].map(Math.abs))
  const nearest = least(columns.flat(), offsetFrom)
  return nearest && (mayBeCentred || offsetFrom(nearest) < ALIGNED) ? nearest.node.column : -1
}
