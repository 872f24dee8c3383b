import { sum } from '../../marks/collections.ts'
import { capitalised } from '../../write/plain.ts'
import { type Statement, state } from '../draft.ts'
import { MOST_CITED } from './caption.ts'
import { type ChartData, compare, type Datum, type Series } from './data.ts'
import { amount, derived, place, seriesName } from './words.ts'

/** The course of a series from its first value to its last. */
export function trend(series: Series, data: ChartData): Statement[] {
  const [first, last] = [series.data[0]!, series.data.at(-1)!]
  if (first === last || series.data.every((datum) => compare(datum, first) === 0)) return []
  return state('trend', (draft) => {
    const subject = series.name || data.series.length > 1 ? seriesName(series, draft) : 'the value'
    const [from, to] = [first, last].map(({ cell, category }) => amount(cell, draft) + place(category, data, draft))
    const way = compare(last, first)
    if (way === 0) return capitalised(`${subject} ends about where it starts: ${from}, and ${to}.`)
    const course = `${way > 0 ? 'rises' : 'falls'} by ${derived('difference', [last, first], draft)}`
    const turns = turnsBack(series.data, way)
    const manner = turns ? `, with ${way > 0 ? 'falls' : 'rises'} on the way` : ''
    return capitalised(`${subject} ${course}${turns ? ' overall' : ''}, from ${from} to ${to}${manner}.`)
  })
}

/** Whether any value is surely behind the furthest before it. */
function turnsBack(data: Datum[], way: number): boolean {
  let furthest = data[0]!
  return data.some((datum) => {
    if (way * (datum.value - furthest.value) > 0) furthest = datum
    return compare(datum, furthest) === -way
  })
}

/** With fewer points, or a weaker correlation, chance gives as clear a slope too often. */
const FEWEST_POINTS = 8
const LEAST_CORRELATION = 0.7

/** The slope of a cloud of points, where it is plain. */
export function correlation(series: Series, data: ChartData): Statement[] {
  const points = series.data.filter(({ category }) => category?.value !== undefined)
  if (points.length < FEWEST_POINTS) return []
  const [xs, ys] = [centred(points.map(({ category }) => category!.value!)), centred(points.map(({ value }) => value))]
  const slope = dot(xs, ys) / Math.sqrt(dot(xs, xs) * dot(ys, ys))
  if (!(Math.abs(slope) >= LEAST_CORRELATION)) return []
  return state('trend', (draft) => {
    const scope = data.series.length > 1 ? ` of ${seriesName(series, draft)}` : ''
    draft.cite(points.length > MOST_CITED ? [data.table] : points.flatMap(({ cell, category }) => [category!, cell]))
    return `The points${scope} tend to ${slope > 0 ? 'rise' : 'fall'} as x grows.`
  })
}

function centred(values: number[]): number[] {
  const mean = sum(values, (value) => value) / values.length
  return values.map((value) => value - mean)
}

const dot = (a: number[], b: number[]): number => a.reduce((total, value, index) => total + value * b[index]!, 0)
