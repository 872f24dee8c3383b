// Bars, and parts of stacks, that are too short to have a flat inside.
import { groupBy, least, median, splitWhere, sum } from '../../../marks/collections.ts'
import { grow, heightOf, indexRects, widthOf } from '../../../marks/geometry.ts'
import { chromaOf, clamped, contrast, coverOf, medianColor, offMixture } from '../../../marks/trace/colors/paint.ts'
import type { Color } from '../../../marks/types.ts'
import type { Bar } from './bars.ts'
import { type Board, seenBy, type Way, waysOf } from './board.ts'
import { withCoveredParts } from './stacks.ts'

/** Pixels: the longest sliver, the shortest that can be seen, and how far edges that are in line may differ. */
const [LONGEST, SHORTEST, IN_LINE] = [5, 0.3, 1.6]
/** Levels: how far a sliver's pixels are from a shade of its colour, at most; and from any blur, at least. */
const [ALIKE, DISTINCT] = [24, 34]
/** A sliver has the width of the other bars, within this share. */
const SAME_WIDTH = 0.25

/** `left` and `right` lie along the way in which the bars grow. */
type Seen = Bar

export function withSlivers(bars: Bar[], paper: Color, board: Board): Bar[] {
  const stands = waysOf(board).map((way) => {
    const seen = bars.map((bar): Seen => ({ ...seenBy(way, bar), color: bar.color }))
    const footOf = (bar: Seen) => (way.level ? bar.left : bar.right)
    const feet = [...groupBy(seen, (bar) => Math.round(footOf(bar))).values()]
    const standing = least(feet, (own) => -own.length) ?? []
    const breadth = median(standing.map(heightOf))
    const alike = seen.filter((bar) => Math.abs(heightOf(bar) - breadth) <= IN_LINE)
    return { way, seen, breadth, base: median(standing.map(footOf)), merit: alike.length + standing.length / 2 }
  })
  const { way, seen, breadth, base, merit } = least(stands.reverse(), (stand) => -stand.merit)!

  const colors = [...new Set(bars.map((bar) => bar.color))].filter((color) => contrast(color, paper) > DISTINCT)
  if (merit < 2 || colors.length === 0) return bars
  const all = [...withCaps(seen, way, paper, board), ...onBase(seen, way, base, breadth, colors, board)]
  return withCoveredParts(all, way, base, colors, board).map((bar) => ({ ...seenBy(way, bar), color: bar.color }))
}

const placeOf = (way: Way, track: number, step: number): number =>
  Math.floor(track) * way.across + Math.min(way.length - 1, Math.max(0, step)) * way.along

/** The slivers that stand on the axis, where no bar does. */
function onBase(
  bars: Seen[],
  way: Way,
  base: number,
  breadth: number,
  palette: Color[],
  { colors, lettered }: Board,
): Seen[] {
  const direction = way.level ? 1 : -1
  const first = Math.floor(base - direction * 0.5)
  const pixelsOn = (track: number) =>
    Array.from({ length: LONGEST + 2 }, (_, step) => colors[placeOf(way, track, first + step * direction)]!)
  const isTaken = new Uint8Array(way.tracks)
  for (const bar of bars) {
    if (bar.left - IN_LINE <= base && base <= bar.right + IN_LINE)
      isTaken.fill(1, Math.max(0, Math.round(bar.top)), Math.round(bar.bottom))
  }
  const free = Array.from(isTaken.keys()).filter((track) => isTaken[track] === 0)
  const [from, to] = [isTaken.indexOf(1), isTaken.lastIndexOf(1)]
  const near = free.filter((track) => track > from - breadth && track < to + breadth).map(pixelsOn)
  // What the axis looks like where nothing stands on it: the commonest, and else the plainest, of those pixels.
  const bare = least(
    near.filter((_, at) => at % Math.ceil(near.length / 24) === 0),
    (one) =>
      sum(near, (other) => Number(other.some((color, step) => contrast(color, one[step]!) > ALIKE))) / near.length +
      sum(one, (color) => contrast(color, one.at(-1)!)) / 400,
  )
  if (!bare) return []
  const measured = free.flatMap((track) => {
    const own = pixelsOn(track)
    if (
      contrast(own.at(-1)!, bare.at(-1)!) > ALIKE &&
      lettered[placeOf(way, track, first + (LONGEST + 1) * direction)] === 0
    )
      return []
    const near = own.slice(0, LONGEST + 1)
    const offOf = (color: Color) => Math.max(...near.map((one, step) => offMixture(one, bare[step]!, color)))
    const color = least(palette, offOf)!
    const covers = near.map((one, step) =>
      contrast(bare[step]!, color) > DISTINCT ? clamped(coverOf(one, bare[step]!, color)) : 0,
    )
    const tip = covers.findLastIndex((cover) => cover > 0.15)
    const isWhole = tip >= 0 && covers.slice(2, tip).every((cover) => cover > 0.6) && (tip < 3 || covers[2]! > 0.6)
    const length = Math.max(
      covers[tip] ?? 0,
      (first + (direction < 0 ? 1 : 0) - base) * direction + tip + (covers[tip] ?? 0),
    )
    return offOf(color) <= ALIKE && isWhole && length >= SHORTEST ? { track, color, length } : []
  })
  return splitWhere(measured, (one, run) => one.track - run.at(-1)!.track > 1 || one.color !== run.at(-1)!.color)
    .filter((run) => Math.abs(run.length - breadth) <= Math.max(IN_LINE, breadth * SAME_WIDTH))
    .map((run) => {
      const tip = base + median(run.map(({ length }) => length)) * direction
      const middle = run[0]!.track + run.length / 2
      return {
        left: Math.min(base, tip),
        right: Math.max(base, tip),
        top: middle - breadth / 2,
        bottom: middle + breadth / 2,
        color: run[0]!.color,
      }
    })
}

