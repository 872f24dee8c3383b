// The centre lines of connectors, without the letters that touch them.
import { ahead, pointAlong } from '../../../figures/diagram/wires.ts'
import { connectedGroups, count, median } from '../../../marks/collections.ts'
import { headingOf, lengthOf, turnBetween } from '../../../marks/plane.ts'
import { type Branch, type Joint, leaving, skeletonOf } from '../../../marks/trace/line-art/skeleton.ts'
import { depthsOf, fieldOf } from '../../../marks/trace/line-art/thinning.ts'
import type { Gray, Point } from '../../../marks/types.ts'

/** Ems: a branch that is shorter than this may be the stroke of a letter. */
const STROKE = 1.5
/** Ems: a closed branch that is shorter than this is a letter's bowl. */
const BOWL = 2.8
/** Degrees. */
const STRAIGHT_ON = 25

export function branchesOf(mask: Gray): Branch[] {
  const field = fieldOf(mask)
  return skeletonOf(field, depthsOf(field))
}

export const widthOfBranch = ({ widths }: Branch): number => median(widths)

/** The way in which a branch runs out at one of its joints, over this length. */
export const headingAt = (branch: Branch, joint: Joint, length: number): number =>
  headingOf(pointAlong(leaving(branch, joint).path, length), joint.at)

/** The branches on the shortest ways from the first port of a knot to each of the others. */
function waysThrough(knot: Set<Branch>, ports: Joint[]): Set<Branch> {
  const arrivals = new Map<Joint, { length: number; by?: Branch }>([[ports[0]!, { length: 0 }]])
  for (const waiting = [ports[0]!]; waiting.length > 0; ) {
    const joint = waiting.shift()!
    for (const by of joint.branches.filter((branch) => knot.has(branch))) {
      const [far, length] = [by.from === joint ? by.to : by.from, arrivals.get(joint)!.length + lengthOf(by.path)]
      if (length >= (arrivals.get(far)?.length ?? Infinity)) continue
      arrivals.set(far, { length, by })
      waiting.push(far)
    }
  }
  const ways = new Set<Branch>()
  for (let joint of ports) {
    for (let by = arrivals.get(joint)?.by; by && !ways.has(by); by = arrivals.get(joint)?.by) {
      ways.add(by)
      joint = by.from === joint ? by.to : by.from
    }
  }
  return ways
}

/**
 * Of each knot of short branches, keeps those that lead from one line to another. `isMet` says that there is a shape,
 * an arrowhead or a dash at a point, so that a short branch which ends there is a line.
 */
export function withoutLetters(
  branches: Branch[],
  em: number,
  isMet: (end: Point, onward: Point) => boolean,
): Branch[] {
  const isShort = ({ from, to, path }: Branch) => lengthOf(path) < em * (from === to ? BOWL : STROKE)
  const short = new Set(branches.filter(isShort))
  // A line that stops soon after it crosses another, as at its label.
  const runsOn = (tip: Joint) => {
    const [branch] = tip.branches as [Branch]
    const root = branch.from === tip ? branch.to : branch.from
    const isOpposite = (other: Branch) =>
      other !== branch && turnBetween(headingAt(branch, root, em), headingAt(other, root, em)) > 180 - STRAIGHT_ON
    return (
      tip.branches.length === 1 &&
      root.branches.length > 3 &&
      count(root.branches, (other) => !short.has(other)) > 1 &&
      root.branches.some(isOpposite)
    )
  }
  const isPort = (joint: Joint) =>
    joint.branches.some((branch) => !short.has(branch)) ||
    runsOn(joint) ||
    isMet(
      joint.at,
      joint.branches.length > 1
        ? joint.at
        : ahead({ at: joint.at, heading: headingAt(joint.branches[0]!, joint, em / 2) }, em / 2),
    )
  const knots = connectedGroups([...short], ({ from, to }) =>
    [...from.branches, ...to.branches].filter((other) => short.has(other)),
  )
  const kept = knots.flatMap((knot) => {
    const ports = [...new Set(knot.flatMap(({ from, to }) => [from, to]))].filter(isPort)
    if (knot.length === 1 && knot[0]!.from.branches.length + knot[0]!.to.branches.length === 2) return knot
    const own = new Set(knot)
    return [...new Set(ports.slice(0, 6).flatMap((port) => [...waysThrough(own, [port, ...ports])]))]
  })
  return [...branches.filter((branch) => !short.has(branch)), ...kept]
}
