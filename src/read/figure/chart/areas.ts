// Filled areas that are neither bars nor the slices of a round pie.
import { count } from '../../../marks/collections.ts'
import { blankGray } from '../../../marks/pixels/gray.ts'
import { outlineOf, simplify } from '../../../marks/trace/outlines.ts'
import type { Point } from '../../../marks/types.ts'
import { profileOf } from './bars.ts'
import { type Board, waysOf } from './board.ts'
import { EDGE_DEPTH, reachInto } from './edges.ts'
import { straightened } from './polyline.ts'
import type { Region, Regions } from './regions.ts'

/** An area is bounded by a top and a bottom if at most this share of its columns hold something else between them. */
const MOST_HOLLOW = 0.15
/** Pixels: how far an outline may stray from the edge. */
const SLACK = 0.9

export function polygonOf(region: Region, all: Regions, board: Board): Point[] {
  const { width, height, colors, lettered } = board
  const columns = profileOf(region, all, waysOf(board)[1]).flatMap((span, index) =>
    span ? { x: region.left + index, top: span[0], bottom: span[1] } : [],
  )
  const isHollow = ({ x, top, bottom }: (typeof columns)[number]) =>
    [0.25, 0.5, 0.75].some(
      (share) => ![0, region.id].includes(all.owners[Math.floor(top + (bottom - top) * share) * width + x]!),
    )
  if (count(columns, isHollow) > columns.length * MOST_HOLLOW) return tracedAround(region, all, board)

  const edge = (direction: 1 | -1): Point[] => {
    const points = columns.flatMap(({ x, top, bottom }): Point[] => {
      const start = direction > 0 ? bottom : top - 1
      const places = Array.from(
        { length: EDGE_DEPTH },
        (_, step) => Math.min(height - 1, Math.max(0, start + step * direction)) * width + x,
      )
      if (lettered[places[1]!]! > 0) return []
      const reach = reachInto(
        places.map((at) => colors[at]!),
        colors[(start - direction) * width + x]!,
      )
      return [[x + 0.5, direction > 0 ? start + reach : start + 1 - reach]]
    })
    if (points.length < 2) return points
    const line = straightened(points, 3)
    // The flat part stops a pixel short of each side.
    line[0] = [line[0]![0] - 1.5, line[0]![1]]
    line.push([line.at(-1)![0] + 1.5, line.pop()![1]])
    return line
  }
  const points = [...edge(-1), ...edge(1).reverse()]
  return [...points, ...points.slice(0, 1)]
}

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
