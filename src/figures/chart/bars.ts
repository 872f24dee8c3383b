// Bars: boxes of one thickness that stand on one base, or on one another.

import { isPale } from '../../layout/rules.ts'
import { commonest, count, groupBy, least, median, splitWhere, sum } from '../../marks/collections.ts'
import { bounds, boundsOfPoints, holds, indexRects, widthOf } from '../../marks/geometry.ts'
import type { Rect } from '../../marks/types.ts'
import { colorGap, groupByColor } from './colors.ts'
import { across, centerOf, clustersOf, endOf, extentOf, gapIn, sortedBy, startOf, stepsOf } from './places.ts'
import { placeOf } from './scales.ts'
import type { Datum, Dimension, Figure, Part, Ruler, Series } from './types.ts'

export interface Bars extends Rect {
  /** The dimension of their values. */
  dimension: Dimension
  base: number
  thickness: number
  /** Side by side, in order. Each has what lies on one another at one place. */
  columns: Bar[][]
}

type Bar = Part & Omit<Datum, 'at'>

/** Ems. The parts of a stack, or a bar and its axis, may be so far apart. */
const SEAM = 0.22
/** A box with no channel darker than this is a band or a ground, unless it has an outline or a key. */
const PALEST = 240
/** By `colorGap`. A bar so near to a key is of its series. */
const KEY_COLOR = 30
const MOST_BOXES = 3000

export function findBars(figure: Figure, rulers: [Ruler[], Ruler[]]): Bars | undefined {
  const { parts, keys, grain, em } = figure
  const isSeen = (box: Part) =>
    !isPale(box.color, PALEST) ||
    box.marks.some(({ color }) => !isPale(color, PALEST)) ||
    keys.some(({ color }) => colorGap(color, box.color) < 4)
  const boxes = parts.boxes.filter(isSeen)
  if (boxes.length > MOST_BOXES) return undefined
  const found = ([1, 0] as const).flatMap((dimension) => {
    const thicknessOf = (box: Part) => extentOf(box, across(dimension))
    const sorted = sortedBy(
      boxes.filter((box) => thicknessOf(box) > Math.max(3 * grain, 0.1 * em)),
      thicknessOf,
    )
    return splitWhere(sorted, (box, group) => thicknessOf(box) > 1.12 * thicknessOf(group.at(-1)!) + 4 * grain).flatMap(
      (alike) => barsOf(alike, dimension, rulers[dimension], figure) ?? [],
    )
  })
  // One or two boxes in a plot of lines or points are its legend, an inset or a highlight.
  const isCrowded = parts.spots.length > 4 || parts.lines.some((line) => widthOf(line) > 8 * em)
  return least(
    found.filter(
      ({ columns }) => !isCrowded || columns.length > (rulers[1].length > 0 && columns[0]!.length === 1 ? 1 : 0),
    ),
    ({ columns, dimension }) => -sum(columns, (column) => 1 + column.length) * (rulers[dimension].length > 0 ? 1.5 : 1),
  )
}

