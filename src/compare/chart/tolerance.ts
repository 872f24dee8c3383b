// How far two readings of one value, or of one place on a scale, may lie apart.
import { axisOf, type ChartData, type Datum, lastPlaceOf, type Series } from '../../interpret/chart/data.ts'
import { median } from '../../marks/collections.ts'
import type { Cell } from '../../record/types.ts'
import { isFromPixels } from '../parts/names.ts'
import type { Both } from '../types.ts'

/** Shares of a scale by which a measured value may be off, whatever its digits say. Producers round to their own grid. */
const LEAST_ERROR = { drawn: 0.002, pixels: 0.005 }
/** A line's corner is found less well in pixels than a bar's end, the more so where lines cross. */
const LEAST_ERROR_OF_TRACED_LINE = 0.012
/** On a log scale, that share of a few decades is so many times more of the value itself. */
const LOG_STRETCH = 10
/** The share of its scale by which a point may seem to have moved sideways. */
const PLACE_ERROR = { drawn: 0.01, pixels: 0.025 }
const ISO_DATE = /^\d{4}-\d\d(?:-\d\d)?(?:[T ][\d:]+)?$/

export interface Tolerance {
  /** Whether they cannot be told apart. */
  agree(a: Datum, b: Datum): boolean
  /** Whether the rows are numbers or dates on a scale. */
  isOnScale: boolean
  isSamePlace(a: Cell, b: Cell): boolean
  /** Whether a point is on the line that a series draws. Two readings of one curve need not stop at the same places. */
  liesOn(point: Datum, line: Series): boolean
}

const placeOf = ({ text, value }: Cell): number => value ?? (ISO_DATE.test(text) ? Date.parse(text) : Number.NaN)

export function toleranceOf(data: Both<ChartData>): Tolerance {
  const errors = new Map(data.flatMap(errorsIn))
  const places = data.flatMap(({ categories }) => categories.map(placeOf))
  const isMeasured = data.some(({ categories }) => categories.some(({ read }) => read === 'measured'))
  const isOnScale = isMeasured && !places.some(Number.isNaN)
  const reach =
    PLACE_ERROR[data.some(({ chart }) => isFromPixels(chart)) ? 'pixels' : 'drawn'] *
    (places.reduce((a, b) => Math.max(a, b), -Infinity) - places.reduce((a, b) => Math.min(a, b), Infinity))
  const isLine = data.every(({ chart }) => chart.chartType === 'line' || chart.chartType === 'area')
  return {
    isOnScale,
    agree(a, b) {
      // A printed value was rounded, and its mark was not.
      const rounding = a.cell.read === b.cell.read ? 0 : lastPrintedPlace(a.cell.read === 'measured' ? b : a) / 2
      return Math.abs(a.value - b.value) <= errors.get(a)! + errors.get(b)! + rounding
    },
    isSamePlace: (a, b) => Math.abs(placeOf(a) - placeOf(b)) <= reach,
    liesOn(point, { data: line }) {
      if (!isOnScale || !isLine || !point.category) return false
      const at = placeOf(point.category)
      return line.slice(1).some((end, index) => {
        const start = line[index]!
        if (!start.category || !end.category) return false
        const [from, to] = [placeOf(start.category), placeOf(end.category)]
        const expected = start.value + ((end.value - start.value) * (at - from)) / (to - from)
        return from <= at && at <= to && Math.abs(point.value - expected) <= errors.get(point)! + errors.get(end)!
      })
    },
  }
}

/** A round value, such as 1,200 among 1,215 and 980, is as exact as its fellows. */
const lastPrintedPlace = ({ cell, series }: Datum): number =>
  Math.min(
    lastPlaceOf(cell),
    median(series.data.flatMap((own) => (own.cell.read === cell.read ? lastPlaceOf(own.cell) : []))),
  )

function errorsIn({ chart, series }: ChartData): [Datum, number][] {
  const traced = ['line', 'area', 'mixed'].includes(chart.chartType) ? LEAST_ERROR_OF_TRACED_LINE : LEAST_ERROR.pixels
  const share = isFromPixels(chart) ? traced : LEAST_ERROR.drawn
  return series.flatMap(({ data, isOnSecondAxis }) => {
    const isLog = axisOf(chart, isOnSecondAxis ? 'second' : 'value')?.scale === 'log'
    const fellows = series.filter((own) => own.isOnSecondAxis === isOnSecondAxis).flatMap((own) => own.data)
    const largest = fellows.reduce((most, { value }) => Math.max(most, Math.abs(value)), 0)
    const usual = median(data.map(({ error }) => error))
    return data.map((datum): [Datum, number] => {
      if (datum.cell.read !== 'measured') return [datum, 0]
      if (isLog) return [datum, Math.max(datum.error, LOG_STRETCH * share * Math.abs(datum.value))]
      return [datum, Math.max(Math.min(datum.error, usual), share * largest)]
    })
  })
}
