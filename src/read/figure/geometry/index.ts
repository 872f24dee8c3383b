// Traces a picture of plane geometry.
import type { Label, Scene } from '../../../figures/types.ts'
import { count } from '../../../marks/collections.ts'
import { holdsMiddle } from '../../../marks/geometry.ts'
import { findIslands } from '../../../marks/pixels/blobs.ts'
import type { LineArt } from '../../../marks/trace/line-art/index.ts'
import type { Canvas, Tracer } from '../canvas.ts'
import { type Lettered, readCrossed } from './crossed.ts'
import { dashesAmong, piecesBeyond } from './dashes.ts'
import { mayBeGeometry } from './gate.ts'
import { type Inks, pensOf } from './pens.ts'
import { isDot, piecesOf } from './pieces.ts'
import { readLabels } from './reading.ts'
import { labelRows } from './rows.ts'
import { readSloped, SURE } from './sloped.ts'
import { withDots } from './solids.ts'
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
  const regions = grounds.tints.flatMap((tint) => tint.regions)
  const sceneOf = ({ labels = [], strokes = [], fills = [] }: Partial<Scene>): Scene => ({
    left: 0,
    top: 0,
    right: width,
    bottom: height,
    labels,
    strokes,
    fills: [...regions, ...fills],
    pictures: [],
    grain: GRAIN,
  })
  const traced = isPlain ? await marksOf(canvas, inks, true) : undefined
  if (!traced) return sceneOf({})
  const crossed = await readCrossed(canvas, inks, sceneOf(traced), traced.lettered)
  if (crossed.length === 0) return sceneOf(traced)
  const labels = traced.labels.filter((label) => crossed.every((name) => !holdsMiddle(name, label)))
  return sceneOf({ labels: [...labels, ...crossed], ...traced.again() })
}

interface Traced extends Pick<Scene, 'labels' | 'strokes' | 'fills'> {
  lettered: Lettered
  /** Traces the rest of the ink as it now is. */
  again(): Pick<Scene, 'strokes' | 'fills'>
}

async function marksOf(canvas: Canvas, inks: Inks, mayCut: boolean): Promise<Traced | undefined> {
  const pieces = piecesOf(inks)
  const dashes = dashesAmong(pieces)
  const dashed = [...dashes.values()].flat()
  const lettering = lettersIn(pieces, [
    ...dashed,
    ...[...dashes].flatMap(([stroke, row]) => piecesBeyond(stroke, row, pieces)),
  ])
  const rows = labelRows(lettering, inks)
  if (rows.length > MOST_LABELS) return undefined
  const { capital, pen } = lettering
  const level = await readLabels(canvas, rows, capital)
  const sure = [...level].filter(([label]) => isSure(label)).flatMap(([, own]) => own)
  const sloped = await readSloped(canvas, lettering.letters, capital, (piece) => !sure.includes(piece))
  const turned = [...sloped.values()].flat()
  const labels = new Map([...sloped, ...[...level].filter(([, own]) => !own.some((piece) => turned.includes(piece)))])
  const taken = [...dashed, ...[...labels.values()].flat()]
  const dots = pieces.filter((piece) => isDot(piece) && !piece.touches && !taken.includes(piece))
  const shapesOf = (arts: LineArt[]) => ({
    strokes: [...arts.flatMap(({ strokes }) => strokes), ...dashes.keys()],
    fills: withDots(
      arts.flatMap(({ fills }) => fills),
      dots,
    ),
  })
  const arts = traceRest(inks, taken, capital)
  const again = () => shapesOf([...traceRest(inks, taken, capital).values()])
  const marks = {
    labels: [...labels.keys()],
    ...shapesOf([...arts.values()]),
    lettered: { labels, dashes: dashed, capital },
    again,
  }
  if (!mayCut || !pen || !arts.has(pen)) return marks
  const whole = { ...pen, mask: { ...pen.mask, pixels: pen.mask.pixels.slice() } }
  if (!cutLettersFree(pen.mask, arts.get(pen)!, capital)) return marks
  // What was cut free may be an arrowhead, which does not read well.
  Object.assign(pen, findIslands(pen.mask))
  const cut = await marksOf(canvas, inks, false)
  if (cut && count(cut.labels, isSure) > count(marks.labels, isSure)) return cut
  Object.assign(pen, whole)
  return marks
}

const isSure = ({ letters }: Label): boolean => letters.every(({ confidence = 1 }) => confidence >= SURE)
