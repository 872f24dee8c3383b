// A chart's data, from its CSV file or from a tool's Markdown.
import { numberIn } from '../../../layout/tables/values.ts'
import { groupBy } from '../../../marks/collections.ts'
import { splitAtTables } from '../common/markdown-tables.ts'
import { placeCells } from '../common/table-cells.ts'

export interface Datum {
  row: string
  series: string
  value: number
}

export function tablesIn(markdown: string): string[][][] {
  return splitAtTables(markdown).flatMap((part) => {
    if (typeof part === 'string') return []
    const rows = [...groupBy(placeCells(part), ({ row }) => row).values()].map((cells) => {
      const texts = Array.from({ length: cells.at(-1)!.column + 1 }, () => '')
      for (const { column, text } of cells) texts[column] = text.trim()
      return texts
    })
    return [rows]
  })
}

const PLAIN_NUMBER = /^[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?$/i

export function valueIn(cell: string): number | undefined {
  const text = cell.replace(/^[≈~]\s*/, '')
  return PLAIN_NUMBER.test(text) ? Number(text) : numberIn(text)
}

/** Rows of x, y and the name of a class. */
export const listsPoints = ([, ...rows]: string[][]): boolean =>
  rows.every((row) => row.length === 3 && valueIn(row[0]!) !== undefined && valueIn(row[1]!) !== undefined) &&
  rows.some((row) => /\p{L}/u.test(row[2]!) && valueIn(row[2]!) === undefined && !/^(?:nan|n\/?a)$/i.test(row[2]!))

/** The numbers outside the first row and column. In a list of points, the third column names each row's series. */
export function dataOf(table: string[][]): Datum[] {
  const asPoints = listsPoints(table)
  const [header = [], ...rows] = table
  return rows.flatMap(([row = '', ...cells]) =>
    (asPoints ? cells.slice(0, 1) : cells).flatMap((cell, column) => {
      const value = valueIn(cell)
      return value === undefined ? [] : { row, series: (asPoints ? cells[1] : header[column + 1]) ?? '', value }
    }),
  )
}
