import { count, splitWhere } from '../../marks/collections.ts'
import { isLabelOnly, isRuledOff, type Level, lastTurn, type Sheet } from './levels.ts'
import { isAmount, isDatum } from './values.ts'

/** A header is never deeper than this many levels. */
const DEEPEST = 12
/** Ems of white space, which the lines of one cell do not have between them. */
const ROW_SPACE = 0.45

/** The columns, after the first, in which most entries are amounts. */
export function numericColumns({ levels, inks }: Sheet): Set<number> {
  const balance = inks.map(() => 0)
  levels.forEach(({ entries }, index) => {
    const weight = index < levels.length / 2 ? 0.2 : 1
    for (const { piece, from } of entries) balance[from]! += isAmount(piece.text) ? 1 : -weight
  })
  return new Set(balance.flatMap((lead, column) => (column > 0 && lead > 0 ? column : [])))
}

/** Whether a level's numeric columns hold data rather than titles. */
export function holdsData({ entries }: Level, numeric: Set<number>): boolean {
  const own = entries.filter((entry) => numeric.has(entry.from))
  return count(own, ({ piece }) => isDatum(piece.text)) * 2 > own.length
}

const hasLabel = ({ entries }: Level): boolean => entries[0]!.from === 0
const isBold = ({ entries }: Level): boolean => entries.every(({ piece }) => piece.font.bold)

const hasBoldLabel = (level: Level): boolean => hasLabel(level) && level.entries[0]!.piece.font.bold && !isBold(level)

const isDataRow = (level: Level, numeric: Set<number>): boolean =>
  hasLabel(level) && holdsData(level, numeric) && !isBold(level)

/** How many levels at the top are titles of columns. */
export function headerDepth(sheet: Sheet): number {
  const numeric = numericColumns(sheet)
  return Math.min(depthByLevels(sheet, numeric), drawnBody(sheet, numeric), plainBody(sheet))
}

/**
 * Where cells are centred in their rows, the first lines of the tall ones stand over the data, as titles do. The order
 * of drawing tells at which level such a first row starts.
 */
function drawnBody({ levels, turns }: Sheet, numeric: Set<number>): number {
  if (!turns) return Infinity
  const rows = splitWhere(levels.slice(0, DEEPEST), (level, row) => lastTurn([level], turns) > lastTurn(row, turns))
  const row = rows.find((own) => own.some((level) => holdsData(level, numeric)))
  if (!row?.some(hasLabel) || row.some(isBold) || isDataRow(row[0]!, numeric) || row.slice(1).some(isRuledOff))
    return Infinity
  const start = levels.indexOf(row[0]!)
  const isLikeNext = rows[1]?.some((level) => holdsData(level, numeric)) && !holdsData(row[0]!, numeric)
  return start > 0 || isLikeNext ? start : Infinity
}

