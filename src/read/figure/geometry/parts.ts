// Cuts a label into the stretches that OCR can read, and the signs that it cannot: fractions, roots, degrees and primes.
import { splitWhere } from '../../../marks/collections.ts'
import {
  bounds,
  type Finder,
  grow,
  heightOf,
  holdsMiddle,
  holdsPoint,
  middleX,
  middleY,
  overlapX,
  widthOf,
} from '../../../marks/geometry.ts'
import type { Point, Rect } from '../../../marks/types.ts'
import { isBar, type Piece } from './pieces.ts'

/** Letters to be read, or a sign that is known by its shape. */
export type Part = { pieces: Piece[] } | { sign: string; area: Rect }

/** For each fraction's bar, the pieces over it and those under it. */
type Fractions = Map<Piece, Piece[][]>

// In heights of a capital.
/** The thickest minus, the widest stem of an i, and the lowest root sign. */
const [THICKEST_MINUS, WIDEST_STEM, LOWEST_ROOT] = [0.3, 0.4, 0.9]
/** The widest gap over and under a fraction's bar, the lowest figure there, and the usual height of one. */
const [FRACTION_GAP, LOWEST_FIGURE, FRACTION_SIZE] = [0.6, 0.4, 0.85]
/** The height of a degree sign or a prime, and how far it stands above the baseline. */
const [SMALLEST_RAISED, LARGEST_RAISED] = [0.2, 0.66]
export const RAISED = 0.33
/** The widest gap between a numerator and a denominator, one of which has the bar. */
const TIGHT = 0.3

/** A ring is as wide as it is high, within this share. A prime is this many times as high as it is wide. */
const [ROUND, NARROW] = [0.22, 1.15]
/** This share of a numerator's width lies over its bar. A gap of this share of its height holds an operator. */
const [OVER_BAR, OPERATOR_GAP] = [0.6, 0.25]

export const isMinus = (piece: Piece, capital: number): boolean =>
  isBar(piece) && heightOf(piece) < capital * THICKEST_MINUS && widthOf(piece) > heightOf(piece) * 2

export const isRing = (piece: Piece, capital: number): boolean =>
  heightOf(piece) < capital * LARGEST_RAISED &&
  Math.abs(widthOf(piece) - heightOf(piece)) <= Math.max(1, heightOf(piece) * ROUND)

export const isRaised = (piece: Piece, before: Rect, capital: number): boolean =>
  heightOf(piece) > capital * SMALLEST_RAISED &&
  piece.bottom < before.bottom - capital * RAISED &&
  middleY(piece) < before.top + capital * RAISED &&
  middleX(piece) > before.right - 1

/** A bar for each pair of small figures that stand one on the other, because their own has run into one of them. */
export function hiddenBars(letters: Piece[], capital: number): Piece[] {
  const figures = letters.filter(
    (piece) =>
      heightOf(piece) > capital * LOWEST_FIGURE &&
      heightOf(piece) < capital &&
      widthOf(piece) < heightOf(piece) &&
      !isBar(piece),
  )
  return figures.flatMap((over) => {
    const under = figures.find(
      (other) =>
        other.top >= over.bottom &&
        other.top - over.bottom < capital * TIGHT &&
        overlapX(over, other) > widthOf(over) * OVER_BAR,
    )
    if (!under) return []
    const [{ left, right }, y] = [bounds([over, under]), (over.bottom + under.top) / 2]
    if (letters.some((other) => isMinus(other, capital) && holdsPoint(grow(other, 2), middleX(over), y))) return []
    const ends: [Point, Point] = [
      [left, y],
      [right, y],
    ]
    return { ...under, left, right, top: y - 0.5, bottom: y + 0.5, ends, breadth: 1, thickness: 1, area: right - left }
  })
}

export function fractionsAmong(letters: Piece[], lettersIn: Finder<Piece>, capital: number): Fractions {
  const stackOn = (bar: Piece, way: number) =>
    lettersIn(grow(bar, 0, capital * FRACTION_GAP)).filter(
      (other) =>
        (middleY(other) - middleY(bar)) * way > heightOf(other) / 2 && overlapX(bar, other) > widthOf(other) * OVER_BAR,
    )
  return new Map(
    letters
      .filter((piece) => isMinus(piece, capital))
      .map((bar): [Piece, Piece[][]] => [bar, [stackOn(bar, -1), stackOn(bar, 1)]])
      .filter(([, stacks]) =>
        stacks.every((stack) => stack.some((piece) => heightOf(piece) > capital * LOWEST_FIGURE)),
      ),
  )
}

export function partsOf(all: Piece[], fractions: Fractions, capital: number): Part[] {
  const stacked = all.flatMap((piece) => fractions.get(piece)?.flat() ?? [])
  const pieces = all.filter((piece) => !stacked.includes(piece)).sort((a, b) => a.left - b.left)
  const signsOf = (piece: Piece, index: number): Part[] | undefined => {
    const [over, under] = fractions.get(piece)?.map((stack) => termOf(stack, capital * FRACTION_SIZE)) ?? []
    if (over && under) return [...over, { sign: '/', area: piece }, ...under]
    const sign = signOf(piece, pieces, index, capital)
    return sign ? [{ sign, area: piece }] : undefined
  }
  const signs = new Map(pieces.map((piece, index) => [piece, signsOf(piece, index)]))
  return splitWhere(pieces, (piece, run) => Boolean(signs.get(piece) ?? signs.get(run[0]!))).flatMap(
    (run) => signs.get(run[0]!) ?? [{ pieces: run }],
  )
}

/** A numerator or a denominator. One with an operator in it is put in brackets. */
function termOf(stack: Piece[], capital: number): Part[] {
  const [area, parts] = [bounds(stack), partsOf(stack, new Map(), capital)]
  const sorted = stack.toSorted((a, b) => a.left - b.left)
  const isSum =
    stack.length > 2 &&
    sorted.slice(1).some((piece, index) => piece.left - sorted[index]!.right > heightOf(area) * OPERATOR_GAP)
  return isSum ? [{ sign: '(', area }, ...parts, { sign: ')', area }] : parts
}

/** What covers a letter is a root. A small ring high up after other letters is a degree sign, and a stroke a prime. */
function signOf(piece: Piece, row: Piece[], index: number, capital: number): string | undefined {
  const isUnder = (other: Piece) =>
    other.top > piece.top &&
    heightOf(other) > capital / 2 &&
    holdsMiddle(piece, other) &&
    other.right <= piece.right + 1
  if (heightOf(piece) > capital * LOWEST_ROOT && row.some(isUnder)) return '√'
  const isItsStem = (other: Piece) =>
    other.top >= piece.bottom && overlapX(other, piece) > 0 && widthOf(other) < capital * WIDEST_STEM
  if (index === 0 || row.some(isItsStem) || !isRaised(piece, bounds(row.slice(0, index)), capital)) return undefined
  if (isBar(piece) && heightOf(piece) > widthOf(piece) * NARROW && heightOf(piece) < capital * LARGEST_RAISED)
    return '′'
  return isRing(piece, capital) ? '°' : undefined
}
