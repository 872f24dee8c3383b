// Whether a graph is what its scene shows.
import { count, sum } from '../../marks/collections.ts'
import { bounds, holds, holdsMiddle, indexRects } from '../../marks/geometry.ts'
import { lengthOf } from '../../marks/plane.ts'
import type { Label, Scene } from '../types.ts'
import type { Box, Graph, Scale } from './types.ts'

/** At least this share of the shapes have a connector. In a table or a form, few have. */
const JOINED_SHARE = 0.5
/** At least this share of the shapes have texts that differ. */
const DISTINCT_SHARE = 0.4
/** More bare vertices than this, among few shapes, are the ticks of an axis. */
const MOST_BARE = 25
/** Text inside a diagram that belongs to nothing counts against its fit by this share. */
const STRAY_TEXT = 0.5
/** Ems: a shorter wire that leads nowhere is not worth a doubt. */
const NOTABLE = 2.5

export const labelsOf = ({ boxes, routes }: Graph): Label[] =>
  [...boxes.map(({ block }) => block), ...routes.map(({ label }) => label)].flatMap((block) => block?.labels ?? [])

/** Arrows between shapes make a diagram. Plain lines, or arrows between bare words, must be several. */
export function isDiagram({ boxes, routes }: Graph): boolean {
  const between = routes.filter(({ from, to }) => from !== to)
  const joined = new Set(between.flatMap(({ from, to }) => [from, to]))
  const shapes = boxes.filter(({ role }) => role === 'shape')
  const isHeld = (box: Box) =>
    joined.has(box) || [...joined].some((group) => group.role === 'group' && holds(group, box))
  if (count(shapes, isHeld) < shapes.length * JOINED_SHARE) return false
  // The markers of a plot hold no text, or all the same.
  const texts = new Set(shapes.map(({ block }) => block!.labels.map(({ text }) => text).join()))
  if (
    texts.size < shapes.length * DISTINCT_SHARE ||
    count([...joined], ({ role }) => role === 'bare') > Math.max(MOST_BARE, shapes.length * 2)
  )
    return false
  const firm = between.filter(({ from, to }) => from.role !== 'bare' && to.role !== 'bare')
  if (firm.some(({ directed }) => directed)) return true
  const arrows = count(between, ({ directed, mutual }) => directed && !mutual)
  const isChain = joined.size < between.length * 2
  return (
    joined.size >= 3 &&
    isChain &&
    (firm.length >= Math.max(2, between.length / 2) || arrows >= Math.max(2, between.length * 0.7))
  )
}

/** The share of the scene's lines that the graph explains, less a part of the share of its text that it does not. */
export function fitOf(graph: Graph, scene: Scene, { em }: Scale): number {
  const { boxes, routes, strays, blanks } = graph
  const shapesIn = indexRects(boxes.filter(({ role }) => role === 'shape'))
  const isAlien = (blank: Box) =>
    !shapesIn(blank).some((shape) => holds(shape, blank, em / 2)) && !boxes.every((box) => holds(blank, box, em))
  const bordersOf = (some: Box[]) => sum(some, ({ outline, role }) => (role === 'bare' ? 0 : lengthOf(outline)))
  const explained =
    bordersOf(boxes.filter(({ role }) => role !== 'group')) + sum(routes, ({ points }) => lengthOf(points))
  const rest = bordersOf(blanks.filter(isAlien)) + sum(strays, ({ length }) => length)
  const area = bounds(boxes)
  const lettersOf = (labels: Label[]) => sum(labels, ({ letters }) => letters.length)
  const spoken = lettersOf(labelsOf(graph)) / lettersOf(scene.labels.filter((label) => holdsMiddle(area, label)))
  return (explained / (explained + rest)) * (1 - STRAY_TEXT * Math.max(0, 1 - spoken))
}

export function doubtsOf({ strays }: Graph, { em }: Scale): string[] {
  const arrows = count(strays, ({ ends }) => ends.some(({ head }) => head))
  const lost = arrows || count(strays, ({ length }) => length > em * NOTABLE)
  const noun = arrows ? 'arrow' : 'line'
  if (lost === 0) return []
  return [
    `${lost === 1 ? `1 ${noun}` : `${lost} ${noun}s`} could not be followed from one vertex to another, so edges may be missing`,
  ]
}
