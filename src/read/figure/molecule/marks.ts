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
import { splitWord, withBlots, withMended, withSubscripts } from './mend.ts'
import { capitalOf, LIKELY, type Piece, pieceOf, priceOf, SURE } from './pieces.ts'
import { marksOf, segmentsOf, traceInk } from './segments.ts'
import { lettersWithin, remainsOf, subscriptsWithin } from './touching.ts'

/** In bonds: no letter of a label is larger. */
const LARGEST_LETTER = 1.5
/** What the stump of a bond may look like, once its letters are cut from it. */
const LIKE_BONDS = /[TLYXZ7()[\]+]/

const LIKE_LINES = /[lI1it()[\]]/
/** Such a letter is under this share of its height wide, and is alone with no other within so many capitals. */
const [SLIM, ALONE] = [0.29, 0.8]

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

function sorted(pieces: Piece[], board: Board): { letters: Letter[]; lines: Piece[]; capital: number } {
  const capital = capitalOf(pieces, board.bond) || board.capital
  const isLetter = (piece: Piece) => priceOf(piece, capital) < LIKELY
  const apart = withSubscripts(withSplit(withMended(pieces, capital), capital), capital)
  const settled = withBlots(withFreed(apart, capital, board.bond), capital)
  const lettersIn = indexRects(settled.filter(isLetter))
  // A ragged line looks like an l. Alone, it is left to the reader, which knows where iodine stands.
  const isLine = (piece: Piece) =>
    LIKE_LINES.test(piece.letter!.text) &&
    widthOf(piece) < heightOf(piece) * SLIM &&
    lettersIn(grow(piece, capital * ALONE, 0)).length === 1
  const [written, lines] = partition(settled, (piece) => isLetter(piece) && !isLine(piece))
  return { letters: written.map(({ letter }) => letter!), lines, capital }
}

const withSplit = (pieces: Piece[], capital: number): Piece[] =>
  pieces.flatMap((piece) => (priceOf(piece, capital) > SURE && splitWord(piece, capital)) || piece)

/** Cuts letters from the bonds that they touch. */
function withFreed(pieces: Piece[], capital: number, bond: number): Piece[] {
  const [plain, tangles] = partition(pieces, (piece) => piece.bar || priceOf(piece, capital) < LIKELY)
  if (tangles.length === 0) return pieces
  const ink = joined(tangles)
  const found = lettersWithin(ink, segmentsOf(traceInk(ink)), capital, bond)
  const letters = [...plain.filter(({ letter }) => letter), ...found.map(({ piece }) => piece)]
  found.push(...subscriptsWithin(ink, letters, capital))
  if (found.length === 0) return pieces
  const windows = found.map(({ window }) => window)
  const remains = remainsOf(ink, windows, capital).map((own) => pieceOf(own, bond * LARGEST_LETTER))
  const stumps = withSplit(remains, capital).map((piece) =>
    LIKE_BONDS.test(piece.letter?.text ?? '') ? { ...piece, letter: undefined } : piece,
  )
  return [...plain, ...found.map(({ piece }) => piece), ...stumps]
}
