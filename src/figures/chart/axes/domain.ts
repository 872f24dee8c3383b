// What the places along the category axis mean, and the headings of the rows at them.

import { count, median } from '../../../marks/collections.ts'
import { bounds } from '../../../marks/geometry.ts'
import type { Rect } from '../../../marks/types.ts'
import type { Axis } from '../../../record/types.ts'
import { areEvenlySpaced, HAIR, LOOSE, missOf, nearestIndex, SLIP, stepsOf } from '../places.ts'
import { textOfLabels } from '../text/texts.ts'
import type { Dimension, Figure, Heading, Scale, Tick } from '../types.ts'
import { type Calendar, calendarOf, datesAt } from './dates.ts'
import { multiplied } from './multiplier.ts'
import { LABEL_SLACK } from './rulers.ts'
import { fitScale, measured, valueAt, worthOf } from './scales.ts'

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
/** Ems from a category's label to its data. */
const NAME_REACH = 3
/** How far a place may be from its whole number; and from its year, since slanted labels may all be off. */
const [OFF_WHOLE, OFF_YEAR] = [0.12, 0.4]
const MOSTLY = 0.7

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

/** The heading of each row. One that is not at a tick is named by the axis's scale, if it has one. */
export function headingsAt(
  rows: (Rect & { at: number })[],
  domain: Domain,
  figure: Figure,
  areSlots: boolean,
): Heading[] {
  const { scale, calendar } = domain
  const places = rows.map(({ at }) => at)
  const pitch = median(stepsOf(places).filter((step) => step > 4 * figure.grain)) || Infinity
  const ticks = ticksAt(places, pitch, domain, figure, areSlots)
  const wholes = wholeNumbersAt(places, pitch, domain, figure, areSlots)
  const dates = calendar && !wholes ? datesAt(places, calendar) : undefined
  const numbers = wholes ?? (scale && numbersAt(places, scale))
  // Where most dates are worked out, all are, so that they are written in one way.
  const keepsTicks = !dates || !calendar!.hasYears || areSlots || count(ticks, Boolean) >= MOSTLY * ticks.length
  return rows.map((row, index): Heading => {
    const [tick, value] = [ticks[index], dates ? undefined : numbers?.[index]]
    return tick && keepsTicks
      ? { labels: tick.labels }
      : { ...bounds([row]), text: dates?.[index] ?? String(value ?? ''), value }
  })
}

/** The tick that names each place, if one does and its text will serve. */
function ticksAt(
  places: number[],
  pitch: number,
  domain: Domain,
  { em, grain, exact }: Figure,
  areSlots: boolean,
): (Tick | undefined)[] {
  const { ticks, scale, calendar, isMultiplied } = domain
  const own = ticks.map(({ at }) => at)
  const areTicked =
    places.length > 2 &&
    places.every(
      (place) =>
        missOf(own, place) < Math.min(pitch / 10, (exact && calendar?.hasYears && !scale ? HAIR / 2 : SLIP) * em),
    )
  const reach =
    areSlots || areTicked || !(scale ?? calendar)
      ? Math.min(0.45 * pitch, NAME_REACH * em)
      : Math.min(pitch / 3, 3 * grain)
  const serves = ({ isMisread, labels }: Tick) =>
    !isMisread && !(scale && (isMultiplied || labels[0]!.letters.some(({ script }) => script)))
  return places.map((place) => {
    const tick = ticks[nearestIndex(own, place)]
    return tick && places[nearestIndex(places, tick.at)] === place && Math.abs(tick.at - place) <= reach && serves(tick)
      ? tick
      : undefined
  })
}

/** If all the places are at whole numbers, as nearly as their spacing lets that be told. */
function wholeNumbersAt(
  places: number[],
  pitch: number,
  { scale, kind }: Domain,
  { em, grain }: Figure,
  areSlots: boolean,
): number[] | undefined {
  if (!scale) return undefined
  const isRegular = places.length > 3 && areEvenlySpaced(places)
  const most = isRegular && kind === 'date' && worthOf(scale, 0, pitch) > 0.9 ? OFF_YEAR : OFF_WHOLE
  const slack = areSlots || isRegular ? LOOSE * em : 3 * grain
  const wholes = places.map((place) => Math.round(valueAt(scale, place)))
  return places.every(
    (place, at) => Math.abs(valueAt(scale, place) - wholes[at]!) < Math.min(most, worthOf(scale, place, slack)),
  )
    ? wholes
    : undefined
}

function numbersAt(places: number[], scale: Scale): number[] {
  const whole = Math.abs(valueAt(scale, places[0]!) - valueAt(scale, places.at(-1)!)) || 1
  return places.map((place) => {
    const value = valueAt(scale, place)
    return measured(value, worthOf(scale, place, scale.grain), scale.log ? value : whole, ['', '']).value
  })
}