/** Adds the slivers at the tips of bars, which may lie under the next part of a stack. */
function withCaps(bars: Seen[], way: Way, paper: Color, { colors, lettered, ink }: Board): Seen[] {
  const direction = way.level ? 1 : -1
  const [tip, foot] = way.level ? (['right', 'left'] as const) : (['left', 'right'] as const)
  const barsIn = indexRects(bars)
  const palette = [...new Set(bars.map((bar) => bar.color))]
  const caps = bars.flatMap((bar): Seen[] => {
    const tracks = [0.1, 0.2, 0.35, 0.5, 0.65, 0.8, 0.9].map((share) => bar.top + heightOf(bar) * share)
    const next = barsIn(grow({ ...bar, [foot]: bar[tip] }, LONGEST, -heightOf(bar) / 3)).find(
      (other) => other !== bar && (other[foot] - bar[tip]) * direction > -IN_LINE,
    )
    const steps = Array.from(
      { length: LONGEST * 2 },
      (_, at) => Math.round(bar[tip]) + at - LONGEST + direction * 2,
    ).filter((step) => (step + 0.5 - bar[foot]) * direction > 1 && (!next || (next[tip] - step - 0.5) * direction > 1))
    const blurs = [
      [bar.color, paper],
      [bar.color, next?.color ?? paper],
      [next?.color ?? paper, paper],
    ] as const
    const odd = steps.flatMap((step) => {
      const own = tracks
        .map((track) => placeOf(way, track, step))
        .filter((at) => lettered[at] === 0)
        .map((at) => colors[at]!)
      const color = medianColor(own)
      const isEven = own.length >= 2 && own.filter((one) => contrast(one, color) <= ALIKE).length >= own.length - 1
      const isKnown =
        palette.some((one) => contrast(one, color) <= ALIKE / 2) &&
        blurs.flat().every((one) => contrast(one, color) > DISTINCT)
      const off = Math.min(...blurs.map(([a, b]) => offMixture(color, a, b)))
      return isEven && (off > DISTINCT || (isKnown && off > ALIKE / 2)) ? { step, color, off } : []
    })
    const purest = least(odd, ({ off }) => -off)
    if (!purest || odd.at(-1)!.step - odd[0]!.step >= odd.length) return []
    // An outline runs along the bar's side too, and a gridline beyond it.
    const runsOn = [bar.top - 3, bar.bottom + 2].every(
      (track) => ink.pixels[placeOf(way, Math.max(0, track), purest.step)]! > 0,
    )
    if (runsOn && chromaOf(purest.color) < DISTINCT) return []
    const side = [-2, -1, 0, 1].map(
      (shift) => colors[placeOf(way, Math.max(0, bar.top + shift), Math.floor(bar.left + widthOf(bar) / 2))]!,
    )
    const color = least(palette, (one) => offMixture(purest.color, paper, one))!
    if (
      side.some((one) => offMixture(one, bar.color, paper) > ALIKE) ||
      offMixture(purest.color, paper, color) > DISTINCT ||
      color === bar.color
    )
      return []
    const cap = { ...bar, left: odd[0]!.step, right: odd.at(-1)!.step + 1, color }
    bar[tip] = cap[foot]
    if (next) next[foot] = cap[tip]
    return [cap]
  })
  return [...bars, ...caps]
}
