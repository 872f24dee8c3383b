// The part of a recording that `--time` chooses.
import type { Interval } from './types.ts'

/** Seconds, with minutes and hours before them if need be. */
const MOMENT = /^(\d{1,9}|\d{1,9}:[0-5]?\d|\d{1,9}:[0-5]?\d:[0-5]?\d)(\.\d+)?$/

/** Reads '1:00-2:30'. Either side may be left out. It gives nothing for any other value. */
export function parseTimeRange(value: unknown): Interval | undefined {
  const sides = typeof value === 'string' ? value.split('-').map((side) => side.trim()) : []
  const [from, to] = sides
  if (sides.length !== 2 || (!from && !to)) return undefined
  const range: Interval = [from ? secondsOf(from) : 0, to ? secondsOf(to) : Infinity]
  return range[0] < range[1] ? range : undefined
}

function secondsOf(moment: string): number {
  return MOMENT.test(moment) ? moment.split(':').reduce((total, field) => total * 60 + Number(field), 0) : Number.NaN
}
