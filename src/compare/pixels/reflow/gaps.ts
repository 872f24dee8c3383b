// What the rows without a partner mean: something inserted, deleted or moved, or only a scroll.
import { connectedGroups, sum } from '../../../marks/collections.ts'
import { bounds, heightOf, overlapY } from '../../../marks/geometry.ts'
import { pairBestFirst } from '../../../marks/matching.ts'
import type { Gray, Rect } from '../../../marks/types.ts'
import { onBoth } from '../../parts/pairing.ts'
import type { Both } from '../../types.ts'
import type { Found } from '../changes.ts'
import { shifted, spotIn } from '../masks.ts'
import type { Pane } from './panes.ts'
import { INK, inkIn, missesIn, type Sheets, type Span, type Steps } from './rows.ts'

/** Rows that one side alone has. All is in cells across, and in rows down. */
interface Gap {
  side: 0 | 1
  span: Span
  top: number
  bottom: number
  /** The row of the other side at which they are missing. */
  seam: number
  ink: Rect | undefined
}

/** Fewer cells are a speck. */
const FEWEST_INKED = 6
/** In rows: a line of print may be rounded this far from where the others went. */
export const JITTER = 2

/** Around the print and the corners in some rows. A line that only runs through them is none of theirs. */
function inkBetween({ columns, steps }: Steps, top: number, bottom: number, [start, end]: Span): Rect | undefined {
  const ink = spotIn({ left: start, right: end, top: Math.max(1, top), bottom: Math.max(1, top, bottom) }, (x, y) => {
    const at = y * columns + x
    return Math.abs(steps[at]! - steps[at - columns]!) > INK
  })
  return ink && ink.area >= FEWEST_INKED ? bounds([ink]) : undefined
}

function gapsIn({ both }: Sheets, { span, runs }: Pane): Gap[] {
  return runs.slice(1).flatMap((run, at) => {
    const above = runs[at]!
    const rows: Both<Span> = [
      [above.bottom, run.top],
      [above.bottom + above.offset, run.top + run.offset],
    ]
    return ([0, 1] as const).flatMap((side): Gap[] => {
      const [top, bottom] = rows[side]
      if (bottom - top <= JITTER) return []
      // The edge of a box may lie just outside the gap.
      const [above, below] = onBoth([top - JITTER, bottom], (start) => {
        const isBlank =
          start > 0 &&
          start + JITTER <= both[side].rows &&
          [start, start + 1].every((row) => inkIn(both[side], row, span) < FEWEST_INKED)
        return isBlank ? JITTER : 0
      })
      const ink = inkBetween(both[side], top, bottom, span) && inkBetween(both[side], top - above, bottom + below, span)
      return [{ side, span, top, bottom, seam: rows[1 - side]![0], ink }]
    })
  })
}

/** A bar that stays while the rest scrolls under it lies within this share of the height from the top or the bottom. */
const BAR_SHARE = 0.22
/** A gap beside a bar is a scroll if it is taller than this share of the height, or if the bar cuts through print. */
const SCROLL_SHARE = 0.12
/** A bar's edge runs along this share of its pane, and is a step of so many levels. */
const EDGE_SHARE = 0.9
const EDGE_STEP = 5

/** Whether the gap is what went under a bar at the top (-1) or at the bottom (1). */
function isUnderBar(gap: Gap, way: -1 | 1, { both }: Sheets, cells: Both<Gray>, isScrolled: boolean): boolean {
  const { side, span } = gap
  const { width, height } = cells[side]
  const [own, seam] = way < 0 ? [gap.top, gap.seam] : [gap.bottom, gap.seam]
  const isEdge = ({ pixels, height: rows }: Gray, row: number) => {
    if (row < 2 || row >= rows - 1) return false
    let steps = 0
    for (let at = row * width + span[0]; at < row * width + span[1]; at++) {
      const level = pixels[at]!
      if (Math.max(Math.abs(level - pixels[at - width]!), Math.abs(level - pixels[at - width * 2]!)) >= EDGE_STEP)
        steps++
    }
    return steps >= (span[1] - span[0]) * EDGE_SHARE
  }
  // The gap could as well lie anywhere in the blank rows beside it.
  for (let step = -2; step < height * BAR_SHARE; step++) {
    const rows: Both<number> = side ? [seam + step * way, own + step * way] : [own + step * way, seam + step * way]
    const depth = way < 0 ? rows[side] : height - rows[side]
    if (rows.some((row, at) => row < 3 || row > cells[at]!.height - 3)) return false
    if (rows.every((row, at) => isEdge(cells[at]!, row))) {
      if (depth > height * BAR_SHARE) return false
      const cuts = rows.some((row, at) => inkBetween(both[at]!, row - way * 2 - 1, row - way * 2 + 1, span))
      return isScrolled || cuts || gap.bottom - gap.top > height * SCROLL_SHARE
    }
    if (step > 2 && inkBetween(both[side], rows[side], rows[side] + 1, span)) return false
  }
  return false
}

