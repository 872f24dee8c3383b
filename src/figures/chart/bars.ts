// Bars: boxes of one thickness that stand on one base, or on one another.

import { isPale } from '../../layout/rules.ts'
import { count, least, median, splitWhere, sum } from '../../marks/collections.ts'
import { bounds, boundsOfPoints, grow, holds, indexRects, widthOf } from '../../marks/geometry.ts'
import type { Rect } from '../../marks/types.ts'
import { colorGap, isGray } from './colors.ts'
import { across, centerOf, clustersOf, endOf, extentOf, gapIn, sortedBy, startOf } from './places.ts'
import { placeOf } from './scales.ts'
import type { Datum, Dimension, Figure, Part, Ruler } from './types.ts'

export interface Bars extends Rect {
  /** The dimension of their values. */
  dimension: Dimension
  base: number
  thickness: number
  /** Side by side, in order. Each has what lies on one another at one place. */
  columns: Bar[][]
}

export type Bar = Part & Omit<Datum, 'at'>

/** Ems. The parts of a stack, or a bar and its axis, may be so far apart. */
const SEAM = 0.22
/** A box with no channel darker than this is a band or a ground, unless it has an outline or a key. */
const PALEST = 240
const MOST_BOXES = 3000

export function findBars(figure: Figure, rulers: [Ruler[], Ruler[]]): Bars | undefined {
  const { parts, keys, grain, em } = figure
  const isSeen = (box: Part) =>
    !isPale(box.color, PALEST) ||
    box.marks.some(({ color }) => !isPale(color, PALEST)) ||
    keys.some(({ color }) => colorGap(color, box.color) < 4)
  const isLegend = (box: Part) =>
    isPale(box.color, 215) && keys.some(({ sample, name }) => holds(box, sample) && holds(box, name[0]!, 0.2 * em))
  const solid = parts.boxes.filter((box) => isSeen(box) && !isLegend(box))
  const isBare = parts.spots.length + parts.lines.length + parts.polygons.length === 0 && solid.length < 3
  // Impulses are bars too, where nothing else is drawn.
  const impulses = isBare
    ? parts.rules[0].filter(({ color }) => !isGray(color)).map((rule) => ({ ...rule, ...grow(rule, 0.15 * em, 0) }))
    : []
  const boxes = [...solid, ...impulses]
  if (boxes.length > MOST_BOXES) return undefined
  const found = ([1, 0] as const).flatMap((dimension) => {
    const thicknessOf = (box: Part) => extentOf(box, across(dimension))
    const sorted = sortedBy(
      boxes.filter((box) => thicknessOf(box) > Math.max(3 * grain, 0.1 * em)),
      thicknessOf,
    )
    return splitWhere(sorted, (box, group) => thicknessOf(box) > 1.12 * thicknessOf(group.at(-1)!) + 4 * grain).flatMap(
      (alike) => {
        const bars = barsOf(alike, dimension, rulers[dimension], figure)
        if (!bars) return []
        // The edge of the plot may cut the outer bars, and the bins of a histogram may differ.
        const isFellow = (box: Part) =>
          [startOf, endOf].some((edgeOf) => Math.abs(edgeOf(box, dimension) - bars.base) < SEAM * em) &&
          thicknessOf(box) > 0.3 * bars.thickness &&
          thicknessOf(box) < 6 * bars.thickness &&
          gapIn(box, bars, across(dimension)) < 1.5 * bars.thickness &&
          alike.some(({ color }) => colorGap(color, box.color) < 4) &&
          alike.every((bar) => gapIn(bar, box, across(dimension)) > -SEAM * em)
        const fellows = alike.length > 1 && alike.length < 200 ? sorted.filter(isFellow) : []
        return (fellows.length > 0 && barsOf([...alike, ...fellows], dimension, rulers[dimension], figure)) || bars
      },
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
  // In a picture, the axis shows between the bars as pieces that are as thick as they are.
  const isAxis = (box: Part) =>
    !figure.exact &&
    isGray(box.color) &&
    extentOf(box, dimension) < 8 * grain &&
    Math.abs(centerOf(box, dimension) - base) < 3 * grain
  const stacks = places.map((own) =>
    stackOn(
      own.filter((box) => !isAxis(box)),
      base,
      dimension,
      seam,
      figure.exact,
    ),
  )
  if (rulers.length === 0) addPanels(stacks, places, dimension, slack)
  const columns = stacks.filter((column) => column.length > 0)
  const bars = columns.flat()
  if (bars.length === 0) return undefined
  const box = bounds(bars)
  const lengths = bars.map((bar) => extentOf(bar, dimension))
  const areAlike = Math.max(...lengths) - Math.min(...lengths) <= 2 * slack
  const isAtZero = zeros.some((zero) => Math.abs(zero - base) < 0.5 * em)
  const spotted = new Set(parts.spots.map(({ marks }) => marks[0]))
  const areMarkers = bars.every(({ marks }) => spotted.has(marks[0]))
  // Boxes that float are those of a timeline, a waterfall or a box plot. Equal ones are the cells of a table or a map.
  const floating = count(
    places,
    (own, at) => stacks[at]!.length === 0 && own.some((other) => !isAxis(other) && gapIn(other, box, dimension) < 0),
  )
  if (
    areMarkers ||
    (areAlike && !(isAtZero && bars.length === columns.length)) ||
    floating >= Math.max(2, 0.3 * places.length)
  )
    return undefined
  if (columns.length < places.length / 2 && !isAtZero) return undefined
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

/** With no axis, further sets of bars may stand beside the first, each on a base of its own, and share its categories. */
function addPanels(stacks: Bar[][], places: Part[][], dimension: Dimension, slack: number): void {
  const spare = places.flatMap((boxes, place) =>
    boxes
      .filter((box) => stacks[place]!.every((bar) => gapIn(bar, box, dimension) > -slack))
      .map((box) => ({ box, place })),
  )
  const [footOf, tipOf] = dimension ? [endOf, startOf] : [startOf, endOf]
  for (const panel of clustersOf(spare, ({ box }) => footOf(box, dimension), slack)) {
    const tips = panel.map(({ box }) => tipOf(box, dimension))
    if (panel.length < Math.max(2, places.length / 2) || Math.max(...tips) - Math.min(...tips) < 2 * slack) continue
    for (const { box, place } of panel)
      stacks[place]!.push({ ...box, from: footOf(box, dimension), to: tipOf(box, dimension) })
  }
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
      if (Math.min(toUnder, toBase) > seam && !overlaps) {
        // A picture may have lost the part under this one, if a label filled it.
        const gap = (foot - (stack.at(-1)?.to ?? base)) * direction
        if (!exact && gap > 0 && gap < (stack.length > 0 ? 12 : 8) * seam) stack.push({ ...box, from: foot, to })
        continue
      }
      // In a picture, a gridline or a label may cut a bar in two.
      if (under && toUnder < toBase && !exact && colorGap(under.color, box.color) < 10) {
        Object.assign(under, bounds([under, box]), { to, marks: [...under.marks, ...box.marks] })
      } else if (under && (toUnder < toBase || overlaps)) {
        if (toUnder <= seam) under.to = (under.to + foot) / 2
        else if (box.marks[0]!.z > under.marks[0]!.z) under.to = foot
        stack.push({ ...box, from: under.to, to })
      } else stack.push({ ...box, to })
    }
    return stack
  })
}
