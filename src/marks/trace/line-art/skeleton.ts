// The centre lines of a mask, as a graph.
import { distance, lengthOf, meanOf } from '../../plane.ts'
import type { Point } from '../../types.ts'
import { type Field, ringOf, STEP, thin } from './thinning.ts'

/** A free end, with one branch; or a place where three or more meet; or where a closed branch starts. */
export interface Joint {
  at: Point
  /** Of the ink there, in pixels. */
  width: number
  /** A closed branch is listed twice. */
  branches: Branch[]
}

export interface Branch {
  from: Joint
  to: Joint
  /** The middle of each pixel along it, and the width of the ink there. */
  path: Point[]
  widths: number[]
}

/** A twig that is shorter than this many widths of the ink at its root is a bump or a corner, and no line. */
const TWIG = 1.15
/** Two joints are one if they are closer than this many of their widths. Lines that cross aslant give two. */
const SAME_JOINT = 0.9

export function skeletonOf(field: Field, depths: Uint16Array): Branch[] {
  const branches = new Set(follow(thin(field), depths))
  pruneTwigs(branches)
  mergeJoints(branches)
  return [...branches]
}

function follow({ stride, cells, places }: Field, depths: Uint16Array): Branch[] {
  const ring = ringOf(stride)
  const pointOf = (at: number): Point => [(at % stride) - 0.5, Math.floor(at / stride) - 0.5]
  const widthAt = (at: number) => (depths[at]! * 2) / STEP - 0.5
  const around = (at: number) => {
    const found: number[] = []
    for (const way of ring) if (cells[at + way] !== 0) found.push(at + way)
    return found
  }
  const joints = new Map<number, Joint>()
  const addJoint = (own: number[]) => {
    const width = own.reduce((widest, at) => Math.max(widest, widthAt(at)), 0)
    const joint = { at: meanOf(own.map(pointOf)), width, branches: [] }
    for (const at of own) joints.set(at, joint)
  }
  for (const start of places) {
    const degree = around(start).length
    if (degree === 2 || joints.has(start)) continue
    const own = new Set([start])
    if (degree > 2) for (const at of own) for (const next of around(at)) if (around(next).length > 2) own.add(next)
    addJoint([...own])
  }

  const branches: Branch[] = []
  const walked = new Uint8Array(cells.length)
  const leave = (start: number) => {
    const from = joints.get(start)!
    for (const first of around(start)) {
      if (walked[first] === 1 || joints.get(first) === from || (joints.has(first) && first < start)) continue
      const trail = [start, first]
      for (let at = first; !joints.has(at); trail.push(at)) {
        walked[at] = 1
        at = around(at).find((next) => next !== trail.at(-2))!
      }
      const to = joints.get(trail.at(-1)!)!
      if (to !== from || trail.length > 4) branches.push(link(from, to, trail.map(pointOf), trail.map(widthAt)))
    }
  }
  for (const start of joints.keys()) leave(start)
  for (const start of places) {
    if (walked[start] === 1 || joints.has(start)) continue
    addJoint([start])
    leave(start)
  }
  return branches
}

function link(from: Joint, to: Joint, path: Point[], widths: number[]): Branch {
  const branch = { from, to, path, widths }
  from.branches.push(branch)
  to.branches.push(branch)
  return branch
}

function unlink(branch: Branch, branches: Set<Branch>): void {
  for (const joint of [branch.from, branch.to]) joint.branches = joint.branches.filter((own) => own !== branch)
  branches.delete(branch)
}

/** A branch as seen from one of its joints. */
export const leaving = (branch: Branch, joint: Joint): Branch =>
  branch.from === joint
    ? branch
    : { from: branch.to, to: branch.from, path: branch.path.toReversed(), widths: branch.widths.toReversed() }

/** Makes one branch of the two that are left at a joint. */
function dissolve(joint: Joint, branches: Set<Branch>): void {
  const [one, other] = joint.branches as [Branch, Branch]
  if (joint.branches.length !== 2 || one === other) return
  const [back, on] = [leaving(one, joint), leaving(other, joint)]
  unlink(one, branches)
  unlink(other, branches)
  branches.add(link(back.to, on.to, back.path.toReversed().concat(on.path), back.widths.toReversed().concat(on.widths)))
}

function pruneTwigs(branches: Set<Branch>): void {
  const roots = new Set<Joint>()
  const twigs = [...branches].filter(({ from, to, path }) => {
    const [tip, root] = from.branches.length === 1 ? [from, to] : [to, from]
    const isTwig = tip.branches.length === 1 && root.branches.length > 2 && lengthOf(path) < root.width * TWIG
    if (isTwig) roots.add(root)
    return isTwig
  })
  for (const twig of twigs) unlink(twig, branches)
  for (const root of roots) dissolve(root, branches)
}

function mergeJoints(branches: Set<Branch>): void {
  for (const branch of branches) {
    const { from, to, path } = branch
    const reach = Math.max(from.width, to.width) * SAME_JOINT
    if (from === to || Math.min(from.branches.length, to.branches.length) < 3) continue
    if (lengthOf(path) > reach + 1 || distance(from.at, to.at) > reach + 1) continue
    unlink(branch, branches)
    from.at = meanOf([from.at, to.at])
    from.width = Math.max(from.width, to.width)
    for (const other of to.branches) {
      if (other.from === to) other.from = from
      if (other.to === to) other.to = from
      from.branches.push(other)
    }
  }
}
