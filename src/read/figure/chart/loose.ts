// The ink that neither text, rules nor fills explain.
import { least, partition } from '../../../marks/collections.ts'
import { areaOf, grow, heightOf, widthOf } from '../../../marks/geometry.ts'
import { pixelsOf } from '../../../marks/pixels/gray.ts'
import { between, distance } from '../../../marks/plane.ts'
import { CLEAN } from '../../../marks/trace/colors/noise.ts'
import { chromaOf, contrast, offMixture } from '../../../marks/trace/colors/paint.ts'
import { inkedPlaces, maskOf, piecesOf } from '../../../marks/trace/colors/pieces.ts'
import type { Color, Rect } from '../../../marks/types.ts'
import { textMaskOf } from '../lettering.ts'
import type { Board } from './board.ts'
import type { Filled } from './fills.ts'

/** Levels: the palest line of data; and how far ink on a fill differs from that fill's blur, or from grey. */
const [FAINTEST, FOREIGN] = [32, 34]
/** Pixels around a fill in which its blur and its outline lie. */
const FRINGE = 2

export function loosePlaces(board: Board, { bars, pies, areas }: Filled, ruled: Uint8Array, paper: Color): number[] {
  const { width, colors, grounds, lettered, noise } = board
  const foreign = FOREIGN + (noise - CLEAN) * 4
  /** For each pixel, 1 more than the colour of a fill that is there. */
  const fills = new Int32Array(colors.length)
  const edged = new Uint8Array(colors.length)
  for (const bar of bars) {
    const [outer, inner] = [pixelsOf(grow(bar, FRINGE), board), pixelsOf(grow(bar, -FRINGE - 1), board)]
    for (let y = outer.top; y < outer.bottom; y++) {
      fills.fill(bar.color + 1, y * width + outer.left, y * width + outer.right)
      edged.fill(1, y * width + outer.left, y * width + outer.right)
      if (y >= inner.top && y < inner.bottom) edged.fill(0, y * width + inner.left, y * width + inner.right)
    }
  }
  const outlined = new Uint8Array(colors.length)
  for (const { points } of areas) {
    for (const [index, end] of points.slice(1).entries()) {
      const length = distance(points[index]!, end)
      for (let step = 0; step <= length; step++) {
        const [x, y] = between(points[index]!, end, step / (length || 1)).map(Math.floor) as [number, number]
        for (let row = y - FRINGE; row <= y + FRINGE; row++)
          outlined.fill(1, Math.max(0, row * width + x - FRINGE), Math.max(0, row * width + x + FRINGE + 1))
      }
    }
  }
  const isOfFill = (at: number) => {
    if (fills[at] === 0) return false
    const [own, fill] = [colors[at]!, fills[at]! - 1]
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
  const places = inkedPlaces(board.ink, FAINTEST + noise - CLEAN).filter(
    (at) => ruled[at] === 0 && outlined[at] === 0 && !isPaper(at) && !isOfFill(at) && !isInPie(at),
  )
  return withoutHatching(withoutText(places, board), bars, board)
}

/** Grey ink is a bar's hatching if it covers this share of it, and shows in the second share of its rows. */
const [HATCHED, THROUGHOUT] = [0.03, 0.35]

function withoutHatching(places: number[], bars: Rect[], board: Board): number[] {
  const { width, colors, grounds } = board
  const mask = maskOf(
    places.filter((at) => offMixture(colors[at]!, grounds[at]!, 0) < FOREIGN),
    board,
  ).pixels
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
  const { pixels } = textMaskOf(board, bars)
  return places.filter((at) => !(pixels[at] === 1 && mask[at] === 1))
}

/** Ems: a scrap this small that touches a letter is a part of it. A mark in the text's own colour is followed this far into it. */
const [SCRAP, INTO_TEXT] = [0.55, 0.6]
/** Levels: how far a mark's pixels are from a shade of its colour, where it runs through text. */
const SAME_MARK = 22

/** Leaves out the ink in letters' boxes, but for the coloured marks that lead into them. */
function withoutText(places: number[], board: Board): number[] {
  const { width, lettered, colors, grounds, texts, ink, em } = board
  const steps = [-1, 1, -width, width, -width - 1, -width + 1, width - 1, width + 1]
  const touchesText = (at: number) => steps.some((step) => lettered[at + step]! > 0)
  const [inside, outside] = partition(places, (at) => lettered[at]! > 0)
  const waiting = maskOf(inside, board).pixels
  return piecesOf(outside, board).flatMap((piece) => {
    const gates = piece.places.filter(touchesText)
    if (gates.length === 0) return piece.places
    if (Math.max(widthOf(piece), heightOf(piece)) <= em * SCRAP) return []
    const led: number[] = []
    for (const gate of gates) {
      const color =
        colors[
          least(
            [gate, ...steps.map((step) => gate + step).filter((at) => lettered[at] === 0)],
            (at) => -ink.pixels[at]!,
          )!
        ]!
      if (chromaOf(color) <= FOREIGN) continue
      for (let depth = 0, front = [gate]; front.length > 0; depth++) {
        front = front.flatMap((from) =>
          steps
            .map((step) => from + step)
            .filter((at) => {
              if (waiting[at] !== 1 || offMixture(colors[at]!, grounds[at]!, color) > SAME_MARK) return false
              if (
                depth > em * INTO_TEXT &&
                offMixture(colors[at]!, grounds[at]!, texts[lettered[at]! - 1]!.color) < FOREIGN
              )
                return false
              waiting[at] = 0
              return true
            }),
        )
        led.push(...front)
      }
    }
    return [...piece.places, ...led]
  })
}
