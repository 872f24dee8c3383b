// What is drawn in a plot, before its categories are known.

import { isPale } from '../../../layout/rules.ts'
import { count, least, median, sum } from '../../../marks/collections.ts'
import { bounds, heightOf, holds } from '../../../marks/geometry.ts'
import type { Rect, Shape } from '../../../marks/types.ts'
import { areaAround, areaSpanned, rulersFor } from '../axes/frame.ts'
import { findRulers } from '../axes/rulers.ts'
import { placeOf } from '../axes/scales.ts'
import { without } from '../parts.ts'
import { clustersOf, gapIn, HAIR, SLIP, sizeOf } from '../places.ts'
import type { Figure, Ruler, Series } from '../types.ts'
import { findAreas } from './areas.ts'
import { type Bars, findBars } from './bars.ts'
import { type Curve, type Gap, heightAt, markedOf } from './curves.ts'
import { seriesOfBars } from './groups.ts'
import { findLines } from './lines.ts'
import { seriesOfSpots, shareSpots } from './points.ts'

export interface Drawing {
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

export function findDrawing(figure: Figure): Drawing | undefined {
  const found: [Ruler[], Ruler[]] = [findRulers(figure, 0), findRulers(figure, 1)]
  // A few boxes may be a logo, a legend or an inset, beside a plot of something else.
  const boxes = findBars(figure, found)
  const choices = (boxes && boxes.columns.length < 4 ? [boxes, undefined] : [boxes]).flatMap(
    (own) => drawingOf(own, found, figure) ?? [],
  )
  const drawing = least(choices, (own) => -weightOf(own))
  return drawing && !isSeveral(drawing, found[1], figure) ? drawing : undefined
}

/** Plots side by side: an upright scale stands among the data or before another plot, or the lines break off at frames. */
function isSeveral(
  { bars, rulers, curves, series }: Drawing,
  found: Ruler[],
  { parts, keys, em, exact }: Figure,
): boolean {
  if (bars?.dimension === 0 || rulers.length === 0) return false
  const data = bounds([...curves, ...series.flatMap((own) => own.data)])
  const isAmong = (ruler: Ruler) =>
    ruler !== rulers[0] &&
    ruler.isRuled &&
    ruler.ticks.length > 2 &&
    (ruler.left > data.left + 4 * em || (exact && ruler.right < rulers[0]!.left)) &&
    gapIn(ruler, rulers[0]!, 1) < -heightOf(ruler) / 2 &&
    [...parts.boxes, ...parts.lines].some(
      (part) =>
        part.left > ruler.right &&
        part.left < ruler.right + 5 * em &&
        heightOf(part) > 2 * em &&
        heightOf(part) < 1.1 * heightOf(ruler) &&
        gapIn(part, ruler, 1) < -em &&
        !isPale(part.color) &&
        !keys.some(({ sample }) => holds(part, sample)),
    )
  const isFramed = ([from, to]: Gap) =>
    parts.rules[0].some(
      (rule) =>
        rule.left > from && rule.right < to && heightOf(rule) > heightOf(rulers[0]!) / 2 && !isPale(rule.color, 150),
    )
  return found.some(isAmong) || (exact && curves.some(({ gaps }) => count(gaps, isFramed) > 1))
}

/** The length of its marks, which counts for more if they can be measured. */
const weightOf = ({ series, curves, rulers }: Drawing): number =>
  (rulers.length > 0 ? 4 : 1) * sum([...curves, ...series.flatMap(({ data }) => data)], sizeOf)

function drawingOf(bars: Bars | undefined, found: [Ruler[], Ruler[]], figure: Figure): Drawing | undefined {
  const { em, grain, exact } = figure
  const dimension = bars?.dimension ?? 1
  const rulers = rulersFor(found[dimension], bars, dimension, figure)
  const area = rulers.length > 0 ? areaSpanned(rulers, bars, dimension, figure) : areaAround(bars, figure)
  if (!area) return undefined
  const zero = bars?.base ?? (rulers[0] ? placeOf(rulers[0].scale, 0) : area.bottom)
  const ofBars = bars ? seriesOfBars(bars, figure) : []
  const slotsAt = (places: number[]) => clustersOf(places, Number, Math.max(4 * grain, HAIR * em)).map(median)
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
    areas.some(({ edge }) => xs.every((x, at) => Math.abs(heightAt(edge, x) - ys[at]!) < SLIP * em))
  const curves = [...areas, ...lines.filter((line) => !isEdge(line))]
  const bands = rest.parts.polygons.filter((band) => lines.some((line) => holds(band, line, 0.2 * em)))
  const series = [
    ...ofBars,
    ...seriesOfSpots(shareSpots(curves, rest, area), ofColumns, !bars && curves.length === 0, figure),
  ]
  if (series.length + curves.length === 0) return undefined
  const slots = bars
    ? ofColumns
    : slotsAt(curves.flatMap((curve) => (exact || curve.markers.length < 3 ? curve.corners : markedOf(curve))))
  return { bars, rulers, area, zero, curves, series, slots, marks: [...lines, ...bands].flatMap(({ marks }) => marks) }
}
