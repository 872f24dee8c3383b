// Which of a chart's values were found.
import { groupBy, least } from '../../../marks/collections.ts'
import { normalizedDistance } from '../../../marks/edit-distance.ts'
import { pairBestFirst } from '../../../marks/matching.ts'
import { type Datum, valueIn } from './tables.ts'

/** A name is another if at most this share of its characters differ. */
const MOST_EDITS = 0.5
/** A number names the place on an axis that is within this share of the axis's span. */
const SAME_PLACE = 0.02
/** Lets a value that is just on the limit pass, whatever its binary form. */
const ROUNDING = 1e-9

export interface Matching {
  missing: Datum[]
  extra: Datum[]
}

/** Pairs as many as can be, one to one. `tolerance` is a share of the true value. */
export function matchValues(truth: Datum[], found: Datum[], tolerance: number): Matching {
  const byValue = (a: Datum, b: Datum) => a.value - b.value
  const waiting = found.toSorted(byValue)
  const [missing, extra]: [Datum[], Datum[]] = [[], []]
  let next = 0
  for (const datum of truth.toSorted(byValue)) {
    const slack = Math.abs(datum.value) * (tolerance + ROUNDING)
    while (next < waiting.length && waiting[next]!.value < datum.value - slack) extra.push(waiting[next++]!)
    if (next < waiting.length && waiting[next]!.value <= datum.value + slack) next++
    else missing.push(datum)
  }
  return { missing, extra: [...extra, ...waiting.slice(next)] }
}

/** Likewise, but only within a row and series. The found table may be transposed as a whole. */
export function matchPlaces(truth: Datum[], found: Datum[], tolerance: number): Matching {
  const [rows, series] = [truth.map((datum) => datum.row), truth.map((datum) => datum.series)]
  // A chart need not print the name of its only series, or of its only row.
  const [rowOf, seriesOf] = [namer(rows), namer(series)]
  const placeOf = (row: string, name: string) => JSON.stringify([rowOf(row), seriesOf(name)])
  const wanted = groupBy(truth, (datum) => placeOf(datum.row, datum.series))
  const ways = [
    groupBy(found, (datum) => placeOf(datum.row, datum.series)),
    groupBy(found, (datum) => placeOf(datum.series, datum.row)),
  ].map((given): Matching => {
    const parts = [...new Set([...wanted.keys(), ...given.keys()])].map((place) =>
      matchValues(wanted.get(place) ?? [], given.get(place) ?? [], tolerance),
    )
    return { missing: parts.flatMap((part) => part.missing), extra: parts.flatMap((part) => part.extra) }
  })
  return least(ways, ({ missing }) => missing.length)!
}

/** The points of a scatter have no names, so each is paired with one of its class that lies near it both ways. */
export function matchPoints(truth: Datum[], found: Datum[], tolerance: number): Matching {
  const seriesOf = namer(truth.map((datum) => datum.series))
  const placeOf = (datum: Datum) => valueIn(datum.row) ?? NaN
  const span = Math.max(...truth.map(placeOf)) - Math.min(...truth.map(placeOf))
  const pairs = pairBestFirst(truth, found, (wanted, one) => {
    const across = Math.abs(placeOf(one) - placeOf(wanted)) / (span * SAME_PLACE + ROUNDING)
    const up = Math.abs(one.value - wanted.value) / (Math.abs(wanted.value) * tolerance + ROUNDING)
    return seriesOf(one.series) === wanted.series && across <= 1 && up <= 1 ? 3 - across - up : 0
  })
  const paired = new Set(pairs.flatMap((pair) => [pair.wanted, pair.found]))
  const isLeft = (datum: Datum) => !paired.has(datum)
  return { missing: truth.filter(isLeft), extra: found.filter(isLeft) }
}

const plain = (name: string): string =>
  name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\d]/gu, '')

/**
 * Gives the one of the true names that a name stands for: the nearest, if it is near enough and no other is as
 * near.
 */
function namer(all: string[]): (name: string) => string | undefined {
  const names = [...new Set(all)]
  if (names.length === 1) return () => names[0]
  const places = names.map(valueIn)
  const isAxis = places.every((place) => place !== undefined)
  const span = isAxis ? Math.max(...places) - Math.min(...places) : 0
  const costsOf = (name: string): number[] => {
    const place = valueIn(name)
    if (isAxis && place !== undefined) return places.map((own) => Math.abs(own - place) / (span * SAME_PLACE))
    return names.map((own) => normalizedDistance(plain(own), plain(name)) / MOST_EDITS + (own === name ? -1 : 0))
  }
  const known = new Map<string, string | undefined>()
  return (name) => {
    if (!known.has(name)) {
      const costs = costsOf(name)
      const lowest = Math.min(...costs)
      const isClear = lowest <= 1 && costs.indexOf(lowest) === costs.lastIndexOf(lowest)
      known.set(name, isClear ? names[costs.indexOf(lowest)] : undefined)
    }
    return known.get(name)
  }
}
