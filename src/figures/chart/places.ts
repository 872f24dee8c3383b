// Places along either dimension, so that upright and sideways charts share their code.
import { count, least, median, splitWhere } from '../../marks/collections.ts'
import { heightOf, widthOf } from '../../marks/geometry.ts'
import type { Rect } from '../../marks/types.ts'
import type { Dimension } from './types.ts'

/** Ems by which edges that are meant to be flush may differ. */
export const HAIR = 0.1
/** Ems by which a label or a traced point may be off its place. */
export const SLIP = 0.3
/** Ems by which what is placed by eye may be off. */
export const LOOSE = 0.5

export const across = (dimension: Dimension): Dimension => (dimension ? 0 : 1)
export const startOf = (rect: Rect, dimension: Dimension): number => (dimension ? rect.top : rect.left)
export const endOf = (rect: Rect, dimension: Dimension): number => (dimension ? rect.bottom : rect.right)
export const centerOf = (rect: Rect, dimension: Dimension): number =>
  (startOf(rect, dimension) + endOf(rect, dimension)) / 2
export const extentOf = (rect: Rect, dimension: Dimension): number => endOf(rect, dimension) - startOf(rect, dimension)

export const sizeOf = (rect: Rect): number => widthOf(rect) + heightOf(rect)

/** Negative where they overlap. */
export const gapIn = (a: Rect, b: Rect, dimension: Dimension): number =>
  Math.max(startOf(a, dimension), startOf(b, dimension)) - Math.min(endOf(a, dimension), endOf(b, dimension))

export const gapBetween = (a: Rect, b: Rect): number =>
  Math.hypot(Math.max(0, gapIn(a, b, 0)), Math.max(0, gapIn(a, b, 1)))

export const withSpan = ({ left, top, right, bottom }: Rect, dimension: Dimension, start: number, end: number): Rect =>
  dimension ? { left, top: start, right, bottom: end } : { left: start, top, right: end, bottom }

export const sortedBy = <T>(items: readonly T[], placeOf: (item: T) => number): T[] =>
  items.toSorted((a, b) => placeOf(a) - placeOf(b))

/** Groups of items whose places follow one another within `slack`, and drift by no more than twice that. */
export const clustersOf = <T>(items: readonly T[], placeOf: (item: T) => number, slack: number): T[][] =>
  splitWhere(
    sortedBy(items, placeOf),
    (item, group) => placeOf(item) - placeOf(group.at(-1)!) > slack || placeOf(item) - placeOf(group[0]!) > 2 * slack,
  )

/** The rows or columns that run along a dimension, flush at either side or centred. An item may be in three. */
export const alignmentsOf = <T extends Rect>(items: readonly T[], dimension: Dimension, slack: number): T[][] =>
  [endOf, centerOf, startOf].flatMap((edgeOf) =>
    clustersOf(items, (item) => edgeOf(item, across(dimension)), slack).map((group) =>
      sortedBy(group, (item) => centerOf(item, dimension)),
    ),
  )

export const stepsOf = (places: readonly number[]): number[] => places.slice(1).map((place, at) => place - places[at]!)

/** Most steps are within a seventh of the usual one. */
export function areEvenlySpaced(places: readonly number[]): boolean {
  const steps = stepsOf(places)
  const usual = median(steps)
  return count(steps, (step) => Math.abs(step / usual - 1) < 1 / 7) >= (2 / 3) * steps.length
}

/** The index of the nearest of some sorted places; -1 of none. */
export function nearestIndex(places: readonly number[], place: number): number {
  let [low, high] = [0, places.length - 1]
  while (high - low > 1) {
    const middle = (low + high) >> 1
    if (places[middle]! < place) low = middle
    else high = middle
  }
  return high > low && place - places[low]! < places[high]! - place ? low : high
}

/** How far it is to the nearest of some sorted places. */
export const missOf = (places: readonly number[], place: number): number =>
  Math.abs((places[nearestIndex(places, place)] ?? Infinity) - place)

/**
 * Labels stand a little off the marks that they name, all by the same amount. Gives that amount, and the mark of each
 * place that has one, if half of them do. Each choice of marks is sorted, and the first that serves best is taken.
 */
export function snap(places: number[], choices: number[][], reach: number, slack: number) {
  const tries = choices.flatMap((marks, choice) => {
    const snapped = snapTo(places, marks, reach, slack)
    return snapped ? [{ ...snapped, choice }] : []
  })
  return least(tries, ({ found }) => count(found, (mark) => mark === undefined))
}

function snapTo(places: number[], marks: number[], reach: number, slack: number) {
  const shifts = [places[0]!, places[places.length >> 1]!, places.at(-1)!].flatMap((place) => {
    const nearest = nearestIndex(marks, place)
    return marks.slice(Math.max(0, nearest - 2), nearest + 3).map((mark) => mark - place)
  })
  const marksAt = (shift: number) =>
    places.map((place) =>
      missOf(marks, place + shift) <= slack ? marks[nearestIndex(marks, place + shift)] : undefined,
    )
  const missesAt = (shift: number) => marksAt(shift).filter((mark) => mark === undefined).length
  const best = least(
    shifts.filter((shift) => Math.abs(shift) <= reach),
    (shift) => missesAt(shift) + (1.5 * Math.abs(shift)) / reach,
  )
  if (best === undefined || missesAt(best) > Math.min(places.length / 2, places.length - 2)) return undefined
  // That shift was one label's, which may have been to a frame beside its mark.
  const shift = median(marksAt(best).flatMap((mark, at) => (mark === undefined ? [] : [mark - places[at]!])))
  return { found: marksAt(shift), shift }
}

/** Pairs items one to one, the cheapest first. A pair of infinite cost is never made. */
export function pairUp<A, B>(
  ones: readonly A[],
  othersOf: (one: A) => readonly B[],
  costOf: (one: A, other: B) => number,
): Map<A, B> {
  const offers = ones.flatMap((one) => othersOf(one).map((other) => ({ one, other, cost: costOf(one, other) })))
  const pairs = new Map<A, B>()
  const taken = new Set<B>()
  for (const { one, other } of sortedBy(
    offers.filter(({ cost }) => cost < Infinity),
    ({ cost }) => cost,
  )) {
    if (pairs.has(one) || taken.has(other)) continue
    pairs.set(one, other)
    taken.add(other)
  }
  return pairs
}
