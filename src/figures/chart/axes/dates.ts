// Axes of dates.

import { count, least } from '../../../marks/collections.ts'
import { textOfLabels } from '../text/texts.ts'
import type { Scale, Tick } from '../types.ts'
import { fitScale, scaleThrough, valueAt, worthOf } from './scales.ts'

/** What a tick says of its date. Months count from 0. */
interface Stamp {
  year?: number
  month?: number
  day?: number
  hour?: number
}

const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ')
const DAY = 86_400_000
/** Stands in where no tick gives a year. It has no leap day. */
const ANY_YEAR = 2001
/** Of a tick's step, as far as it may be from the place of its date. Months are not equally long. */
const SLACK = 0.06

const yearOf = (digits: string): number => Number(digits) + (digits.length > 2 ? 0 : Number(digits) < 60 ? 2000 : 1900)

/** The ways to read a date: the day may come before the month or after it, and "Jan 20" may be a day or a year. */
function stampsOf(text: string): Stamp[] {
  const name = /\p{L}{3,}/u.exec(text)?.[0]
  const numbers = text.match(/\d+/g) ?? []
  const [a = '', b = '', c = ''] = numbers
  const quarter = /^(?:(\d{4})[ -]?Q([1-4])|Q([1-4])[ -]*['’]?(\d{4}|\d\d))$/.exec(text)
  if (quarter) return [{ year: yearOf(quarter[1] ?? quarter[4]!), month: 3 * (Number(quarter[2] ?? quarter[3]) - 1) }]
  if (name) {
    const month = MONTHS.indexOf(name.slice(0, 3).toLowerCase())
    if (month < 0 || numbers.length > 2) return []
    if (b)
      return [a.length > 2 ? { year: Number(a), month, day: Number(b) } : { year: yearOf(b), month, day: Number(a) }]
    if (!a) return [{ month }]
    return a.length > 2 || /['’]/.test(text)
      ? [{ year: yearOf(a), month }]
      : [
          { month, day: Number(a) },
          { year: yearOf(a), month },
        ]
  }
  if (!/^\d+(?:[-/.]\d+){0,2}(?: \d\d(?::00)?)?$/.test(text)) return []
  if (a.length === 4) return [{ year: Number(a), month: Number(b || 1) - 1, ...(c && { day: Number(c) }) }]
  if (b.length === 4) return [{ year: Number(b), month: Number(a) - 1 }]
  if (!b) return [{ day: Number(a) }]
  const year = !c ? {} : text.includes(' ') ? { hour: Number(c) } : { year: yearOf(c) }
  return [
    { ...year, month: Number(a) - 1, day: Number(b) },
    { ...year, month: Number(b) - 1, day: Number(a) },
  ]
}

/** Days from 1970. What a tick leaves out is that of the tick before it, or the next such. */
function daysOf(stamps: (Stamp | undefined)[]): (number | undefined)[] {
  const dated = stamps.findIndex((stamp) => stamp?.year !== undefined)
  const named = stamps.findIndex((stamp) => stamp?.month !== undefined)
  let [year, month, last] = [
    stamps[dated]?.year ?? ANY_YEAR,
    (stamps[named]?.month ?? 0) - Number(named > 0),
    -Infinity,
  ]
  if (dated > 0 && stamps.slice(0, dated).some((stamp) => (stamp?.month ?? 0) > stamps[dated]!.month!)) year--
  return stamps.map((stamp) => {
    if (!stamp || (stamp.month ?? 0) > 11 || (stamp.day ?? 1) > 31) return undefined
    ;[year, month] = [stamp.year ?? year, stamp.month ?? month]
    const days = () => Date.UTC(year, month, stamp.day ?? 1, stamp.hour ?? 0) / DAY
    if (days() <= last && stamp.month === undefined) month++
    else if (days() <= last && stamp.year === undefined) year++
    last = days()
    return last
  })
}

export interface Calendar {
  /** In days from 1970. */
  scale: Scale
  hasYears: boolean
  /** Its ticks are whole months, and so may its data be. */
  byMonths: boolean
  /** Days by which a tick is off the scale at most, as when months are drawn equally long. */
  drift: number
  /** A tick that gives its month or quarter by name, and its year, such as "Mar '19". */
  pattern?: string
}

export function calendarOf(ticks: Tick[], grain: number): Calendar | undefined {
  if (ticks.length < 2) return undefined
  const texts = ticks.map(({ labels }) => textOfLabels(labels))
  const readings = texts.map(stampsOf)
  if (count(readings, ([stamp]) => stamp?.month !== undefined) === 0) return undefined
  const step = (ticks.at(-1)!.at - ticks[0]!.at) / (ticks.length - 1)
  const tries = [0, -1].flatMap((choice) => {
    const stamps = readings.map((own) => own.at(choice))
    const sightings = daysOf(stamps).map((days, at) => ({
      at: ticks[at]!.at,
      values: days === undefined ? [] : [days],
    }))
    const values = fitScale(sightings, SLACK * step + 2 * grain, grain, [false])?.values ?? []
    const pairs = values.flatMap((days, at): [number, number][] => (days === undefined ? [] : [[ticks[at]!.at, days]]))
    return pairs.length >= Math.max(2, 0.75 * ticks.length) ? [{ stamps, pairs }] : []
  })
  const best = least(tries, ({ pairs }) => -pairs.length)
  if (!best) return undefined
  const scale = scaleThrough(best.pairs, false, grain)
  return {
    scale,
    drift: Math.max(...best.pairs.map(([place, days]) => Math.abs(valueAt(scale, place) - days))),
    pattern: texts.find((text) => /^(?:\p{L}{3}|Q\d)[ '’-]+\d\d(?:\d\d)?$|^\d{4}[ -]?Q\d$/u.test(text)),
    hasYears: best.stamps.some((stamp) => stamp?.year !== undefined),
    byMonths: best.stamps.every((stamp) => stamp?.day === undefined),
  }
}

/**
 * The dates at some places, as its ticks name months or else as ISO 8601 has them, and no finer than the places or the
 * data are.
 */
export function datesAt(places: number[], { scale, hasYears, byMonths, drift, pattern }: Calendar): string[] {
  const days = places.map((place) => valueAt(scale, place))
  const error = worthOf(scale, 0, scale.grain)
  const isoOf = (day: number) => new Date(Math.round(day) * DAY).toISOString()
  const starts = days.map((day) => isoOf(day + 15).slice(0, 7))
  const isMonthly =
    byMonths &&
    new Set(starts).size === starts.length &&
    starts.every((start, at) => Math.abs(Date.parse(start) / DAY - days[at]!) < (drift > 0.15 ? 3 : 0.5) + 2 * error)
  const texts = isMonthly ? starts : days.map((day) => isoOf(day).slice(0, error > 100 ? 4 : error > 4 ? 7 : 10))
  const nameOf = (date: string) =>
    MONTHS[Number(date.slice(5, 7)) - 1]?.replace(/^./, (first) => first.toUpperCase()) ?? ''
  const quarterOf = (date: string) => (Number(date.slice(5, 7)) + 2) / 3
  if (isMonthly && pattern && (!/Q\d/.test(pattern) || texts.every((date) => Number.isInteger(quarterOf(date))))) {
    return texts.map((date) =>
      pattern.replace(/Q\d|\p{L}{3}|\d+/gu, (part) =>
        /^Q\d/.test(part) ? `Q${quarterOf(date)}` : /\d/.test(part) ? date.slice(4 - part.length, 4) : nameOf(date),
      ),
    )
  }
  if (hasYears) return texts
  return texts.map((date) => `${nameOf(date)} ${date.slice(8).replace(/^0/, '')}`.trim())
}
