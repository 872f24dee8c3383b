// Scales: fitting one to numbers of which some are wrong, and measuring with it.

import { sum } from '../../../marks/collections.ts'
import type { Scale, Unit, Value } from '../types.ts'

/** A place, and the values that may stand there, the likeliest first. */
export interface Sighting {
  at: number
  values: number[]
  /** How far the values may be from the truth, by rounding. */
  rounding?: number
}

export interface Fitted {
  scale: Scale
  /** For each sighting, its value that lies on the scale. */
  values: (number | undefined)[]
}

/** Scales are tried through each pair of at most this many sightings. */
const MOST_SAMPLED = 10
/** What a value counts for that is not the plain reading of its label. */
const SECOND_GUESS = 0.6
/** Of a scale's length. Finer than this, a drawing shows how its producer rounds, and nothing of the data. */
const FINEST_SHARE = 1 / 1000

export function valueAt({ log, slope, offset }: Scale, place: number): number {
  return log ? 10 ** (slope * place + offset) : slope * place + offset
}

export const placeOf = ({ log, slope, offset }: Scale, value: number): number =>
  ((log ? Math.log10(value) : value) - offset) / slope

/** By how much the value changes over a length at this place. */
export const worthOf = (scale: Scale, place: number, length: number): number =>
  Math.abs(valueAt(scale, place + length) - valueAt(scale, place))

/** By least squares. */
export function scaleThrough(pairs: [place: number, value: number][], log: boolean, grain: number): Scale {
  const points = pairs.map(([place, value]) => [place, log ? Math.log10(value) : value] as const)
  const [place, value] = [0, 1].map((at) => sum(points, (point) => point[at]!) / points.length) as [number, number]
  const slope = sum(points, ([x, y]) => (x - place) * (y - value)) / sum(points, ([x]) => (x - place) ** 2)
  return { log, slope, offset: value - slope * place, grain }
}

/** The scale that most sightings lie on, within `slack`. Of two that do equally well, the linear one. */
export function fitScale(
  sightings: Sighting[],
  slack: number,
  grain: number,
  logs = [false, true],
): Fitted | undefined {
  const stride = Math.ceil(sightings.length / MOST_SAMPLED)
  const sample = sightings.filter((_, at) => at % stride === 0 || at === sightings.length - 1)
  const valuesOn = (scale: Scale) =>
    sightings.map(({ at, values, rounding = 0 }) => {
      const [expected, reach] = [valueAt(scale, at), worthOf(scale, at, slack) + rounding]
      return values.find((value) => Math.abs(value - expected) <= reach)
    })
  let best: (Fitted & { score: number }) | undefined
  search: for (const log of logs) {
    for (const [first, one] of sample.entries()) {
      for (const other of sample.slice(first + 1).reverse()) {
        if (Math.abs(one.at - other.at) <= 2 * slack) continue
        for (const [a, b] of one.values
          .slice(0, 3)
          .flatMap((a) => other.values.slice(0, 3).map((b) => [a, b] as const))) {
          if (a === b || (log && Math.min(a, b) <= 0)) continue
          const scale = scaleThrough(
            [
              [one.at, a],
              [other.at, b],
            ],
            log,
            grain,
          )
          const values = valuesOn(scale)
          const score = values.reduce<number>(
            (total, value, at) =>
              total + (value === undefined ? 0 : value === sightings[at]!.values[0] ? 1 : SECOND_GUESS),
            0,
          )
          if (!best || score > best.score + 1e-9) best = { scale, values, score }
          if (score === sightings.length) break search
        }
      }
    }
  }
  if (!best) return undefined
  const pairs = best.values.flatMap((value, at): [number, number][] =>
    value === undefined ? [] : [[sightings[at]!.at, value]],
  )
  const scale = scaleThrough(pairs, best.scale.log, grain)
  return scale.slope ? { scale, values: best.values } : undefined
}

/** The power of ten that is nearest in size to an error. */
const stepFor = (error: number): number => 10 ** Math.ceil(Math.log10(error / 2))

/** A value with no more digits than its `error` supports. `whole` is the value of the scale's length. */
export function measured(value: number, error: number, whole: number, unit: Unit): Value {
  const thirdDigit = 10 ** (Math.floor(Math.log10(1.001 * Math.abs(value) || error)) - 2)
  const step = Math.max(stepFor(error), Math.min(stepFor(whole * FINEST_SHARE), thirdDigit))
  const rounded = Number((Math.round(value / step) * step).toPrecision(12)) || 0
  return { value: rounded, text: textOf(rounded, unit, step), read: 'measured' }
}

/** Its last decimal is that of `step`. */
export function textOf(value: number, [prefix, suffix]: Unit, step: number): string {
  const decimals = Math.round(-Math.log10(step))
  const digits = decimals > 0 && decimals < 10 ? Math.abs(value).toFixed(decimals) : Math.abs(value)
  return `${value < 0 ? '-' : ''}${prefix}${digits}${suffix}`
}
