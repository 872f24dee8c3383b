// The arithmetic that a claim may carry. Claims are made with it, and checked by it.
import { sum } from '../../marks/collections.ts'
import { amountOf, type Cited } from './evidence.ts'

/** Gives nothing, or no finite number, for operands that do not suit it. */
type Operation = (operands: Cited[]) => number | undefined
type Interval = [start: number, end: number]

const total = (amounts: number[]) => sum(amounts, (amount) => amount)

const overAmounts =
  (compute: (amounts: number[]) => number | undefined): Operation =>
  (operands) => {
    const amounts = operands.map(amountOf)
    return amounts.every((amount) => amount !== undefined) ? compute(amounts) : undefined
  }

const overPair = (compute: (first: number, second: number) => number): Operation =>
  overAmounts((amounts) => (amounts.length === 2 ? compute(amounts[0]!, amounts[1]!) : undefined))

/** The times come in the order of their starts. */
const overTimes =
  (compute: (times: Interval[]) => number): Operation =>
  (operands) => {
    const times = operands.map(({ node }) => node.anchors.flatMap(({ time }) => (time ? [time] : [])))
    return times.every(({ length }) => length > 0) ? compute(times.flat().sort((a, b) => a[0] - b[0])) : undefined
  }

/** Time in which two overlap counts once. */
function covered(times: Interval[]): number {
  let reached = -Infinity
  return sum(times, ([start, end]) => {
    const added = Math.max(0, end - Math.max(start, reached))
    reached = Math.max(reached, end)
    return added
  })
}

export const OPERATIONS = {
  count: (operands) => new Set(operands.map(({ node, range }) => `${node.id} ${range}`)).size,
  sum: overAmounts(total),
  mean: overAmounts((amounts) => total(amounts) / amounts.length),
  difference: overPair((first, second) => first - second),
  ratio: overPair((first, second) => first / second),
  percent: overPair((first, second) => (100 * first) / second),
  change: overPair((first, second) => (100 * (first - second)) / Math.abs(second)),
  duration: overTimes(covered),
  start: overTimes((times) => times[0]![0]),
  end: overTimes((times) => times.reduce((last, [, end]) => Math.max(last, end), 0)),
} satisfies Record<string, Operation>

export type Op = keyof typeof OPERATIONS

export const isOp = (name: string): name is Op => Object.hasOwn(OPERATIONS, name)

/** A double holds about 16 digits, and the last few of a result are noise. */
const DIGITS = 12

export function compute(op: Op, operands: Cited[]): number | undefined {
  const result = operands.length > 0 ? OPERATIONS[op](operands) : undefined
  return result !== undefined && Number.isFinite(result) ? Number(result.toPrecision(DIGITS)) : undefined
}
