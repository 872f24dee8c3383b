// The series, categories and values that differ between two charts that were matched.
import type { Datum, Series } from '../../interpret/chart/data.ts'
import type { Cell } from '../../record/types.ts'
import { contentOf } from '../../write/nodes.ts'
import { oneLine } from '../../write/plain.ts'
import type { Sameness } from '../parts/names.ts'
import { onBoth } from '../parts/pairing.ts'
import { altered, boxAround, boxOf, comingsAndGoings, type Lone } from '../parts/places.ts'
import type { Both, Difference } from '../types.ts'
import type { Match } from './match.ts'

/** A measured one has its ≈. */
const written = (cell: Cell | undefined): string => (cell ? oneLine(contentOf(cell)) : '')

const cellsOf = (data: Datum[]): Cell[] => data.map(({ cell }) => cell)

export function nameChanges({ data, series, categories }: Match, isSame: Sameness): Difference[] {
  const tables = onBoth(data, ({ table }) => table)
  const renamed = (label: string, names: Both<Cell | undefined>): Difference[] => {
    // A series that has the chart to itself often goes without its name.
    const [a, b] = names
    return a && b && !isSame(a.text, b.text) ? [altered(label, [a, b], onBoth(names, written))] : []
  }
  const loneSeries = ({ name, data: own }: Series): Lone => ({
    label: 'series',
    text: written(name),
    box: boxAround(cellsOf(own)),
  })
  const loneCategories = (cells: Cell[], side: 0 | 1): Lone[] =>
    cells.map((cell) => {
      const row = data[side].series.flatMap((own) => own.data.filter(({ category }) => category === cell))
      return { label: 'category', text: written(cell), box: boxAround([cell, ...cellsOf(row)]) }
    })
  return [
    ...series.pairs.flatMap((pair) =>
      renamed(
        'series',
        onBoth(pair, ({ name }) => name),
      ),
    ),
    ...comingsAndGoings(
      tables,
      onBoth(series.lone, (lone) => lone.map(loneSeries)),
    ),
    ...(categories?.pairs.flatMap((pair) => renamed('category', pair)) ?? []),
    ...(categories ? comingsAndGoings(tables, onBoth(categories.lone, loneCategories)) : []),
  ]
}

/** Those of a whole series or category that came or went are told with it. */
export function valueChanges({ data, series, categories, values, agree, liesOn }: Match): Difference[] {
  const tables = onBoth(data, ({ table }) => table)
  const isAlone = data.every((own) => own.series.length === 1)
  const subjectOf = ({ series: { name }, category }: Datum): string =>
    [isAlone && category ? '' : written(name), written(category)].filter(Boolean).join(', ')
  const hasOwnRow = ({ category }: Datum) => category && categories && !categories.partnerOf(category)
  const isNew = (datum: Datum) => !hasOwnRow(datum) && !liesOn(datum, series.partnerOf(datum.series)!)
  const loneValue = (datum: Datum): Lone => ({
    label: 'value',
    ...(subjectOf(datum) && { subject: subjectOf(datum) }),
    text: written(datum.cell),
    box: boxOf(datum.cell),
  })
  return values.flatMap(({ pairs, lone }) => [
    ...pairs
      .filter(([a, b]) => !agree(a, b))
      .map(([a, b]) =>
        altered('value', [a.cell, b.cell], [written(a.cell), written(b.cell)], { subject: subjectOf(b) }),
      ),
    ...comingsAndGoings(
      tables,
      onBoth(lone, (own) => own.filter(isNew).map(loneValue)),
    ),
  ])
}
