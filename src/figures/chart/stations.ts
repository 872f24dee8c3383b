// Where along x a line or an area has its data.
import { count, median } from '../../marks/collections.ts'
import { indexRects, middleY } from '../../marks/geometry.ts'
import { rectAt } from '../../marks/plane.ts'
import { type Curve, type Gap, heightAt, type Profile } from './curves.ts'
import type { Domain } from './domain.ts'
import { LOST_END, latticeFor, latticeOf } from './lattice.ts'
import { clustersOf, missOf, nearestIndex, stepsOf } from './places.ts'
import type { Datum, Figure, Series } from './types.ts'

/** A line with more points is a smooth curve or a signal, and is sampled. */
const MOST_POINTS = 400
const SAMPLES = 100
/** Ems. Half the side of the box that a point is anchored to. */
const POINT_REACH = 0.25

const distinct = (places: number[], slack: number): number[] => clustersOf(places, (place) => place, slack).map(median)

/** A drawing has a corner at each datum, but for some that lie straight between their neighbours. */
function cornersOf(curve: Curve, places: number[], slack: number, em: number): number[] {
  const markers = curve.markers.map(({ center }) => center[0])
  const corners = distinct(curve.corners, curve.marks.length > 1 ? Math.max(slack, 0.1 * em) : slack)
  const isSmooth = corners.length > 4 * Math.max(markers.length, places.length)
  if (isSmooth && markers.length > 2) return markers
  const straight = count(places, (place) => missOf(corners, place) > 0.5 * em)
  const named = corners.length === 2 || straight < 0.35 * places.length ? places : []
  const step = Math.min(...stepsOf(corners.slice(0, MOST_POINTS)))
  const lattice = step > 0.3 * em ? latticeOf(corners[0]!, step, corners[0]!, corners.at(-1)! + slack) : []
  const isRegular =
    lattice.length < 1.4 * corners.length && corners.every((corner) => missOf(lattice, corner) < 0.1 * step)
  const added = (
    markers.length >= corners.length ? markers : [...markers, ...named, ...(isRegular ? lattice : [])]
  ).filter((place) => missOf(corners, place) > Math.min(0.5 * em, 0.45 * step))
  // A level line may run from edge to edge.
  const own =
    corners.length === 2 && named.length > 0 ? corners.filter((corner) => missOf(named, corner) <= 0.5 * em) : corners
  return [...own, ...distinct(added, 0.3 * em)].sort((a, b) => a - b)
}

/** Beyond an end of the line, it goes on as it went there. */
function tracedHeightAt(edge: Profile, x: number, em: number): number {
  const end = Math.min(edge.xs.at(-1)!, Math.max(edge.xs[0]!, x))
  const inner = end + Math.sign(end - x) * em
  return heightAt(edge, end) + ((heightAt(edge, end) - heightAt(edge, inner)) * Math.abs(x - end)) / em
}

/** `slots` are the places of the bars that the curves are drawn over. */
export function seriesOfCurves(curves: Curve[], domain: Domain, slots: number[] | undefined, figure: Figure): Series[] {
  const { em, grain, exact, doubts, texts } = figure
  const labelsIn = indexRects(texts.free)
  const slack = exact ? 3 * grain : Math.max(5 * grain, 0.3 * em)
  const lattice = exact || curves.length === 0 ? undefined : (slots ?? latticeFor(curves, domain, slack, figure))
  const named = slots ?? (domain.kind === 'category' ? domain.ticks.map(({ at }) => at) : [])
  return curves.map((curve) => {
    const { form, color, marker, edge, foot, markers, left, right, gaps } = curve
    const lost = exact ? 0 : LOST_END * em - 2 * slack
    const marked = markers.map(({ center }) => center[0])
    let places = exact
      ? cornersOf(curve, named, slack, em)
      : (lattice ?? (marked.length > 2 ? marked : distinct(curve.corners, slack)))
    if (places.length > MOST_POINTS) {
      doubts.push(`a line of ${places.length} points is given at ${SAMPLES + 1} places`)
      const [from, to] = [Math.min(...curves.map((own) => own.left)), Math.max(...curves.map((own) => own.right))]
      places = latticeOf(from, (to - from) / SAMPLES, from, to + slack)
    }
    // In a picture, a line that vanishes under another has the height of that one.
    const coverAt = (x: number, [from, to]: Gap) =>
      exact
        ? undefined
        : curves.find(
            (other) =>
              other !== curve &&
              other.left < x + slack &&
              other.right > x - slack &&
              [from, to].every(
                (end) => !Number.isFinite(end) || Math.abs(heightAt(other.edge, end) - heightAt(edge, end)) < 0.5 * em,
              ),
          )
    const data = places.flatMap((at): Datum[] => {
      const spot = missOf(marked, at) <= slack ? markers[nearestIndex(marked, at)] : undefined
      const gap = spot
        ? undefined
        : [[-Infinity, left - lost] as Gap, ...gaps, [right + lost, Infinity] as Gap].find(
            ([from, to]) => at > from + 2 * slack && at < to - 2 * slack,
          )
      const isBridged = gap && !exact && gap[1] - gap[0] < 4 * em
      const source = gap && !isBridged ? coverAt(at, gap) : curve
      // A line with markers that passes a place straight and in the open, with none there, has no datum there.
      const point = rectAt([at, heightAt(edge, at)], 1.5 * em)
      const isOpen = () =>
        labelsIn(point).length === 0 &&
        curves.every((other) => other === curve || Math.abs(heightAt(other.edge, at) - middleY(point)) > em)
      if (!source || (!exact && !spot && markers.length > 2 && missOf(curve.corners, at) > 2 * slack && isOpen()))
        return []
      const to =
        spot && !exact ? spot.center[1] : exact ? heightAt(source.edge, at) : tracedHeightAt(source.edge, at, em)
      const { left: l, top: t, right: r, bottom: b } = spot ?? rectAt([at, to], POINT_REACH * em)
      return [{ left: l, top: t, right: r, bottom: b, at, to, from: foot && heightAt(foot, at) }]
    })
    return { form, color, marker, data, marks: [...curve.marks, ...markers.flatMap(({ marks }) => marks)] }
  })
}
