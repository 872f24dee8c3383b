// Charts with axes: bars, lines, areas and points.

import { count, least, median, sum } from '../../marks/collections.ts'
import { bounds, heightOf, holds, widthOf } from '../../marks/geometry.ts'
import type { Rect, Shape } from '../../marks/types.ts'
import type { Refusal } from '../types.ts'
import { findAreas } from './areas.ts'
import { type Bars, findBars } from './bars.ts'
import { ticksUnder } from './categories.ts'
import { colorGap, isGray, SAME_THIN } from './colors.ts'
import { type Curve, heightAt } from './curves.ts'
import { type Domain, domainOf } from './domain.ts'
import { areaAround, areaSpanned, rulersFor } from './frame.ts'
import { gaugesOf } from './gauges.ts'
import { addUnseenBars, seriesOfBars } from './groups.ts'
import { findLines } from './lines.ts'
import { nameByKeys, nameByLabels } from './names.ts'
import { without } from './parts.ts'
import { across, clustersOf, sortedBy, stepsOf } from './places.ts'
import { MOST_SPOTS, seriesOfSpots, shareSpots } from './points.ts'
import { readValues } from './printed.ts'
import { adopt, findRulers } from './rulers.ts'
import { placeOf } from './scales.ts'
import { ticksBeside } from './sideways.ts'
import { seriesOfCurves } from './stations.ts'
import { tableOf } from './table.ts'
import { takeAxisTitle } from './titles.ts'
import type { Figure, Reading, Ruler, Series } from './types.ts'

/** What is drawn in a plot, before its categories are known. */
interface Drawing {
  bars?: Bars
  rulers: Ruler[]
  area: Rect
  /** The place of the value 0. */
  zero: number
  curves: Curve[]
  /** Of bars and of points. */
  series: Series[]
  /** The places of its data, where the marks show them. */
  slots: number[]
  marks: Shape[]
}

export function readPlot(figure: Figure): Reading | Refusal | undefined {
  const found: [Ruler[], Ruler[]] = [findRulers(figure, 0), findRulers(figure, 1)]
  // A few boxes may be a logo, a legend or an inset, beside a plot of something else.
  const boxes = findBars(figure, found)
  const choices = (boxes && boxes.columns.length < 4 ? [boxes, undefined] : [boxes]).flatMap(
    (own) => drawingOf(own, found, figure) ?? [],
  )
  const drawing = least(choices, (own) => -weightOf(own))
  if (!drawing) return undefined
  const { bars, rulers, area, zero, curves, slots } = drawing
  const dimension = bars?.dimension ?? 1
  for (const ruler of rulers) adopt(ruler, dimension, figure)
  const floor = bounds([...curves, ...drawing.series.flatMap(({ data }) => data)]).bottom - (bars ? 0 : 0.3 * figure.em)
  const ticks = dimension ? ticksUnder(figure, area, floor, zero, slots) : ticksBeside(figure, bars!, slots)
  const domain = domainOf(ticks, across(dimension), figure)
  if (!isPlot(drawing, domain, figure)) return undefined
  if (!bars && sum(drawing.series, ({ data }) => data.length) > MOST_SPOTS)
    return { because: `it has more than ${MOST_SPOTS} points` }

  const ofCurves = seriesOfCurves(curves, domain, bars && slots, figure)
  // A straight line among other data, with no key and no markers, shows a trend or a limit.
  const isGuide = ({ name, marks, form }: Series) =>
    form === 'line' &&
    !name &&
    marks.length === 1 &&
    marks[0]!.points.length === 2 &&
    (drawing.series.length > 0 || ('dashed' in marks[0]! && marks[0].dashed))
  // In a picture, one with no key that is grey, or of the colour of some bars, is a scrap of them or of the grid.
  const isScrap = ({ name, form, color }: Series) =>
    !figure.exact &&
    bars &&
    form !== 'bar' &&
    !name &&
    (isGray(color) || drawing.series.some((own) => own.form === 'bar' && colorGap(own.color, color) < SAME_THIN))
  const drawn = nameByKeys([...drawing.series, ...ofCurves], figure).filter(
    (own) => own.data.length > 0 && !isGuide(own) && !isScrap(own),
  )
  if (drawn.length === 0) return undefined
  for (const ruler of rulers) ruler.title = takeAxisTitle(ruler, dimension, area, figure)
  const keyTitle =
    ticks.length > 0
      ? takeAxisTitle(bounds(ticks.flatMap(({ labels }) => labels)), across(dimension), area, figure)
      : undefined
  nameByLabels(drawn, area, dimension, figure)
  if (bars)
    addUnseenBars(
      drawn.filter(({ form }) => form === 'bar'),
      ticks.map(({ at }) => at),
      bars,
    )
  const gauges = gaugesOf(drawn, rulers, bars, figure)
  if (!gauges)
    return isPlainlyChart(drawing, domain)
      ? { because: 'it has no scale, and no printed values that agree with its marks' }
      : undefined
  readValues(gauges, dimension, figure)

  const series = drawn.filter((own) => gauges.has(own))
  for (const own of series)
    own.data = sortedBy(
      own.data.filter(({ shown }) => shown),
      ({ at }) => at,
    )
  const forms = new Set(series.map(({ form }) => form))
  const areNames = bars && domain.kind === 'linear' && ticks.length === slots.length
  return {
    chartType: forms.size > 1 ? 'mixed' : series[0]!.form,
    horizontal: dimension === 0,
    stacked: series.some(({ data }) => data.some(({ from }) => from !== undefined)),
    axes: [
      { role: 'category', scale: areNames ? 'category' : domain.kind, title: keyTitle },
      ...axesOf(rulers, series),
    ],
    ...tableOf(series, domain, keyTitle, figure),
    area,
    marks: [...drawing.marks, ...drawn.flatMap(({ marks }) => marks)],
  }
}

