// Which pieces may be letters, and which are dots, arrows and marks.
import { slantBetween } from '../../../figures/geometry/measures.ts'
import { commonest, count, least, median, sum } from '../../../marks/collections.ts'
import { areaOf, heightOf, holds, middleY, overlapX, widthOf } from '../../../marks/geometry.ts'
import { SMALLEST_LETTER } from '../../../marks/pixels/sheet.ts'
import { headingOf } from '../../../marks/plane.ts'
import type { Pen } from './pens.ts'
import { isBar, isDot, lengthOfPiece, type Piece } from './pieces.ts'

export interface Lettering {
  /** The pieces that may be parts of labels. */
  letters: Piece[]
  /** The height of a capital or a digit, in pixels. */
  capital: number
  /** That of most letters. */
  pen?: Pen
}

/** In heights of a capital: the highest and the widest piece of a label, and the highest in another pen than most. */
const [HIGHEST, WIDEST, HIGHEST_COLOURED] = [2, 4.5, 1.6]
/** A piece that touches another pen's ink is likely a mark, and has this much of a vote on the pen of the text. */
const TOUCHING_VOTE = 0.2
/** Letters of one height are within this share of it. Small ones are so high, and count so much towards the capitals. */
const [SAME_HEIGHT, X_HEIGHT, SMALL_VOTE] = [0.1, 0.71, 0.7]
/** A dot or an arrowhead is this many times and pixels thicker than a letter's strokes, and this share of a capital. */
const [SOLID_RATIO, SOLID_PIXELS, THINNEST_SOLID] = [1.5, 2, 0.22]
/** The strokes of an M or a V run together too, but there are this many of them across a row. An arrow has fewer. */
const [MANY_STROKES, ARROW_STROKES] = [1.35, 1.2]
/** Degrees from upright: a stem or a slash leans at most so far, and a minus at least so far. */
const [UPRIGHT, LEVEL] = [24, 80]
/** In heights of a capital. */
const [SHORTEST_LEADER, SHORTEST_ARROW, LONGEST_MINUS, LONGEST_STEM] = [0.7, 1.1, 1.3, 1.5]
/** A lower stem is that of an i, however thin. */
const SHORTEST_DIGIT = 0.85
/** An arrow is this many times as long as its head is broad. */
const SLIM = 2.5
/** In heights of a capital. Letters that touch are broader than this. */
const NARROWEST_WORD = 0.62
/** Of the long pieces that ink less than this share of their boxes, only a root sign belongs to a label. */
const SPARSE = 0.17
/** In heights of a capital. A larger dot is a point. */
const LARGEST_STOP = 0.34

export function lettersIn(all: Piece[], dashes: Piece[]): Lettering {
  const pieces = all.filter((piece) => !dashes.includes(piece))
  const shapely = pieces.filter(isShapely)
  const pen = commonest(
    shapely,
    (piece) => piece.pen,
    ({ touches }) => (touches ? TOUCHING_VOTE : 1),
  )
  const own = shapely.filter((piece) => piece.pen === pen)
  const [capital, stroke] = [capitalOf(own.map(heightOf)), median(own.map(({ thickness }) => thickness))]
  const solid = Math.max(stroke * SOLID_RATIO, stroke + SOLID_PIXELS, capital * THINNEST_SOLID)
  const isLetter = (piece: Piece) => {
    if (heightOf(piece) > capital * HIGHEST || widthOf(piece) > capital * WIDEST) return false
    if (piece.thickness >= solid && piece.runs < heightOf(piece) * MANY_STROKES) return false
    if (isDot(piece) && heightOf(piece) > capital * LARGEST_STOP) return false
    if (isDrawing(piece, pieces, capital, stroke)) return false
    const isMark = piece.touches || dashes.some((dash) => dash.pen === piece.pen)
    return piece.pen === pen || (!isMark && heightOf(piece) < capital * HIGHEST_COLOURED)
  }
  return { letters: pieces.filter(isLetter), capital, pen }
}

/** Neither a speck, a bar nor a dot. */
const isShapely = (piece: Piece): boolean =>
  heightOf(piece) > SMALLEST_LETTER &&
  !isBar(piece) &&
  widthOf(piece) < heightOf(piece) * 3 &&
  piece.area > lengthOfPiece(piece) * piece.thickness * 0.9

function capitalOf(heights: number[]): number {
  const isAbout = (share: number, wanted: number) => Math.abs(share - wanted) < SAME_HEIGHT
  const support = (high: number) =>
    sum(heights, (other) => (isAbout(other / high, 1) ? 1 : isAbout(other / high, X_HEIGHT) ? SMALL_VOTE : 0))
  const likeliest =
    least(
      heights.toSorted((a, b) => b - a),
      (high) => -support(high),
    ) ?? 0
  return median(heights.filter((high) => isAbout(high / likeliest, 1)))
}

/** A leader, with or without its head, or a part of a dimension. `stroke` is the thickness of the letters. */
function isDrawing(piece: Piece, others: Piece[], capital: number, stroke: number): boolean {
  const [length, lean] = [lengthOfPiece(piece), slantBetween(headingOf(...piece.ends), 90)]
  const isOver = (other: Piece) =>
    other !== piece && overlapX(piece, other) > 0 && Math.abs(middleY(other) - middleY(piece)) < capital * 1.2
  if (isBar(piece) && lean > LEVEL)
    return (piece.touches || length > capital * LONGEST_MINUS) && count(others, isOver) < 2
  if (isBar(piece)) {
    const isStem = lean < UPRIGHT && (length < capital * SHORTEST_DIGIT || piece.area > (length * stroke) / 2)
    return length > capital * (isStem ? LONGEST_STEM : piece.touches ? 0 : SHORTEST_LEADER)
  }
  if (length > capital * LONGEST_STEM && piece.breadth < capital * NARROWEST_WORD) return true
  const isUnderIt = (other: Piece) =>
    other !== piece && heightOf(other) > capital / 2 && holds(piece, other, capital / 4)
  if (length > capital * LONGEST_STEM && piece.area < areaOf(piece) * SPARSE && !others.some(isUnderIt)) return true
  const hasHead =
    piece.thickness >= stroke &&
    piece.runs < Math.max(heightOf(piece) * ARROW_STROKES, heightOf(piece) + 3) &&
    piece.area < (length * piece.breadth) / 2
  const shortest = capital * (lean > UPRIGHT * 2 ? SHORTEST_ARROW : LONGEST_MINUS)
  return hasHead && lean > UPRIGHT && length > Math.max(shortest, piece.breadth * SLIM)
}
