// Centre lines, dashes and heads as a scene's marks.
import { FAINT_HEAD } from '../../../figures/diagram/heads.ts'
import { offsetFrom } from '../../../figures/diagram/outline.ts'
import { ahead } from '../../../figures/diagram/wires.ts'
import { least } from '../../../marks/collections.ts'
import { boundsOfPoints, indexRects } from '../../../marks/geometry.ts'
import { distance, middleOf, rectAt, shapeOf } from '../../../marks/plane.ts'
import type { Paint } from '../../../marks/trace/colors/paint.ts'
import { colorAlong } from '../../../marks/trace/line-art/index.ts'
import type { Joint } from '../../../marks/trace/line-art/skeleton.ts'
import { simplify } from '../../../marks/trace/outlines.ts'
import type { Color, Fill, Point, Stroke } from '../../../marks/types.ts'
import { type Head, triangleOf } from './flanks.ts'
import { isDoubtful } from './heads.ts'
import type { Ink } from './ink.ts'
import { type Lines, widthOfBranch } from './lines.ts'

/** Pixels: how closely a stroke follows its ink. */
const SLACK = 0.8
/** A line is a head's shaft if it ends within so many pixels and ems of it, and this share of its length from its tip. */
const [SHAFT_PIXELS, SHAFT_EMS, FROM_TIP] = [2.5, 0.15, 0.35]

const strokeOf = (points: Point[], color: Color, width: number): Stroke => ({ ...shapeOf(points, color), width })

/** Each head is a triangle, with a stub from its base to its middle. Its shafts run on to that base. */
export function marksOf(
  { colors, width }: Paint,
  { depths, em }: Ink,
  { branches, dashes }: Lines,
  heads: Head[],
  frames: Point[][],
): { strokes: Stroke[]; fills: Fill[] } {
  const colorAt = (x: number, y: number) => {
    const at = (y | 0) * width + (x | 0)
    return colors[least([at, at - 1, at + 1, at - width, at + width], (own) => -(depths.pixels[own] ?? 0))!] ?? 0
  }
  const reach = SHAFT_PIXELS + em * SHAFT_EMS
  const headsIn = indexRects(heads.map((head) => ({ ...boundsOfPoints(triangleOf(head)), head })))
  const baseOf = (head: Head) => ahead(head, -head.length)
  const headAt = ({ at, branches: own }: Joint) => {
    const near = own.length > 1 ? [] : headsIn(rectAt(at, reach)).map(({ head }) => head)
    const behind = near.filter(
      (head) => offsetFrom(triangleOf(head), at) <= reach && distance(at, head.at) > head.length * FROM_TIP,
    )
    return least(behind, (head) => distance(baseOf(head), at))
  }
  const lines = branches.map((branch) => {
    const { from, to, path } = branch
    const [first, last] = [headAt(from), headAt(to)]
    const points = simplify([from.at, ...path.slice(1, -1), to.at], SLACK)
    if (first && first !== last) points.unshift(baseOf(first))
    if (last && first !== last) points.push(baseOf(last))
    return strokeOf(points, colorAlong(path, colorAt), widthOfBranch(branch))
  })
  const middleOfHead = (head: Head) => ahead(head, -head.length * 0.45)
  return {
    strokes: [
      ...frames.map((outline) => strokeOf(outline, colorAlong(outline, colorAt), 1)),
      ...lines,
      ...dashes.map((dash) => strokeOf(dash.ends, colorAt(...middleOf(dash)), dash.width)),
      ...heads.map((head) => strokeOf([baseOf(head), middleOfHead(head)], colorAt(...middleOfHead(head)), 1)),
    ],
    fills: heads.map((head) => ({
      ...shapeOf(triangleOf(head), colorAt(...middleOfHead(head))),
      opacity: isDoubtful(head) ? FAINT_HEAD : 1,
    })),
  }
}
