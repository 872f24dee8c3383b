// Charts with axes: bars, lines, areas and points.
import { least, median, sum } from '../../marks/collections.ts'
import { bounds, heightOf, holds, widthOf } from '../../marks/geometry.ts'
import type { Rect } from '../../marks/types.ts'
import type { Refusal } from '../types.ts'
import { type Bars, findBars, seriesOfBars } from './bars.ts'
import { ticksBeside, ticksUnder } from './categories.ts'
import { findAreas, findLines, heightAt, shareSpots } from './curves.ts'
import { type Domain, domainOf } from './domain.ts'
import { gaugesOf } from './gauges.ts'
import { nameByKeys, nameByLabels } from './names.ts'
import { without } from './parts.ts'
import { across, centerOf, clustersOf, endOf, extentOf, gapIn, startOf, stepsOf, withSpan } from './places.ts'
import { readValues } from './printed.ts'
import { adopt, findRulers } from './rulers.ts'
import { placeOf } from './scales.ts'
import { seriesOfCurves } from './stations.ts'
import { tableOf } from './table.ts'
import { takeAxisTitle } from './titles.ts'
import type { Dimension, Figure, Reading, Ruler, Series } from './types.ts'

/** Ems. A plot is at least so wide. */
const NARROWEST = 4
/** More points than this are a cloud, whose table nobody would read. */
const MOST_SPOTS = 500

export function readPlot(figure: Figure): Reading | Refusal | undefined {
  const found: [Ruler[], Ruler[]] = [findRulers(figure, 0), findRulers(figure, 1)]
  const candidate = findBars(figure, found)
  const bars =
    candidate && (candidate.dimension === 1 || !isMissedBy(candidate, found[1], figure)) ? candidate : undefined
  const dimension = bars?.dimension ?? 1
  const side = across(dimension)
  const rulers = rulersFor(found[dimension], bars, dimension, figure)
  const area = areaOf(rulers, bars, dimension, figure)
  if (!area) return undefined
  for (const ruler of rulers) adopt(ruler, dimension, figure)
  const zero = bars?.base ?? (rulers[0] ? placeOf(rulers[0].scale, 0) : area.bottom)

  const ofBars = bars ? seriesOfBars(bars, figure) : []
  const rest = {
    ...figure,
    parts: without(
      figure.parts,
      ofBars.flatMap(({ marks }) => marks),
    ),
  }
  const areas = bars ? [] : findAreas(rest, area, zero)
  const drawn = dimension ? findLines(rest, area) : []
  const isEdge = (line: (typeof drawn)[number]) =>
    areas.some(({ edge }) =>
      line.edge.xs.every((x, at) => Math.abs(heightAt(edge, x) - line.edge.ys[at]!) < 0.25 * figure.em),
    )
  const lines = drawn.filter((line) => !isEdge(line))
  const clouds = dimension ? shareSpots([...lines, ...areas], rest, area) : []
  const curves = [...areas, ...lines]
  const hasKey = ({ color }: { color: number }) => figure.keys.some((key) => key.color === color)
  const scattered = clouds.filter(
    (spots) => (!bars && curves.length === 0) || spots.length > 2 * Number(figure.exact ? 1 : 3) || hasKey(spots[0]!),
  )
  if (ofBars.length + curves.length + scattered.length === 0) return undefined

  const slots = clustersOf(
    bars
      ? ofBars.flatMap(({ data }) => data.map(({ at }) => at))
      : curves.flatMap(({ markers, corners }) => (figure.exact ? corners : markers.map(({ center }) => center[0]))),
    (at) => at,
    4 * figure.grain,
  ).map(median)
  const floor = bounds([...(bars ? [bars] : []), ...curves, ...scattered.flat()]).bottom
  const ticks =
    bars && !dimension
      ? ticksBeside(figure, bars, slots)
      : ticksUnder(figure, area, floor - (bars ? 0 : 0.3 * figure.em), zero, slots)
  if (ticks.length === 0 && !(bars && figure.keys.length > 0) && !(rulers[0]?.isRuled && bars)) return undefined
  const domain = domainOf(ticks, side, figure)
  if (sum(scattered, ({ length }) => length) > MOST_SPOTS) return { because: `it has more than ${MOST_SPOTS} points` }

  const ofSpots = scattered.map(
    (spots): Series => ({
      form: 'scatter',
      color: spots[0]!.color,
      marker: spots[0]!.marker,
      marks: spots.flatMap(({ marks }) => marks),
      data: spots.map(({ left, top, right, bottom, center: [at, to] }) => ({ left, top, right, bottom, at, to })),
    }),
  )
  const lattice = bars
    ? { ...domain, kind: 'category' as const, ticks: slots.map((at) => ({ at, labels: [] })) }
    : domain
  const series = nameByKeys(
    [...ofBars, ...seriesOfCurves(curves, lattice, figure), ...ofSpots].filter(({ data }) => data.length > 0),
    figure,
  )
  for (const ruler of rulers) ruler.title = takeAxisTitle(ruler, dimension, area, figure)
  const gauges = gaugesOf(series, rulers, bars, figure)
  if (!gauges)
    return isPlainlyChart(bars, domain)
      ? { because: 'it has no scale and no printed values that agree with it' }
      : undefined
  readValues(gauges, dimension, figure)
  const keyTitle =
    ticks.length > 0 ? takeAxisTitle(bounds(ticks.flatMap(({ labels }) => labels)), side, area, figure) : undefined
  nameByLabels(series, area, dimension, figure)

  const forms = new Set(series.map(({ form }) => form))
  const second = series.flatMap(({ ruler }, at) => (ruler && ruler !== rulers[0] ? [at + 1] : []))
  return {
    chartType: forms.size > 1 ? 'mixed' : series[0]!.form,
    horizontal: dimension === 0,
    stacked: series.some(({ data }) => data.some(({ from }) => from !== undefined)),
    axes: [
      {
        role: 'category',
        scale: bars && domain.kind === 'linear' && ticks.length === slots.length ? 'category' : domain.kind,
        title: keyTitle,
      },
      ...rulers.map(({ scale, title }, at) => ({
        role: at ? ('second' as const) : ('value' as const),
        scale: scale.log ? ('log' as const) : ('linear' as const),
        title,
        columns: at ? second : undefined,
      })),
    ],
    ...tableOf(series, domain, keyTitle, figure),
    area,
    marks: [...series.flatMap(({ marks }) => marks), ...drawn.flatMap(({ marks }) => marks)],
  }
}

