// How a connector may go on from the end of a wire. Costs are in degrees of bending, or what is as unlikely.
import { groupBy, least } from '../../marks/collections.ts'
import { between, distance, distanceToPath, distanceToSegment, rectAt, shareAlong } from '../../marks/plane.ts'
import { bendBetween } from './mend.ts'
import type { Block, End, Scale, Wire } from './types.ts'
import { indexEnds, indexWires, wireOf } from './wires.ts'

export interface Link {
  to: End
  cost: number
  /** The label that interrupts the connector here. */
  label?: Block
  /** It leads over a label or a frame. */
  isBridge?: boolean
}

/** Ems: the widest gap where a line passes under another, or loses a dash. */
export const WIDEST_GAP = 1.6
/** Degrees: the most that a connector bends at a fork, over a gap, and behind a label. */
export const [SHARPEST_FORK, SHARPEST_GAP, SHARPEST_LABEL] = [115, 70, 200]
/** The cost of a gap, and of each em of it. */
export const [GAP, GAP_EM] = [5, 20]
/** An end goes on to at most this many others. */
const MOST_LINKS = 6
/** Cuts wires where a loose end runs into their side, as at the branches of a trunk. */
export function cutAtBranches(wires: Wire[], isLoose: (end: End) => boolean, scale: Scale): Wire[] {
  const { em, touch } = scale
  const wiresIn = indexWires(wires)
  const cuts = wires
    .flatMap(({ ends }) => ends.filter(isLoose))
    .flatMap((end) => {
      const reach = end.wire.dashed || end.head ? em / 2 : touch * 2
      const near = wiresIn(rectAt(end.at, reach)).filter((wire) => wire !== end.wire)
      const wire = least(near, ({ points }) => distanceToPath(end.at, points))
      if (!wire || distanceToPath(end.at, wire.points) > reach + wire.width) return []
      const { points } = wire
      const place = least([...points.keys()].slice(1), (at) => distanceToSegment(end.at, points[at - 1]!, points[at]!))!
      const share = Math.min(1, Math.max(0, shareAlong(end.at, points[place - 1]!, points[place]!)))
      const at = between(points[place - 1]!, points[place]!, share)
      return wire.ends.some((own) => distance(own.at, at) <= touch) ? [] : { wire, place, share, at }
    })
  const byWire = groupBy(cuts, ({ wire }) => wire)
  return wires.flatMap((wire) => {
    const own = byWire.get(wire)?.sort((a, b) => a.place + a.share - b.place - b.share)
    if (!own) return wire
    const kept = own.filter(({ at }, index) => index === 0 || distance(at, own[index - 1]!.at) > touch)
    return [...kept, undefined].map((cut, index) => {
      const before = kept[index - 1]
      const points = [
        ...(before ? [before.at] : []),
        ...wire.points.slice(before?.place, cut?.place),
        ...(cut ? [cut.at] : []),
      ]
      return wireOf(points, wire, scale, [!before && wire.ends[0].head, !cut && wire.ends[1].head])
    })
  })
}

/** The links of each end to those that it meets, and to those that it faces over a gap. */
export function linksAmong(wires: Wire[], scale: Scale) {
  const { em, touch } = scale
  const endsNear = indexEnds(wires)
  const all = wires.flatMap(({ ends }) => ends)
  const othersNear = (end: End, reach: number) => endsNear(end.at, reach).filter(({ wire }) => wire !== end.wire)
  const forks = new Set(all.filter((end) => othersNear(end, touch).length > 0))
  const linksOf = (end: End): Link[] =>
    othersNear(end, em * WIDEST_GAP).flatMap((to) => {
      const [gap, bend] = [distance(end.at, to.at), bendBetween(end, to, scale)]
      if (gap <= touch) return bend <= SHARPEST_FORK ? { to, cost: bend } : []
      if (forks.has(end) && forks.has(to) && gap > em / 2) return []
      const isBranch = gap < em * 0.6 && forks.has(end) !== forks.has(to)
      return bend <= (isBranch ? SHARPEST_FORK : SHARPEST_GAP) ? { to, cost: bend + GAP + (gap / em) * GAP_EM } : []
    })
  return {
    links: new Map(
      all.map((end) => [
        end,
        linksOf(end)
          .sort((a, b) => a.cost - b.cost)
          .slice(0, MOST_LINKS),
      ]),
    ),
    forks,
  }
}
