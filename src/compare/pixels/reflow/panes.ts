// Parts a screenshot into panes that slide on their own, such as a list beside a sidebar that stays.
import { splitWhere, sum } from '../../../marks/collections.ts'
import { columnCostsOf, inkIn, offsetsOf, type Run, runsOf, type Sheets, type Span } from './rows.ts'

export interface Pane {
  span: Span
  runs: Run[]
}

/** In missed cells: what another way through the rows must save. */
const LEAST_GAIN = 150
/** Print has so many inked cells in a row. A plain shape has fewer, and one that slides has moved. */
const PRINT_CELLS = 6
/** In rows: what slid is taller than one line of print or one button. */
const FEWEST_PRINTED = 20

/** `base` is the offset by which the pictures were aligned. Undefined if all keeps to that. */
export function panesOf(sheets: Sheets, base: number): Pane[] | undefined {
  const [{ columns, rows }, other] = sheets.both
  const straightAt = (offset: number): Run[] => [
    { top: Math.max(0, -offset), bottom: Math.min(rows, other.rows - offset), offset },
  ]
  const runsIn = (span: Span, known: number[]) =>
    runsOf(sheets, [...new Set([base, 0, other.rows - rows, ...known, ...offsetsOf(sheets, base, span)])], span)
  const straight = straightAt(base)
  let costs = columnCostsOf(sheets, straight)
  if (sum([...costs], (cost) => cost) < LEAST_GAIN) return undefined

  const tried = runsIn([0, columns], [])
  const hasBar = base !== 0 && tried.some(({ offset }) => offset === 0)
  const main = hasBar || printedRows(sheets, tried, [0, columns], straight) >= FEWEST_PRINTED ? tried : straight
  if (main === tried) costs = columnCostsOf(sheets, main)
  const owners = new Array<Run[]>(columns).fill(main)
  const offsets = main.map(({ offset }) => offset)
  const sliding = troubledSpans(sheets, main).map((span) => runsIn(span, offsets))
  // There may be a sidebar on each side.
  for (const runs of [straightAt(0), straightAt(0), ...sliding]) {
    const own = columnCostsOf(sheets, runs)
    const { span, gain } = bestSpan(costs.map((cost, column) => cost - own[column]!))
    if (gain < LEAST_GAIN || printedRows(sheets, runs, span, main) < FEWEST_PRINTED) continue
    owners.fill(runs, ...span)
    costs.set(own.subarray(...span), span[0])
  }
  if (owners.every((runs) => runs === straight)) return undefined
  return splitWhere([...owners.keys()], (column) => owners[column] !== owners[column - 1]).map((group) => ({
    span: spanOf(group),
    runs: owners[group[0]!]!,
  }))
}

const spanOf = (columns: number[]): Span => [columns[0]!, columns.at(-1)! + 1]

/** How many rows of print these runs put elsewhere than the `known` ones do. */
function printedRows(sheets: Sheets, runs: Run[], span: Span, known: Run[]): number {
  return sum(runs, ({ top, bottom, offset }) => {
    let printed = 0
    for (let row = top; row < bottom; row++) {
      const isNew = !known.some((run) => run.offset === offset && run.top <= row && row < run.bottom)
      if (isNew && inkIn(sheets.both[0], row, span) >= PRINT_CELLS) printed++
    }
    return printed
  })
}

/** A column is in trouble if so many of its cells miss, and this share of the worst column's. */
const TROUBLED = 4
const TROUBLED_SHARE = 0.2
/** Troubled columns that lie nearer than this share of the width are tried as one pane. */
const PANE_GAP = 0.25

function troubledSpans(sheets: Sheets, runs: Run[]): Span[] {
  const misses = columnCostsOf(sheets, runs, 0)
  const fewest = Math.max(TROUBLED, Math.max(...misses) * TROUBLED_SHARE)
  const troubled = [...misses.keys()].filter((column) => misses[column]! >= fewest)
  return splitWhere(troubled, (column, group) => column - group.at(-1)! > misses.length * PANE_GAP).map(spanOf)
}

/** The columns whose gains have the greatest sum. */
function bestSpan(gains: Float32Array): { span: Span; gain: number } {
  let best = { span: [0, 0] as Span, gain: 0 }
  for (let column = 0, start = 0, gain = 0; column < gains.length; column++) {
    if (gain <= 0) [start, gain] = [column, 0]
    gain += gains[column]!
    if (gain > best.gain) best = { span: [start, column + 1], gain }
  }
  // The outermost strokes of a pane may be too faint to count.
  const { span } = best
  for (let step = 0; step < 2; step++) {
    if (gains[span[0] - 1]! > -TROUBLED) span[0]--
    if (gains[span[1]]! > -TROUBLED) span[1]++
  }
  return best
}
