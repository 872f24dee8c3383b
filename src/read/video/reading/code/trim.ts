// Where a listing ends. Its grid was drawn generously, and takes in what stands around it.
import { count, median, splitWhere } from '../../../../marks/collections.ts'
import { holdsMiddle, sharedArea } from '../../../../marks/geometry.ts'
import type { Rect } from '../../../../marks/types.ts'
import type { Row } from './cells.ts'
import type { Frame } from './grid.ts'
import { placeOf } from './types.ts'

/** Levels by which the ground of a listing's last rows may differ from that of the rest. */
const SAME_GROUND = 9
/** A row that the engine has missed has at most so many signs. */
const MISSED_SIGNS = 10
/** Beyond the longest line that was read, so many empty cells end a row. */
const WIDEST_SPACE = 3
/** A column left of the lines that were read is a gutter if this share of the rows have ink in it. */
const GUTTER = 0.6

/** The same rows, with no ink but the listing's. `kin` and `strangers` are the lines on its grid, and in other type. */
export function trimmed(rows: Row[], { grid, core }: Frame, kin: Rect[], strangers: Rect[]): Row[] {
  const inner = rows.slice(core.top, core.bottom)
  let first = core.left
  const isGutter = (column: number) =>
    count(inner, ({ inked }) => inked.includes(column)) > Math.max(1, inner.length * GUTTER)
  const isForeign = (row: number, column: number) =>
    strangers.some((area) => sharedArea(area, placeOf(grid, row, column + 0.4, column + 0.6)) > 0)
  while (first > 0 && !isGutter(first - 1) && !inner.some((_, at) => isForeign(core.top + at, first - 1))) first--

  const own = rows.map((row, at) => {
    const [near = []] = splitWhere(
      [core.right - 1, ...row.inked.filter((column) => column >= core.right)],
      (column, run) => column - run.at(-1)! > WIDEST_SPACE || isForeign(at, column),
    )
    return { ...row, inked: row.inked.filter((column) => column >= first && column <= near.at(-1)!) }
  })
  const reach = (from: number, way: number) => {
    const ground = median((way > 0 ? inner.slice(-3) : inner.slice(0, 3)).map((row) => row.ground))
    let last = from
    for (let at = from + way; own[at] && Math.abs(at - last) <= 2; at += way) {
      const { inked } = own[at]!
      const isRead = kin.some((line) => holdsMiddle(placeOf(grid, at, 0, grid.columns), line))
      if (Math.abs(own[at]!.ground - ground) > SAME_GROUND || (inked.length > MISSED_SIGNS && !isRead)) break
      if (inked.some((column) => isForeign(at, column))) break
      if (inked.length > 0) last = at
    }
    return last
  }
  const [top, bottom] = [reach(core.top, -1), reach(core.bottom - 1, 1)]
  return own.map((row, at) => (at < top || at > bottom ? { ...row, inked: [] } : row))
}
