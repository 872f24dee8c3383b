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
import { isBar, type Piece } from './pieces.ts'

/** In heights of a capital, the widest gap: within a word, between words on one baseline, and beside an operator. */
const [LETTER_GAP, WORD_GAP, OPERATOR_GAP] = [0.36, 0.68, 0.95]
/** In the same: how far two baselines may differ, and the widest gap over and under a fraction's bar. */
const LEVEL = 0.14
const FRACTION_GAP = 0.6

/** A stretch of a label: letters to be read, or a sign that is known by its shape. */
export type Part = { pieces: Piece[] } | { sign: string; area: Rect }

export interface Row {
  pieces: Piece[]
  parts: Part[]
}

/** `isDrawn` tells the pixels of the drawing. No label reaches across those. */
export function labelRows(letters: Piece[], capital: number, isDrawn: (point: Point) => boolean): Row[] {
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
      (gap < 0 || middleY(right) < middleY(left) || lower < capital * 0.3)
    )
      return true
    if (shared < lower * 0.5) return false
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
      (other) => middleX(other) >= middleX(piece) && isBeside(piece, other) && isClear(piece, other),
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
    const sign = index > 0 && raisedSign(piece, bounds(pieces.slice(0, index)), capital)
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

/** A small ring high up after other letters is a degree sign, and a small stroke there a prime. */
function raisedSign(piece: Piece, before: Rect, capital: number): string | undefined {
  const [wide, high] = [widthOf(piece), heightOf(piece)]
  if (
    high > capital * 0.62 ||
    high < capital * 0.2 ||
    piece.bottom > before.bottom - capital * 0.38 ||
    middleX(piece) < before.right - 1
  )
    return undefined
  if (isBar(piece) && high > wide * 1.15) return '′'
  return Math.abs(wide - high) <= Math.max(1, high * 0.2) && middleY(piece) < before.top + capital * 0.35
    ? '°'
    : undefined
}
