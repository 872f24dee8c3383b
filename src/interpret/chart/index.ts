// What a chart shows. Measured values that are too close to tell apart count as equal throughout.
import { groupBy } from '../../marks/collections.ts'
import type { Chart } from '../../record/types.ts'
import type { Statement } from '../draft.ts'
import { caption } from './caption.ts'
import { dominance, lead, totals } from './comparisons.ts'
import { type ChartData, dataOf, type Series } from './data.ts'
import { extremes } from './extremes.ts'
import { correlation, trend } from './trends.ts'

/** Up to so many series, each has its own extremes, or its own trend. More sentences would not be read. */
const MOST_EXTREMES = 2
const MOST_TRENDS = 5

export function describeChart(chart: Chart): Statement[] {
  const data = dataOf(chart)
  if (!data) return []
  const { series, isOrdered } = data
  const axes = [...groupBy(series, ({ isOnSecondAxis }) => isOnSecondAxis).values()]
  const areApart = series.length <= MOST_EXTREMES && series.every(({ name, data }) => name && data.length > 1)
  const course = isOrdered ? trend : chart.chartType === 'scatter' ? correlation : () => []
  const followed = series.filter(({ name }) => name || series.length === 1)
  return [
    ...caption(data),
    ...(areApart ? series.map((own) => [own]) : axes).flatMap((group) => extremes(group, data)),
    ...(followed.length <= MOST_TRENDS ? followed.flatMap((own) => course(own, data)) : []),
    ...comparisons(axes[0]!, data),
  ]
}

/** Among series that share an axis. */
function comparisons(series: Series[], data: ChartData): Statement[] {
  if (data.chart.chartType === 'scatter') return []
  if (series.length > 1) return [...dominance(series, data), ...(data.chart.stacked ? totals(series, data) : [])]
  return data.series.length === 1 && !data.isOrdered ? lead(series[0]!) : []
}
