import { count, median } from '../../marks/collections.ts'
import { bounds, holdsMiddle, middleX, middleY, overlapX, widthOf } from '../../marks/geometry.ts'
import type { Rect } from '../../marks/types.ts'
import { isRunningText } from '../artwork.ts'
import { UNITS } from '../captions.ts'
import { ENDS_SENTENCE, STARTS_LOWERCASE } from '../text/characters.ts'
import type { Line } from '../types.ts'
import { framingRules, isCaption, nextLevel, type Page } from './search.ts'
import { isDatum } from './values.ts'

const MOST_TITLE_LINES = 8
/** Titles are at most this many times the size of the rows, and a column's is at most this many ems wide. */
const LARGEST = 1.25
const WIDEST = 14
/** The most white space under a line of the header, in ems: with a rule in it, under titles, and under a label. */
const MOST_SPACE = { ruled: 1.6, titles: 1.3, label: 1 }
/** A share of the page's height. */
const HEAD_DEPTH = 0.1
/** Lines of one cell have less than this between them. */
const WRAPPED = 0.3

/** The pieces in the area of these levels, and in the lines over it that belong to its header. */
export function withHeader(levels: Line[][], page: Page): Line[] {
  let area = bounds(levels.flat())
  const rows = levels.filter((level) => level.length > 1)
  let below = levels[0]!
  for (let step = 0; step < MOST_TITLE_LINES; step++) {
    const level = nextLevel(area, below, -1, page)
    if (!level || !isTitles(level, below, rows, area, page)) break
    area = bounds([area, ...level])
    below = level
  }
  // Labels that span rows stand on no row's line, but within the rules.
  area = bounds([
    area,
    ...framingRules(area, below[0]!.size, page).filter((rule) => widthOf(rule) < widthOf(area) * 1.6),
  ])
  return page.piecesIn(area).filter((piece) => holdsMiddle(area, piece) && !page.taken.has(piece))
}

/** Whether a level over a table's rows names its columns, or groups of them. */
function isTitles(level: Line[], below: Line[], rows: Line[][], area: Rect, page: Page): boolean {
  const [line, first, opening] = [bounds(level), level[0]!, rows[0]!]
  const { size } = opening[0]!
  if (isCaption(level) || first.size > size * LARGEST || headsPage(level, area, page)) return false
  const isUnderLabel = below.length === 1 && below[0]!.left < area.left + size * 2
  if (headsAmounts(level, isUnderLabel ? opening : below)) return true
  const space = (bounds(below).top - line.bottom) / size - extraSpaceOf(rows)
  if (UNITS.test(first.text) || space > MOST_SPACE.ruled) return false
  if (startsColumns(level, opening)) return true

  const rulesIn = (top: number, bottom: number) => framingRules({ ...area, top, bottom }, size, page)
  const isUnderRule = rulesIn(line.top - size * 1.2, middleY(line)).length > 0
  const under = rulesIn(middleY(line), below[0]!.baseline - size / 2)
  const frame = bounds([area, ...under])
  if (line.left < frame.left - size || line.right > frame.right + size * 2) return false
  const labelsEnd = median(rows.map(([label]) => (label!.left < area.left + size * 4 ? label!.right : area.left)))
  const valuesStart = Math.min(...rows.map((row) => row.find((piece) => piece.left > labelsEnd)?.left ?? Infinity))
  const overValues =
    line.left > Math.min(labelsEnd, valuesStart - size) && widthOf(line) < (frame.right - labelsEnd) * 1.05
  if (under.length > 0) return isUnderRule && (overValues || level.length > 1)
  if (overValues) return space < MOST_SPACE.titles
  const isSentence = ENDS_SENTENCE.test(first.text) && isRunningText(first)
  const isLabel = level.length > 1 || (line.right < valuesStart && !isSentence)
  return isLabel && space < MOST_SPACE.label && (isUnderRule || wrapsInto(first, below, space))
}

/** A spreadsheet prints its name just over its cells, in the middle of the page. */
function headsPage([line, second]: Line[], table: Rect, { width, height }: Page): boolean {
  const offset = (rect: Rect) => Math.abs(middleX(rect) - width / 2)
  return !second && line!.bottom < height * HEAD_DEPTH && offset(line!) < 1 && offset(table) > line!.size * 2
}

/** Amounts with no titles yet take the nearest words that stand over their columns. */
function headsAmounts(level: Line[], row: Line[]): boolean {
  const titles = level.filter((title) => !isDatum(title.text) && widthOf(title) < title.size * WIDEST)
  return (
    level.length >= 2 &&
    count(row, (cell) => isDatum(cell.text) && titles.some((title) => overlapX(title, cell) > 0)) >= 2
  )
}

/** How much more space a widely set table has between its rows than an ordinary one, in ems. */
function extraSpaceOf([first, second]: Line[][]): number {
  return second ? Math.min(1, Math.max(0, (bounds(second).top - bounds(first!).bottom) / second[0]!.size - 0.6)) : 0
}

/** Titles that are set too close to be told apart still start where their columns do. */
function startsColumns(level: Line[], row: Line[]): boolean {
  const starts = level.flatMap((piece) => piece.words.map((word) => word.left))
  return row.length > 2 && row.every((cell) => starts.some((x) => Math.abs(x - cell.left) < 0.5))
}

/** Whether a line is the start of the first cell of the row below it. */
function wrapsInto(line: Line, row: Line[], space: number): boolean {
  const cell = row[0]!
  if (line.font.bold && line.font === cell.font && line.size === cell.size && space < WRAPPED) return true
  return row.length > 2 && STARTS_LOWERCASE.test(cell.text) && !isRunningText(cell)
}
