// Frees the letters that touch their bonds. Such a letter shows as a knot of short lines.
import { costOf } from '../../../figures/molecule/letters/classify.ts'
import { connectedGroups, least, sum } from '../../../marks/collections.ts'
import {
  bounds,
  boundsOfPoints,
  grow,
  heightOf,
  holds,
  holdsPoint,
  indexRects,
  widthOf,
} from '../../../marks/geometry.ts'
import { distance, middleOf } from '../../../marks/plane.ts'
import { type Ink, inkFrom, piecesOf, type Run } from '../../../marks/symbols/ink.ts'
import type { Rect } from '../../../marks/types.ts'
import { LIKELY, type Piece, pieceOf, priceOf } from './pieces.ts'
import type { Segment } from './segments.ts'

/** No stroke of a letter is longer than so many capitals, or than so many bonds. */
const [STROKE_CAPITALS, STROKE_BONDS] = [1.3, 0.8]
/** In capitals: the least length of a letter's short lines, the widths of the windows tried, and their steps. */
const [LEAST_KNOT, WINDOWS, STEP] = [1.3, [0.65, 0.85, 1.05], 0.14]
/** So many windows are tried on a knot, and so many knots in a picture. */
const [MOST_WINDOWS, MOST_KNOTS] = [30, 40]
/** A window that costs less than the first is worth fitting, and holds a letter if it then costs less than the second. */
const [PROMISING, FOUND] = [5, 0.5]
/** What a window gains for each capital's length of the knot that it holds. */
const HELD = 0.5
/** A letter is as high as the other capitals, to this share. */
const OFF_HEIGHT = 0.2
const TOUCHING = /[NOHCSFBPMEA]/

interface Twig extends Rect {
  length: number
}

/** The windows that hold letters, with those. */
export function lettersWithin(
  ink: Ink,
  segments: Segment[],
  capital: number,
  bond: number,
): { window: Rect; piece: Piece }[] {
  const longest = Math.min(capital * STROKE_CAPITALS, Math.max(bond * STROKE_BONDS, capital))
  const twigs = segments
    .map(({ ends }): Twig => ({ ...boundsOfPoints(ends), length: distance(...ends) }))
    .filter(({ length }) => length < longest)
  const twigsIn = indexRects(twigs)
  const knots = connectedGroups(twigs, (twig) => twigsIn(grow(twig, capital / 8))).filter((knot) => knot.length > 1)
  const found: { window: Rect; piece: Piece }[] = []
  let tries = 0
  for (let knot of knots) {
    while (lengthOf(knot) > capital * LEAST_KNOT && tries++ < MOST_KNOTS) {
      const around = cropped(ink.runs, grow(bounds(knot), capital))
      const best = bestWindow(
        found.reduce((runs, { window }) => outside(runs, window), around),
        knot,
        capital,
      )
      if (!best) break
      found.push(best)
      knot = knot.filter((twig) => !holdsPoint(grow(best.window, 1), ...middleOf(twig)))
    }
  }
  return found
}

/** In capitals: the heights and widths of a subscript's window, and how far after its letter that may start. */
const [SCRIPT_HEIGHTS, SCRIPT_WIDTHS, SCRIPT_GAPS] = [
  [0.62, 0.72, 0.82],
  [0.5, 0.65],
  [0, 0.12],
]

/** The same for the subscripts of hydrogens, which a level bond often touches. */
export function subscriptsWithin(ink: Ink, letters: Piece[], capital: number): { window: Rect; piece: Piece }[] {
  return letters.flatMap(({ letter, right, bottom }) => {
    const foot = /[HF]/.test(letter!.text)
      ? cropped(ink.runs, {
          left: right,
          top: bottom + 1,
          right: right + capital * 0.7,
          bottom: bottom + capital * 0.7,
        })
      : []
    const lowest = inkFrom(foot).bottom
    if (foot.length === 0 || lowest > bottom + capital * 0.6) return []
    const windows = SCRIPT_HEIGHTS.flatMap((high) =>
      SCRIPT_WIDTHS.flatMap((wide) =>
        SCRIPT_GAPS.map((gap): Rect => {
          const left = Math.round(right + gap * capital)
          return {
            left,
            top: Math.round(lowest - high * capital),
            right: Math.round(left + wide * capital),
            bottom: lowest,
          }
        }),
      ),
    )
    const around = cropped(ink.runs, bounds(windows))
    const found = windows.map((window) => ({ window, piece: pieceOf(inkFrom(cropped(around, window)), Infinity) }))
    const priceAsFigure = ({ piece }: { piece: Piece }) =>
      /[23]/.test(piece.letter?.text ?? '') && priceOf(piece, capital) < LIKELY
        ? priceOf(piece, capital) - piece.area / capital ** 2
        : Infinity
    return least(found, priceAsFigure) ?? []
  })
}

