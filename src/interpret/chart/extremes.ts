import { listed } from '../../write/plain.ts'
import { type Draft, type Statement, state } from '../draft.ts'
import { isRound } from './caption.ts'
import { type ChartData, compare, type Datum, leaders, type Series } from './data.ts'
import { amount, label, place, seriesName } from './words.ts'

/** Where more values than this tie, they are not named. */
const MOST_TIED = 3

/** The highest and the lowest value of these series, which share an axis. */
export function extremes(series: Series[], data: ChartData): Statement[] {
  const all = series.flatMap((own) => own.data)
  if (all.length < 2) return []
  const [highest, lowest] = [leaders(all, 1), leaders(all, -1)]
  return state('extreme', (draft) => {
    const scope = scopeOf(series, data, draft)
    if (highest.some((datum) => compare(datum, lowest[0]!) === 0)) {
      const [low, high] = [amount(lowest[0]!.cell, draft), amount(highest[0]!.cell, draft)]
      return `All values${scope} ${low === high ? `are ${low}` : `lie between ${low} and ${high}`}.`
    }
    const [most, fewest] = isRound(data.chart) ? ['largest slice', 'smallest'] : ['highest value', 'lowest']
    const [high, low] = [highest, lowest].map((tied) => extreme(tied, series.length > 1, data, draft))
    return `The ${most}${scope} is ${high}; the ${fewest} is ${low}.`
  })
}

function scopeOf(series: Series[], data: ChartData, draft: Draft): string {
  if (series.length === data.series.length) return ''
  if (series.length === 1) return ` of ${seriesName(series[0]!, draft)}`
  return ` on the ${series[0]!.isOnSecondAxis ? 'second' : 'first'} axis`
}

function extreme(tied: Datum[], namesSeries: boolean, data: ChartData, draft: Draft): string {
  const [first, ...others] = tied as [Datum, ...Datum[]]
  const value = amount(first.cell, draft)
  if (tied.length > MOST_TIED) return value
  const whereIs = ({ cell, series, category }: Datum) => {
    draft.cite([cell])
    if (!namesSeries || !series.name) return place(category, data, draft).trim()
    const name = `for ${label(series.name, draft)}`
    return name + place(category, data, draft).replace(/^ for /, ' in ')
  }
  const places = tied.map(whereIs)
  if (places.includes('')) return value
  if (others.every((other) => other.value === first.value)) return `${value}, ${listed(places)}`
  const near = others.map(({ cell }, index) => `${amount(cell, draft)} ${places[index + 1]}`)
  return `${value}, ${places[0]} (too close to tell from ${listed(near)})`
}
