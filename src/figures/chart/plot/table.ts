import { median } from '../../../marks/collections.ts'
import { bounds } from '../../../marks/geometry.ts'
import type { Label } from '../../types.ts'
import { type Domain, headingsAt } from '../axes/domain.ts'
import { clustersOf, missOf, sortedBy, stepsOf } from '../places.ts'
import type { Datum, Figure, Heading, Reading, Series } from '../types.ts'

export function tableOf(
  series: Series[],
  domain: Domain,
  keyTitle: Label[] | undefined,
  figure: Figure,
): Pick<Reading, 'header' | 'rows'> {
  const { em, grain, keys } = figure
  const pitch =
    median(
      series.flatMap(({ data }) =>
        stepsOf(
          sortedBy(
            data.map(({ at }) => at),
            Number,
          ),
        ),
      ),
    ) || em
  const hasBars = series.some(({ form }) => form === 'bar')
  const hasPoints = series.every(({ form }) => form === 'scatter')
  const isNamed = hasBars || !(domain.scale ?? domain.calendar)
  const entries = series.flatMap(({ data }, column) => data.map((datum) => ({ datum, column })))
  const filled = clustersOf(
    entries,
    ({ datum }) => datum.at,
    isNamed ? 0.3 * pitch : Math.max(2 * grain, hasPoints ? 0 : Math.min(0.1 * pitch, 0.15 * em)),
  ).flatMap((own) => {
    const rows: (Datum | undefined)[][] = []
    for (const { datum, column } of own) {
      const row = rows.find((cells) => !cells[column]) ?? rows[rows.push(series.map(() => undefined)) - 1]!
      row[column] = datum
    }
    const at = median(own.map(({ datum }) => datum.at))
    return rows.map((cells) => ({ ...bounds(cells.filter((cell) => cell !== undefined)), at, cells }))
  })
  const places = filled.map(({ at }) => at)
  const isEmpty = (at: number) => hasBars && missOf(places, at) > 0.7 * pitch && at > places[0]! && at < places.at(-1)!
  const empty = domain.ticks
    .filter(({ at }) => isEmpty(at))
    .map(({ at, labels }) => ({ ...bounds(labels), at, cells: series.map(() => undefined) }))
  const rows = sortedBy([...filled, ...empty], ({ at }) => at)
  const headings = headingsAt(rows, domain, figure, hasBars)

  // Bars that only their colours name.
  if (domain.ticks.length === 0 && series.length === 1) {
    for (const [at, { cells }] of rows.entries()) {
      const key = keys.length === rows.length && cells[0] ? keys[at] : undefined
      if (key) headings[at] = { labels: key.name }
    }
  }
  const headingOf = (labels: Label[] | undefined, data: Datum[]): Heading =>
    labels ? { labels } : { ...bounds(data), text: '' }
  const isAlone = (own: Series) => series.every((other) => other === own || other.ruler !== own.ruler)
  const nameOf = (own: Series) =>
    (series.length === 1 && keys.length > 1 ? undefined : own.name) ??
    (series.length > 1 && isAlone(own) ? own.ruler?.title : undefined)
  return {
    header: [headingOf(keyTitle, series[0]!.data), ...series.map((own) => headingOf(nameOf(own), own.data))],
    rows: rows.map(({ cells }, at) => ({ heading: headings[at]!, cells })),
  }
}