/** The first plain level under bold titles, if it fills every column and stands clear of them, as no line of units does. */
function plainBody({ levels, inks }: Sheet): number {
  const plain = levels.findIndex((level) => !isBold(level))
  const [titles, row] = [levels[plain - 1], levels[plain]]
  if (!titles || !row || row.entries.length < inks.length || row.top - titles.bottom < row.size * ROW_SPACE)
    return Infinity
  return row.entries.some(({ piece }) => piece.font.bold || /^[([\p{Ll}]/u.test(piece.text)) ? Infinity : plain
}

function depthByLevels(sheet: Sheet, numeric: Set<number>): number {
  const { levels, turns } = sheet
  const limit = Math.min(DEEPEST, levels.length - 1)
  const ruled = levels.flatMap((level, index) => (index > 0 && index <= limit && isRuledOff(level) ? index : []))
  const shelf = shelfOf(levels, ruled, numeric)
  const data = firstData(levels, shelf, ruled, numeric)
  if (data === 0) return 0
  // Plain type under bold titles and a full rule is the body.
  const closed =
    shelf > 0 &&
    isBold(levels[shelf - 1]!) &&
    !isBold(levels[shelf]!) &&
    (hasLabel(levels[shelf]!) || data === shelf || data < 0)
  const inHeader = (index: number) =>
    !closed && (data < 0 || index <= data) && !levels.slice(1, index).some(hasBoldLabel)
  const byRules = Math.max(shelf, ruledDepth(levels, ruled.filter(inHeader), data > 0))
  let depth = closed
    ? shelf
    : data > 0 && data <= limit
      ? depthOverData(levels, byRules, data)
      : depthOverWords(levels, byRules, data > 0)
  // The rest of a title that was drawn with the header.
  const goesOn = (level: Level) =>
    turns &&
    !isRuledOff(level) &&
    !isDataRow(level, numeric) &&
    lastTurn([level], turns) <= lastTurn(levels.slice(0, depth), turns)
  while (depth > 0 && depth < limit && goesOn(levels[depth]!)) depth++
  return depth
}

/** The level under the first rule that runs right across, unless rows with labels and data stand over it; or 0. */
function shelfOf(levels: Level[], ruled: number[], numeric: Set<number>): number {
  const shelf = ruled.find((index) => levels[index]!.walls.every(Boolean)) ?? 0
  const isRow = (level: Level, index: number) =>
    (isDataRow(level, numeric) && (index < shelf - 1 || hasLabel(levels[0]!) || isRuledOff(level))) ||
    (index > 0 && hasBoldLabel(level))
  return shelf <= Math.max(1, levels.length * 0.6) && !levels.slice(0, shelf).some(isRow) ? shelf : 0
}

/** The first level of data, or -1. Titles may be numbers too, if they are set off and the rows below are not. */
function firstData(levels: Level[], start: number, ruled: number[], numeric: Set<number>): number {
  const from = (first: number) => levels.findIndex((level, index) => index >= first && holdsData(level, numeric))
  const data = from(start)
  const [level, next] = [levels[data], levels[data + 1]]
  if (!level || !next) return data
  const underlined = ruled.includes(data + 1) && !ruled.includes(data) && !ruled.includes(data + 2) && start === 0
  const setOff = data === 0 && (!hasLabel(level) || (isBold(level) && !isBold(next)))
  return underlined || setOff ? Math.max(data + 1, from(data + 1)) : data
}

/** The header ends at the first rule, or at a later one if the titles between divide those above. */
function ruledDepth(levels: Level[], ruled: number[], hasData: boolean): number {
  let depth = 0
  for (const index of ruled) {
    const tier = levels.slice(depth, index)
    const widest = Math.max(...tier.map(({ entries }) => entries.length))
    const divides = !tier.every(isLabelOnly) && levels.slice(0, depth).every(({ entries }) => entries.length < widest)
    if (depth > 0 && !divides && !(hasData && !tier.some(hasLabel))) break
    depth = index
  }
  return depth
}

/** Titles go on down to the data, less any sections' titles, unless a rule or the end of bold type closes them. */
function depthOverData(levels: Level[], byRules: number, data: number): number {
  const plain = levels.findIndex((level) => !isBold(level))
  let last = byRules === 0 && plain > 0 && plain < data && hasLabel(levels[plain]!) ? plain : data
  while (last > byRules && isLabelOnly(levels[last - 1]!)) last--
  if (byRules === 0) return last
  const isUndivided = levels[byRules - 1]!.entries.length >= levels[byRules]!.entries.length
  const closed = levels[byRules]!.walls.every(Boolean) && (isUndivided || hasLabel(levels[byRules]!))
  return closed || count(levels.slice(byRules, last), hasLabel) > 1 ? byRules : Math.max(byRules, last)
}

function depthOverWords(levels: Level[], byRules: number, hasData: boolean): number {
  if (byRules > 0 && (hasData || byRules <= Math.max(3, levels.length / 3))) return byRules
  const plain = levels.findIndex((level) => !isBold(level))
  return plain > 1 && plain <= 4 ? plain : 1
}
