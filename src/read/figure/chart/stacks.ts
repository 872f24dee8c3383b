// The parts of a stack that their labels all but cover.
import { count, least, splitWhere } from '../../../marks/collections.ts'
import { heightOf } from '../../../marks/geometry.ts'
import { contrast } from '../../../marks/trace/colors/paint.ts'
import type { Color } from '../../../marks/types.ts'
import type { Bar } from './bars.ts'
import type { Board, Way } from './board.ts'

/** Pixels: how far edges that are in line may differ, and the thinnest part that is looked for. */
const [IN_LINE, THINNEST] = [2, 2]
/** A part shows in this share of a row, in its colour within so many levels. */
const [SHOWING, ALIKE] = [0.07, 18]
/** Ems beyond a stack's tip that are looked at. */
const BEYOND = 2.5

/** Adds them. The bars are as `way` sees them: they grow along it, from `base`. */
export function withCoveredParts(bars: Bar[], way: Way, base: number, palette: Color[], board: Board): Bar[] {
  const stacks = splitWhere(
    bars.toSorted((a, b) => a.top - b.top),
    (bar, [first]) => Math.abs(bar.top - first!.top) > IN_LINE || Math.abs(bar.bottom - first!.bottom) > IN_LINE,
  )
  const isStacked = (stack: Bar[]) =>
    stack.some((bar) => stack.some((other) => Math.abs(bar.right - other.left) <= IN_LINE && bar.color !== other.color))
  if (count(stacks, isStacked) < 2) return bars
  return stacks.flatMap((stack) =>
    heightOf(stack[0]!) < board.em ? stack : filledIn(stack, way, base, palette, board),
  )
}

function filledIn(stack: Bar[], way: Way, base: number, palette: Color[], { colors, lettered, em }: Board): Bar[] {
  const parts = stack.toSorted((a, b) => a.left - b.left)
  const { top, bottom } = parts[0]!
  const tracks = Array.from({ length: Math.floor(bottom - top) - 1 }, (_, at) => Math.ceil(top) + at)
  const placesAt = (step: number) => tracks.map((track) => track * way.across + step * way.along)
  const unused = palette.filter((color) => parts.every((part) => contrast(part.color, color) > ALIKE))
  const ends = [
    way.level ? base : Math.max(0, parts[0]!.left - em * BEYOND),
    ...parts.flatMap(({ left, right }) => [left, right]),
    way.level ? Math.min(way.length, parts.at(-1)!.right + em * BEYOND) : base,
  ]
  const found = Array.from({ length: parts.length + 1 }).flatMap((_, at): Bar[] => {
    const [from, to] = [ends[at * 2]!, ends[at * 2 + 1]!]
    if (to - from < THINNEST || to - from > em * BEYOND * 2) return []
    const steps = Array.from({ length: Math.round(to) - Math.round(from) }, (_, index) => Math.round(from) + index)
    if (!steps.some((step) => placesAt(step).some((place) => lettered[place]! > 0))) return []
    const shown = steps.flatMap((step) => {
      const row = placesAt(step).map((place) => colors[place]!)
      // The blur of letters passes through every grey, but seldom twice running.
      const amountOf = (color: Color) =>
        count(row, (one, index) => contrast(one, color) <= ALIKE && contrast(row[index - 1] ?? one, color) <= ALIKE)
      const color = least(unused, (one) => -amountOf(one))
      return color !== undefined && amountOf(color) >= Math.max(2, row.length * SHOWING) ? { step, color } : []
    })
    const runs = splitWhere(shown, (one, [first]) => one.color !== first!.color).filter((run) => run.length >= THINNEST)
    const isTip = at === (way.level ? parts.length : 0)
    return runs.map((run, index) => ({
      top,
      bottom,
      left:
        index > 0 ? (runs[index - 1]!.at(-1)!.step + 1 + run[0]!.step) / 2 : isTip && !way.level ? run[0]!.step : from,
      right:
        index < runs.length - 1
          ? (run.at(-1)!.step + 1 + runs[index + 1]![0]!.step) / 2
          : isTip && way.level
            ? run.at(-1)!.step + 1
            : to,
      color: run[0]!.color,
    }))
  })
  return [...parts, ...found]
}
