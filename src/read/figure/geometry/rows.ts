// Gathers a figure's letters into labels, and cuts each into the parts that OCR can read and the signs that it cannot.
import { connectedGroups, splitWhere } from '../../../marks/collections.ts'
import {
  bounds,
  grow,
  heightOf,
  holdsMiddle,
  indexRects,
  middleX,
  middleY,
  overlapX,
  overlapY,
  widthOf,
} from '../../../marks/geometry.ts'
import { between, distance } from '../../../marks/plane.ts'
import type { Point, Rect } from '../../../marks/types.ts'
import type { Inks } from './pens.ts'
import { isBar, type Lettering, type Piece } from './pieces.ts'

/** In heights of a capital, the widest gap: within a word, between words on one baseline, and beside an operator. */
const [LETTER_GAP, WORD_GAP, OPERATOR_GAP] = [0.36, 0.68, 0.95]
/** In the same: how far two baselines may differ, and the widest gap over and under a fraction's bar. */
const LEVEL = 0.14
const FRACTION_GAP = 0.6
/** In the same: the height of a degree sign or a prime, and how far it stands above the baseline. */
const [SMALLEST_RAISED, LARGEST_RAISED] = [0.2, 0.66]
export const RAISED = 0.33

/** A stretch of a label: letters to be read, or a sign that is known by its shape. */
export type Part = { pieces: Piece[] } | { sign: string; area: Rect }

export interface Row {
  pieces: Piece[]
  parts: Part[]
}

/** In heights of a capital: a label has a piece that is this high, and one in the colour of marks this much room. */
const SMALLEST_LABEL = 0.5
const CLEARANCE = 0.2

export function labelRows({ letters, capital, pen }: Lettering, { pens, ink }: Inks): Row[] {
  const lettered = new Set(letters.map(({ blob }) => blob))
  const isDrawn = ([x, y]: Point) =>
    pens.some(({ owners, blobs }) => {
      const blob = blobs[owners[Math.floor(y) * ink.width + Math.floor(x)]! - 1]
      return blob && !lettered.has(blob)
    })
  const standsClear = (piece: Piece) =>
    piece.pen === pen || !rimOf(grow(piece, Math.ceil(capital * CLEARANCE))).some(isDrawn)
  return gather(letters, capital, isDrawn).filter(
    ({ pieces }) => pieces.some((piece) => heightOf(piece) > capital * SMALLEST_LABEL) && pieces.every(standsClear),
  )
}

const rimOf = ({ left, top, right, bottom }: Rect): Point[] => [
  ...Array.from({ length: right - left }, (_, x): Point[] => [
    [left + x, top],
    [left + x, bottom - 1],
  ]).flat(),
  ...Array.from({ length: bottom - top }, (_, y): Point[] => [
    [left, top + y],
    [right - 1, top + y],
  ]).flat(),
]

/** `isDrawn` tells the pixels of the drawing. No label reaches across those. */
function gather(letters: Piece[], capital: number, isDrawn: (point: Point) => boolean): Row[] {
  const lettersIn = indexRects(letters)
  const isDash = (piece: Piece) =>
    isBar(piece) && heightOf(piece) < capital * 0.3 && widthOf(piece) > heightOf(piece) * 2
  const isPlus = (piece: Piece) =>
    Math.abs(widthOf(piece) / heightOf(piece) - 1) < 0.25 &&
    piece.runs <= heightOf(piece) + 1 &&
    piece.area < widthOf(piece) * (piece.thickness + 1) * 2 &&
    !isBar(piece)
  const stackOn = (bar: Piece, way: number) =>
    lettersIn(grow(bar, 0, capital * FRACTION_GAP)).filter(
      (other) =>
        (middleY(other) - middleY(bar)) * way > heightOf(other) / 2 && overlapX(bar, other) > widthOf(other) * 0.6,
    )
  const fractions = new Map(
    letters
      .filter(isDash)
      .map((bar): [Piece, Piece[][]] => [bar, [stackOn(bar, -1), stackOn(bar, 1)]])
      .filter(([, stacks]) => stacks.every((stack) => stack.some((piece) => heightOf(piece) > capital * 0.4))),
  )
  const isClear = (left: Rect, right: Rect) => {
    const y = (Math.max(left.top, right.top) + Math.min(left.bottom, right.bottom)) / 2
    const [from, to]: [Point, Point] = [
      [middleX(left), y],
      [middleX(right), y],
    ]
    for (let step = 0; step < distance(from, to); step++)
      if (isDrawn(between(from, to, step / distance(from, to)))) return false
    return true
  }
  const isBeside = (left: Piece, right: Piece) => {
    const [gap, shared] = [-overlapX(left, right) / capital, overlapY(left, right)]
    const lower = Math.min(heightOf(left), heightOf(right))
    // The dot of an i, a degree sign after a small letter, and the bars of an equals sign.
    if (
      lower < capital * 0.55 &&
      gap < LETTER_GAP * 0.8 &&
      shared > -capital * 0.3 &&
      (gap < 0 || middleY(right) < middleY(left) || lower < capital * 0.3 || widthOf(right) < capital * 0.3)
    )
      return true
    if (isRing(right, capital) && isRaised(right, left, capital)) return gap < WORD_GAP && shared > -capital * 0.2
    const isPower =
      heightOf(right) < capital * 0.8 && isRaised(right, left, capital) && shared > 0 && gap < LETTER_GAP * 0.8
    if (shared < lower * 0.5) return isPower
    const isOperator = [left, right].some((piece) => isDash(piece) || isPlus(piece))
    if (isOperator) return gap < OPERATOR_GAP && Math.abs(middleY(left) - middleY(right)) < capital * 0.5
    const isLevel = Math.abs(left.bottom - right.bottom) < capital * LEVEL
    return (
      gap < (isLevel ? WORD_GAP : LETTER_GAP) ||
      (gap < WORD_GAP && heightOf(left) > capital * 1.15 !== heightOf(right) > capital * 1.15 && shared > lower * 0.9)
    )
  }
  const linksOf = (piece: Piece) => [
    ...(fractions.get(piece)?.flat() ?? []),
    ...lettersIn(grow(piece, capital * OPERATOR_GAP)).filter(
      (other) =>
        other.pen === piece.pen && middleX(other) >= middleX(piece) && isBeside(piece, other) && isClear(piece, other),
    ),
  ]
  return connectedGroups(letters, linksOf).map((pieces) => ({ pieces, parts: partsOf(pieces, fractions, capital) }))
}

