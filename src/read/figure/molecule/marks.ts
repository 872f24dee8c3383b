// The passes from a picture of a skeletal formula to its letters, strokes and wedges.
import { labelOf } from '../../../figures/labels.ts'
import type { Letter, Scene } from '../../../figures/types.ts'
import { partition } from '../../../marks/collections.ts'
import { mapRect } from '../../../marks/geometry.ts'
import { shrink } from '../../../marks/pixels/gray.ts'
import { inkOf } from '../../../marks/pixels/ink.ts'
import { CAPITAL, type Sheet } from '../../../marks/pixels/sheet.ts'
import { shapeOf } from '../../../marks/plane.ts'
import { joined, piecesOf, runsIn } from '../../../marks/symbols/ink.ts'
import type { Gray, Matrix, Point, Shape } from '../../../marks/types.ts'
import { capitalOf, LIKELY, type Piece, pieceOf, priceOf, SURE, splitWord, withMended } from './glyphs.ts'
import { marksOf, segmentsOf, traceInk } from './segments.ts'
import { lettersWithin, remainsOf } from './touching.ts'

/** Pixels. A picture whose bonds are shorter than the first or longer than the last is traced with them at the second. */
const [SHORT_BOND, GOOD_BOND, LONG_BOND] = [38, 60, 110]
/** It is enlarged to no more pixels than this. */
const MOST_PIXELS = 4e6
/** In bonds: no letter of a label is larger. */
const LARGEST_LETTER = 1.5

/** Each letter is a label of its own. */
export function sceneOf(sheet: Sheet, givenBond: number): Scene {
  const { width, height } = sheet.gray
  const isGood = givenBond >= SHORT_BOND && givenBond <= LONG_BOND
  const zoom = isGood ? 1 : Math.min(GOOD_BOND / givenBond, Math.max(1, Math.sqrt(MOST_PIXELS / (width * height))))
  const bond = givenBond * zoom
  const ink = zoom === 1 ? sheet.ink : inkAt(sheet, zoom)
  const all = piecesOf(runsIn(ink, { left: 0, top: 0, right: ink.width, bottom: ink.height }))
  const { letters, lines, capital } = sorted(
    all.map((own) => pieceOf(own, bond * LARGEST_LETTER)),
    bond,
  )
  const { strokes, fills } = marksOf(lines, bond)

  const back: Matrix = [1 / zoom, 0, 0, 1 / zoom, 0, 0]
  const placed = ({ points, z, curved }: Shape) =>
    shapeOf(
      points.map(([x, y]): Point => [x / zoom, y / zoom]),
      0,
      z,
      curved,
    )
  const type = { size: capital / zoom / CAPITAL, angle: 0, color: 0, bold: false }
  return {
    left: 0,
    top: 0,
    right: width,
    bottom: height,
    labels: letters.map((letter) => labelOf([{ ...letter, ...mapRect(back, letter) }], type)),
    strokes: strokes.map((stroke) => ({ ...placed(stroke), width: stroke.width / zoom })),
    fills: fills.map(placed),
    pictures: [],
    grain: 1 / zoom,
  }
}

function inkAt({ gray }: Sheet, zoom: number): Gray {
  return inkOf(shrink(gray, Math.round(gray.width * zoom), Math.round(gray.height * zoom)))
}

function sorted(pieces: Piece[], bond: number): { letters: Letter[]; lines: Piece[]; capital: number } {
  const capital = capitalOf(pieces, bond)
  const isLetter = (piece: Piece) => priceOf(piece, capital) < LIKELY
  const split = (piece: Piece) => (priceOf(piece, capital) > SURE && splitWord(piece, capital)) || piece
  const [free, rest] = partition(withMended(pieces, capital).flatMap(split), isLetter)
  const [bars, tangles] = partition(rest, ({ bar }) => bar)
  const ink = joined(tangles)
  const touching = tangles.length > 0 ? lettersWithin(ink, segmentsOf(traceInk(ink)), capital, bond) : []
  const windows = touching.map(({ window }) => window)
  const remains =
    windows.length > 0
      ? remainsOf(ink, windows, capital)
          .map((own) => pieceOf(own, bond * LARGEST_LETTER))
          .flatMap(split)
      : tangles
  const [freed, lines] = partition(remains, isLetter)
  const letters = [...free, ...freed, ...touching.map(({ piece }) => piece)].map(({ letter }) => letter!)
  return { letters, lines: [...bars, ...lines], capital }
}
