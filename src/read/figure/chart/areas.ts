// Filled areas that are neither bars nor the slices of a round pie.
import { count, median } from '../../../marks/collections.ts'
import { blankGray } from '../../../marks/pixels/gray.ts'

import { outlineOf, simplify } from '../../../marks/trace/outlines.ts'
import type { Point } from '../../../marks/types.ts'
import { profileOf } from './bars.ts'
import { type Board, waysOf } from './board.ts'
import { EDGE_DEPTH, reachInto } from './edges.ts'
import { onLine, straightened } from './polyline.ts'
import type { Region, Regions } from './regions.ts'

/** An area is bounded by a top and a bottom if at most this share of its columns hold something else between them. */
const MOST_HOLLOW = 0.15
/** Pixels: how far an outline may stray from the edge. */
const SLACK = 0.9
/** Ems: the widest band between two flat colours, and how far along an edge its usual width is judged. */
const [WIDEST_BAND, STRETCH] = [1.5, 1.5]
/** Pixels: a band up to this wide is a blur, and one that is wider than usual by the second has something on it. */
const [BLUR, SWOLLEN] = [3, 1]

interface Column {
  x: number
  top: number
  bottom: number
}

export function polygonOf(region: Region, all: Regions, board: Board): Point[] {
  const columns = profileOf(region, all, waysOf(board)[1]).flatMap((span, index) =>
    span ? { x: region.left + index, top: span[0], bottom: span[1] } : [],
  )
  const ownerAt = (x: number, y: number) => all.owners[Math.floor(y) * board.width + x]!
  const isHollow = ({ x, top, bottom }: Column) =>
    [0.25, 0.5, 0.75].some((share) => ![0, region.id].includes(ownerAt(x, top + (bottom - top) * share)))
  if (count(columns, isHollow) > columns.length * MOST_HOLLOW) return tracedAround(region, all, board)
  const points = [...edgeAlong(columns, -1, all, board), ...edgeAlong(columns, 1, all, board).reverse()]
  return [...points, ...points.slice(0, 1)]
}

/**
 * An area's top or bottom. It lies in the middle of the band, blur or outline, that parts it from the next flat
 * colour.
 */
function edgeAlong(columns: Column[], direction: 1 | -1, { owners, regions }: Regions, board: Board): Point[] {
  const { width, height, colors, em } = board
  const bands = columns.map(({ x, top, bottom }) => {
    const start = direction > 0 ? bottom : top - 1
    const placeOf = (step: number) => Math.min(height - 1, Math.max(0, start + step * direction)) * width + x
    const isBeyond = (step: number) => (regions[owners[placeOf(step)]! - 1]?.area ?? 0) > em * em
    let band = 0
    while (band < em * WIDEST_BAND && !isBeyond(band)) band++
    const row = Array.from({ length: EDGE_DEPTH }, (_, step) => colors[placeOf(step)]!)
    const reach = band > BLUR && band < em * WIDEST_BAND ? band / 2 : reachInto(row, colors[placeOf(-1)]!)
    return { band, point: [x + 0.5, direction > 0 ? start + reach : start + 1 - reach] as Point }
  })
  const reach = Math.ceil(em * STRETCH)
  const usualAt = (at: number) => median(bands.slice(Math.max(0, at - reach), at + reach).map(({ band }) => band))
  const points = bands.filter(({ band }, at) => band <= usualAt(at) + SWOLLEN).map(({ point }) => point)
  const line = straightened(points, BLUR, ROUGH)
  if (line.length < 2) return line
  // The flat part stops a pixel short of each side.
  const first = onLine([line[0]!, line[1]!], columns[0]!.x - 1)
  const last = onLine([line.at(-2)!, line.at(-1)!], columns.at(-1)!.x + 2)
  return [first, ...line.slice(1, -1), last]
}

/** Pixels: how far the middle of a band may stray from a straight edge. */
const ROUGH = 1.1

function tracedAround(region: Region, { owners }: Regions, { width, height }: Board): Point[] {
  const mask = blankGray(width, height)
  // Grown, it reaches its edge and closes the cuts in it.
  for (let y = region.top; y < region.bottom; y++) {
    for (let at = y * width + region.left; at < y * width + region.right; at++) {
      if (owners[at] !== region.id) continue
      for (let row = at - width; row <= at + width; row += width) mask.pixels.fill(1, row - 1, row + 2)
    }
  }
  const { left, top, right, bottom } = region
  return simplify(outlineOf(mask, { left: left - 1, top: top - 1, right: right + 1, bottom: bottom + 1 }), SLACK)
}
