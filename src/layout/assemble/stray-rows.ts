// A row or two that a page break has parted from the rest of their table. Alone, they pass for text or a running head.
import { groupBy, splitWhere } from '../../marks/collections.ts'
import { bounds, boxOfRect, heightOf, overlapY } from '../../marks/geometry.ts'
import type { Rect } from '../../marks/types.ts'
import type { Cell, Content, Node } from '../../record/types.ts'
import type { DraftBlock, PageDraft } from '../draft.ts'
import { decimalSignOf, isAmount, isDatum, numberIn, plainTextOf } from '../tables/values.ts'
import { HAS_LETTER } from '../text/characters.ts'
import { isProse, type Prose } from './blocks.ts'
import { type Columns, cellsOf, columnOf, columnsIn, type Placed, placed } from './columns.ts'
import { runOn } from './edit.ts'
import { REACH } from './furniture.ts'

/** A row has text in at least this share of the columns. */
const FILLED = 0.6
/** Ems. Anything taller is columns of prose. */
const TALLEST = 4.5
/** A field's line is as high as a cell's, within this share. */
const SAME_HEIGHT = 0.15

type Field = Placed<Node & Content>
/** Each column's fields, from the top. */
type Row = Map<number, Field[]>
/** The end of a page at which the rows stand. */
type End = 'top' | 'bottom'

const isBody = ({ node }: DraftBlock): boolean => !node.layer && node.type !== 'footnote'

/** Makes a table of such rows, for `joinTables` to join to the rest. */
export function findStrayRows(pages: PageDraft[]): void {
  pages.forEach((page, at) => {
    const neighbours = pages.slice(Math.max(0, at - REACH), at + REACH + 1).filter((other) => other !== page)
    const blocksOf = (step: number) => neighbours.find(({ number }) => number === page.number + step)?.blocks
    const [before, after] = [blocksOf(-1)?.findLast(isBody), blocksOf(1)?.find(isBody)]
    if (before?.node.type === 'table' && !before.isStray) adopt(page, 'top', before, neighbours)
    if (after?.node.type === 'table' && page.blocks.findLast(isBody)?.node.type !== 'table')
      adopt(page, 'bottom', after, neighbours)
  })
}

function adopt(page: PageDraft, end: End, table: DraftBlock, neighbours: PageDraft[]): void {
  const columns = columnsIn(cellsOf(table))
  const taken: Prose[] = []
  const rows: Row[] = []
  for (const level of levelsFrom(end, page)) {
    const found = level.every(isProse) && !isRunning(level, neighbours) && rowsIn(level, columns, end)
    if (found) {
      taken.push(...level)
      rows.push(...found)
    }
    if (found ? end === 'bottom' : taken.length > 0 || level.some(isBody)) break
  }
  if (rows.length === 0 || (end === 'bottom' && !leadsInto(rows[0]!, cellsOf(table)))) return
  const [first] = taken as [Prose]
  const node: Node = {
    id: first.look.listId,
    type: 'table',
    anchors: [{ page: page.number, box: boxOfRect(bounds(taken.map(({ node }) => placed(node)))) }],
    children: rows.flatMap((row, at) =>
      cellsIn(row, columns, first).map((cell) => ({
        ...cell,
        row: at,
        ...(end === 'bottom' && at === 0 && isTitles(row) && { header: true as const }),
      })),
    ),
    engine: first.node.engine,
  }
  const stray: DraftBlock = { ...bounds(taken), left: table.left, right: table.right, page: page.number, node }
  page.blocks = page.blocks.flatMap((block) =>
    block === first ? { ...stray, isStray: true } : taken.includes(block as Prose) ? [] : block,
  )
}

/** The blocks that stand level with one another, from an end of the page inwards. */
function levelsFrom(end: End, { blocks }: PageDraft): DraftBlock[][] {
  const flowing = blocks.filter(
    ({ node, look }) => node.type !== 'footnote' && look?.margin?.edge !== 'side' && !look?.angle,
  )
  const levels = levelsOf(flowing)
  return end === 'top' ? levels : levels.reverse()
}

