// The ink that neither text, rules nor fills explain.

import { sum } from '../../../marks/collections.ts'
import { areaOf, grow } from '../../../marks/geometry.ts'
import { pixelsOf } from '../../../marks/pixels/gray.ts'
import { between, distance, rectAt } from '../../../marks/plane.ts'
import { CLEAN } from '../../../marks/trace/colors/noise.ts'
import { chromaOf, contrast, offMixture } from '../../../marks/trace/colors/paint.ts'
import { fillRect, maskOf, maskOfRects } from '../../../marks/trace/colors/pieces.ts'
import type { Color, Point, Rect } from '../../../marks/types.ts'

import type { Board } from './board.ts'
import type { Filled } from './fills.ts'
import { withoutText } from './untexted.ts'

/** Levels: the palest line of data; and how far ink on a fill differs from that fill's blur, or from grey. */
const [FAINTEST, FOREIGN] = [32, 34]
/** Pixels around a fill in which its blur and its outline lie. */
const FRINGE = 2

export function loosePlaces(board: Board, { bars, pies, areas }: Filled, ruled: Uint8Array, paper: Color): number[] {
  const { width, colors, grounds, lettered, noise } = board
  const foreign = FOREIGN + (noise - CLEAN) * 4
  /** For each pixel, 1 more than the place in `bars` of one that is there. */
  const owners = new Uint16Array(colors.length)
  const edged = new Uint8Array(colors.length)
  for (const [index, bar] of bars.entries()) {
    fillRect(owners, board, grow(bar, FRINGE), index + 1)
    fillRect(edged, board, grow(bar, FRINGE), 1)
    fillRect(edged, board, grow(bar, -FRINGE - 1), 0)
  }
  const outlined = maskOfRects(
    board,
    areas.flatMap(({ points }) => pointsAlong(points).map((point) => rectAt(point))),
    FRINGE + 0.5,
  ).pixels
  const isOfFill = (at: number) => {
    if (owners[at] === 0) return false
    const [own, fill] = [colors[at]!, bars[owners[at]! - 1]!.color]
    const isNearText = [0, -2, 2, -2 * width, 2 * width].some((step) => lettered[at + step]! > 0)
    if (edged[at] === 0 && !isNearText) return contrast(own, fill) < foreign
    return (
      chromaOf(own) < FOREIGN ||
      [paper, grounds[at]!, 0, 0xffffff].some((other) => offMixture(own, fill, other) < foreign)
    )
  }
  // The gap between two fills may be taken for ink on them.
  const isPaper = (at: number) => contrast(colors[at]!, paper) < FAINTEST
  const isInPie = (at: number) =>
    pies.some(({ center, radius }) => distance([at % width, at / width], center) <= radius + FRINGE * 2)
  const places = board.drawn.filter(
    (at) =>
      board.ink.pixels[at]! >= FAINTEST + noise - CLEAN &&
      ruled[at] === 0 &&
      outlined[at] === 0 &&
      !isPaper(at) &&
      !isOfFill(at) &&
      !isInPie(at),
  )
  return withoutHatching(withoutText(places, board), bars, board)
}

/** A point for each pixel of a path's length. */
const pointsAlong = (path: Point[]): Point[] =>
  path.slice(1).flatMap((end, at) => {
    const length = Math.ceil(distance(path[at]!, end))
    return Array.from({ length }, (_, step) => between(path[at]!, end, step / length))
  })

/** Grey ink is a bar's hatching if it covers this share of it, and shows in the second share of its rows. */
const [HATCHED, THROUGHOUT] = [0.03, 0.35]

function withoutHatching(places: number[], bars: Rect[], board: Board): number[] {
  const { width, colors, grounds } = board
  const mask = maskOf(
    places.filter((at) => offMixture(colors[at]!, grounds[at]!, 0) < FOREIGN),
    board,
  ).pixels
  if (places.length < sum(bars, areaOf) * HATCHED * 0.25) return places
  const hatched = bars.filter((bar) => {
    const { left, top, right, bottom } = pixelsOf(grow(bar, -FRINGE), board)
    let [inked, rows] = [0, 0]
    for (let y = top; y < bottom; y++) {
      const before = inked
      for (let at = y * width + left; at < y * width + right; at++) inked += mask[at]!
      if (inked > before) rows++
    }
    return inked > areaOf(bar) * HATCHED && rows > (bottom - top) * THROUGHOUT
  })
  // A line may cross one bar so, but not most of them.
  if (hatched.length * 3 < bars.length || hatched.length === 0) return places
  const { pixels } = maskOfRects(board, bars)
  return places.filter((at) => !(pixels[at] === 1 && mask[at] === 1))
}
