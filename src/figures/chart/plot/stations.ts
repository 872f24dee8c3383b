// Where along x a line or an area has its data.

import { count, median } from '../../../marks/collections.ts'
import { bounds, type Finder, indexRects } from '../../../marks/geometry.ts'
import { rectAt } from '../../../marks/plane.ts'
import type { Label } from '../../types.ts'
import type { Domain } from '../axes/domain.ts'
import { clustersOf, HAIR, LOOSE, missOf, nearestIndex, SLIP, sortedBy, stepsOf } from '../places.ts'
import type { Datum, Figure, Series } from '../types.ts'
import { type Curve, type Gap, heightAt, markedOf } from './curves.ts'
import { LOST_END, latticeFor, latticeOf } from './lattice.ts'

/** A line with more points is a smooth curve or a signal, and is sampled. */
const MOST_POINTS = 400
const SAMPLES = 100
/** Ems. Half the side of the box that a point is anchored to. */
const POINT_REACH = 0.25
/** A line with so many times as many corners as markers is a curve through them. */
const SMOOTH = 4
/** Of a line's data, no more than these lie straight between their neighbours. */
const MOST_STRAIGHT = 0.32
/** Ems. In a picture, a label so near may hide a marker, and a gap so short is where a label or a line crosses. */
const [LABEL_REACH, LONGEST_BRIDGE] = [1.5, 4]

const distinct = (places: number[], slack: number): number[] => clustersOf(places, (place) => place, slack).map(median)

/** A drawing has a corner at each datum, but for some that lie straight between their neighbours. */
function cornersOf(curve: Curve, categories: number[], { em, grain }: Figure): number[] {
  const marked = markedOf(curve)
  // The pieces of a line meet only about where they should.
  const corners = distinct(curve.corners, Math.max(3 * grain, curve.marks.length > 1 ? HAIR * em : 0))
  if (marked.length > 2 && corners.length > SMOOTH * Math.max(marked.length, categories.length)) return marked
  const isCorner = (place: number) => missOf(corners, place) <= LOOSE * em
  const isStraight = corners.length === 2
  const named = isStraight || count(categories, isCorner) > (1 - MOST_STRAIGHT) * categories.length ? categories : []
  const step = Math.min(...stepsOf(corners.slice(0, MOST_POINTS)))
  const lattice = step > SLIP * em ? latticeOf(corners[0]!, step, corners[0]!, corners.at(-1)! + step / 2) : []
  const isRegular =
    corners.length > (1 - MOST_STRAIGHT) * lattice.length &&
    corners.every((corner) => missOf(lattice, corner) < step / 10)
  const others = marked.length >= corners.length ? marked : [...marked, ...named, ...(isRegular ? lattice : [])]
  const added = others.filter((place) => missOf(corners, place) > Math.min(LOOSE * em, 0.45 * step))
  // A level line may run from edge to edge.
  const own = isStraight && named.length > 0 ? corners.filter((corner) => missOf(named, corner) <= LOOSE * em) : corners
  return sortedBy([...own, ...distinct(added, SLIP * em)], Number)
}

/** `slots` are the places of the bars that the curves are drawn over. */
export function seriesOfCurves(curves: Curve[], domain: Domain, slots: number[] | undefined, figure: Figure): Series[] {
  const { em, grain, exact, doubts, texts } = figure
  const slack = exact ? 3 * grain : Math.max(5 * grain, SLIP * em)
  const lattice = exact || curves.length === 0 ? undefined : (slots ?? latticeFor(curves, domain, slack, figure))
  const categories = slots ?? (domain.kind === 'category' ? domain.ticks.map(({ at }) => at) : [])
  const tracing = { curves, slack, em, labelsIn: indexRects(texts.free) }
  return curves.map((curve) => {
    const { form, color, marker, edge, foot, markers } = curve
    const marked = markedOf(curve)
    let places = exact
      ? cornersOf(curve, categories, figure)
      : (lattice ?? (marked.length > 2 ? marked : distinct(curve.corners, slack)))
    if (places.length > MOST_POINTS) {
      doubts.push(`a line of ${places.length} points is given at ${SAMPLES + 1} places`)
      const { left, right } = bounds(curves)
      places = latticeOf(left, (right - left) / SAMPLES, left, right + slack)
    }
    const drawnHeightAt = (at: number) => (gapAt(curve, at, 2 * slack, 2 * slack) ? undefined : heightAt(edge, at))
    const data = places.flatMap((at): Datum[] => {
      const spot = missOf(marked, at) <= slack ? markers[nearestIndex(marked, at)] : undefined
      const to = exact
        ? spot
          ? heightAt(edge, at)
          : drawnHeightAt(at)
        : (spot?.center[1] ?? tracedHeightAt(curve, at, tracing))
      return to === undefined
        ? []
        : [{ ...bounds([spot ?? rectAt([at, to], POINT_REACH * em)]), at, to, from: foot && heightAt(foot, at) }]
    })
    return { form, color, marker, data, marks: [...curve.marks, ...markers.flatMap(({ marks }) => marks)] }
  })
}

/** The stretch without the line that a place lies in: a gap in it, or all that is beyond one of its ends. */
function gapAt({ left, right, gaps }: Curve, at: number, slack: number, slackAtEnds: number): Gap | undefined {
  if (at < left - slackAtEnds) return [-Infinity, left]
  return at > right + slackAtEnds ? [right, Infinity] : gaps.find(([from, to]) => at > from + slack && at < to - slack)
}

interface Tracing {
  curves: Curve[]
  slack: number
  em: number
  labelsIn: Finder<Label>
}

/** The height of a picture's line at a place where it has no marker, if it has a datum there. */
function tracedHeightAt(curve: Curve, at: number, { curves, slack, em, labelsIn }: Tracing): number | undefined {
  const { edge, markers, corners, left, right } = curve
  const others = curves.filter((other) => other !== curve)
  const isNear = (other: Curve, x: number, reach: number) =>
    Math.abs(heightAt(other.edge, x) - heightAt(edge, x)) < reach
  // A line with markers that passes the place straight and in the open, where one would show, has none.
  const isHidden =
    labelsIn(rectAt([at, heightAt(edge, at)], LABEL_REACH * em)).length > 0 ||
    others.some((other) => isNear(other, at, em))
  if (markers.length > 2 && missOf(corners, at) > 2 * slack && !isHidden) return undefined

  const gap = gapAt(curve, at, 2 * slack, LOST_END * em)
  if (gap && gap[1] - gap[0] > LONGEST_BRIDGE * em) {
    // A line that vanishes under another has the height of that one.
    const cover = others.find(
      (other) =>
        other.left < at + slack &&
        other.right > at - slack &&
        gap.filter(Number.isFinite).every((end) => isNear(other, end, LOOSE * em)),
    )
    return cover && heightAt(cover.edge, at)
  }
  // Beyond an end, it goes on as it went there.
  const end = Math.min(right, Math.max(left, at))
  const slope = (heightAt(edge, end) - heightAt(edge, end + Math.sign(end - at) * em)) / em
  return heightAt(edge, end) + slope * Math.abs(at - end)
}
