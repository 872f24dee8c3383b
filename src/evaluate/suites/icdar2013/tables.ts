// The tables of the truth and of a candidate, in one form.
import { groupBy } from '../../../marks/collections.ts'
import { KedgeError } from '../../../record/errors.ts'
import type { Parsed } from '../../../record/types.ts'
import { walk } from '../../../record/walk.ts'
import { flatten } from '../../../write/nodes.ts'
import { type Element, findElements, parseMarkup, textOf } from '../../metrics/markup.ts'
import type { Output } from '../../suite.ts'
import { plainText } from '../common/inline-text.ts'
import { splitAtTables } from '../common/markdown-tables.ts'
import { type PlacedCell, placeCells } from '../common/table-cells.ts'

export interface Table {
  /** Markdown does not say. */
  page?: number
  cells: PlacedCell[]
}

/** From a `-str.xml` file. A table that is printed in several regions is one table. */
export function truthTables(xml: string, path: string): Table[] {
  const [document] = findElements(parseMarkup(xml, 'xml'), 'document')
  if (!document) throw new KedgeError('damaged-file', `${path}: it has no <document> of tables; copy it again`)
  return findElements(document, 'table').map((table) => {
    const regions = findElements(table, 'region')
    const cells = regions.flatMap((region) => findElements(region, 'cell').map((cell) => truthCell(cell, region)))
    if (cells.some(({ row, column, rowSpan, colSpan }) => Number.isNaN(row + column + rowSpan + colSpan))) {
      throw new KedgeError('damaged-file', `${path}: a cell's row or column is not a number; copy the file again`)
    }
    return { page: Number(regions[0]?.attributes.page) || undefined, cells }
  })
}

export function foundTables({ text, record }: Output): Table[] {
  return record ? recordTables(record) : markdownTables(text)
}

function truthCell(cell: Element, region: Element): PlacedCell {
  const extent = (axis: 'row' | 'col') => {
    const start = Number(cell.attributes[`start-${axis}`])
    const end = Number(cell.attributes[`end-${axis}`] ?? start)
    return [start + Number(region.attributes[`${axis}-increment`] ?? 0), Math.max(end - start + 1, 1)] as const
  }
  const [[row, rowSpan], [column, colSpan]] = [extent('row'), extent('col')]
  return { text: findElements(cell, 'content').map(textOf).join(' '), row, column, rowSpan, colSpan }
}

/** The truth has a table for each page, so one that continues over pages is cut there. It has none for a chart. */
function recordTables({ nodes }: Parsed): Table[] {
  const tables = [...walk(nodes.filter(({ type }) => type !== 'figure'))].filter(({ type }) => type === 'table')
  return tables.flatMap(({ children = [] }) => {
    const cells = children.filter((child) => child.type === 'cell')
    return [...groupBy(cells, ({ anchors }) => anchors[0].page)].map(([page, own]) => ({
      page,
      cells: own.map((cell) => {
        const { row, column, rowSpan = 1, colSpan = 1 } = cell
        return { text: flatten(cell, {}).text, row, column, rowSpan, colSpan }
      }),
    }))
  })
}

function markdownTables(markdown: string): Table[] {
  return splitAtTables(markdown)
    .filter((part) => typeof part !== 'string')
    .map((table) => ({ cells: placeCells(table).map((cell) => ({ ...cell, text: plainText(cell.text) })) }))
}
