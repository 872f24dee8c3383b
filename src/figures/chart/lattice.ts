// Where the lines of a picture have their data. Tracing loses corners and adds others, so even steps are looked for.

import { count, median, sum } from '../../marks/collections.ts'
import { bounds, middleX, middleY } from '../../marks/geometry.ts'
import { headingOf } from '../../marks/plane.ts'
import type { Label } from '../types.ts'
import { type Curve, heightAt } from './curves.ts'
import type { Domain } from './domain.ts'
import { clustersOf, gapIn, missOf, nearestIndex, sortedBy, stepsOf } from './places.ts'
import { placeOf, valueAt } from './scales.ts'
import type { Figure } from './types.ts'

/** There may be so many data from one tick to the next. */
const MOST_STEPS = 12
/** Of the markers, labels or corners, so many must agree with a lattice. The others are flaws of tracing. */
const ON_LATTICE = 0.8
/** Degrees. */
const SHARP_TURN = 8
/** Ems. In a picture, so much of a line's end may be lost under a label. */
export const LOST_END = 1.2

/** The places from `from` to `to` that are whole steps from `origin`. */
export function latticeOf(origin: number, step: number, from: number, to: number): number[] {
  const first = Math.ceil((from - origin) / step)
  return Array.from(
    { length: Math.max(0, Math.floor((to - origin) / step) - first + 1) },
    (_, at) => origin + (first + at) * step,
  )
}

/** Whether a picture's curves could have their data at these places alone. */
function explains(places: number[], curves: Curve[], labelled: number[], slack: number): boolean {
  const named = labelled.filter((place) => missOf(places, place) <= 1.3 * slack)
  if (
    named.length > Math.max(2, ON_LATTICE * labelled.length) &&
    new Set(named.map((place) => nearestIndex(places, place))).size > 0.6 * places.length
  )
    return true
  const markers = curves.flatMap((curve) => (curve.markers.length > 2 ? curve.markers : []))
  if (markers.length > 0)
    return count(markers, ({ center }) => missOf(places, center[0]) <= slack) >= ON_LATTICE * markers.length
  const misses = curves.flatMap(({ edge, left, right }) => {
    const xs = [left, ...places.filter((place) => place > left + slack && place < right - slack), right]
    const straightened = { xs, ys: xs.map((x) => heightAt(edge, x)) }
    // Across the line, since a steep one is far off in height for a small slip in x.
    const missAt = (x: number, y: number) =>
      Math.abs(heightAt(straightened, x) - y) /
      Math.hypot(1, (heightAt(edge, x + slack) - heightAt(edge, x - slack)) / (2 * slack))
    return edge.xs.map((x, at) =>
      missOf(places, x) <= slack / 2
        ? 0
        : at === 0 || at === edge.xs.length - 1
          ? missOf(places, x) / 8
          : missAt(x, edge.ys[at]!),
    )
  })
  return count(misses, (miss) => miss < 0.45 * slack) >= ON_LATTICE * misses.length
}

/** Lattices through the ticks, from the coarsest. */
function tickLattices({ ticks, kind }: Domain, spread: (origin: number, step: number) => number[]): number[][] {
  const places = ticks.map(({ at }) => at)
  if (places.length < 2 || kind === 'log') return []
  // Rounding the number of steps allows for a tick that was not read.
  const span = places.at(-1)! - places[0]!
  const pitch = span / Math.round(span / median(stepsOf(places)))
  const [whole, ...finer] = Array.from({ length: MOST_STEPS }, (_, at) => spread(places[0]!, pitch / (at + 1)))
  return [whole!, places, ...finer]
}

/** Its corners are sharp, and not those of a gentle curve that was traced as straight pieces. */
function isAngular({ edge: { xs, ys } }: Curve): boolean {
  const turns = stepsOf(xs.slice(1).map((x, at) => headingOf([xs[at]!, ys[at]!], [x, ys[at + 1]!]))).map(Math.abs)
  return median(turns) > SHARP_TURN
}

