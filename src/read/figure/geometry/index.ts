// Traces a picture of plane geometry.
import type { Scene } from '../../../figures/types.ts'
import { heightOf } from '../../../marks/geometry.ts'
import { erase } from '../../../marks/pixels/blobs.ts'
import { traceLineArt } from '../../../marks/trace/line-art/index.ts'
import type { Point } from '../../../marks/types.ts'
import type { Tracer } from '../canvas.ts'
import { mayBeGeometry } from './gate.ts'
import { pensOf } from './pens.ts'
import { dashesAmong, lettersIn, type Piece, piecesOf } from './pieces.ts'
import { labelRows } from './rows.ts'
import { readLabels } from './spelling.ts'
import { groundsOf } from './tints.ts'

/** Pixels: how closely a traced line is known. */
const GRAIN = 1
/** A figure has at most this many pieces of ink, dashes included, and this many labels. */
const MOST_BLOBS = 1000
const MOST_LABELS = 60
/** In heights of a capital: a label has a piece that is this large. */
const SMALLEST_LABEL = 0.5

export const traceGeometry: Tracer = async (canvas, insisted): Promise<Scene | undefined> => {
  if (!insisted && !mayBeGeometry(canvas.sheet)) return undefined
  const { width, height } = canvas.bitmap
  const scene: Scene = {
    left: 0,
    top: 0,
    right: width,
    bottom: height,
    labels: [],
    strokes: [],
    fills: [],
    pictures: [],
    grain: GRAIN,
  }
  const { paper, tints } = groundsOf(canvas.bitmap)
  const { ink, pens } = pensOf(canvas.bitmap, paper, tints)
  if (pens.length === 0 || pens.some(({ blobs }) => blobs.length > MOST_BLOBS)) return scene
  const pieces = piecesOf(pens, ink)
  const dashes = dashesAmong(pieces)
  const dashed = new Set([...dashes.values()].flat())
  const { letters, capital } = lettersIn(pieces.filter((piece) => !dashed.has(piece)))
  const lettered = new Set(letters.map(({ blob }) => blob))
  const isDrawn = ([x, y]: Point) =>
    pens.some(({ owners, blobs }) => {
      const blob = blobs[owners[Math.floor(y) * width + Math.floor(x)]! - 1]
      return blob && !lettered.has(blob)
    })
  const isLarge = (piece: Piece) => heightOf(piece) > capital * SMALLEST_LABEL
  const rows = labelRows(letters, capital, isDrawn).filter((row) => row.pieces.some(isLarge))
  if (rows.length > MOST_LABELS) return scene
  const labels = await readLabels(canvas, rows, capital)

  for (const { pen, blob } of [...dashed, ...[...labels.keys()].flatMap((row) => row.pieces)])
    erase(pen.mask, pen, [blob])
  const arts = pens.map(({ mask, color }) => traceLineArt(mask, { colorAt: () => color, slack: () => GRAIN * 0.9 }))
  return {
    ...scene,
    labels: [...labels.values()],
    strokes: [...arts.flatMap(({ strokes }) => strokes), ...dashes.keys()],
    fills: [...tints.flatMap(({ regions }) => regions), ...arts.flatMap(({ fills }) => fills)],
  }
}
