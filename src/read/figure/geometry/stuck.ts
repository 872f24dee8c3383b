// Letters that touch a line of their own colour.
import { sum } from '../../../marks/collections.ts'
import { bounds, boundsOfPoints, grow, heightOf, widthOf } from '../../../marks/geometry.ts'
import { pixelsOf } from '../../../marks/pixels/gray.ts'
import { distance, lengthOf, middleOf } from '../../../marks/plane.ts'
import type { LineArt } from '../../../marks/trace/line-art/index.ts'
import type { Branch, Joint } from '../../../marks/trace/line-art/skeleton.ts'
import type { Gray, Point } from '../../../marks/types.ts'

/** In heights of a capital: the size of a letter, and the least length of its strokes, which a tick or a barb lacks. */
const [LOWEST, HIGHEST, WIDEST] = [0.7, 1.4, 1.7]
const LEAST_INK = 1.55
const OFF_LINE = 0.35

/** Pixels. The cut is this wide, beside the line. */
const CUT = 1.5

const areaOf = (branches: Branch[]) => bounds(branches.map(({ path }) => boundsOfPoints(path)))

/** Cuts them free in the mask from which `art` was traced, and tells whether there were any. */
export function cutLettersFree(mask: Gray, art: LineArt, capital: number): boolean {
  const joints = new Set(art.strokes.flatMap(({ branch }) => [branch.from, branch.to]))
  let isCut = false
  for (const joint of joints) {
    const hanging = [...new Set(joint.branches.flatMap((branch) => hangingFrom(joint, branch, capital)))]
    const held = joint.branches.filter((branch) => !hanging.includes(branch))
    if (hanging.length === 0 || held.length < 2 || heightOf(areaOf(hanging)) < capital * LOWEST) continue
    // Ticks lie to both sides of their line.
    if (distance(middleOf(areaOf(hanging)), joint.at) < capital * OFF_LINE) continue
    if (sum(hanging, ({ path }) => lengthOf(path)) < capital * LEAST_INK) continue
    cutBeside(mask, joint, held, hanging, art.pen)
    isCut = true
  }
  return isCut
}

/** All that a branch leads to, if that is no larger than a letter and is joined to nothing else. */
function hangingFrom(root: Joint, first: Branch, capital: number): Branch[] {
  const reached = new Set([first])
  for (const { from, to } of reached) {
    const area = areaOf([...reached])
    if (heightOf(area) > capital * HIGHEST || widthOf(area) > capital * WIDEST) return []
    for (const joint of [from, to]) if (joint !== root) for (const next of joint.branches) reached.add(next)
  }
  return [...reached]
}

function cutBeside(mask: Gray, joint: Joint, held: Branch[], hanging: Branch[], pen: number): void {
  const reach = joint.width + pen * 2
  const nearby = (branches: Branch[]) =>
    branches.flatMap(({ path }) => path).filter((at) => distance(at, joint.at) < reach * 2)
  const [line, letter] = [nearby(held), nearby(hanging)]
  const { left, top, right, bottom } = pixelsOf(grow(boundsOfPoints([joint.at]), reach), mask)
  const gapTo = (pixel: Point, points: Point[]) => Math.min(...points.map((at) => distance(pixel, at)))
  for (let y = top; y < bottom; y++) {
    for (let x = left; x < right; x++) {
      const off = gapTo([x + 0.5, y + 0.5], line)
      if (off > pen / 2 && off <= pen / 2 + CUT && gapTo([x + 0.5, y + 0.5], letter) < reach)
        mask.pixels[y * mask.width + x] = 0
    }
  }
}