function levelsOf<Item extends Rect>(items: Item[]): Item[][] {
  let reach = -Infinity
  return splitWhere(
    items.toSorted((a, b) => a.top - b.top),
    (item, level) => {
      reach = Math.max(reach, level.at(-1)!.bottom)
      return item.top > reach - heightOf(item) / 4
    },
  )
}

const fieldsOf = (level: Prose[]): Field[] =>
  level.flatMap(({ node, fields }): Field['node'][] => fields ?? [node]).map(placed)

/** A title and a page's number may line up with two columns. More fields are a running head only if one recurs. */
function isRunning(level: Prose[], neighbours: PageDraft[]): boolean {
  const texts = fieldsOf(level).map(({ node }) => node.text)
  const recurs = ({ node }: Prose) => texts.some((text) => HAS_LETTER.test(text) && node.text.includes(text))
  return neighbours.some(({ blocks }) =>
    blocks.some(
      (other) =>
        other.node.layer && isProse(other) && overlapY(other, level[0]!) > 0 && (texts.length < 3 || recurs(other)),
    ),
  )
}

/** Nothing, unless every field fits a column. A line with few fields is the rest of the row over it. */
function rowsIn(level: Prose[], columns: Columns, end: End): Row[] | undefined {
  if (heightOf(bounds(level)) > level[0]!.look.size * TALLEST) return undefined
  const mayBeCentred = end === 'bottom' && level.every(({ look }) => look.bold)
  const rows: Row[] = []
  for (const line of levelsOf(fieldsOf(level))) {
    const row = groupBy(line, (field) => columnOf(field, columns, mayBeCentred))
    if (row.has(-1)) return undefined
    if (row.size >= Math.max(2, columns.length * FILLED)) rows.push(row)
    else if (rows.length === 0) return undefined
    else for (const [column, fields] of row) rows.at(-1)!.set(column, [...(rows.at(-1)!.get(column) ?? []), ...fields])
  }
  const keepsKind = ([column, [field]]: [number, Field[]]) =>
    isAmount(field!.node.text) ||
    columns[column]!.some(({ node }) => (node.header ? node.text.startsWith(field!.node.text) : !isAmount(node.text)))
  const hasTextSize = (row: Row) => [...row].some(([column, [field]]) => isAsHigh(field!, columns[column]!))
  return rows.every((row) => hasTextSize(row) && (end === 'bottom' || [...row].every(keepsKind))) ? rows : undefined
}

const isAsHigh = (field: Rect, cells: Rect[]): boolean =>
  cells.some((cell) => Math.abs(heightOf(cell) - heightOf(field)) < heightOf(field) * SAME_HEIGHT)

const textsOf = (row: Row): string[] => [...row.values()].flat().map(({ node }) => node.text)
const isStrong = ({ spans = [] }: Content): boolean => spans.some(({ type }) => type === 'strong')
const isTitles = (row: Row): boolean => !textsOf(row).some(isDatum)

/** A table that has a header needs no row over it, unless that is the same header, or is bold where it is plain. */
function leadsInto(row: Row, cells: Cell[]): boolean {
  const titles = cells.filter(({ header, text }) => header && text !== '')
  const isBolder = [...row.values()].flat().every(({ node }) => isStrong(node)) && !titles.some(isStrong)
  return isBolder || titles.every(({ text }) => textsOf(row).includes(text))
}

function cellsIn(row: Row, columns: Columns, { page }: Prose): Omit<Cell, 'row'>[] {
  const { top, bottom } = bounds([...row.values()].flat())
  const [opening] = [...row.values()][0] as [Field]
  const decimalSign = decimalSignOf([...columns.flat().map(({ node }) => node.text), ...textsOf(row)])
  return columns.map((cells, column) => {
    const [first, ...rest] = (row.get(column) ?? []).map(({ node }) => node)
    if (!first) {
      const { left, right } = cells[0] ?? opening
      const id = `${opening.node.id}-c${column}`
      return { id, type: 'cell', anchors: [{ page, box: [left, top, right, bottom] }], column, text: '' }
    }
    for (const part of rest) runOn(first, part)
    const { id, anchors, text, spans, words, confidence } = first
    const value = numberIn(plainTextOf(first), decimalSign)
    return { id, type: 'cell', anchors, column, text, spans, words, confidence, value }
  })
}