/** The length of its marks, which counts for more if they can be measured. */
const weightOf = ({ series, curves, rulers }: Drawing): number =>
  (rulers.length > 0 ? 4 : 1) *
  sum([...curves, ...series.flatMap(({ data }) => data)], (part) => widthOf(part) + heightOf(part))

function drawingOf(bars: Bars | undefined, found: [Ruler[], Ruler[]], figure: Figure): Drawing | undefined {
  const { em, grain, exact } = figure
  const dimension = bars?.dimension ?? 1
  const rulers = rulersFor(found[dimension], bars, dimension, figure)
  const area = rulers.length > 0 ? areaSpanned(rulers, bars, dimension, figure) : areaAround(bars, figure)
  if (!area) return undefined
  const zero = bars?.base ?? (rulers[0] ? placeOf(rulers[0].scale, 0) : area.bottom)
  const ofBars = bars ? seriesOfBars(bars, figure) : []
  const slotsAt = (places: number[]) => clustersOf(places, Number, Math.max(4 * grain, 0.1 * em)).map(median)
  const ofColumns = slotsAt(ofBars.flatMap(({ data }) => data.map(({ at }) => at)))
  if (!dimension) return { bars, rulers, area, zero, curves: [], series: ofBars, slots: ofColumns, marks: [] }

  const rest = {
    ...figure,
    parts: without(
      figure.parts,
      ofBars.flatMap(({ marks }) => marks),
    ),
  }
  const areas = bars ? [] : findAreas(rest, area, zero)
  const lines = findLines(rest, area)
  const isEdge = ({ edge: { xs, ys } }: Curve) =>
    areas.some(({ edge }) => xs.every((x, at) => Math.abs(heightAt(edge, x) - ys[at]!) < 0.25 * em))
  const curves = [...areas, ...lines.filter((line) => !isEdge(line))]
  const bands = rest.parts.polygons.filter((band) => lines.some((line) => holds(band, line, 0.2 * em)))
  const series = [
    ...ofBars,
    ...seriesOfSpots(shareSpots(curves, rest, area), ofColumns, !bars && curves.length === 0, figure),
  ]
  if (series.length + curves.length === 0) return undefined
  const slots = bars
    ? ofColumns
    : slotsAt(
        curves.flatMap(({ markers, corners }) =>
          exact || markers.length < 3 ? corners : markers.map(({ center }) => center[0]),
        ),
      )
  return { bars, rulers, area, zero, curves, series, slots, marks: [...lines, ...bands].flatMap(({ marks }) => marks) }
}

/** Bars need names or a scale. Lines and points, which any sketch has, need ticks that are evenly spaced or on a scale. */
function isPlot({ bars, rulers, curves, area }: Drawing, { ticks, kind }: Domain, { keys }: Figure): boolean {
  if (bars) return ticks.length > 0 || keys.length > 0 || rulers.some(({ isRuled }) => isRuled)
  const isSure = rulers.some(({ isRuled, scale }) => isRuled && scale.slope < 0)
  const isFull = isSure && rulers[0]!.ticks.length > 2 && curves.some((curve) => widthOf(curve) > 0.6 * widthOf(area))
  if (isFull || ticks.length < 2) return isFull
  const steps = stepsOf(ticks.map(({ at }) => at))
  const isEven = count(steps, (step) => Math.abs(step / median(steps) - 1) < 0.15) >= 0.6 * steps.length
  return kind === 'category'
    ? isEven && (isSure || (curves.length > 0 && ticks.length > 2))
    : rulers.length > 0 || curves.length > 0
}

/** Named bars of three lengths or more, or lines over an axis of numbers or dates. */
function isPlainlyChart({ bars }: Drawing, { ticks, kind }: Domain): boolean {
  if (ticks.length < 3) return false
  return bars
    ? new Set(bars.columns.flat().map(({ to }) => Math.round(to))).size > 2
    : kind !== 'category' && ticks.length > 3
}

const axesOf = (rulers: Ruler[], series: Series[]): Reading['axes'] =>
  rulers.map((ruler, at) => ({
    role: at ? 'second' : 'value',
    scale: ruler.scale.log ? 'log' : 'linear',
    title: ruler.title,
    columns: at ? series.flatMap((own, column) => (own.ruler === ruler ? [column + 1] : [])) : undefined,
  }))
