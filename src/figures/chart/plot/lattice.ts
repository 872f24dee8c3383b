// Where the lines of a picture have their data. Tracing loses corners and adds others, so even steps are looked for.

import { count, median } from '../../../marks/collections.ts'
import { bounds, middleX, middleY } from '../../../marks/geometry.ts'
import { headingOf } from '../../../marks/plane.ts'
import type { Label } from '../../types.ts'
import type { Domain } from '../axes/domain.ts'
import { placeOf, valueAt } from '../axes/scales.ts'
import { clustersOf, gapIn, missOf, sortedBy, stepsOf } from '../places.ts'
import type { Figure } from '../types.ts'
import { type Curve, heightAt, markedOf } from './curves.ts'

/** There may be so many data from one tick to the next. */
const MOST_STEPS = 12
/** Of the markers, labels or corners, so many must agree with a lattice. The others are flaws of tracing. */
const ON_LATTICE = 0.8
const MOSTLY = 0.6
/** Of a lattice's places, so many must show if it lies between the ticks, is coarser than they are, or skips years. */
const SHOWN = { between: 0.48, coarser: 0.7, skipping: 0.85 }
/** Ems from a line to its data labels. */
const LABEL_REACH = 2.5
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

/** What shows where the curves have their data. Each list of places is sorted. */
interface Evidence {
  curves: Curve[]
  slack: number
  corners: number[]
  marked: number[]
  /** The middles of the numbers that are printed along them. */
  labelled: number[]
  /** All three. */
  knots: number[]
  /** The lattice through a place that covers the curves; an empty one if its steps are too short to tell apart. */
  spread(origin: number, step: number): number[]
}

function evidenceOf(curves: Curve[], slack: number, { texts, em }: Figure): Evidence {
  const { left, right } = bounds(curves)
  const isOnCurve = (label: Label) =>
    curves.some(
      (curve) =>
        gapIn(curve, label, 0) < 0 &&
        Math.abs(heightAt(curve.edge, middleX(label)) - middleY(label)) < LABEL_REACH * em,
    )
  const labelled = sortedBy(
    texts.free.filter((label) => texts.isNumber(label) && isOnCurve(label)).map(middleX),
    Number,
  )
  const marked = sortedBy(curves.filter(({ markers }) => markers.length > 2).flatMap(markedOf), Number)
  const corners = sortedBy(
    curves.flatMap((curve) => curve.corners),
    Number,
  )
  const spread = (origin: number, step: number) => {
    const reach = Math.min(LOST_END * em, 0.45 * step)
    return step > 1.5 * slack ? latticeOf(origin, step, left - reach, right + reach) : []
  }
  return {
    curves,
    slack,
    corners,
    marked,
    labelled,
    knots: sortedBy([...corners, ...marked, ...labelled], Number),
    spread,
  }
}

/** The share of some places that are at one of the others. */
const shareAt = (places: number[], others: number[], slack: number): number =>
  count(places, (place) => missOf(others, place) <= slack) / places.length

/** Whether the curves could have their data at these places alone. */
function explains(places: number[], { curves, slack, marked, labelled }: Evidence): boolean {
  if (places.length < 2) return false
  if (
    labelled.length > 2 &&
    shareAt(labelled, places, 1.3 * slack) > ON_LATTICE &&
    shareAt(places, labelled, 1.3 * slack) > MOSTLY
  )
    return true
  if (marked.length > 0) return shareAt(marked, places, slack) >= ON_LATTICE
  const fitting = curves.flatMap(({ edge, left, right }) => {
    const xs = [left, ...places.filter((place) => place > left + slack && place < right - slack), right]
    const straightened = { xs, ys: xs.map((x) => heightAt(edge, x)) }
    return edge.xs.map((x, at) => {
      if (at === 0 || at === edge.xs.length - 1) return missOf(places, x) < 3.5 * slack
      // Across the line, since a steep one is far off in height for a small slip in x.
      const slope = (heightAt(edge, x + slack) - heightAt(edge, x - slack)) / (2 * slack)
      return (
        Math.min(missOf(places, x), Math.abs(heightAt(straightened, x) - edge.ys[at]!) / Math.hypot(1, slope)) <
        slack / 2
      )
    })
  })
  return count(fitting, Boolean) >= ON_LATTICE * fitting.length
}

/** A lattice that is fine enough explains any line, so this share of it must show in the line too. */
const isShown = (lattice: number[], share: number, evidence: Evidence): boolean =>
  shareAt(lattice, evidence.knots, evidence.slack) > share && explains(lattice, evidence)

/** Gives nothing where the data are not evenly spaced. */
export function latticeFor(curves: Curve[], domain: Domain, slack: number, figure: Figure): number[] | undefined {
  const { scale, kind } = domain
  const evidence = evidenceOf(curves, slack, figure)
  const { corners, marked, labelled, knots, spread } = evidence
  const lattices = tickLattices(domain, evidence)
  const found =
    yearsOf(domain, evidence) ??
    lattices.find((lattice, at) => (at < 2 ? explains(lattice, evidence) : isShown(lattice, SHOWN.between, evidence)))

  // Ticks of numbers or of days need not fall on the data.
  const isNamed = found && (kind === 'category' || (kind === 'date' && (scale || found === lattices[0])))
  const { left, right } = bounds(curves)
  const most = isNamed ? 0 : Math.min(found?.length ?? Infinity, (right - left) / (3 * slack), 4 * MOST_STEPS)
  for (let parts = 2; parts + 1 < most; parts++) {
    const lattice = spread(left, (right - left) / parts)
    if (isShown(lattice, found ? SHOWN.coarser : SHOWN.between, evidence)) return lattice
  }
  if (found)
    return marked.length > 0 && shareAt(found, marked, slack) < MOSTLY
      ? found.filter((place) => missOf(knots, place) <= slack)
      : found
  if (marked.length > 0) return undefined
  if (labelled.length > Math.max(2, MOSTLY * corners.length)) return clustersOf(labelled, Number, slack).map(median)
  return kind === 'category' && lattices[0]?.length ? lattices[0] : undefined
}

/** Over an axis of years, each of them, unless the lines show that they skip some. */
function yearsOf({ kind, scale, ticks }: Domain, evidence: Evidence): number[] | undefined {
  if (kind !== 'date' || !scale) return undefined
  const { curves, slack, corners, marked, labelled, knots, spread } = evidence
  const first = placeOf(scale, Math.round(valueAt(scale, corners[0]!)))
  const every = (years: number) => spread(first, years / Math.abs(scale.slope))
  const skipping = [10, 5, 4, 3, 2]
    .map(every)
    .find(
      (lattice) =>
        lattice.length > 2 &&
        isShown(lattice, SHOWN.skipping, evidence) &&
        (marked.length > 0 || shareAt(knots, lattice, slack) > ON_LATTICE),
    )
  const yearly = every(1)
  if (skipping || !explains(yearly, evidence)) return skipping
  const shown = shareAt(yearly, knots, slack)
  const areTold =
    labelled.length > 2
      ? shown < ON_LATTICE && shareAt(corners, labelled, slack) > SHOWN.skipping
      : shown < SHOWN.between && curves.every(isAngular)
  return areTold && marked.length === 0 && ticks.length < ON_LATTICE * yearly.length
    ? yearly.filter((place) => missOf(knots, place) <= slack)
    : yearly
}

/** Through the ticks: at their pitch, at their very places, and then ever finer. */
function tickLattices({ ticks, kind }: Domain, { spread }: Evidence): number[][] {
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
