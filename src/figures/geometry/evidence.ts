// Whether a drawing of lines and circles is geometry, and not a molecule, a chart, a graph, a table or a logo.
import { count } from '../../marks/collections.ts'
import { boundsOfPoints, holds } from '../../marks/geometry.ts'
import { distance, distanceToRect, headingOf, middleOf, turnBetween } from '../../marks/plane.ts'
import type { Fill } from '../../marks/types.ts'
import type { Label } from '../types.ts'
import { headingOfLine, isCircle, raysFrom, slantBetween } from './measures.ts'
import type { Fact, Figure, Line, Vertex } from './types.ts'
import { hasUnit, isAngle } from './wording.ts'

export interface Evidence {
  figure: Figure
  marked: Fact[]
  labels: Label[]
  used: Label[]
  /** The share of the strokes that lines, circles and marks explain. */
  explained: number
  regions: Fill[]
}

/** The least shares of the ink that is explained, and of the labels that are tied to something. */
const LEAST_EXPLAINED = 0.75
const LEAST_USED = 0.6
/** Of a figure's corners and ends, this share has a name, if its names are to prove it. */
const LEAST_NAMED = 0.45
/** A figure that names no points has at most this many lines. */
const MOST_BARE_LINES = 14
/** Degrees. A bond aims at its atom's letter this closely. */
const AIMED = 20
/** Ems. A circle up to this radius around a label is a node of a graph. */
const NODE_RADIUS = 2

/** Ems. A name stands this near to its point. */
const NAME_GAP = 1
/** Where all lines are level or upright within so many degrees, at most this share of the names lies among them. */
const [SQUARE, MOST_BOXED] = [3, 0.7]

const isSlanted = (line: Line): boolean => Math.abs(slantBetween(headingOfLine(line), 0) - 45) < 45 - SQUARE

export function isGeometry(evidence: Evidence): boolean {
  const { figure, labels, used, explained } = evidence
  if (explained < LEAST_EXPLAINED || used.length < labels.length * LEAST_USED) return false
  const isNode = figure.rounds.some(
    ({ center, radius }) =>
      radius < figure.scale.em * NODE_RADIUS && labels.some((label) => distanceToRect(center.at, label) === 0),
  )
  return !isNode && (isNamedAsGeometry(figure) || isMeasuredAsGeometry(evidence))
}

/** Geometry gives most of its corners a name, each another one, which stands beside the lines and not in their way. */
function isNamedAsGeometry(figure: Figure): boolean {
  const corners = figure.points.filter(({ kind, name }) => name || kind === 'corner' || kind === 'end')
  const named = corners.filter(({ name }) => name)
  const isAtom = (point: Vertex) => {
    const rays = raysFrom(point, figure.lines)
    return (
      point.kind === 'end' &&
      rays.length === 1 &&
      turnBetween(rays[0]!.heading, headingOf(middleOf(point.name!), point.at)) < AIMED
    )
  }
  // A large circle is no part of a molecule or a table, and the points on it need no corner.
  const circles = figure.rounds.filter((round) => isCircle(round) && round.radius > figure.scale.em * NODE_RADIUS)
  const isOfCircle = (point: Vertex) => circles.some(({ center, points }) => center === point || points.includes(point))
  const isDrawnOn = figure.lines.length > 0 || named.some(({ kind }) => kind === 'dot')
  const isByItsPoint = ({ at, kind, name }: Vertex) =>
    kind !== 'spot' && kind !== 'center' && distanceToRect(at, name!) < figure.scale.em * NAME_GAP
  // The letters of a table stand inside its boxes.
  const box = boundsOfPoints(figure.points.map(({ at }) => at))
  const isBoxed =
    figure.rounds.length === 0 &&
    !figure.lines.some(isSlanted) &&
    !figure.points.some(({ kind }) => kind === 'tip') &&
    count(named, ({ name }) => holds(box, name!)) > named.length * MOST_BOXED
  const distinct = new Set(
    named
      .filter((point) => (isByItsPoint(point) && !isAtom(point)) || (isOfCircle(point) && isDrawnOn))
      .map(({ name }) => name!.text),
  )
  const spread = named.some((point) => distance(point.at, named[0]!.at) > figure.scale.em * 2)
  return spread && !isBoxed && distinct.size >= Math.max(2, corners.length * LEAST_NAMED, named.length / 2)
}

/** Without names, it takes degrees, units or marks, or else lengths on a shape that is no grid of boxes and no pie. */
function isMeasuredAsGeometry({ figure: { lines, rounds, points }, marked, regions, labels, used }: Evidence): boolean {
  const quantities = marked.flatMap(({ label }) => label ?? [])
  if (lines.length > MOST_BARE_LINES || quantities.length === 0 || used.length < labels.length * 0.75) return false
  if (new Set(regions.map(({ color }) => color)).size > 2) return false
  const isClosed = rounds.length > 0 || count(points, ({ kind }) => kind === 'corner') >= 3
  const hasSigns = quantities.some((label) => isAngle(label) || hasUnit(label)) || marked.some(({ label }) => !label)
  if (hasSigns) return isClosed || quantities.some(isAngle)

  const isNumbered = count(marked, ({ relation }) => relation === 'angle-name') >= 2
  const ends = count(points, ({ kind }) => kind === 'end')
  return (
    lines.some(isSlanted) &&
    (isNumbered || (isClosed && ends === 0 && quantities.length >= (rounds.length > 0 ? 1 : 2)))
  )
}
