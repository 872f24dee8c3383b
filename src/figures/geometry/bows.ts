// The arcs that mark angles.
import { median, splitWhere } from '../../marks/collections.ts'
import { areaWithin, distance, headingOf } from '../../marks/plane.ts'
import type { Fill } from '../../marks/types.ts'
import { areaOfDabs } from './ink.ts'
import { clockwise, cornersOf, RADIANS, slantBetween, type Wedge, wedgeOf, wedgesAt } from './measures.ts'
import type { Dab, Fact, Figure, Scale } from './types.ts'

/** An angle with one or more arcs in it. */
export interface Bow extends Wedge {
  radius: number
  /** Angles with the same look are marked as equal: so many arcs, with so many ticks across them. */
  look: string
  dabs: Dab[]
}

/** Ems. An arc lies at most this far from its vertex, and the arcs of one mark at most this far apart. */
const FARTHEST_ARC = 4
const ARC_SPACING = 0.5
/** Ems: the smallest radius of an arc, and of a filled sector. */
const [SMALLEST_ARC, SMALLEST_SECTOR] = [0.25, 0.7]
/** An arc lies within this share of its shorter ray, and its distance from the vertex varies by this share. */
const [WITHIN_RAY, UNEVEN] = [0.8, 0.25]
/** A tick across an arc lies within this share of the angle from its middle. */
const TICKED = 0.3
/** Shares of the angle at which arcs are counted. */
const ARC_PROBES = [0.28, 0.39, 0.5, 0.61, 0.72]
/** Degrees. An arc's centre need not be the vertex, so it may run this far from square to the radius. */
const OFF_CENTRE = 38
/** Degrees. Angles that are marked as equal are drawn about so. */
const ALIKE = 12

/** Takes the dabs of each arc. */
export function findBows({ points, lines, scale }: Figure, loose: Dab[]): Bow[] {
  const wedges = points.flatMap((vertex) => wedgesAt(vertex, lines))
  const bows: Bow[] = []
  // An arc lies in the angles of other points too, so the nearest vertex has the first pick.
  for (const wedge of wedges.flatMap((each) => bowIn(each, loose, scale) ?? []).sort((a, b) => a.radius - b.radius)) {
    const bow = bowIn(wedge, loose, scale)
    for (const dab of bow?.dabs ?? []) dab.taken = true
    if (bow) bows.push(bow)
  }
  return joinBows(bows, scale)
}

function bowIn(wedge: Wedge, dabs: Dab[], { em, slack, step, pen }: Scale): Bow | undefined {
  const { vertex, from, to, sweep } = wedge
  const farthest = Math.min(em * FARTHEST_ARC, from.length * WITHIN_RAY, to.length * WITHIN_RAY)
  // A fill marks an angle if it is a sector, and lies in that angle alone.
  const isSector = ({ points }: Fill) =>
    points.some((point) => distance(point, vertex.at) < step / 2) &&
    areaWithin(points) > ((em * SMALLEST_SECTOR) ** 2 * sweep * RADIANS) / 2
  const inside = dabs
    .filter(({ at, taken, edge }) => !taken && distance(at, vertex.at) < farthest && (!edge || isSector(edge)))
    .map((dab) => {
      const heading = headingOf(vertex.at, dab.at)
      const isRound = slantBetween(dab.heading, heading) > 90 - OFF_CENTRE
      return { dab, isRound, radius: distance(dab.at, vertex.at), turn: clockwise(from.heading, heading) }
    })
    .filter(({ turn }) => turn < sweep)
    .sort((a, b) => a.radius - b.radius)
  const crossings = ARC_PROBES.map((share) => {
    const hit = inside.filter(
      ({ isRound, radius, turn }) => isRound && Math.abs(turn - sweep * share) * RADIANS * radius < step * 1.2,
    )
    const all = splitWhere(hit, ({ radius }, arc) => radius - arc.at(-1)!.radius > Math.max(step, slack * 0.9)).map(
      (arc) => arc[0]!.radius,
    )
    return splitWhere(all, (radius, mark) => radius - mark.at(-1)! > em * ARC_SPACING)[0] ?? []
  })
  const radius = median(crossings.flatMap((radii) => radii.slice(0, 1)))
  const alike = crossings.filter(([first = Infinity]) => Math.abs(first - radius) < radius * UNEVEN + slack)
  if (alike.length < ARC_PROBES.length - 1 || radius < em * SMALLEST_ARC) return undefined
  const outer = median(alike.map((radii) => radii.at(-1)!))
  const own = inside.filter(
    (each) => each.radius > radius * (1 - UNEVEN) - slack && each.radius < outer * (1 + UNEVEN) + slack,
  )
  const across = own.filter(
    (each) =>
      !each.isRound &&
      !each.dab.edge &&
      each.radius > outer + slack + pen / 2 &&
      Math.abs(each.turn / sweep - 0.5) < TICKED,
  )
  const ticks = splitWhere(
    across.sort((a, b) => a.turn - b.turn),
    ({ turn }, tick) => (turn - tick.at(-1)!.turn) * RADIANS * outer > slack,
  )
  const look = `${median(alike.map(({ length }) => length))} ${ticks.length}`
  return { ...wedge, radius: outer, look, dabs: own.map(({ dab }) => dab) }
}

/** An arc that runs on across a ray marks one angle, unless the ray halves it and nothing else has that look. */
function joinBows(bows: Bow[], { slack }: Scale): Bow[] {
  const joined = [...bows]
  for (const bow of bows) {
    const current = joined.find(({ vertex, to }) => vertex === bow.vertex && to === bow.to)
    const next = joined.find(({ vertex, from }) => vertex === bow.vertex && from === bow.to)
    if (!current || !next || next === current || next.look !== current.look) continue
    const hasTwin = (one: Bow) =>
      joined.some((other) => other !== one && other.look === one.look && Math.abs(other.sweep - one.sweep) < ALIKE / 2)
    if (Math.abs(next.radius - current.radius) > slack * 1.5 || (hasTwin(current) && hasTwin(next))) continue
    joined.splice(joined.indexOf(next), 1)
    Object.assign(current, wedgeOf(bow.vertex, current.from, next.to), { dabs: [...current.dabs, ...next.dabs] })
  }
  return joined
}

/** `isLabelled` tells the angles whose arc may only show what a label belongs to. */
export function equalAngles(bows: Bow[], isLabelled: (bow: Bow) => boolean): Fact[] {
  const sorted = bows.toSorted((a, b) => a.look.localeCompare(b.look) || a.sweep - b.sweep)
  return splitWhere(sorted, (bow, group) => bow.look !== group[0]!.look || bow.sweep - group.at(-1)!.sweep > ALIKE)
    .filter((group) => group.length > 1 && !(group[0]!.look === '1 0' && group.every(isLabelled)))
    .map((group) => ({
      relation: 'equal-angle',
      of: group.map(cornersOf),
      read: 'marked',
      area: areaOfDabs(group.flatMap(({ dabs }) => dabs)),
    }))
}
