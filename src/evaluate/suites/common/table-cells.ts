// An HTML table's cells, in their rows and columns.

import { lackingFrom } from '../../../marks/matching.ts'
import { type Element, findElements, spanOf, textOf } from '../../metrics/markup.ts'
import { joinReasons, listed, quote } from './results.ts'

export interface PlacedCell {
  text: string
  row: number
  column: number
  rowSpan: number
  colSpan: number
}

export function placeCells(table: Element): PlacedCell[] {
  const rows = findElements(table, 'tr')
  /** For each column, the first row that no cell above reaches into. */
  const freeFrom: number[] = []
  return rows.flatMap((element, row) => {
    let column = 0
    return findElements(element, 'td', 'th').map((cell) => {
      while ((freeFrom[column] ?? 0) > row) column++
      const rowSpan = Math.min(spanOf(cell, 'rowspan'), rows.length - row)
      const placed = { text: textOf(cell), row, column, rowSpan, colSpan: spanOf(cell, 'colspan') }
      while (column < placed.column + placed.colSpan) freeFrom[column++] = row + rowSpan
      return placed
    })
  })
}

/** Rows by columns, such as `7×3`, and how many cells span. */
export function describeShape(cells: readonly PlacedCell[]): string {
  const extent = (startOf: (cell: PlacedCell) => number, endOf: (cell: PlacedCell) => number) =>
    cells.reduce((end, cell) => Math.max(end, endOf(cell)), 0) -
    cells.reduce((start, cell) => Math.min(start, startOf(cell)), cells[0] ? startOf(cells[0]) : 0)
  const height = extent(
    ({ row }) => row,
    ({ row, rowSpan }) => row + rowSpan,
  )
  const width = extent(
    ({ column }) => column,
    ({ column, colSpan }) => column + colSpan,
  )
  const spanning = cells.filter(({ rowSpan, colSpan }) => rowSpan > 1 || colSpan > 1).length
  return `${height}×${width}${spanning > 0 ? ` (${spanning} spanning)` : ''}`
}

/** For a report: the shapes of both sets of tables, and the cells that were not found. */
export function describeDifference(wanted: Element[], found: Element[]): string | undefined {
  const shapes = (tables: Element[]) => tables.map(placeCells).map(describeShape).join(' and ') || 'no table'
  const texts = (tables: Element[]) => tables.flatMap(placeCells).map(({ text }) => text.replace(/\s+/g, ' ').trim())
  const missing = lackingFrom(texts(found), texts(wanted)).filter(Boolean).map(quote)
  return joinReasons(`wanted ${shapes(wanted)}, found ${shapes(found)}`, listed('cells missing', missing))
}
