// What changed between two charts: their data and their words, however they are drawn.
import { dataOf } from '../../interpret/chart/data.ts'
import { count, sum } from '../../marks/collections.ts'
import type { Chart } from '../../record/types.ts'
import { samenessIn } from '../parts/names.ts'
import { onBoth } from '../parts/pairing.ts'
import { altered, boxOf } from '../parts/places.ts'
import type { Both, Compared, Difference, ReadSide } from '../types.ts'
import { nameChanges, valueChanges } from './changes.ts'
import { type Match, matchData } from './match.ts'
import { pairTitles, titleChanges } from './titles.ts'

/** The share of the smaller chart's values that, if they stand as they were, show that the two have one source. */
const KEPT_VALUES = 0.4
/** The share of its values that must have a counterpart, where they were all replaced. */
const KEPT_PLACES = 0.5

export function compareCharts(sides: Both<ReadSide<Chart>>): Compared<Difference> | undefined {
  const charts = onBoth(sides, ({ figure }) => figure)
  const [before, after] = onBoth(charts, dataOf)
  if (!before || !after) return undefined
  const isSame = samenessIn(charts)
  const match = matchData([before, after], isSame)
  const titles = pairTitles(charts, isSame)
  const renamed = count(match.series.pairs, ([a, b]) => !isSame(a.name?.text ?? '', b.name?.text ?? ''))
  const wordsKept = titles.kept + count(match.series.pairs, ([a, b]) => Boolean(a.name && b.name)) - renamed
  const wordsLost = titles.changed.pairs.length + renamed + Math.min(...match.series.lone.map(({ length }) => length))
  if (!areRelated(match, wordsKept - wordsLost)) return undefined
  const types = onBoth([before, after], ({ chart, series }) => typeOf(chart, series.length))
  const retyped = differInType(charts, Math.min(before.series.length, after.series.length))
  return {
    shared: onBoth(charts, boxOf),
    found: [
      ...(retyped ? [altered('chart', charts, types, { aspect: 'type' })] : []),
      ...titleChanges(charts, titles.changed),
      ...nameChanges(match, isSame),
      ...valueChanges(match),
    ],
  }
}

/** Either much of the data stands, or the same table was filled anew under words that mostly stand. */
function areRelated({ data, values, agree }: Match, wordBalance: number): boolean {
  const pairs = values.flatMap((own) => own.pairs)
  const fewer = Math.min(...data.map(({ series }) => sum(series, (own) => own.data.length)))
  if (count(pairs, ([a, b]) => agree(a, b)) >= KEPT_VALUES * fewer) return true
  return pairs.length >= KEPT_PLACES * fewer && wordBalance >= 0
}

/** One series alone is not stacked on anything. */
function typeOf({ chartType, horizontal, stacked }: Chart, series: number): string {
  return [stacked && series > 1 && 'stacked', horizontal && 'horizontal', chartType].filter(Boolean).join(' ')
}

const differInType = ([a, b]: Both<Chart>, series: number): boolean => typeOf(a, series) !== typeOf(b, series)