/** Boxes that seem to be sideways bars, in a plot whose upright scale measures something else. */
const isMissedBy = (bars: Bars, rulers: Ruler[], { parts }: Figure): boolean =>
  bars.columns.length < 3 && rulers.length > 0 && parts.lines.length > 0

/** Named bars of three lengths or more. */
const isPlainlyChart = (bars: Bars | undefined, { ticks }: Domain): boolean =>
  bars !== undefined && ticks.length >= 3 && new Set(bars.columns.flat().map(({ to }) => Math.round(to))).size > 2

/** The ruler that measures the data, and any second one across the plot from it. */
function rulersFor(rulers: Ruler[], bars: Bars | undefined, dimension: Dimension, { em }: Figure): Ruler[] {
  const side = across(dimension)
  const usable = rulers.filter(
    (ruler) =>
      !bars ||
      (gapIn(ruler, bars, dimension) < 0 &&
        gapIn(ruler, bars, side) > -0.5 * em &&
        gapIn(ruler, bars, side) < Math.max(12 * em, 2 * extentOf(bars, side))),
  )
  const [first] = usable
  if (!first) return []
  const second = usable.find(
    (ruler) =>
      dimension === 1 &&
      gapIn(ruler, first, 0) > NARROWEST * em &&
      -gapIn(ruler, first, 1) > 0.5 * Math.max(heightOf(ruler), heightOf(first)) &&
      (ruler.isRuled || ruler.ticks.length > 3),
  )
  return second ? (second.left < first.left ? [second, first] : [first, second]) : [first]
}

/** The plot: what its bars, rulers, axes and gridlines span. */
function areaOf(
  rulers: Ruler[],
  bars: Bars | undefined,
  dimension: Dimension,
  { parts, em }: Figure,
): Rect | undefined {
  const side = across(dimension)
  const [ruler, second] = rulers
  if (!ruler) {
    const curve = least(parts.lines, (line) => -widthOf(line))
    const drawn = bars
      ? [bars]
      : curve
        ? parts.lines.filter((line) => widthOf(line) > 0.3 * widthOf(curve) && gapIn(line, curve, 0) < 0)
        : []
    if (drawn.length === 0) return undefined
    const box = bounds(drawn)
    const under = parts.rules[1].filter(
      (rule) => !bars && -gapIn(rule, box, 0) > 0.9 * widthOf(box) && rule.top > box.bottom,
    )
    const floor = least(under, ({ top }) => top)
    const over = bars && dimension ? parts.lines.filter((line) => gapIn(line, box, 0) < -widthOf(box) / 2) : []
    return bounds([box, ...over, ...(floor ? [floor] : bars ? [] : [{ ...box, bottom: box.bottom + heightOf(box) }])])
  }
  const places = ruler.ticks.map(({ at }) => at)
  const step = Math.max(...stepsOf(places))
  const reach = withSpan(ruler, dimension, places[0]! - 1.05 * step, places.at(-1)! + 1.05 * step)
  const isLong = (part: Rect, along: Dimension) => extentOf(part, along) > NARROWEST * em
  const isBeside = (part: Rect) => gapIn(part, ruler, side) < 4 * em
  const grid = parts.rules[dimension].filter(
    (rule) => isLong(rule, side) && gapIn(rule, reach, dimension) <= 0 && isBeside(rule),
  )
  const spines = [...parts.rules[side], ...parts.boxes].filter(
    (part) =>
      isBeside(part) &&
      gapIn(part, ruler, side) > -0.5 * em &&
      -gapIn(part, ruler, dimension) > 0.9 * (places.at(-1)! - places[0]!) &&
      extentOf(part, dimension) < 4 * extentOf(reach, dimension),
  )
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
  const ends =
    spines.length > 0
      ? bounds([...spines, ...(bars ? [bars] : [])])
      : bounds([
          withSpan(ruler, dimension, places[0]!, places.at(-1)!),
          ...spanning,
          ...drawn.filter((part) => gapIn(part, inner, side) < 0),
        ])
  return withSpan(inner, dimension, startOf(ends, dimension), endOf(ends, dimension))
}
