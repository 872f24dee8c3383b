// Reads a chart's table from its marks.

import { median } from '../../marks/collections.ts'
import type { FigureReader, Scene } from '../types.ts'
import { fitOf } from './fit.ts'
import { chartOf } from './nodes.ts'
import { partsOf, without } from './parts.ts'
import { readPie } from './pie/index.ts'
import { findPie } from './pie/slices.ts'
import { readPlot } from './plot/index.ts'
import { findLegend } from './text/legend.ts'
import { Texts } from './text/texts.ts'
import { takeTitles } from './text/titles.ts'
import type { Figure } from './types.ts'

/** More than these are a map, a page or a cloud of points. */
const [MOST_LABELS, MOST_MARKS] = [800, 12_000]
/** Ems. A scene whose grain is finer was drawn, and not traced. */
const EXACT_GRAIN = 0.008
/** The data are at least this share of what is drawn in a plot, and the chart this share of the scene. */
const [LEAST_INSIDE, LEAST_FIT] = [0.55, 0.5]

export function figureOf(scene: Scene): Figure {
  const em = median(scene.labels.map(({ size }) => size))
  const exact =
    scene.labels.every(({ letters }) => letters[0]!.confidence === undefined) || scene.grain < EXACT_GRAIN * em
  const texts = new Texts(scene.labels)
  const parts = partsOf(scene, em, exact)
  const keys = findLegend({ parts, texts, em, grain: scene.grain, exact })
  return {
    parts: without(
      parts,
      keys.flatMap(({ sample }) => sample.marks),
    ),
    keys,
    texts,
    em,
    grain: scene.grain,
    exact,
    doubts: [],
  }
}

export const readChart: FigureReader = (scene, insisted) => {
  const { labels, strokes, fills } = scene
  const unread = (because: string) => (insisted ? { because } : undefined)
  if (labels.length < 2) return unread('it has no scale and no printed values')
  if (labels.length > MOST_LABELS || strokes.length + fills.length > MOST_MARKS) return unread('it has too many marks')

  let figure = figureOf(scene)
  const pie = findPie(figure)
  const ofPie = pie && readPie(pie, figure)
  if (pie && !ofPie) figure = figureOf(scene)
  const reading = ofPie ?? readPlot(figure)
  if (!reading) return unread('no bars, lines, points or slices with a scale or printed values were found')
  if ('because' in reading) return reading

  const { inside, whole, missesSeries } = fitOf(reading, figure)
  if (inside < LEAST_INSIDE) return unread('most of what it draws is not bars, lines, points or slices')
  if (whole < LEAST_FIT && !insisted) return undefined
  const { texts, doubts } = figure
  if (missesSeries) doubts.push('a shape that runs across the plot was not read, and may be a series')
  takeTitles(reading.area, figure)
  const letters = new Set(texts.taken.flatMap(({ labels }) => labels.flatMap((label) => label.letters)))
  // What is left of a label that was cut up stays with the rest of it.
  const cut = new Set(
    labels.filter((label) => label.letters.some((letter) => letters.has(letter))).flatMap((label) => label.letters),
  )
  for (const label of texts.free) if (cut.has(label.letters[0]!)) texts.take('note', [label])
  return {
    fit: whole,
    used: texts.taken.flatMap(({ labels }) => labels),
    doubts: [...new Set(doubts)],
    nodesOf: (naming) => [chartOf(reading, texts, naming)],
  }
}