function partsOf(all: Piece[], fractions: Map<Piece, Piece[][]>, capital: number): Part[] {
  const stacked = all.flatMap((piece) => fractions.get(piece)?.flat() ?? [])
  const pieces = all.filter((piece) => !stacked.includes(piece)).sort((a, b) => a.left - b.left)
  const signsOf = (piece: Piece, index: number): Part[] | undefined => {
    const stacks = fractions.get(piece)?.map((stack) => enclosed(partsOf(stack, new Map(), capital * 0.85), stack))
    if (stacks) return [...stacks[0]!, { sign: '/', area: piece }, ...stacks[1]!]
    const isRoot =
      heightOf(piece) > capital * 0.9 &&
      pieces.some(
        (other) =>
          other !== piece &&
          heightOf(other) > capital / 2 &&
          holdsMiddle(piece, other) &&
          other.right < piece.right + 2 &&
          other.top > piece.top,
      )
    if (isRoot) return [{ sign: '√', area: piece }]
    const isDotted = pieces.some(
      (other) => other.top >= piece.bottom && overlapX(other, piece) > 0 && widthOf(other) < capital * 0.4,
    )
    const sign = index > 0 && !isDotted && raisedSign(piece, bounds(pieces.slice(0, index)), capital)
    return sign ? [{ sign, area: piece }] : undefined
  }
  const signs = new Map(pieces.map((piece, index) => [piece, signsOf(piece, index)]))
  return splitWhere(pieces, (piece, run) => Boolean(signs.get(piece) ?? signs.get(run[0]!))).flatMap(
    (run) => signs.get(run[0]!) ?? [{ pieces: run }],
  )
}

/** A numerator or a denominator with an operator in it, which shows as a wide gap, is put in brackets. */
function enclosed(parts: Part[], stack: Piece[]): Part[] {
  const area = bounds(stack)
  const sorted = stack.toSorted((a, b) => a.left - b.left)
  const isSum =
    stack.length > 2 &&
    sorted.some((piece, index) => index > 0 && piece.left - sorted[index - 1]!.right > heightOf(area) * 0.25)
  return isSum ? [{ sign: '(', area }, ...parts, { sign: ')', area }] : parts
}

const isRing = (piece: Piece, capital: number): boolean =>
  heightOf(piece) < capital * LARGEST_RAISED &&
  Math.abs(widthOf(piece) - heightOf(piece)) <= Math.max(1, heightOf(piece) * 0.22)

const isRaised = (piece: Piece, before: Rect, capital: number): boolean =>
  heightOf(piece) > capital * SMALLEST_RAISED &&
  piece.bottom < before.bottom - capital * RAISED &&
  middleY(piece) < before.top + capital * RAISED &&
  middleX(piece) > before.right - 1

/** A small ring high up after other letters is a degree sign, and a small stroke there a prime. */
function raisedSign(piece: Piece, before: Rect, capital: number): string | undefined {
  if (!isRaised(piece, before, capital)) return undefined
  if (isBar(piece) && heightOf(piece) > widthOf(piece) * 1.15 && heightOf(piece) < capital * LARGEST_RAISED) return '′'
  return isRing(piece, capital) ? '°' : undefined
}