const lengthOf = (twigs: Twig[]): number => sum(twigs, ({ length }) => length)

function bestWindow(runs: Run[], knot: Twig[], capital: number): { window: Rect; piece: Piece } | undefined {
  const area = grow(bounds(knot), capital * 0.3)
  const step = Math.max(1, Math.round(capital * STEP))
  // A bond that only starts in a window counts for nothing there.
  const heldBy = (window: Rect) => {
    const reach = grow(window, capital / 5)
    return (
      sum(knot, (twig) => (holds(window, twig, 1) ? twig.length : holds(reach, twig) ? twig.length / 2 : 0)) / capital
    )
  }
  const windows: { window: Rect; held: number }[] = []
  for (const wide of WINDOWS.map((share) => Math.round(share * capital))) {
    for (let top = Math.round(area.top); top + capital <= area.bottom + step; top += step) {
      for (let left = Math.round(area.left); left + wide <= area.right + step; left += step) {
        const window = { left, top, right: left + wide, bottom: top + Math.round(capital) }
        const held = heldBy(window)
        if (held > LEAST_KNOT) windows.push({ window, held: held - wide / capital })
      }
    }
  }
  const judged = (window: Rect) => {
    const piece = pieceOf(inkFrom(cropped(runs, window)), Infinity)
    const isAtom = piece.letter && TOUCHING.test(piece.letter.text) && widthOf(piece) > capital * 0.45
    const price = isAtom
      ? costOf(piece.letter!) + (Math.abs(heightOf(piece) / capital - 1) > OFF_HEIGHT ? PROMISING / 2 : 0)
      : Infinity
    // Most of an O is a perfect C, so a window gains by what it holds.
    return { window, piece, price, loss: price - heldBy(window) * HELD }
  }
  const likeliest = windows.sort((a, b) => b.held - a.held).slice(0, MOST_WINDOWS)
  const tried = likeliest.map(({ window }) => judged(window))
  let best = least(tried, ({ loss }) => loss)
  if (!best || best.price > PROMISING) return undefined
  for (const side of ['left', 'right', 'top', 'bottom'] as const) {
    const { window } = best as { window: Rect }
    const nudged = [-step, -step >> 1, (step + 1) >> 1, step].map((by) =>
      judged({ ...window, [side]: window[side] + by }),
    )
    tried.push(...nudged)
    best = least([best, ...nudged], ({ loss }) => loss)!
  }
  return least(tried, ({ price, loss }) => (price < FOUND ? loss : Infinity))
}

function cropped(runs: Run[], { left, top, right, bottom }: Rect): Run[] {
  return runs.flatMap(({ y, from, to }) =>
    y >= top && y < bottom && to > left && from < right
      ? { y, from: Math.max(from, Math.floor(left)), to: Math.min(to, Math.ceil(right)) }
      : [],
  )
}

function outside(runs: Run[], { left, top, right, bottom }: Rect): Run[] {
  return runs.flatMap((run) => {
    if (run.y < top || run.y >= bottom) return run
    const sides = [
      { ...run, to: Math.min(run.to, left) },
      { ...run, from: Math.max(run.from, right) },
    ]
    return sides.filter(({ from, to }) => to > from)
  })
}

/** What is left of some ink without these windows, and without the crumbs of their letters. */
export function remainsOf(ink: Ink, windows: Rect[], capital: number): Ink[] {
  const runs = windows.reduce((left, window) => outside(left, grow(window, 1)), ink.runs)
  const isCrumb = (piece: Ink) =>
    windows.some((window) => {
      const all = bounds([window, piece])
      return widthOf(all) < widthOf(window) + capital * 0.25 && heightOf(all) < heightOf(window) + capital * 0.25
    })
  return piecesOf(runs).filter((piece) => !isCrumb(piece))
}
