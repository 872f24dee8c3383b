// Thinning rounds corners, bends lines where they meet, and shortens free ends. This puts them where they were drawn.
import { splitWhere } from '../../collections.ts'
import { distance, distanceToLine, meanOf } from '../../plane.ts'
import type { Point } from '../../types.ts'
import { simplify } from '../outlines.ts'
import type { Branch, Joint } from './skeleton.ts'

/** The straight line that fits a stretch of a path. */
interface Course {
  through: Point
  /** Of length 1. */
  way: Point
  length: number
}

/** A stretch under this many pens long, at a corner or a joint, is a part of that. */
const STUB = 2.2
/** A corner or a joint moves by at most so many widths of its ink. */
const FURTHEST = 1.5
/** How strongly a point keeps its place, as against a course that passes it. It counts where those are parallel. */
const INERTIA = 0.02

function courseOf(points: Point[], margin: number): Course {
  const skipped = Math.min(Math.round(margin), points.length >> 2)
  const core = points.slice(skipped, points.length - skipped)
  const through = meanOf(core)
  let [xx, xy, yy] = [0, 0, 0]
  for (const [x, y] of core) {
    xx += (x - through[0]) ** 2
    xy += (x - through[0]) * (y - through[1])
    yy += (y - through[1]) ** 2
  }
  const angle = Math.atan2(2 * xy, xx - yy) / 2
  return { through, way: [Math.cos(angle), Math.sin(angle)], length: distance(points[0]!, points.at(-1)!) }
}

/** The point nearest to all the courses, unless it is further than `reach` from `near`. */
function meetingOf(courses: Course[], near: Point, reach: number): Point {
  let [xx, xy, yy, x, y] = [INERTIA, 0, INERTIA, 0, 0]
  for (const { through, way } of courses) {
    const [acrossX, acrossY] = [-way[1], way[0]]
    const offset = (through[0] - near[0]) * acrossX + (through[1] - near[1]) * acrossY
    xx += acrossX * acrossX
    xy += acrossX * acrossY
    yy += acrossY * acrossY
    x += offset * acrossX
    y += offset * acrossY
  }
  const spread = xx * yy - xy * xy
  const meeting: Point = [near[0] + (x * yy - y * xy) / spread, near[1] + (y * xx - x * xy) / spread]
  return distance(meeting, near) <= reach ? meeting : near
}

interface Stretch extends Course {
  start: Point
}

function stretchesOf({ path }: Branch, pen: number, slack: number): Stretch[] {
  const kept = new Set(simplify(path, slack))
  const cuts = path.flatMap((point, index) => (kept.has(point) ? index : []))
  // A point may be kept only because it was the furthest from a longer chord.
  for (let index = cuts.length - 2; index > 0; index--) {
    const [from, to] = [path[cuts[index - 1]!]!, path[cuts[index + 1]!]!]
    const isStraight = path
      .slice(cuts[index - 1], cuts[index + 1])
      .every((point) => distanceToLine(point, from, to) <= slack)
    if (isStraight) cuts.splice(index, 1)
  }
  const all = cuts
    .slice(1)
    .map((end, index) => ({ ...courseOf(path.slice(cuts[index], end + 1), pen), start: path[cuts[index]!]! }))
  const isStub = ({ length }: Stretch) => length < pen * STUB + slack
  const runs = splitWhere(all, (stretch, run) => !isStub(stretch) || !isStub(run[0]!))
  const isFirm = (run?: Stretch[]) => !run || run[0]!.length >= pen * STUB * 2
  const isRounding = (run: Stretch[], index: number) =>
    isStub(run[0]!) && run.length <= 2 && isFirm(runs[index - 1]) && isFirm(runs[index + 1])
  return runs.length === 1 ? all : runs.filter((run, index) => !isRounding(run, index)).flat()
}

/** The corners of each branch, from joint to joint. Branches that meet share the very same point. */
export function cornersOf(branches: Branch[], pen: number, slack: number): Map<Branch, Point[]> {
  const stretches = new Map(branches.map((branch) => [branch, stretchesOf(branch, pen, slack)]))
  const places = new Map<Joint, Point>()
  const placeOf = (joint: Joint): Point => {
    const courses = [...new Set(joint.branches)].flatMap((branch) => {
      const own = stretches.get(branch)!
      return [...(branch.from === joint ? [own[0]!] : []), ...(branch.to === joint ? [own.at(-1)!] : [])]
    })
    const sure = courses.filter(({ length }) => length >= pen * STUB)
    if (!places.has(joint)) places.set(joint, meetingOf(sure, joint.at, joint.width * FURTHEST + slack))
    return places.get(joint)!
  }
  return new Map(
    branches.map((branch) => {
      const own = stretches.get(branch)!
      const inner = own
        .slice(1)
        .map((stretch, index) => meetingOf([own[index]!, stretch], stretch.start, pen * STUB * FURTHEST + slack))
      return [branch, [placeOf(branch.from), ...inner, placeOf(branch.to)]]
    }),
  )
}
