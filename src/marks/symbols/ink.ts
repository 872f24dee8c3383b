// Pieces of ink as their runs of pixels, which are cheap to join and to cut.
import { connectedGroups, groupBy, sum } from '../collections.ts'
import { middleY, widthOf } from '../geometry.ts'
import type { Blob } from '../pixels/blobs.ts'
import type { Gray, Rect } from '../types.ts'

/** The pixels of row `y` from `from` up to `to`. */
export interface Run {
  y: number
  from: number
  to: number
}

export interface Ink extends Rect {
  runs: Run[]
  /** How many pixels it has. */
  area: number
}

export function inkFrom(runs: Run[]): Ink {
  let [left, top, right, bottom, area] = [Infinity, Infinity, -Infinity, -Infinity, 0]
  for (const { y, from, to } of runs) {
    if (from < left) left = from
    if (to > right) right = to
    if (y < top) top = y
    if (y >= bottom) bottom = y + 1
    area += to - from
  }
  return { left, top, right, bottom, runs, area }
}

export const joined = (inks: Ink[]): Ink => inkFrom(inks.flatMap((ink) => ink.runs))

/** The runs of a mask within an area of whole pixels. */
export function runsIn({ width, pixels }: Gray, { left, top, right, bottom }: Rect): Run[] {
  const runs: Run[] = []
  for (let y = top; y < bottom; y++) {
    for (let x = left, row = y * width; x < right; x++) {
      const from = x
      while (x < right && pixels[row + x] !== 0) x++
      if (x > from) runs.push({ y, from, to: x })
    }
  }
  return runs
}

/** The pieces that hang together. */
export function piecesOf(runs: Run[]): Ink[] {
  const rows = groupBy(runs, (run) => run.y)
  const touching = ({ y, from, to }: Run) => rows.get(y + 1)?.filter((run) => run.from <= to && run.to >= from) ?? []
  return connectedGroups(runs, touching).map(inkFrom)
}

/** The ink of a blob, whose box may hold parts of its neighbours. */
export const inkIn = (blob: Blob, mask: Gray): Ink | undefined =>
  piecesOf(runsIn(mask, blob)).find(({ area, left, right }) => area === blob.area && right - left === widthOf(blob))

/** Where the middle of some ink is in a column. */
export function levelAt(ink: Ink, x: number): number {
  const runs = ink.runs.filter(({ from, to }) => from <= x && to > x)
  return runs.length > 0 ? sum(runs, ({ y }) => y + 0.5) / runs.length : middleY(ink)
}

/** The runs between two cuts, each of which gives its column for a row. */
export function between(ink: Ink, start: (y: number) => number, end: (y: number) => number): Run[] {
  const runs: Run[] = []
  for (const run of ink.runs) {
    const [from, to] = [Math.max(run.from, start(run.y)), Math.min(run.to, end(run.y))]
    if (to > from) runs.push({ y: run.y, from, to })
  }
  return runs
}
