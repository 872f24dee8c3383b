// Straight lines among the dabs.
import { count, least, splitWhere } from '../../marks/collections.ts'
import { distance, encloses, headingOf, meanOf } from '../../marks/plane.ts'
import { simplify } from '../../marks/trace/outlines.ts'
import type { Fill, Point, Stroke } from '../../marks/types.ts'
import { mainHeading, ruler, slantBetween, stepFrom } from './measures.ts'
import type { Dab, Line, Scale } from './types.ts'

/** Degrees. A dab of a line runs along it within this angle. */
const ALONG = 20
/** Ems: the shortest run that is kept, which may be a dimension's bar, and the longest gap between dashes. */
const SHORTEST_RUN = 0.22
export const DASH_GAP = 0.55
export const LONGEST_DASH = 0.7
/** A dashed line has at least this many gaps, each of this many pens. Two dashes have only one. */
const [FEWEST_GAPS, GAP_PENS] = [2, 0.8]
/** A line is fitted again until it stops growing, or this often. */
const MOST_FITS = 8
/** Ems. Where lines meet at a sharp angle, their ink is one for at most this length. */
const LONGEST_HIDDEN = 2
/** Or, along a circle that they touch, for this share of the drawing's diagonal. */
const HIDDEN_SHARE = 0.1

/** A dab, and how far along a line it lies. */
type Placed = { dab: Dab; along: number }

/** Every straight run of one colour, the longest first. Takes the dabs that they explain. */
export function findRuns(strokes: Stroke[], dabs: Dab[], blots: Fill[], scale: Scale, most: number): Map<Line, Dab[]> {
  const seeds = strokes.flatMap(({ points, color }) => {
    const corners = simplify(points, scale.slack)
    return corners.slice(1).map((to, index) => ({ ends: [corners[index]!, to] as [Point, Point], color }))
  })
  const runs = new Map<Line, Dab[]>()
  let free = dabs.filter(({ taken, edge }) => !taken && !edge)
  for (const { ends, color } of seeds.sort((a, b) => distance(...b.ends) - distance(...a.ends))) {
    if (distance(...ends) < scale.slack * 2 || runs.size >= most) break
    // A circle that touches the line has taken a stretch of it, so one seed may give two runs.
    for (const grown of [0, 1]) {
      const run = grow(
        ends,
        free.filter((dab) => dab.color === color),
        scale,
      )
      if (!run || distance(...run.ends) < scale.em * SHORTEST_RUN) break
      const own = run.placed.map(({ dab }) => dab)
      for (const dab of own) dab.taken = true
      free = free.filter(({ taken }) => !taken)
      const isInked = inkAlong(run.ends, dabs, blots, scale)
      const length = distance(...run.ends)
      const isDashes = gapsIn(run.placed, isInked, scale) >= (length < scale.em * LONGEST_DASH * 3 ? 1 : FEWEST_GAPS)
      const dashes = isDashes ? length : count(own, ({ dashed }) => dashed) * scale.step
      const limits = limitsOf(run.ends, isInked, dashes > 0, scale)
      runs.set({ ends: run.ends, limits, color, dashes, points: [], endless: [false, false] }, own)
      if (grown === 0 && length > distance(...ends) * 0.9) break
    }
  }
  return runs
}

function grow(seed: [Point, Point], dabs: Dab[], { em, pen, slack, step }: Scale) {
  let run: { ends: [Point, Point]; placed: Placed[] } | undefined
  for (let fit = 0, ends = seed; fit < MOST_FITS; fit++) {
    const [place, heading] = [ruler(...ends), headingOf(...ends)]
    const near: Placed[] = []
    for (const dab of dabs) {
      const [along, off] = place(dab.at)
      if (Math.abs(off) < slack * 1.2 && slantBetween(dab.heading, heading) < ALONG) near.push({ dab, along })
    }
    near.sort((a, b) => a.along - b.along)
    const gap = Math.max(em * DASH_GAP, pen * 4, step * 2)
    const [from, to] = seed.map((end) => place(end)[0]).sort((a, b) => a - b) as Point
    const sharedWith = (part: Placed[]) => Math.min(to, part.at(-1)!.along) - Math.max(from, part[0]!.along)
    const parts = splitWhere(near, ({ along }, part) => along - part.at(-1)!.along > gap)
    const placed = least(
      parts.filter((part) => sharedWith(part) > step),
      (part) => -sharedWith(part),
    )
    if (!placed || placed.length < 2) break
    const isSettled = placed.length === run?.placed.length
    ends = fitted(placed.map(({ dab }) => dab.at))
    run = { ends, placed }
    if (isSettled) break
  }
  return run
}

/** The ends of the line that fits these points best, in their order. */
export function fitted(points: Point[]): [Point, Point] {
  const mean = meanOf(points)
  const heading = mainHeading(points)
  const place = ruler(mean, stepFrom(mean, heading, 1))
  return [points[0]!, points.at(-1)!].map((end) => stepFrom(mean, heading, place(end)[0])) as [Point, Point]
}

/** Tells whether there is any ink at a distance along a line. */
function inkAlong(ends: [Point, Point], dabs: Dab[], blots: Fill[], { pen, slack, step }: Scale) {
  const place = ruler(...ends)
  const alongs: number[] = []
  for (const { at } of dabs) {
    const [along, off] = place(at)
    if (Math.abs(off) < slack + pen / 2) alongs.push(along)
  }
  return (along: number): boolean =>
    alongs.some((own) => Math.abs(own - along) <= Math.max(step, pen / 2)) ||
    blots.some(({ points }) => encloses(points, stepFrom(ends[0], headingOf(...ends), along)))
}

function gapsIn(placed: Placed[], isInked: (along: number) => boolean, { pen, step }: Scale): number {
  const isGap = ({ along }: Placed, index: number) => {
    const before = placed[index - 1]?.along ?? along
    return along - before > Math.max(pen * GAP_PENS, step * 2) && !isInked((along + before) / 2)
  }
  return count(placed, isGap)
}

function limitsOf(
  ends: [Point, Point],
  isInked: (along: number) => boolean,
  dashed: boolean,
  { em, pen, size, step }: Scale,
): [Point, Point] {
  const farthest = Math.max(em * LONGEST_HIDDEN, size * HIDDEN_SHARE)
  const gap = dashed ? em * DASH_GAP : pen * 1.5 + step
  const limitFrom = (end: number, way: number) => {
    let reach = 0
    for (let ahead = step; ahead < farthest && ahead - reach < gap; ahead += step)
      if (isInked(end + ahead * way)) reach = ahead
    return stepFrom(ends[0], headingOf(...ends), end + reach * way)
  }
  return [limitFrom(0, -1), limitFrom(distance(...ends), 1)]
}
