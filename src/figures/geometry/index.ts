// Reads a figure of plane geometry.
import { count, least, partition, sum } from '../../marks/collections.ts'
import { bounds } from '../../marks/geometry.ts'
import { distanceToRect, lengthOf, middleOf } from '../../marks/plane.ts'
import type { FigureReader, Label, Scene } from '../types.ts'
import { equalAngles, findBows, findSquares } from './angle-marks.ts'
import { withoutFrames } from './backdrop.ts'
import { drawingOf } from './drawing.ts'
import { isGeometry } from './evidence.ts'
import { diagonalOf, inkOf } from './ink.ts'
import { findLineMarks } from './line-marks.ts'
import { measure, polygonsOf, shadings } from './measured.ts'
import { isCircle } from './measures.ts'
import { geometryNode } from './nodes.ts'
import { namePoints } from './points.ts'
import { tieQuantities } from './quantities.ts'
import { trackOfLine, trackOfRound } from './spans.ts'
import type { Fact, Figure } from './types.ts'
import { isCoordinates, isName, isQuantity, tidyLabels } from './wording.ts'

/** A figure has at most this many labels and shapes, dashes included, and its strokes are this many diagonals long. */
const MOST_LABELS = 80
const MOST_SHAPES = 600
const MOST_INK = 30
/** More lines than this are a grid or a picture. */
const MOST_LINES = 60
/** Names and quantities are at least this share of a figure's labels. */
const LEAST_WORDING = 0.6
/** A figure with less of its ink explained than this is in doubt. */
const EXPLAINED = 0.9
/** So is a label with a letter of less confidence than this. */
const LEGIBLE = 0.4

const NOT_FOUND = 'no figure of lines and circles was found in it'

function isPlain({ labels, strokes, fills }: Scene): boolean {
  if (labels.length > MOST_LABELS || strokes.length === 0 || strokes.length + fills.length > MOST_SHAPES) return false
  return sum(strokes, ({ points }) => lengthOf(points)) < diagonalOf(bounds(strokes)) * MOST_INK
}

export const readGeometry: FigureReader = (scene, insisted) => {
  const refusal = (because: string) => (insisted ? { because } : undefined)
  if (!isPlain(scene)) return refusal('it is not a plain drawing of lines and circles')
  const strokes = withoutFrames(scene)
  if (strokes.length === 0) return refusal(NOT_FOUND)
  const labels = tidyLabels(scene.labels, [...strokes, ...scene.fills])
  const [names, rest] = partition(labels, isName)
  const [coordinates, others] = partition(rest, isCoordinates)
  const quantities = others.filter(isQuantity)
  const worded = names.length + coordinates.length + quantities.length
  if (!insisted && (worded === 0 || worded < labels.length * LEAST_WORDING)) return undefined

  const ink = inkOf(scene, strokes)
  const { figure, pointers, dabs, loose } = drawingOf(ink, names, quantities)
  const curves = figure.lines.length + figure.rounds.length
  if (curves === 0 || curves > MOST_LINES) return refusal(NOT_FOUND)
  const named = namePoints(figure, names, others, ink.signs.map(middleOf))
  const tracks = [...figure.lines.map(trackOfLine), ...figure.rounds.map(trackOfRound)]
  const squares = findSquares(figure, loose)
  const lineMarks = findLineMarks(figure, tracks, loose)
  const bows = findBows(figure, loose)
  const tied = tieQuantities(
    figure,
    tracks,
    bows,
    quantities.filter((label) => !named.includes(label)),
    pointers,
  )
  const places = coordinates.flatMap((label) => placing(label, figure))
  const marked = [...tied.facts, ...places, ...squares, ...lineMarks, ...equalAngles(bows, tied.isLabelled)]
  const used = [...named, ...tied.used, ...places.map(({ label }) => label!)]
  const explained = count(dabs, ({ taken, edge }) => taken && !edge) / count(dabs, ({ edge }) => !edge)
  if (!insisted && !isGeometry({ figure, marked, labels, used, explained, regions: ink.regions })) return undefined

  const cells = polygonsOf(figure)
  dropIdlePoints(figure, marked)
  const polygons = cells.filter((corners) => corners.every((corner) => figure.points.includes(corner)))
  const facts = [...marked, ...shadings(figure, ink.regions), ...measure(figure, marked)]
  const untied = [...names, ...quantities].filter((label) => !used.includes(label))
  return {
    fit: explained * (0.5 + (0.5 * used.length) / Math.max(1, labels.length)),
    used,
    doubts: [
      ...untied.map(({ text }) => `the label "${text}" is tied to nothing`),
      ...used
        .filter(({ letters }) => letters.some(({ confidence = 1 }) => confidence < LEGIBLE))
        .map(({ text }) => `the label "${text}" may be misread`),
      ...(explained < EXPLAINED ? ['a part of the drawing is neither lines, circles nor marks'] : []),
    ],
    nodesOf: (naming) => [geometryNode(figure, polygons, facts, naming)],
  }
}

/** Coordinates belong to the point whose name they follow, or else to the nearest. */
function placing(label: Label, { points, scale }: Figure): Fact[] {
  const gapTo = ({ at, name }: Figure['points'][number]) =>
    Math.min(distanceToRect(at, label), name ? distanceToRect([name.right, name.bottom], label) : Infinity)
  const point = least(points, gapTo)
  if (!point || gapTo(point) > scale.em * 1.5) return []
  return [{ relation: 'coordinates', of: [[point]], read: 'marked', label, area: label }]
}

/** Where the figure names its points, a bare crossing or a loose end is none. Nor is an arrowhead's tip, unless a line needs it. */
function dropIdlePoints(figure: Figure, facts: Fact[]): void {
  const { points, lines, rounds } = figure
  const needed = new Set([...facts.flatMap(({ of }) => of.flat()), ...rounds.map(({ center }) => center)])
  const hasNames = points.some(({ name }) => name)
  const idle = new Set(
    points.filter(
      (point) =>
        !point.name &&
        !needed.has(point) &&
        (point.kind === 'tip' || ((point.kind === 'crossing' || point.kind === 'end') && hasNames)),
    ),
  )
  for (const line of lines) {
    if (count(line.points, (point) => !idle.has(point)) < 2) for (const point of line.points) idle.delete(point)
  }
  for (const round of rounds)
    if (!isCircle(round)) for (const point of [round.points[0]!, round.points.at(-1)!]) idle.delete(point)
  for (const line of lines)
    line.endless = [0, -1].map((end, side) => line.endless[side]! || idle.has(line.points.at(end)!)) as [
      boolean,
      boolean,
    ]
  for (const holder of [figure, ...lines, ...rounds]) holder.points = holder.points.filter((point) => !idle.has(point))
  figure.points.sort((a, b) => (a.name?.text ?? '\uffff').localeCompare(b.name?.text ?? '\uffff', 'en'))
}
