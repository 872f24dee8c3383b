// Whether a graph is what its scene shows.
import { count, sum } from '../../marks/collections.ts'
import {
  bounds,
  grow,
  heightOf,
  holds,
  holdsMiddle,
  indexRects,
  overlapX,
  overlapY,
  widthOf,
} from '../../marks/geometry.ts'
import { lengthOf } from '../../marks/plane.ts'
import type { Label, Scene } from '../types.ts'
import type { Box, Graph, Scale } from './types.ts'

/** At least this share of the shapes have a connector. In a table or a form, few have. */
const JOINED_SHARE = 0.5
/** At least this share of the shapes have texts that differ. */
const DISTINCT_SHARE = 0.4
/** More bare vertices than this, among few shapes, are the ticks of an axis. */
const MOST_BARE = 25
/** Cells are at most so many ems apart, along this share of a side. */
const [ABUTTING, FLUSH] = [0.2, 0.9]
/** Shares of the connectors: so few may have heads by mistake, and so many are nearly all. */
const [FEW_ARROWS, MOSTLY] = [0.2, 0.75]
/** Text inside a diagram that belongs to nothing counts against its fit by this share. */
const STRAY_TEXT = 0.5
/** Ems: a shorter wire that leads nowhere is not worth a doubt. */
const NOTABLE = 2.5

export const labelsOf = ({ boxes, routes }: Graph): Label[] =>
  [...boxes.map(({ block }) => block), ...routes.map(({ label }) => label)].flatMap((block) => block?.labels ?? [])

/** Whether the shapes are the cells of a table, or the markers of a plot, which all hold the same. */
function areCells(shapes: Box[], { em }: Scale): boolean {
  const shapesIn = indexRects(shapes)
  const abuts = (a: Box, b: Box) =>
    a !== b && Math.max(overlapX(a, b) / widthOf(a), overlapY(a, b) / heightOf(a)) > FLUSH
  const texts = new Set(shapes.map(({ block }) => block!.labels.map(({ text }) => text).join()))
  const cells = count(shapes, (shape) => shapesIn(grow(shape, em * ABUTTING)).some((other) => abuts(shape, other)))
  return cells > shapes.length / 2 || texts.size < shapes.length * DISTINCT_SHARE
}

/** Arrows between shapes make a diagram. Plain lines, or arrows between bare words, must be several. */
export function isDiagram({ boxes, routes }: Graph, scale: Scale): boolean {
  const between = routes.filter(({ from, to }) => from !== to)
  const joined = new Set(between.flatMap(({ from, to }) => [from, to]))
  const shapes = boxes.filter(({ role }) => role === 'shape')
  const groups = [...joined].filter(({ role }) => role === 'group')
  const held = count(shapes, (shape) => joined.has(shape) || groups.some((group) => holds(group, shape)))
  const bare = count(boxes, ({ role }) => role === 'bare')
  if (held < shapes.length * JOINED_SHARE || bare > Math.max(MOST_BARE, shapes.length * 2) || areCells(shapes, scale))
    return false

  const firm = between.filter(({ from, to }) => from.role !== 'bare' && to.role !== 'bare')
  const arrows = count(between, ({ directed, mutual }) => directed && !mutual)
  if (
    firm.some(({ directed }) => directed) &&
    count(between, ({ directed }) => directed) >= between.length * FEW_ARROWS
  )
    return true
  // Gridlines join the same two bars again and again.
  const pairs = new Set(between.map(({ from, to }) => [boxes.indexOf(from), boxes.indexOf(to)].sort().join()))
  const isWoven = joined.size >= 3 && joined.size < between.length * 2 && pairs.size >= between.length * MOSTLY
  return (
    isWoven && (arrows >= between.length * MOSTLY || (firm.length >= between.length / 2 && bare <= shapes.length / 2))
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
