// Circles and arcs among the dabs.
import { least, splitWhere, sum } from '../../marks/collections.ts'
import {
  circleThrough,
  distance,
  distanceToLine,
  distanceToPath,
  headingOf,
  lengthOf,
  turnBetween,
} from '../../marks/plane.ts'
import type { Point } from '../../marks/types.ts'
import { clockwise, RADIANS, slantBetween } from './measures.ts'
import type { Dab, Round, Scale } from './types.ts'

/** Degrees. A stroke that turns by more than this at once has a corner. */
const CORNER = 50
/** A stretch of stroke suggests a circle if it bulges by this many slacks. */
const BULGE = 2
/** Degrees. A dab of a circle runs along it within this angle. */
const ALONG = 28
/** Ems: the smallest radius, and the shortest arc. Smaller ones mark angles. */
const SMALLEST_RADIUS = 1
const SHORTEST_ARC = 3
/** Ems. Dashes, and the lines that cross a circle, leave gaps up to this long. */
const LONGEST_GAP = 0.9
/** An arc turns by this many degrees, and is inked along this share of them, or more if it is under a half. */
const LEAST_SWEEP = 35
const [LEAST_INKED, LEAST_INKED_ARC] = [0.45, 0.75]
/** Degrees. A circle may lack this much, where a label or a tangent hides it. */
const MISSING = 25
/** Each fit reaches further round the circle than the one before. */
const FITS = 5

type Circle = { center: Point; radius: number }

/** `trails` are the dabs of each stroke, or of each row of dashes. Takes the dabs that the rounds explain. */
export function findRounds(trails: Dab[][], dabs: Dab[], scale: Scale): Round[] {
  const stretches = trails.flatMap((trail) =>
    splitWhere(trail, (dab, before) => turnBetween(dab.heading, before.at(-1)!.heading) > CORNER),
  )
  const seeds = stretches.flatMap((stretch) => bendsIn(stretch, scale)).sort((a, b) => b.length - a.length)
  return seeds.flatMap((seed) =>
    seed.filter(({ taken }) => taken).length * 2 > seed.length ? [] : grow(seed, dabs, scale),
  )
}

/** The parts of a stretch that lie on a circle and on no line. */
function bendsIn(stretch: Dab[], scale: Scale): Dab[][] {
  const points = stretch.map(({ at }) => at)
  if (points.length < 5 || lengthOf(points) < scale.em) return []
  const chord = [points[0]!, points.at(-1)!] as const
  if (points.every((point) => distanceToLine(point, ...chord) < scale.slack * BULGE)) return []
  if ((circleThrough(points)?.error ?? Infinity) < scale.slack * 1.2) return [stretch]
  const half = stretch.length >> 1
  return [stretch.slice(0, half), stretch.slice(half)].flatMap((part) => bendsIn(part, scale))
}

function dabsOn({ center, radius }: Circle, dabs: Dab[], reach: number): Dab[] {
  return dabs.filter(
    ({ at, heading, edge, taken }) =>
      Math.abs(distance(at, center) - radius) < reach &&
      !edge &&
      !taken &&
      slantBetween(heading, headingOf(center, at)) > 90 - ALONG,
  )
}

function grow(seed: Dab[], dabs: Dab[], scale: Scale): Round[] {
  const { em, size, slack, step } = scale
  let own = seed
  let circle: Circle | undefined
  for (let fit = 0; fit <= FITS; fit++) {
    circle = circleThrough(own.map(({ at }) => at))
    if (!circle || circle.radius < em * SMALLEST_RADIUS || circle.radius > size * 2) return []
    const runs = runsOf(dabsOn(circle, dabs, slack * (fit < FITS - 1 ? 2 : 1.3)), circle, scale)
    own = least(runs, (run) => -run.length) ?? []
  }
  const { center, radius } = circle!
  if (own.length === 0) return []
  const from = headingOf(center, own[0]!.at)
  const sweep = clockwise(from, headingOf(center, own.at(-1)!.at))
  const length = sweep * RADIANS * radius
  if (
    sweep < LEAST_SWEEP ||
    length < em * SHORTEST_ARC ||
    own.length * step < length * (sweep > 180 ? LEAST_INKED : LEAST_INKED_ARC)
  )
    return []
  if (hasCorners(own, circle!) || (sweep < 180 && isBent(own, circle!))) return []
  for (const dab of own) dab.taken = true
  const isWhole = sweep > 360 - MISSING
  return [
    {
      center: { at: center, kind: 'center' },
      middle: center,
      radius,
      from: isWhole ? -90 : from,
      sweep: isWhole ? 360 : sweep,
      points: [],
    },
  ]
}

/** Degrees. On the mean, the dabs of a true circle run along it this closely, and those of a blunt corner do not. */
const SMOOTH = 9

const hasCorners = (dabs: Dab[], { center }: Circle): boolean =>
  dabs.reduce((total, { at, heading }) => total + 90 - slantBetween(heading, headingOf(center, at)), 0) >
  dabs.length * SMOOTH

/** Whether two straight lines fit the dabs better than the circle does. */
function isBent(dabs: Dab[], { center, radius }: Circle): boolean {
  const points = dabs.map(({ at }) => at)
  const [first, last] = [points[0]!, points.at(-1)!]
  const corner = least(points, (point) => -distanceToLine(point, first, last))!
  return (
    sum(points, (point) => distanceToPath(point, [first, corner, last]) - Math.abs(distance(point, center) - radius)) <
    0
  )
}

/** The dabs in clockwise runs that no long gap interrupts. */
function runsOf(dabs: Dab[], { center, radius }: Circle, { em }: Scale): Dab[][] {
  const headings = new Map(dabs.map((dab) => [dab, headingOf(center, dab.at)]))
  const gap = Math.max((em * LONGEST_GAP) / radius / RADIANS, MISSING / 2)
  const isApart = (one: Dab, next: Dab) => clockwise(headings.get(one)!, headings.get(next)!) > gap
  const sorted = dabs.toSorted((a, b) => headings.get(a)! - headings.get(b)!)
  const runs = splitWhere(sorted, (dab, run) => isApart(run.at(-1)!, dab))
  if (runs.length > 1 && !isApart(sorted.at(-1)!, sorted[0]!)) runs[0] = [...runs.pop()!, ...runs[0]!]
  return runs
}
