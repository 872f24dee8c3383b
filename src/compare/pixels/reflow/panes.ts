// Parts a screenshot into panes that slide on their own, such as a list beside a sidebar that stays.
import { splitWhere, sum } from '../../../marks/collections.ts'
import { columnCostsOf, inkIn, offsetsOf, type Run, runsOf, type Sheets, type Span } from './rows.ts'

export interface Pane {
  span: Span
  runs: Run[]
}

/** In missed cells: a column with so many is in trouble, and a pane of its own must save so many. */
const TROUBLED = 4
const LEAST_GAIN = 150
/** A column in trouble also has this share of the worst column's misses. */
const TROUBLED_SHARE = 0.2
/** Troubled columns that lie nearer than this share of the width are tried as one pane. */
const PANE_GAP = 0.25
/** Print has so many inked cells in a row. A plain shape has fewer, and one that slides has moved. */
const PRINT_CELLS = 6
/** In rows: what slid is taller than one line of print or one button. */
const FEWEST_PRINTED = 20

/** `bases` are the offsets that need no search: that of the alignment first, then those of the top and the bottom. */
export function panesOf(sheets: Sheets, bases: number[]): Pane[] | undefined {
  const [{ columns, rows }, other] = sheets.both
  const base = bases[0]!
  const runsIn = (span: Span, known: number[]) =>
    runsOf(sheets, [...new Set([...known, ...offsetsOf(sheets, base, span)])], span)
  const straight = [{ top: Math.max(0, -base), bottom: Math.min(rows, other.rows - base), offset: base }]
  const straightCosts = columnCostsOf(sheets, straight)
  if (sum([...straightCosts], (cost) => cost) < LEAST_GAIN) return undefined
  const printedRows = (runs: Run[], span: Span, known: Run[]) =>
    sum(runs, ({ top, bottom, offset }) => {
      let printed = 0
      for (let row = top; row < bottom; row++) {
        const isNew = !known.some((run) => run.offset === offset && run.top <= row && row < run.bottom)
        if (isNew && inkIn(sheets.both[0], row, span) >= PRINT_CELLS) printed++
      }
      return printed
    })

  const tried = runsIn([0, columns], bases)
  const main = printedRows(tried, [0, columns], straight) >= FEWEST_PRINTED ? tried : straight
  const costs = main === straight ? straightCosts : columnCostsOf(sheets, main)
  const misses = columnCostsOf(sheets, main, 0)
  const worst = Math.max(...misses)
  const troubled = [...misses.keys()].filter((column) => misses[column]! >= Math.max(TROUBLED, worst * TROUBLED_SHARE))
  const panes: Pane[] = []
  let start = 0
  for (const group of splitWhere(troubled, (column, group) => column - group.at(-1)! > columns * PANE_GAP)) {
    const span: Span = [group[0]!, group.at(-1)! + 1]
    const runs = runsIn(span, [...bases, ...main.map(({ offset }) => offset)])
    const own = columnCostsOf(sheets, runs)
    const best = bestSpan(
      costs.map((cost, column) => cost - own[column]!),
      start,
    )
    if (best.gain < LEAST_GAIN || printedRows(runs, best.span, main) < FEWEST_PRINTED) continue
    panes.push({ span: [start, best.span[0]], runs: main }, { span: best.span, runs })
    start = best.span[1]
  }
  panes.push({ span: [start, columns], runs: main })
  return main === straight && panes.length === 1 ? undefined : panes.filter(({ span }) => span[1] > span[0])
}

/** The columns from `first` on whose gains have the greatest sum. */
function bestSpan(gains: Float32Array, first: number): { span: Span; gain: number } {
  let best = { span: [first, first] as Span, gain: 0 }
  for (let column = first, start = first, gain = 0; column < gains.length; column++) {
    if (gain <= 0) [start, gain] = [column, 0]
    gain += gains[column]!
    if (gain > best.gain) best = { span: [start, column + 1], gain }
  }
  return best
}