/** Gives nothing where the data are not evenly spaced. */
export function latticeFor(
  curves: Curve[],
  domain: Domain,
  slack: number,
  { texts, em }: Figure,
): number[] | undefined {
  const { ticks, scale, kind } = domain
  const { left, right } = bounds(curves)
  const isOnCurve = (label: Label) =>
    curves.some(
      (curve) =>
        gapIn(curve, label, 0) < 0 && Math.abs(heightAt(curve.edge, middleX(label)) - middleY(label)) < 2.5 * em,
    )
  const labelled = texts.free.filter((label) => texts.isNumber(label) && isOnCurve(label)).map(middleX)
  const marked = sortedBy(
    curves.flatMap(({ markers }) => (markers.length > 2 ? markers.map(({ center }) => center[0]) : [])),
    Number,
  )
  const knots = sortedBy([...marked, ...labelled, ...curves.flatMap(({ corners }) => corners)], Number)
  const shareAt = (lattice: number[], places: number[]) =>
    count(lattice, (place) => missOf(places, place) <= slack) / lattice.length
  const fits = (lattice: number[]) => lattice.length > 1 && explains(lattice, curves, labelled, slack)
  // A lattice that is fine enough explains any line, so it must show in the line too.
  const isShown = (lattice: number[], share: number) => shareAt(lattice, knots) > share && fits(lattice)
  const spread = (origin: number, step: number) => {
    const reach = Math.min(LOST_END * em, 0.45 * step)
    return step > 1.5 * slack ? latticeOf(origin, step, left - reach, right + reach) : []
  }

  let found: number[] | undefined
  if (kind === 'date' && scale) {
    const year = Math.abs(1 / scale.slope)
    const first = placeOf(scale, Math.round(valueAt(scale, left)))
    const yearly = spread(first, year)
    // Years are sampled one by one, unless the line shows that it skips some.
    found = [10, 5, 4, 3, 2]
      .map((years) => spread(first, years * year))
      .find(
        (lattice) =>
          lattice.length > 2 && isShown(lattice, 0.85) && (marked.length > 0 || shareAt(knots, lattice) > ON_LATTICE),
      )
    const corners = curves.flatMap((curve) => curve.corners)
    const areTold =
      marked.length === 0 &&
      yearly.length > 1.3 * ticks.length &&
      shareAt(yearly, knots) < 0.8 &&
      (labelled.length > 2
        ? shareAt(corners, sortedBy(labelled, Number)) > 0.85
        : shareAt(yearly, knots) < 0.5 && curves.every(isAngular))
    found ??= fits(yearly) ? yearly.filter((place) => !areTold || missOf(knots, place) <= slack) : undefined
  }
  const lattices = tickLattices(domain, spread)
  found ??= lattices.find((lattice, at) => (at < 2 ? fits(lattice) : isShown(lattice, 0.45)))
  // Ticks of numbers or dates need not fall on the data.
  const isNamed = found && (kind === 'category' || (kind === 'date' && (scale || found === lattices[0])))
  const most = isNamed ? 0 : Math.min(found?.length ?? Infinity, (right - left) / (3 * slack), 4 * MOST_STEPS)
  for (let parts = 2; parts + 1 < most; parts++) {
    const lattice = spread(left, (right - left) / parts)
    if (isShown(lattice, found ? 0.7 : 0.5)) return lattice
  }
  if (found)
    return marked.length > 0 && shareAt(found, marked) < 0.6
      ? found.filter((place) => missOf(knots, place) <= slack)
      : found
  if (marked.length > 0) return undefined
  if (labelled.length > 2 && labelled.length > 0.6 * sum(curves, ({ corners }) => corners.length))
    return clustersOf(labelled, Number, slack).map(median)
  return kind === 'category' && lattices[0]?.length ? lattices[0] : undefined
}
