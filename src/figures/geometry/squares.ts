// The squares that mark right angles.
import { count, median, pairsOf } from '../../marks/collections.ts'
import { distance, distanceToRect, distanceToSegment } from '../../marks/plane.ts'
import type { Point } from '../../marks/types.ts'
import { areaOfDabs } from './ink.ts'
import { clockwise, RADIANS, raysFrom, ruler, slantBetween, stepFrom, type Wedge, wedgeOf } from './measures.ts'
import type { Dab, Fact, Figure } from './types.ts'

/** Degrees: how far from one a right angle may be drawn, and how far a square's side may turn from its ray. */
const [ASKEW, ALONG] = [14, 25]
/** Ems: the side of a square. */
const [SMALLEST, LARGEST] = [0.25, 1.8]
/** Shares of its side: where its ink is looked for, and how much the two sides may differ. */
const PROBES = [0.45, 0.6, 0.75, 0.9]
const UNEVEN = 0.18
/** In the same: ink comes this near to its corner, where an arc passes at 0.41. */
const CORNER = 0.25

/** A dab that runs beside one ray, with its steps along that ray and along the other. */
type Placed = { dab: Dab; along: number; off: number }

/** Takes the dabs of each square. */
export function findSquares(figure: Figure, loose: Dab[]): Fact[] {
  const { em, near } = figure.scale
  return figure.points.flatMap((vertex) => {
    const around = loose.filter(
      ({ at, edge }) =>
        distance(at, vertex.at) < em * LARGEST * Math.SQRT2 && (!edge || distanceToRect(vertex.at, edge) < near),
    )
    return pairsOf(around.length > 0 ? raysFrom(vertex, figure.lines) : []).flatMap(([one, other]): Fact[] => {
      const wedge =
        clockwise(one.heading, other.heading) < 180 ? wedgeOf(vertex, one, other) : wedgeOf(vertex, other, one)
      const own =
        Math.abs(wedge.sweep - 90) < ASKEW &&
        squareIn(
          wedge,
          around.filter(({ taken }) => !taken),
          figure,
        )
      if (!own) return []
      for (const dab of own) dab.taken = true
      const of = [one, other].map(({ through }) => [vertex, through])
      return [{ relation: 'perpendicular', of, read: 'marked', area: areaOfDabs(own) }]
    })
  })
}

/** For each ray, the dabs that may be of the side that runs beside it. */
function sidesIn({ vertex, from, to, sweep }: Wedge, dabs: Dab[], em: number): Placed[][] {
  const [first, second] = [from, to].map(({ heading }) => ruler(vertex.at, stepFrom(vertex.at, heading, 1)))
  const stepsTo = (at: Point) => [-second!(at)[1], first!(at)[1]].map((off) => off / Math.sin(sweep * RADIANS))
  return [from, to].map(({ heading }, side) =>
    dabs
      .filter((dab) => slantBetween(dab.heading, heading) < ALONG)
      .map((dab) => ({ dab, along: stepsTo(dab.at)[side]!, off: stepsTo(dab.at)[1 - side]! }))
      .filter(({ along, off }) => along > 0 && off > em * SMALLEST && off < em * LARGEST),
  )
}

function squareIn(wedge: Wedge, dabs: Dab[], { lines, scale: { em, slack, step, pen } }: Figure): Dab[] | undefined {
  const reach = Math.max(slack, step)
  const at = (first: number, second: number) =>
    stepFrom(stepFrom(wedge.vertex.at, wedge.from.heading, first), wedge.to.heading, second)
  const isHidden = (point: Point) => lines.some(({ limits }) => distanceToSegment(point, ...limits) < pen + slack * 1.5)
  const offOf = (side: Placed[]) => median(side.map(({ off }) => off))
  const candidates = sidesIn(wedge, dabs, em)
  for (const size of candidates[0]!.map(({ off }) => off).sort((a, b) => a - b)) {
    const sides = candidates.map((side) =>
      side.filter(
        ({ along, off }) => Math.abs(off - size) < Math.max(reach, size * UNEVEN) && along < size * (1 + UNEVEN),
      ),
    )
    const isDrawn = (side: Placed[], index: number) => {
      const level = side.filter(({ off }) => Math.abs(off - offOf(side)) < reach)
      const isInked = (share: number) =>
        level.some(({ along }) => Math.abs(along - size * share) < reach) ||
        isHidden(index === 0 ? at(size * share, size) : at(size, size * share))
      return level.length > 1 && count(PROBES, isInked) >= PROBES.length - 1
    }
    if (!sides.every(isDrawn)) continue
    const corner = at(offOf(sides[1]!), offOf(sides[0]!))
    const isAtCorner = (dab: Dab) =>
      distance(dab.at, corner) < Math.max(size * CORNER, reach) + (isHidden(corner) ? pen + slack : 0)
    const isOnSide = (dab: Dab) => sides.flat().some((own) => distance(own.dab.at, dab.at) < reach)
    if (dabs.some(isAtCorner)) return dabs.filter((dab) => isAtCorner(dab) || isOnSide(dab))
  }
  return undefined
}
