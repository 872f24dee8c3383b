// Lines up the rows of pixels of two screenshots, as a text diff lines up lines.

import { spreadOut } from '../../../marks/pixels/planes.ts'
import type { Gray } from '../../../marks/types.ts'
import type { Both } from '../../types.ts'

/** Each row of pixels as a few hundred cells, each with its step in lightness from the cell before it. */
export interface Steps {
  columns: number
  rows: number
  steps: Int16Array
  levels: Uint8Array
}

export interface Sheets {
  both: Both<Steps>
  /** The share of a step by which two may differ and still be one, as when a row lies between two others. */
  slack: number
}

/** Columns of cells: the first, and the one after the last. */
export type Span = [start: number, end: number]

/** Rows of the first picture that lie `offset` rows lower in the second. */
export interface Run {
  top: number
  bottom: number
  offset: number
}

/** In levels: a smaller step is no ink. */
export const INK = 12

/** The last `ignored` cells of each row are left blank. */
export function stepsOf({ width, height, pixels }: Gray, ignored: number): Steps {
  const steps = new Int16Array(pixels.length)
  for (let row = 0; row < steps.length; row += width) {
    for (let at = row + 1; at < row + width - ignored; at++) steps[at] = pixels[at]! - pixels[at - 1]!
  }
  return { columns: width, rows: height, steps, levels: pixels }
}

export function inkIn({ columns, steps }: Steps, row: number, [start, end]: Span): number {
  let ink = 0
  for (let at = row * columns + start; at < row * columns + end; at++) if (Math.abs(steps[at]!) > INK) ink++
  return ink
}

/** Two rows without ink still miss by so many cells if they differ by so many levels in each of some places. */
const GROUND_MISSES = 2
const OTHER_GROUND = 16
const GROUND_PROBES = 4

/** How many cells of a row differ from those of the row `offset` lower in the second picture. */
export function missesIn(
  { both: [one, other], slack }: Sheets,
  row: number,
  offset: number,
  [start, end]: Span,
): number {
  const [ones, others, apart] = [one.steps, other.steps, offset * one.columns]
  let misses = 0
  for (let at = row * one.columns + start; at < row * one.columns + end; at++) {
    const gap = Math.abs(ones[at]! - others[at + apart]!)
    if (gap > INK && gap > INK + slack * Math.abs(ones[at]! + others[at + apart]!)) misses++
  }
  for (let probe = 0.5; probe < GROUND_PROBES; probe++) {
    const at = row * one.columns + start + Math.floor(((end - start) * probe) / GROUND_PROBES)
    if (Math.abs(one.levels[at]! - other.levels[at + apart]!) <= OTHER_GROUND) return misses
  }
  return misses + GROUND_MISSES
}

/** How many rows look for their like, by how many of their cells, and the fewest that a row needs. */
const SCOUTS = 150
const SCOUT_CELLS = 32
const FEWEST_CELLS = 5
/** An offset needs so many rows' votes, and so many offsets are kept. */
const FEWEST_VOTES = 3
const MOST_OFFSETS = 5

/** The offsets at which rows that do not match at `base` find their like. */
export function offsetsOf(sheets: Sheets, base: number, span: Span): number[] {
  const [one, other] = sheets.both
  const { columns } = one
  const strays: number[] = []
  for (let row = Math.max(0, -base); row < Math.min(one.rows, other.rows - base); row++) {
    if (missesIn(sheets, row, base, span) >= FEWEST_CELLS) strays.push(row)
  }
  const votes = new Map<number, number>()
  for (const row of spreadOut(strays, SCOUTS)) {
    const inked: number[] = []
    for (let cell = span[0]; cell < span[1]; cell++) {
      const [own, there] = [one.steps[row * columns + cell]!, other.steps[(row + base) * columns + cell]!]
      if (Math.abs(own) > INK && Math.abs(own - there) > INK) inked.push(cell)
    }
    if (inked.length < FEWEST_CELLS) continue
    const cells = spreadOut(inked, SCOUT_CELLS)
    const own = cells.map((cell) => one.steps[row * columns + cell]!)
    let [lowest, offset] = [own.reduce((all, step) => all + Math.abs(step), 0) / 2, base]
    for (let candidate = 0; candidate < other.rows; candidate++) {
      // Of equals, the nearest wins.
      let error = Math.abs(candidate - row - base) / other.rows
      for (let at = 0; at < cells.length && error < lowest; at++) {
        error += Math.abs(own[at]! - other.steps[candidate * columns + cells[at]!]!)
      }
      if (error < lowest) [lowest, offset] = [error, candidate - row]
    }
    if (offset !== base) votes.set(offset, (votes.get(offset) ?? 0) + 1)
  }
  return [...votes]
    .filter(([, count]) => count >= FEWEST_VOTES)
    .sort((a, b) => b[1] - a[1])
    .slice(0, MOST_OFFSETS)
    .map(([offset]) => offset)
}