/** `base` is the offset of what did not slide. The areas are in each side's own rows. */
export function changesBetween(panes: Pane[], sheets: Sheets, cells: Both<Gray>, base: number): Found[] {
  const isOneHeight = cells[0].height === cells[1].height
  const all = panes.map((pane) => gapsIn(sheets, pane))
  const gaps = joinedGaps(
    all.flatMap((own, at) => {
      // A bar may shrink as the page scrolls, and then it does not match itself.
      const hasLostTop = panes[at]!.runs[0]?.offset === 0 && panes[at]!.runs[0].top > JITTER
      const isScrolled = isOneHeight && own.length > 0 && (hasLostTop || isUnderBar(own[0]!, -1, sheets, cells, false))
      const inner = own.slice(isScrolled ? 1 : 0)
      const endsUnderBar = isOneHeight && own.length > 1 && isUnderBar(own.at(-1)!, 1, sheets, cells, isScrolled)
      return inner.slice(0, endsUnderBar ? -1 : undefined).filter(({ ink }) => ink)
    }),
  )
  const [deleted, inserted] = onBoth([0, 1], (side) => gaps.filter((gap) => gap.side === side))
  const moves = pairBestFirst(deleted, inserted, (from, to) => samenessOf(from, to, sheets))
  const lone = gaps.filter((gap) => !moves.some(({ wanted, found }) => gap === wanted || gap === found))
  const isCropped = !isOneHeight && all.flat().length === 0
  const hasCause = isCropped || all.flat().some(({ ink }) => ink) || panes.some((pane) => losesInk(pane, sheets))
  return [
    ...moves.map(({ wanted, found }): Found => ({ change: 'moved', areas: [wanted.ink!, found.ink!] })),
    ...lone.map(({ side, ink, seam }): Found => {
      const line = { ...ink!, top: seam - 1, bottom: seam + 1 }
      return side ? { change: 'added', areas: [line, ink!] } : { change: 'removed', areas: [ink!, line] }
    }),
    ...(hasCause ? [] : panes.flatMap((pane) => slidesIn(pane, sheets, base))),
  ]
}

/** One row that was inserted may lie in several panes. */
function joinedGaps(gaps: Gap[]): Gap[] {
  const groups = connectedGroups(gaps, (gap) =>
    gaps.filter((other) => other.side === gap.side && overlapY(other.ink!, gap.ink!) > 0),
  )
  return groups.map((group) => ({ ...group[0]!, ink: bounds(group.map(({ ink }) => ink!)) }))
}

/** The share of the inked cells that may differ between a row and itself at another place. */
const MOVED_MISSES = 0.15

function samenessOf(from: Gap, to: Gap, sheets: Sheets): number {
  const span: Span = [Math.min(from.ink!.left, to.ink!.left), Math.max(from.ink!.right, to.ink!.right)]
  const [first, second] = [from, to].map(({ side, ink }) => {
    const rows = Array.from({ length: heightOf(ink!) }, (_, row) => ink!.top + row)
    return rows.filter((row) => inkIn(sheets.both[side], row, span) >= FEWEST_INKED)
  }) as Both<number[]>
  if (Math.abs(first.length - second.length) > JITTER) return 0
  const rows = first.slice(0, second.length)
  const misses = sum([...rows.keys()], (at) => missesIn(sheets, rows[at]!, second[at]! - rows[at]!, span))
  return MOVED_MISSES - misses / sum(rows, (row) => inkIn(sheets.both[0], row, span))
}

/** Whether anything came into view, or left it, at the top or at the bottom. */
function losesInk({ span, runs }: Pane, { both }: Sheets): boolean {
  const [first, last] = [runs[0], runs.at(-1)]
  if (!first || !last) return false
  return both.some(
    (sheet, side) =>
      inkBetween(sheet, 0, first.top + first.offset * side, span) ||
      inkBetween(sheet, last.bottom + last.offset * side, sheet.rows, span),
  )
}

/** What slid with nothing to push it has moved. */
function slidesIn({ span, runs }: Pane, { both }: Sheets, base: number): Found[] {
  const still = runs.length > 1 && inkBetween(both[0], runs[0]!.top, runs[0]!.bottom, span) ? runs[0]!.offset : base
  return runs.flatMap(({ top, bottom, offset }): Found[] => {
    const ink = Math.abs(offset - still) <= JITTER ? undefined : inkBetween(both[0], top, bottom, span)
    return ink ? [{ change: 'moved', areas: [ink, shifted(ink, 0, offset)] }] : []
  })
}
