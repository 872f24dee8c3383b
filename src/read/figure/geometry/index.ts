// Traces a picture of plane geometry.
import type { Label, Scene } from '../../../figures/types.ts'
import { count } from '../../../marks/collections.ts'
import { findIslands } from '../../../marks/pixels/blobs.ts'
import type { Canvas, Tracer } from '../canvas.ts'
import { dashesAmong, piecesBeyond } from './dashes.ts'
import { mayBeGeometry } from './gate.ts'
import { type Inks, pensOf } from './pens.ts'
import { piecesOf } from './pieces.ts'
import { readLabels } from './reading.ts'
import { labelRows } from './rows.ts'
import { readSloped, SURE } from './sloped.ts'
import { lettersIn } from './sorting.ts'
import { traceRest } from './strokes.ts'
import { cutLettersFree } from './stuck.ts'
import { onLightPaper } from './tints.ts'

/** Pixels: how closely a traced line is known. */
const GRAIN = 1
/** A figure has at most this many pieces of ink in one pen, dashes included, and this many labels. */
const MOST_BLOBS = 1000
const MOST_LABELS = 60

export const traceGeometry: Tracer = async (canvas, insisted) => {
  if (!insisted && !mayBeGeometry(canvas.sheet)) return undefined
  const { width, height } = canvas.bitmap
  const { bitmap, grounds } = onLightPaper(canvas.bitmap)
  const inks = pensOf(bitmap, grounds)
  const isPlain = inks.pens.length > 0 && inks.pens.every(({ blobs }) => blobs.length <= MOST_BLOBS)
  const { labels = [], strokes = [], fills = [] } = isPlain ? await marksOf(canvas, inks, true) : {}
  const regions = grounds.tints.flatMap((tint) => tint.regions)
  return {
    left: 0,
    top: 0,
    right: width,
    bottom: height,
    labels,
    strokes,
    fills: [...regions, ...fills],
    pictures: [],
    grain: GRAIN,
  }
}

async function marksOf(canvas: Canvas, inks: Inks, mayCut: boolean): Promise<Partial<Scene>> {
  const pieces = piecesOf(inks)
  const dashes = dashesAmong(pieces)
  const dashed = [...dashes.values()].flat()
  const lettering = lettersIn(pieces, [
    ...dashed,
    ...[...dashes].flatMap(([stroke, row]) => piecesBeyond(stroke, row, pieces)),
  ])
  const rows = labelRows(lettering, inks)
  if (rows.length > MOST_LABELS) return {}
  const { capital, pen } = lettering
  const level = await readLabels(canvas, rows, capital)
  const sure = [...level].filter(([label]) => isSure(label)).flatMap(([, own]) => own)
  const sloped = await readSloped(canvas, lettering.letters, capital, (piece) => !sure.includes(piece))
  const turned = [...sloped.values()].flat()
  const labels = new Map([...sloped, ...[...level].filter(([, own]) => !own.some((piece) => turned.includes(piece)))])
  const arts = traceRest(inks, [...dashed, ...[...labels.values()].flat()], capital)
  const marks = {
    labels: [...labels.keys()],
    strokes: [...[...arts.values()].flatMap(({ strokes }) => strokes), ...dashes.keys()],
    fills: [...arts.values()].flatMap(({ fills }) => fills),
  }
  if (!mayCut || !pen || !arts.has(pen) || !cutLettersFree(pen.mask, arts.get(pen)!, capital)) return marks
  // What was cut free may be an arrowhead, which does not read well.
  Object.assign(pen, findIslands(pen.mask))
  const again = await marksOf(canvas, inks, false)
  return count(again.labels ?? [], isSure) > count(marks.labels, isSure) ? again : marks
}

const isSure = ({ letters }: Label): boolean => letters.every(({ confidence = 1 }) => confidence >= SURE)
