// Gathers a figure's letters into labels.
import { connectedGroups } from '../../../marks/collections.ts'
import { grow, heightOf, indexRects, middleX, middleY, overlapX, overlapY, widthOf } from '../../../marks/geometry.ts'
import type { Point, Rect } from '../../../marks/types.ts'
import { fractionsAmong, hiddenBars, isMinus, isRaised, isRing, type Part, partsOf } from './parts.ts'
import type { Inks } from './pens.ts'
import { blobAt, isBar, isDot, type Piece } from './pieces.ts'
import type { Lettering } from './sorting.ts'

export interface Row {
  pieces: Piece[]
  parts: Part[]
}

// All in heights of a capital.
/** The widest gap: beside a small sign, within a word, between words on one baseline, and beside an operator. */
const [SIGN_GAP, LETTER_GAP, WORD_GAP, OPERATOR_GAP] = [0.29, 0.36, 0.68, 0.95]
/** How far two baselines may differ, and how far over a letter its dot or its degree sign may float. */
const [LEVEL, FLOATING] = [0.14, 0.3]
/** The heights of a full stop, of a small sign, of a power and of a bracket. */
const [STOP, SMALL_SIGN, POWER, BRACKET] = [0.3, 0.55, 0.8, 1.15]
/** A label has a piece that is this high, and one in the colour of the marks has this much room. */
const SMALLEST_LABEL = 0.5
const CLEARANCE = 0.2
export const [LOWEST_CAPITAL, WIDEST_CAPITAL] = [0.85, 1.25]

export function labelRows({ letters: inked, capital, pen }: Lettering, { pens }: Inks): Row[] {
  const letters = [...inked, ...hiddenBars(inked, capital)]
  const lettered = new Set(letters.map(({ blob }) => blob))
  const isDrawn = (at: Point) => pens.some((own) => blobAt(own, at) && !lettered.has(blobAt(own, at)!))
  const holdsDrawing = ({ left, top, right, bottom }: Rect) => {
    for (let y = top; y < bottom; y++) for (let x = left; x < right; x++) if (isDrawn([x, y])) return true
    return false
  }
  const isParted = (left: Rect, right: Rect) => {
    const top = (Math.max(left.top, right.top) + Math.min(left.bottom, right.bottom)) / 2
    return holdsDrawing({ left: middleX(left), top, right: middleX(right), bottom: top + 1 })
  }
  const lettersIn = indexRects(letters)
  const fractions = fractionsAmong(letters, lettersIn, capital)
  const linksOf = (piece: Piece) => [
    ...(fractions.get(piece)?.flat() ?? []),
    ...lettersIn(grow(piece, capital * OPERATOR_GAP)).filter(
      (other) =>
        other.pen === piece.pen &&
        middleX(other) >= middleX(piece) &&
        isBeside(piece, other, capital) &&
        !isParted(piece, other),
    ),
  ]
  const standsClear = (piece: Piece) => piece.pen === pen || !holdsDrawing(grow(piece, Math.ceil(capital * CLEARANCE)))
  return connectedGroups(letters, linksOf)
    .filter((pieces) => pieces.some((piece) => heightOf(piece) > capital * SMALLEST_LABEL) && pieces.every(standsClear))
    .map((pieces) => withoutDot(pieces, capital))
    .map((pieces) => ({ pieces, parts: partsOf(pieces, fractions, capital) }))
}

/** A dot beside a lone capital is its point. */
function withoutDot(pieces: Piece[], capital: number): Piece[] {
  const rest = pieces.filter((piece) => !isDot(piece))
  const isLone = pieces.length === 2 && rest.length === 1 && heightOf(rest[0]!) > capital * LOWEST_CAPITAL
  return isLone && widthOf(rest[0]!) < capital * WIDEST_CAPITAL && widthOf(rest[0]!) > capital / 2 ? rest : pieces
}

/** Square, with one stroke across each row, and no more ink than two strokes have. */
const isPlus = (piece: Piece): boolean =>
  Math.abs(widthOf(piece) - heightOf(piece)) < heightOf(piece) / 4 &&
  piece.runs <= heightOf(piece) + 1 &&
  piece.area < widthOf(piece) * (piece.thickness + 1) * 2 &&
  !isBar(piece)

function isBeside(left: Piece, right: Piece, capital: number): boolean {
  const [gap, shared] = [-overlapX(left, right) / capital, overlapY(left, right) / capital]
  const [lower, higher] = [left, right].map((piece) => heightOf(piece) / capital).sort((a, b) => a - b) as Point
  // The dot of an i, a prime, a full stop, a comma, and the bars of an equals sign.
  const isSmallSign = gap < 0 || middleY(right) < middleY(left) || Math.min(lower, widthOf(right) / capital) < STOP
  if (lower < SMALL_SIGN && isSmallSign && gap < SIGN_GAP && shared > -FLOATING) return true
  if (isRaised(right, left, capital) && isRing(right, capital)) return gap < WORD_GAP && shared > -FLOATING
  if (shared < lower / 2)
    return shared > 0 && gap < SIGN_GAP && heightOf(right) < capital * POWER && isRaised(right, left, capital)
  if ([left, right].some((piece) => isMinus(piece, capital) || isPlus(piece)))
    return gap < OPERATOR_GAP && Math.abs(middleY(left) - middleY(right)) < capital / 2
  const isLevel = Math.abs(left.bottom - right.bottom) < capital * LEVEL
  const isBracketed = higher > BRACKET && lower <= BRACKET && shared > lower - LEVEL
  return gap < (isLevel || isBracketed ? WORD_GAP : LETTER_GAP)
}