/** In missed cells: the cost of each inked cell that is left without a partner, and of each change of offset. */
const LONE_COST = 0.55
const JUMP_COST = 20
/** Lines of print are rounded to whole rows each on its own, so a change by one row is cheap. */
const JITTER_COST = 6

/** The cheapest way through both pictures that keeps to these offsets. The first of them wins a tie. */
export function runsOf(sheets: Sheets, offsets: number[], span: Span): Run[] {
  const [one, other] = sheets.both
  const [firstInk, secondInk] = sheets.both.map((sheet) => {
    const above = new Float64Array(sheet.rows + 1)
    for (let row = 0; row < sheet.rows; row++) above[row + 1] = above[row]! + inkIn(sheet, row, span)
    return (top: number, bottom: number) =>
      above[Math.max(0, Math.min(sheet.rows, bottom))]! - above[Math.max(0, Math.min(sheet.rows, top))]!
  }) as Both<(top: number, bottom: number) => number>
  // A state is a row of the first picture and an offset: all above has been accounted for.
  const count = offsets.length
  const costs = new Float64Array((one.rows + 1) * count).fill(Infinity)
  const sources = new Int32Array(costs.length).fill(-1)
  const reach = (state: number, from: number, cost: number) => {
    if (costs[from]! + cost >= costs[state]!) return
    costs[state] = costs[from]! + cost
    sources[state] = from
  }
  offsets.forEach((offset, at) => {
    costs[at] = secondInk(0, offset) * LONE_COST + (at ? 1 : 0)
  })
  for (let row = 0; row < one.rows; row++) {
    for (let from = 0; from < count; from++) {
      for (let to = 0; to < count; to++) {
        const [old, jump] = [offsets[from]!, offsets[to]! - offsets[from]!]
        if (jump === 0 || row - jump > one.rows) continue
        const lone = jump > 0 ? secondInk(row + old, row + old + jump) : firstInk(row, row - jump)
        // A jump is better made between two lines of print than through one.
        const cut = Math.min(JUMP_COST, firstInk(row - 1, row), secondInk(row + old - 1, row + old)) / 4
        reach(
          (row + Math.max(0, -jump)) * count + to,
          row * count + from,
          lone * LONE_COST + (Math.abs(jump) > 1 ? JUMP_COST : JITTER_COST) + cut,
        )
      }
    }
    offsets.forEach((offset, at) => {
      const isInside = row + offset >= 0 && row + offset < other.rows
      const cost = isInside ? missesIn(sheets, row, offset, span) : firstInk(row, row + 1) * LONE_COST
      reach((row + 1) * count + at, row * count + at, cost)
    })
  }
  const ends = offsets.map(
    (offset, at) => costs[one.rows * count + at]! + secondInk(one.rows + offset, other.rows) * LONE_COST,
  )
  const runs: Run[] = []
  for (let state = one.rows * count + ends.indexOf(Math.min(...ends)); sources[state]! >= 0; state = sources[state]!) {
    const [row, offset] = [Math.floor(state / count) - 1, offsets[state % count]!]
    if (sources[state] !== state - count || row + offset < 0 || row + offset >= other.rows) continue
    if (runs[0]?.top === row + 1 && runs[0].offset === offset) runs[0].top = row
    else runs.unshift({ top: row, bottom: row + 1, offset })
  }
  return runs
}

/** For each column, what it costs to follow these runs. */
export function columnCostsOf(sheets: Sheets, runs: Run[], loneCost = LONE_COST): Float32Array {
  const [one, other] = sheets.both
  const { columns } = one
  const costs = new Float32Array(columns)
  const paired = sheets.both.map(({ rows }) => new Uint8Array(rows))
  for (const { top, bottom, offset } of runs) {
    paired[0]!.fill(1, top, bottom)
    paired[1]!.fill(1, top + offset, bottom + offset)
    for (let at = top * columns; at < bottom * columns; at++) {
      const [own, there] = [one.steps[at]!, other.steps[at + offset * columns]!]
      if (Math.abs(own - there) > INK + sheets.slack * Math.abs(own + there)) costs[at % columns]!++
    }
  }
  sheets.both.forEach(({ rows, steps }, side) => {
    for (let row = 0; row < rows; row++) {
      if (paired[side]![row]) continue
      for (let cell = 0; cell < columns; cell++)
        if (Math.abs(steps[row * columns + cell]!) > INK) costs[cell]! += loneCost
    }
  })
  return costs
}