function barsOf(boxes: Part[], dimension: Dimension, rulers: Ruler[], figure: Figure): Bars | undefined {
  const { grain, em, parts } = figure
  const side = across(dimension)
  const thickness = median(boxes.map((box) => extentOf(box, side)))
  const slack = Math.max(3 * grain, 0.1 * em)
  const seam = Math.max(5 * grain, SEAM * em)
  const places = clustersOf(boxes, (box) => centerOf(box, side), Math.max(2 * grain, 0.15 * thickness))
  const edges = places.flatMap((own, place) =>
    own.flatMap((box) => [startOf(box, dimension), endOf(box, dimension)].map((at) => ({ at, place }))),
  )
  const zeros = rulers.map(({ scale }) => placeOf(scale, 0))
  const bases = clustersOf(edges, ({ at }) => at, slack).map((own) => ({
    at: median(own.map(({ at }) => at)),
    columns: new Set(own.map(({ place }) => place)).size,
  }))
  // Stacks of equal height are flush at both ends, and stand on the lower or the left one.
  const base = least(
    bases,
    ({ at, columns }) =>
      -columns -
      (zeros.some((zero) => Math.abs(zero - at) < 0.5 * em) ? 0.5 + columns / 2 : 0) +
      (dimension ? -at : at) / 1e6,
  )!.at
  const columns = places
    .map((own) => stackOn(own, base, dimension, seam, figure.exact))
    .filter((column) => column.length > 0)
  const bars = columns.flat()
  if (bars.length === 0) return undefined
  const box = bounds(bars)
  const lengths = bars.map((bar) => extentOf(bar, dimension))
  const areAlike = Math.max(...lengths) - Math.min(...lengths) <= 2 * slack
  const isAtZero = zeros.some((zero) => Math.abs(zero - base) < 0.5 * em)
  const spotted = new Set(parts.spots.map(({ marks }) => marks[0]))
  const areMarkers = bars.every(({ marks }) => spotted.has(marks[0]))
  if (areMarkers || (areAlike && !isAtZero) || (columns.length < places.length / 2 && !isAtZero)) return undefined
  // A plot's ground stands at zero too, but it holds the data.
  if (areAlike) {
    const drawnIn = indexRects([...parts.boxes, ...parts.lines, ...parts.spots, ...parts.polygons])
    const isGround = (bar: Bar) =>
      drawnIn(bar).some(
        (part) =>
          part.marks[0] !== bar.marks[0] &&
          !holds(part, bar, slack) &&
          gapIn(part, bar, 0) < -slack &&
          gapIn(part, bar, 1) < -slack,
      )
    if (bars.some(isGround) || bars.every(({ marks }) => 'width' in marks[0]!)) return undefined
  }
  return { ...box, dimension, base, thickness, columns }
}

/** The boxes at one place that stand on the base, or on one that does, on either side of it. */
function stackOn(boxes: Part[], base: number, dimension: Dimension, seam: number, exact: boolean): Bar[] {
  // Of boxes that lie on one another, such as a bar and its shadow, the uppermost that is filled.
  const distinct = clustersOf(boxes, (box) => startOf(box, dimension), seam / 4)
    .flatMap((flush) => clustersOf(flush, (box) => endOf(box, dimension), seam / 4))
    .flatMap((same) =>
      extentOf(same[0]!, dimension) < seam
        ? same
        : least(same, ({ marks: [mark] }) => ('width' in mark! ? 0 : -1 - mark!.z))!,
    )
  return ([1, -1] as const).flatMap((direction) => {
    const [footOf, tipOf] = direction > 0 ? [startOf, endOf] : [endOf, startOf]
    const stack: Bar[] = []
    const own = distinct.filter(
      (box) =>
        (centerOf(box, dimension) - base) * direction > 0 || (direction > 0 && centerOf(box, dimension) === base),
    )
    for (const box of sortedBy(own, (box) => direction * (footOf(box, dimension) + centerOf(box, dimension) / 1000))) {
      const foot = footOf(box, dimension)
      const { points } = box.marks[0]!
      // A bar that runs off the plot is cut there, but its outline still has its end.
      const to = tipOf(exact && points.length > 2 ? boundsOfPoints(points) : box, dimension)
      const under = least(stack, (bar) => Math.abs(bar.to - foot))
      const [toUnder, toBase] = [Math.abs((under?.to ?? Infinity) - foot), Math.abs(foot - base)]
      const overlaps = exact && under && toBase > seam && (under.to - foot) * direction > 0 && toUnder < 4 * seam
      if (Math.min(toUnder, toBase) > seam && !overlaps) continue
      if (under && (toUnder < toBase || overlaps)) {
        if (toUnder <= seam) under.to = (under.to + foot) / 2
        else if (box.marks[0]!.z > under.marks[0]!.z) under.to = foot
        stack.push({ ...box, from: under.to, to })
      } else stack.push({ ...box, to })
    }
    return stack
  })
}

