// Flowcharts and diagrams of relations.
import { median } from '../../marks/collections.ts'
import type { FigureReader } from '../types.ts'
import { follow } from './follow.ts'
import { diagramOf } from './nodes.ts'
import { withRibbons } from './ribbons.ts'
import { doubtsOf, fitOf, isDiagram, labelsOf } from './verdict.ts'

/** A drawing with more marks or labels than these is a map or a plot. */
const [MOST_MARKS, MOST_LABELS] = [12_000, 800]
/** Ends touch within this many ems, or grains. */
const [TOUCH_EMS, TOUCH_GRAINS] = [0.08, 2]
/** A diagram is read if this share of its drawing is explained. Under the second, it may well be none. */
const [GOOD_FIT, SOME_FIT] = [0.8, 0.5]
/** Fewer arrows than this, in a drawing that is not understood, may be notes on a chart. */
const SEVERAL_ARROWS = 3

export const readDiagram: FigureReader = (given, insisted) => {
  const { labels, strokes, fills, grain } = given
  if (labels.length < 2 || labels.length > MOST_LABELS || strokes.length + fills.length > MOST_MARKS) return undefined
  const em = median(labels.map(({ size }) => size))
  if (!(em > 0)) return undefined
  const scale = { em, touch: Math.max(em * TOUCH_EMS, grain * TOUCH_GRAINS) }
  const scene = withRibbons(given, em)
  const graph = follow(scene, scale)
  if (!graph || !(insisted || isDiagram(graph, scale))) return undefined
  const fit = fitOf(graph, scene, scale)
  if (fit < GOOD_FIT && !insisted) {
    const arrows = graph.routes.filter(
      ({ directed, from, to }) => directed && from.role === 'shape' && to.role === 'shape',
    )
    return fit >= SOME_FIT && arrows.length >= SEVERAL_ARROWS
      ? { because: 'too many of its lines could not be followed' }
      : undefined
  }
  return {
    fit,
    used: labelsOf(graph),
    doubts: doubtsOf(graph, scale),
    nodesOf: (naming) => [diagramOf(graph, em, naming)],
  }
}
