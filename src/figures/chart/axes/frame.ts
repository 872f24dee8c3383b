// The frame of a plot: the rulers that measure its data, and the area that it covers.

import { least, median } from '../../../marks/collections.ts'
import { bounds, heightOf, holds, widthOf } from '../../../marks/geometry.ts'
import type { Rect } from '../../../marks/types.ts'
import { across, centerOf, endOf, extentOf, gapIn, LOOSE, sortedBy, startOf, stepsOf, withSpan } from '../places.ts'
import type { Bars } from '../plot/bars.ts'
import type { Dimension, Figure, Ruler } from '../types.ts'

/** Ems. A plot is at least so wide. */
const NARROWEST = 4

/** The ruler that measures the data, and any second one across the plot from it. */
export function rulersFor(
  rulers: Ruler[],
  bars: Bars | undefined,
  dimension: Dimension,
  { parts, em }: Figure,
): Ruler[] {
  const side = across(dimension)
  const isBeside = (ruler: Ruler) =>
    bars
      ? gapIn(ruler, bars, dimension) < 0 &&
        gapIn(ruler, bars, side) > -LOOSE * em &&
        gapIn(ruler, bars, side) < Math.max(12 * em, 2 * extentOf(bars, side))
      : ruler.isRuled ||
        !parts.lines.some(
          (line) => line.left < ruler.left - em && line.right > ruler.right + em && gapIn(line, ruler, 1) < 0,
        )
  const usable = rulers.filter(isBeside)
  const [first] = usable
  if (!first) return []
  const second = usable.find(
    (ruler) =>
      dimension === 1 &&
      gapIn(ruler, first, 0) > NARROWEST * em &&
      -gapIn(ruler, first, 1) > 0.4 * Math.max(heightOf(ruler), heightOf(first)) &&
      ruler.ticks.length > (ruler.isRuled ? 2 : 3),
  )
  return sortedBy(second ? [first, second] : [first], ({ left }) => left)
}

/** Of a plot with no ruler: its bars or its longest lines, and what lies under them as far as an axis. */
export function areaAround(bars: Bars | undefined, { parts }: Figure): Rect | undefined {
  if (bars)
    return bounds([bars, ...parts.lines.filter((line) => bars.dimension && gapIn(line, bars, 0) < -widthOf(bars) / 2)])
  const longest = least(parts.lines, (line) => -widthOf(line))
  if (!longest) return undefined
  const box = bounds(
    parts.lines.filter((line) => widthOf(line) > 0.3 * widthOf(longest) && gapIn(line, longest, 0) < 0),
  )
  const under = parts.rules[1].filter((rule) => -gapIn(rule, box, 0) > 0.9 * widthOf(box) && rule.top > box.bottom)
  return bounds([box, least(under, ({ top }) => top) ?? { ...box, bottom: box.bottom + widthOf(box) / 2 }])
}

/** The plot: what its bars, rulers, axes and gridlines span. */
export function areaSpanned(
  rulers: Ruler[],
  bars: Bars | undefined,
  dimension: Dimension,
  { parts, em }: Figure,
): Rect | undefined {
  const side = across(dimension)
  const [ruler, second] = rulers as [Ruler, Ruler?]
  const places = ruler.ticks.map(({ at }) => at)
  const step = Math.max(...stepsOf(places))
  const reach = withSpan(ruler, dimension, places[0]! - 1.05 * step, places.at(-1)! + 1.05 * step)
  const isLong = (part: Rect, along: Dimension) => extentOf(part, along) > NARROWEST * em
  const isBeside = (part: Rect) => gapIn(part, ruler, side) < 4 * em
  const grid = parts.rules[dimension].filter(
    (rule) => isLong(rule, side) && gapIn(rule, reach, dimension) <= 0 && isBeside(rule),
  )
  const upright = [...parts.rules[side], ...parts.boxes].filter(
    (part) =>
      isBeside(part) &&
      gapIn(part, ruler, side) > -LOOSE * em &&
      -gapIn(part, ruler, dimension) > 0.9 * (places.at(-1)! - places[0]!) &&
      extentOf(part, dimension) < 4 * extentOf(reach, dimension),
  )
  // The nearest is the axis. A frame around the whole chart is further, or holds the labels.
  const nearest = Math.min(...upright.map((part) => gapIn(part, ruler, side)))
  const spines = upright.filter((part) => gapIn(part, ruler, side) < nearest + em)
  const drawn = [...parts.lines, ...parts.polygons, ...parts.spots].filter((part) =>
    holds(withSpan(reach, side, -Infinity, Infinity), part, em),
  )
  const width = median(grid.map((rule) => extentOf(rule, side)))
  const spanning = [
    ...grid.filter((rule) => extentOf(rule, side) < 1.2 * width),
    ...spines,
    ...(bars ? [bars] : []),
    ...(second ? [second] : []),
  ]
  const isSpanned = spanning.length > 0 && isLong(bounds(spanning), side)
  if (!isSpanned && drawn.length === 0) return undefined
  const box = bounds(isSpanned ? spanning : [...spanning, ...drawn])
  const isAfter = centerOf(box, side) > centerOf(ruler, side)
  const inner = second
    ? withSpan(box, side, endOf(ruler, side), startOf(second, side))
    : isAfter
      ? withSpan(box, side, Math.min(endOf(ruler, side), startOf(box, side)), endOf(box, side))
      : box
  const ticked = withSpan(ruler, dimension, places[0]!, places.at(-1)!)
  const ends =
    spines.length > 0
      ? bounds([ticked, ...spines, ...(bars ? [bars] : [])])
      : bounds([ticked, ...spanning, ...drawn.filter((part) => gapIn(part, inner, side) < 0)])
  return withSpan(inner, dimension, startOf(ends, dimension), endOf(ends, dimension))
}
