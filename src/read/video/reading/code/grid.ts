// The rows and columns of a listing, without its gutter.
import { least, median, splitWhere, sum } from '../../../../marks/collections.ts'
import { bounds, holdsMiddle, middleY } from '../../../../marks/geometry.ts'
import type { Block } from './find.ts'
import type { Typed } from './pitch.ts'
import type { Grid } from './types.ts'

/** Ems: the range of the distance between rows, and what it is taken to be for a single one. */
const [TIGHTEST, LOOSEST, USUAL_LEADING] = [0.95, 2.1, 1.3]
/** Rows and columns around those that were read, in which there may be brackets that the engine has missed. */
const [SPARE_ROWS, SPARE_COLUMNS] = [6, 12]
/** Cells left of a listing in which its gutter lies. */
const GUTTER_REACH = 14
/** So many line numbers follow one another, and they are this share of the numbers that open rows. */
const [FEWEST_NUMBERS, COUNTING] = [2, 0.5]

/** Its grid is generous. `core` is the columns and rows in which lines were read. */
export interface Frame {
  grid: Grid
  core: { left: number; top: number; right: number; bottom: number }
  /** Pixels: where the line numbers start, if it has them. */
  gutter?: number
}

export function frameOf(block: Block, all: Typed[], width: number): Frame {
  const { pitch, phase, size, lines } = block
  const { baselines: inner, leading } = rowsOf(block)
  const extent = bounds(lines)
  const near = { ...extent, left: extent.left - pitch * GUTTER_REACH, right: extent.left + pitch * 4 }
  const opening = all.filter((line) => holdsMiddle(near, { ...line, right: line.left }))
  const gutter = gutterOf(opening, leading)
  const start = Math.min(...lines.flatMap(({ letters }) => letters.find(({ x }) => x > (gutter?.right ?? 0))?.x ?? []))
  const first = Math.max(start - pitch * SPARE_COLUMNS, (gutter?.right ?? 0) + pitch * 0.6)
  const left = phase + (Math.ceil((Math.min(first, start - pitch / 2) - phase) / pitch) - 0.5) * pitch
  const columnAt = (x: number) => Math.floor((x - left) / pitch)
  const spare = (from: number, way: number) =>
    Array.from({ length: SPARE_ROWS }, (_, at) => from + way * (at + 1) * leading)
  const baselines = [...spare(inner[0]!, -1).reverse(), ...inner, ...spare(inner.at(-1)!, 1)]
  const right = columnAt(Math.max(...lines.map(({ letters }) => letters.at(-1)!.x))) + 1
  return {
    grid: { left, pitch, size, leading, baselines, columns: Math.min(columnAt(width), right + SPARE_COLUMNS * 4) },
    core: { left: columnAt(start), right, top: SPARE_ROWS, bottom: SPARE_ROWS + inner.length },
    gutter: gutter?.left,
  }
}

/** Rows in which nothing was read lie evenly between their neighbours, so small errors do not add up. */
function rowsOf({ lines, size }: Block): Pick<Grid, 'baselines' | 'leading'> {
  const known = splitWhere(lines, (line, row) => line.baseline - row[0]!.baseline > size * 0.6).map(
    (row) => least(row, ({ letters }) => -letters.length)!.baseline,
  )
  const gaps = known.slice(1).map((baseline, at) => baseline - known[at]!)
  const smallest = Math.max(size * TIGHTEST, Math.min(...gaps))
  const single = gaps.filter((gap) => gap < smallest * 1.3 && gap < size * LOOSEST)
  const rough = median(single) || size * USUAL_LEADING
  const rowsIn = (gap: number) => Math.max(1, Math.round(gap / rough))
  const leading = sum(gaps, (gap) => gap) / sum(gaps, rowsIn) || rough
  const between = gaps.flatMap((gap, at) =>
    Array.from({ length: rowsIn(gap) }, (_, row) => known[at]! + (gap * (row + 1)) / rowsIn(gap)),
  )
  return { baselines: [known[0]!, ...between], leading }
}

function gutterOf(lines: Typed[], leading: number): { left: number; right: number } | undefined {
  const numbers = lines
    .flatMap((line) => {
      const [word] = splitWhere(
        line.letters,
        (letter, own) => letter.spaced || letter.left - own.at(-1)!.right > line.size * 0.6,
      )
      const value = /^(\d{1,5})[:.|]?$/.exec(word!.map(({ text }) => text).join(''))?.[1]
      return value ? { value: Number(value), y: middleY(line), left: word![0]!.left, right: word!.at(-1)!.right } : []
    })
    .sort((a, b) => a.y - b.y)
  const counting = numbers.filter((number, at) => {
    const before = numbers[at - 1]
    return (
      before &&
      number.value > before.value &&
      number.value - before.value === Math.round((number.y - before.y) / leading)
    )
  })
  if (counting.length < Math.max(FEWEST_NUMBERS, numbers.length * COUNTING)) return undefined
  return { left: Math.min(...counting.map(({ left }) => left)), right: Math.max(...counting.map(({ right }) => right)) }
}
