// What the places along the category axis mean, and the headings of the rows at them.

import { count, median } from '../../marks/collections.ts'
import { bounds } from '../../marks/geometry.ts'
import type { Rect } from '../../marks/types.ts'
import type { Axis } from '../../record/types.ts'
import { type Calendar, calendarOf, datesAt } from './dates.ts'
import { multiplied } from './multiplier.ts'
import { missOf, nearestIndex, stepsOf } from './places.ts'
import { LABEL_SLACK } from './rulers.ts'
import { fitScale, measured, valueAt, worthOf } from './scales.ts'
import { textOfLabels } from './texts.ts'
import type { Dimension, Figure, Heading, Scale, Tick } from './types.ts'

export interface Domain {
  ticks: Tick[]
  kind: Axis['scale']
  /** Of numbers, years among them. */
  scale?: Scale
  /** A multiplier stands beside the ticks, so their own texts are not their values. */
  isMultiplied?: boolean
  calendar?: Calendar
}

const [FIRST_YEAR, LAST_YEAR] = [1500, 2200]

export function domainOf(ticks: Tick[], dimension: Dimension, figure: Figure): Domain {
  const { texts, em, grain, exact } = figure
  for (const { labels } of ticks) texts.take('tick', labels)
  const sightings = ticks.map(({ at, labels }) => ({
    at,
    values:
      labels.length === 1 && texts.isNumber(labels[0]!)
        ? texts.amountOf(labels[0]!)!.guesses.map(({ value }) => value)
        : [],
  }))
  const fitted = ticks.length > 1 ? fitScale(sightings, LABEL_SLACK * em, grain) : undefined
  const values = fitted?.values.filter((value) => value !== undefined) ?? []
  const calendar = calendarOf(ticks, grain)
  if (fitted && values.length >= (exact ? 0.9 : 0.6) * ticks.length) {
    const areYears =
      values.every((value) => Number.isInteger(value) && value > FIRST_YEAR && value < LAST_YEAR) &&
      Math.abs(values[0]! - values.at(-1)!) < 400
    const scale = multiplied(fitted.scale, bounds(ticks.flatMap(({ labels }) => labels)), dimension, figure)
    const kind = areYears ? 'date' : scale.log ? 'log' : 'linear'
    // A tick among years that is none was misread, and its row is named by the scale.
    const read = ticks.map((tick, at) =>
      areYears &&
      !exact &&
      fitted.values[at] === undefined &&
      !/(?:19|20)\d\d|\p{L}{3}/u.test(textOfLabels(tick.labels))
        ? { ...tick, isMisread: true }
        : tick,
    )
    return { ticks: read, kind, scale, isMultiplied: scale !== fitted.scale, calendar: areYears ? calendar : undefined }
  }
  return { ticks, kind: calendar ? 'date' : 'category', calendar }
}

/** The heading of each row. A row that is not at a tick is named by the axis's scale, if it has one. */
export function headingsAt(
  rows: (Rect & { at: number })[],
  domain: Domain,
  { em, grain }: Figure,
  areSlots: boolean,
): Heading[] {
  const { ticks, scale, calendar } = domain
  const places = rows.map(({ at }) => at)
  const pitch = median(stepsOf(places).filter((step) => step > 4 * grain)) || Infinity
  const tickPlaces = ticks.map(({ at }) => at)
  const areTicked =
    places.length > 2 && places.every((place) => missOf(tickPlaces, place) < Math.min(0.1 * pitch, 0.3 * em))
  const reach =
    areSlots || areTicked || !(scale ?? calendar)
      ? Math.min(0.45 * pitch, 3 * em)
      : Math.min(0.3 * pitch, Math.max(3 * grain, 0.02 * em))
  const named = places.map((place) => {
    const tick = ticks[nearestIndex(tickPlaces, place)]
    const isNearest = tick && places[nearestIndex(places, tick.at)] === place
    return isNearest &&
      !tick.isMisread &&
      Math.abs(tick.at - place) <= reach &&
      !(scale && (domain.isMultiplied || tick.labels[0]!.letters.some(({ script }) => script)))
      ? tick
      : undefined
  })
  const whole = scale && Math.abs(valueAt(scale, places[0]!) - valueAt(scale, places.at(-1)!))
  const numbers =
    scale &&
    places.map((place) =>
      measured(
        valueAt(scale, place),
        worthOf(scale, place, scale.grain),
        scale.log ? valueAt(scale, place) : whole! || 1,
        ['', ''],
      ),
    )
  const isRegular =
    places.length > 3 && count(stepsOf(places), (step) => Math.abs(step / pitch - 1) < 0.15) > 0.7 * (places.length - 1)
  // Slanted labels may all be off their places by a part of a year.
  const isYearly = isRegular && domain.kind === 'date' && scale && worthOf(scale, 0, pitch) > 0.9
  const isWhole =
    scale &&
    places.every(
      (place) =>
        Math.abs(valueAt(scale, place) - Math.round(valueAt(scale, place))) <
        Math.min(isYearly ? 0.4 : 0.12, worthOf(scale, place, areSlots || isRegular ? 0.5 * em : 3 * grain)),
    )
  const dates = calendar && !isWhole && datesAt(places, calendar)
  // Dates are written in one way throughout.
  const keepsTicks = !dates || count(named, Boolean) >= 0.7 * named.length || !calendar.hasYears || areSlots
  return rows.map(({ left, top, right, bottom }, index): Heading => {
    const [tick, place] = [named[index], { left, top, right, bottom }]
    if (tick && keepsTicks) return { labels: tick.labels }
    if (dates) return { ...place, text: dates[index]! }
    const value = isWhole ? Math.round(valueAt(scale, places[index]!)) : numbers?.[index]?.value
    return value === undefined ? { ...place, text: '' } : { ...place, text: String(value), value }
  })
}
