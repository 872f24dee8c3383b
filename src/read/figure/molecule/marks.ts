// The passes from a picture of a skeletal formula to its letters, strokes and wedges.

import { labelOf } from '../../../figures/labels.ts'
import type { Letter, Scene } from '../../../figures/types.ts'
import { partition } from '../../../marks/collections.ts'
import { grow, heightOf, indexRects, mapPoint, mapRect, widthOf } from '../../../marks/geometry.ts'
import { CAPITAL } from '../../../marks/pixels/sheet.ts'
import { shapeOf } from '../../../marks/plane.ts'
import { joined, piecesOf, runsIn } from '../../../marks/symbols/ink.ts'
import type { Matrix, Rect, Shape } from '../../../marks/types.ts'
import type { Board } from './board.ts'
import {
  capitalOf,
  LIKELY,
  type Piece,
  pieceOf,
  priceOf,
  SURE,
  splitWord,
  withBlots,
  withMended,
  withSubscripts,
} from './glyphs.ts'
import { marksOf, segmentsOf, traceInk } from './segments.ts'
import { lettersWithin, remainsOf, subscriptsWithin } from './touching.ts'

/** In bonds: no letter of a label is larger. */
const LARGEST_LETTER = 1.5
/** What the stump of a bond may look like, once its letters are cut from it. */
const LIKE_BONDS = /[TLYXZ7()[\]+]/

/** Each letter is a label of its own. */
export function sceneOf(board: Board, whole: Rect): Scene {
  const { ink, zoom, area, bond } = board
  const all = piecesOf(runsIn(ink, { left: 0, top: 0, right: ink.width, bottom: ink.height }))
  const { letters, lines, capital } = sorted(
    all.map((own) => pieceOf(own, bond * LARGEST_LETTER)),
    board,
  )
  const { strokes, fills } = marksOf(lines, bond, zoom)

  const back: Matrix = [1 / zoom, 0, 0, 1 / zoom, area.left, area.top]
  const placed = ({ points, z, curved }: Shape) =>
    shapeOf(
      points.map((point) => mapPoint(back, ...point)),
      0,
      z,
      curved,
    )
  const type = { size: capital / zoom / CAPITAL, angle: 0, color: 0, bold: false }
  return {
    ...whole,
    labels: letters.map((letter) => labelOf([{ ...letter, ...mapRect(back, letter) }], type)),
    strokes: strokes.map((stroke) => ({ ...placed(stroke), width: stroke.width / zoom, dashed: stroke.dashed })),
    fills: fills.map(placed),
    pictures: [],
    grain: 1 / zoom,
  }
}

function sorted(
  pieces: Piece[],
  { bond, capital: guess }: Board,
): { letters: Letter[]; lines: Piece[]; capital: number } {
  const capital = capitalOf(pieces, bond) || guess
  const isLetter = (piece: Piece) => priceOf(piece, capital) < LIKELY
  const split = (piece: Piece) => (priceOf(piece, capital) > SURE && splitWord(piece, capital)) || piece
  const [free, rest] = partition(withSubscripts(withMended(pieces, capital).flatMap(split), capital), isLetter)
  const [bars, tangles] = partition(rest, ({ bar }) => bar)
  const ink = joined(tangles)
  const touching = tangles.length > 0 ? lettersWithin(ink, segmentsOf(traceInk(ink)), capital, bond) : []
  touching.push(...subscriptsWithin(ink, [...free, ...touching.map(({ piece }) => piece)], capital))
  const windows = touching.map(({ window }) => window)
  const remains =
    windows.length > 0
      ? remainsOf(ink, windows, capital)
          .map((own) => pieceOf(own, bond * LARGEST_LETTER))
          .flatMap(split)
      : tangles
  const isFreed = (piece: Piece) => isLetter(piece) && !LIKE_BONDS.test(piece.letter!.text)
  const all = [
    ...free,
    ...touching.map(({ piece }) => piece),
    ...remains.map((piece) => (isFreed(piece) ? piece : { ...piece, letter: undefined })),
  ]
  const settled = withBlots(all, capital)
  const lettersIn = indexRects(settled.filter(isLetter))
  // A ragged line looks like an l. Alone, it is left to the reader, which knows where iodine stands.
  const isLine = (piece: Piece) =>
    /[lI1it()[\]]/.test(piece.letter!.text) &&
    widthOf(piece) < heightOf(piece) / 3.5 &&
    lettersIn(grow(piece, capital * 0.8, 0)).length === 1
  const [written, lines] = partition(settled, (piece) => isLetter(piece) && !isLine(piece))
  const letters = written.map(({ letter }) => letter!)
  return { letters, lines: [...bars, ...lines], capital }
}
