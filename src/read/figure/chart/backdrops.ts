// The colours that a chart is drawn on: its paper, its plot's background, and pale bands.
import { commonest, sum } from '../../../marks/collections.ts'
import { areaOf, bounds, heightOf, widthOf } from '../../../marks/geometry.ts'
import { middleOf } from '../../../marks/plane.ts'
import { contrast } from '../../../marks/trace/colors/paint.ts'
import type { Color, Rect } from '../../../marks/types.ts'
import type { Board } from './board.ts'
import { type Region, type Regions, sameLevels, shareOf } from './regions.ts'

/** Levels from the paper: within the first a colour is never one of data, and within the second it is a tint. */
const [BAND, TINT] = [13, 48]
/** A plot takes at least this share of the picture, and shows paper in at most this share of itself. */
const [SMALLEST_PLOT, MOST_PAPER] = [0.15, 0.1]
/** A corner is looked at in this share of each side, and a background shows in the second share of it. */
const [CORNER, IN_CORNER] = [0.04, 0.15]
/** A panel takes at least this share of the picture. */
const SMALLEST_PANEL = 0.05
/** Marks leave less than this share of a dark plot's bounds to its background, and of a panel's. */
const [SOLID, SOLID_PANEL] = [0.97, 0.93]

/** The colour of most of the picture's rim, a little within it. */
export function paperOf({ width, height, grounds, texts }: Board): Color {
  const rim = (share: number) => {
    const [x, y] = [Math.floor(width * share), Math.floor(height * share)]
    return [2 * width + x, (height - 3) * width + x, y * width + 2, y * width + width - 3]
  }
  const places = Array.from({ length: 20 }, (_, step) => rim((step + 0.5) / 20)).flat()
  const underText = texts.map(middleOf).map(([x, y]) => Math.floor(y) * width + Math.floor(x))
  return commonest([...places, ...underText], (at) => grounds[at] ?? 0)!
}

export type IsBackdrop = (color: Color) => boolean

export function findBackdrops(board: Board, all: Regions, paper: Color): IsBackdrop {
  const { width, height, em } = board
  const backdrops = [paper]
  const isBackdrop = (color: Color) => backdrops.some((other) => contrast(color, other) <= BAND)
  const large = all.regions.filter(({ area }) => area > em * em).sort((a, b) => b.area - a.area)
  const tried: Color[] = []
  for (const { color } of large) {
    const isAlike = (other: Color) => contrast(color, other) <= sameLevels(board)
    if (isBackdrop(color) || tried.some(isAlike)) continue
    tried.push(color)
    const own = large.filter((region) => isAlike(region.color))
    const plot = bounds(own)
    if (areaOf(plot) < width * height * SMALLEST_PLOT) continue
    const share = (area: Rect, test: (region: Region) => boolean) => shareOf(area, all, width, test)
    const [topLeft, topRight, ...lower] = cornersIn(plot).map(
      (corner) => share(corner, (one) => isAlike(one.color)) > IN_CORNER,
    )
    const isTint = contrast(color, paper) <= TINT
    const isMargin = widthOf(plot) >= width - 4 && heightOf(plot) >= height - 4
    const holdsMarks = sum(own, ({ area }) => area) < areaOf(plot) * SOLID
    const isFramed = isTint
      ? [topLeft, topRight, ...lower].filter(Boolean).length >= 2
      : topLeft && topRight && lower.every(Boolean) && holdsMarks
    const paperShown = share(plot, (one) => contrast(one.color, paper) <= BAND)
    // Panels have paper between them, as pale bars have, but marks are drawn on them.
    const arePanels =
      isTint && own.some((one) => areaOf(one) > width * height * SMALLEST_PANEL && one.area < areaOf(one) * SOLID_PANEL)
    if (isMargin || (isFramed && (paperShown <= MOST_PAPER || arePanels))) backdrops.push(color)
  }
  return isBackdrop
}

function cornersIn(plot: Rect): Rect[] {
  const [wide, high] = [Math.ceil(widthOf(plot) * CORNER), Math.ceil(heightOf(plot) * CORNER)]
  return [plot.top, plot.bottom - high].flatMap((top) =>
    [plot.left, plot.right - wide].map((left) => ({ left, top, right: left + wide, bottom: top + high })),
  )
}
