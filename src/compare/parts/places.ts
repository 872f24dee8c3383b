// Where the parts of two figures are, and where one of them would be in the other.
import { boxOn } from '../../layout/frame.ts'
import { bounds, boxOfRect, heightOf, mapRect, rectOfBox, widthOf } from '../../marks/geometry.ts'
import type { Box, Node } from '../../record/types.ts'
import type { Both, Difference } from '../types.ts'

export const WHOLE: Box = [0, 0, 1, 1]

export const boxOf = ({ anchors }: Node): Box => anchors[0].box ?? WHOLE

export const boxAround = (nodes: Node[]): Box => boxOfRect(bounds(nodes.map((node) => rectOfBox(boxOf(node)))))

/** The place in `to` that `box` has in `from`. */
export const carried = (box: Box, from: Node, to: Node): Box => carriedBetween(box, boxOf(from), boxOf(to))

export function carriedBetween(box: Box, from: Box, to: Box): Box {
  const [source, target] = [rectOfBox(from), rectOfBox(to)]
  const [x, y] = [widthOf(target) / (widthOf(source) || 1), heightOf(target) / (heightOf(source) || 1)]
  const moved = mapRect([x, 0, 0, y, target.left - x * source.left, target.top - y * source.top], rectOfBox(box))
  return boxOn({ width: 1, height: 1 }, moved)
}

/** A part that only one of the figures has. */
export interface Lone extends Pick<Difference, 'label' | 'subject'> {
  text: string
  box: Box
  /** Its place in the other figure, where more is known of that than its share of the way across. */
  vacancy?: Box | undefined
}

/** `lone` has the parts of the first figure alone, and then those of the second. */
export function comingsAndGoings(figures: Both<Node>, lone: Both<Lone[]>): Difference[] {
  const [first, second] = figures
  return [
    ...lone[0].map(
      ({ text, box, vacancy = carried(box, first, second), ...rest }): Difference => ({
        change: 'removed',
        ...rest,
        ...(text && { before: text }),
        boxes: [box, vacancy],
      }),
    ),
    ...lone[1].map(
      ({ text, box, vacancy = carried(box, second, first), ...rest }): Difference => ({
        change: 'added',
        ...rest,
        ...(text && { after: text }),
        boxes: [vacancy, box],
      }),
    ),
  ]
}

export function altered(
  label: string,
  nodes: Both<Node>,
  [before, after]: Both<string>,
  { subject, aspect }: { subject?: string; aspect?: string } = {},
): Difference {
  return {
    change: 'altered',
    label,
    ...(subject && { subject }),
    ...(aspect && { aspect }),
    ...(before && { before }),
    ...(after && { after }),
    boxes: [boxOf(nodes[0]), boxOf(nodes[1])],
  }
}