/** Gathers columns into the groups that share a category: by their gaps, and by how their colours repeat. */
function groupsOf({ columns, dimension, thickness }: Bars, paintOf: (bar: Bar) => number, grain: number): Bar[][][] {
  const side = across(dimension)
  const centers = columns.map(([bar]) => centerOf(bar!, side))
  const steps = stepsOf(centers)
  const tight = Math.min(...steps)
  const runs = splitWhere(columns, (_, __, at) => steps[at - 1]! > tight + Math.max(0.1 * thickness, 5 * grain))
  const paintsOf = (run: Bar[][]) => run.map(([bar]) => paintOf(bar!))
  const isVaried = (run: Bar[][]) => new Set(paintsOf(run)).size === run.length
  const fullest = least(runs, (run) => -run.length)!
  const areRegular =
    runs.length > 1 && fullest.length > 1 && count(runs, (run) => run.length === fullest.length) === runs.length
  if (areRegular && !isVaried(fullest) && tight < 1.05 * thickness) return runs
  const paints = new Set(paintsOf(columns))
  if (paints.size === 1 || paints.size === columns.length || tight > 1.6 * thickness)
    return columns.map((column) => [column])
  if (!runs.every(isVaried)) {
    const period = paintsOf(columns).indexOf(paintsOf(columns)[0]!, 1)
    const repeats =
      period > 1 &&
      columns.length % period === 0 &&
      paintsOf(columns).every((paint, at, all) => paint === all[at % period])
    return splitWhere(columns, (_, __, at) => !repeats || at % period === 0)
  }
  // A bar of no length leaves a gap inside its group.
  const widest = (paints.size - 0.5) * tight
  return splitWhere(runs, (run, before) => {
    const all = [...before.flat(), ...run]
    return !isVaried(all) || centerOf(all.at(-1)![0]!, side) - centerOf(all[0]![0]!, side) > widest - tight / 4
  }).map((own) => own.flat())
}

/** A series for each colour. Each datum is at the middle of its group. */
export function seriesOfBars(bars: Bars, { exact, grain, keys }: Figure): Series[] {
  const side = across(bars.dimension)
  const all = bars.columns.flat()
  const keyedOf = (bar: Bar) => {
    const key = least(keys, ({ color }) => colorGap(color, bar.color))
    return { bar, color: key && keys.length > 1 && colorGap(key.color, bar.color) < KEY_COLOR ? key.color : bar.color }
  }
  const paints = new Map(
    groupByColor(all.map(keyedOf), exact).flatMap((own, paint) => own.map(({ bar }) => [bar, paint] as const)),
  )
  const groups = groupsOf(bars, (bar) => paints.get(bar)!, grain).map((group) => group.flat())
  // Colours that tell no series apart, but only liven the chart up or pick one bar out.
  const isOneSeries =
    groups.every((group) => group.length === 1) && (keys.length < 2 || new Set(paints.values()).size === all.length)
  const members = groups.flatMap((group) =>
    group.map((bar, at) => {
      const repeats = count(group.slice(0, at), (other) => paints.get(other) === paints.get(bar))
      return { bar, group, kind: isOneSeries ? '' : `${paints.get(bar)} ${repeats}` }
    }),
  )
  const kinds = [...groupBy(members, ({ kind }) => kind).values()]
  const fullest = Math.max(...groups.map((group) => extentOf(bounds(group), side)))
  const isFull = (group: Bar[]) => extentOf(bounds(group), side) > fullest - bars.thickness / 2
  const shifts = new Map(
    kinds.map((own) => [
      own[0]!.kind,
      own
        .filter(({ group }) => isFull(group))
        .map(({ bar, group }) => centerOf(bounds(group), side) - centerOf(bar, side)),
    ]),
  )
  const middles = new Map(
    [...groupBy(members, ({ group }) => group)].map(([group, [first]]) => {
      const own = shifts.get(first!.kind)!
      return [
        group,
        isFull(group) || own.length === 0 ? centerOf(bounds(group), side) : centerOf(first!.bar, side) + median(own),
      ]
    }),
  )
  return kinds.map((own) => ({
    form: 'bar',
    color: commonest(own, ({ bar }) => bar.color)!,
    marks: own.flatMap(({ bar }) => bar.marks),
    data: own.map(({ bar: { left, top, right, bottom, from, to }, group }) => ({
      left,
      top,
      right,
      bottom,
      from,
      to,
      at: middles.get(group)!,
    })),
  }))
}
