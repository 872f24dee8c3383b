// The thin and small marks of a chart: lines, markers, keys and ticks.
import { count, least } from '../../../marks/collections.ts'
import { grow, heightOf, widthOf } from '../../../marks/geometry.ts'
import { between, distance, distanceToLine, middleOf, shapeOf, shareAlong } from '../../../marks/plane.ts'
import { contrast, medianColor } from '../../../marks/trace/colors/paint.ts'
import { maskOf, maskOfRects, type Piece, piecesOf, pointAt } from '../../../marks/trace/colors/pieces.ts'
import type { Color, Fill, Point, Rect, Stroke } from '../../../marks/types.ts'

import type { Board } from './board.ts'
import { completed } from './hidden.ts'
import { findTrails, type Trail } from './lines.ts'
import { findMarkers, outlineOfMarker } from './markers.ts'
import { findPens } from './pens.ts'
import { straightened } from './polyline.ts'

/** Levels within which a small mark has the colour of a fill, or of its pen. */
const SAME_COLOR = 16
/** A line in a bar's colour that has this share of its ink on bars is none. */
const ON_BARS = 0.8
/** A tick is at most so many pixels thick, and between so many pixels and ems long. */
const [THICKEST_TICK, SHORTEST_TICK, LONGEST_TICK] = [2, 3, 1.2]

export function findThinMarks(
  places: number[],
  bars: Rect[],
  palette: Color[],
  board: Board,
): { strokes: Stroke[]; fills: Fill[] } {
  const [strokes, fills]: [Stroke[], Fill[]] = [[], []]
  const inked = maskOf(places, board).pixels
  const barred = maskOfRects(board, bars, board.em / 2).pixels
  const covered = maskOfRects(board, [...bars, ...callouts(board)], 2).pixels
  for (const at of board.inked) if (inked[at] === 1 || board.ink.pixels[at]! > COVERING) covered[at] = 1
  // Labels leave scraps of the bars that they cover.
  const isOfBars = ({ color, places: own }: Trail) =>
    palette.some((other) => contrast(color, other) <= SAME_COLOR * 2) &&
    count(own, (at) => barred[at] === 1) > own.length * ON_BARS
  const lines: Trail[] = []
  for (const pen of findPens(places, board)) {
    const { markers, rest } = findMarkers(pen.places, inked, board)
    const trails = findTrails(rest, pen.color, markers, covered, board)
    lines.push(...trails.filter((trail) => !isOfBars(trail)))
    const strung = new Set(trails.flatMap((trail) => trail.markers))
    for (const marker of markers) {
      const color = strung.has(marker) || marker.hollow ? pen.color : colorOf(marker.places, pen.color, palette, board)
      const shape = shapeOf(outlineOfMarker(marker), color, 3, marker.shape === 'round')
      if (marker.hollow) strokes.push({ ...shape, width: 1 })
      else fills.push(shape)
    }
    const taken = new Set(trails.flatMap((trail) => trail.places))
    for (const piece of piecesOf(
      rest.filter((at) => !taken.has(at)),
      board,
    )) {
      const tick = tickOf(piece, board)
      if (tick) strokes.push({ ...shapeOf(tick, pen.color, 1), width: Math.min(widthOf(piece), heightOf(piece)) })
    }
  }
  for (const line of completed(lines, board))
    strokes.push({
      ...shapeOf(withEnds(cornersAlong(line), line, board.width), line.color, 2),
      width: line.width,
      ...(line.dashed && { dashed: true }),
    })
  return { strokes, fills }
}

/** Ems: how far a label's own box reaches beyond its text, along and across. */
const [CALLOUT_LENGTH, CALLOUT_HEIGHT] = [1.3, 0.5]

/** The labels that have a box of their own colour, which hides what is under it. */
function callouts({ texts, ink, width, em }: Board): Rect[] {
  const isBoxed = ({ left, top, right, bottom }: Rect) =>
    [left - 2.5, right + 2].every((x) =>
      [top, bottom].every((y) => ink.pixels[Math.floor(y) * width + Math.floor(x)]! > 0),
    )
  return texts.filter(isBoxed).map((text) => grow(text, em * CALLOUT_LENGTH, em * CALLOUT_HEIGHT))
}

/** Levels: ink this strong may hide a line. */
const COVERING = 60

/** A line's corners. Its markers are among them. */
function cornersAlong({ points, markers, width }: Trail): Point[] {
  const stops = new Set(markers.map((marker) => middleOf(marker)[0]))
  const corners: Point[] = []
  let from = 0
  for (const [at, point] of points.entries()) {
    if (at === 0 || !(stops.has(point[0]) || at === points.length - 1)) continue
    const part = straightened(points.slice(from, at + 1), width)
    const [first, last] = [points[from]!, point]
    if (from === 0) corners.push(stops.has(first[0]) ? first : part[0]!)
    const clear = markers.length > 0 ? widthOf(markers[0]!) : 0
    corners.push(
      ...part.slice(1, -1).filter(([x]) => x > first[0] + clear && x < last[0] - clear),
      stops.has(last[0]) ? last : part.at(-1)!,
    )
    from = at
  }
  return corners
}

/** The columns at a steep line's ends are cut aslant, so it ends where its ink does, less its cap. */
function withEnds(corners: Point[], { places, markers, width }: Trail, stride: number): Point[] {
  if (markers.length > 0 || corners.length < 2) return corners
  const carried = (end: Point, before: Point): Point => {
    const length = distance(end, before)
    let farthest = 1
    for (const at of places) {
      if (Math.abs((at % stride) - end[0]) > width + END_REACH) continue
      const point = pointAt(at, stride)
      if (distanceToLine(point, before, end) <= width) farthest = Math.max(farthest, shareAlong(point, before, end))
    }
    return between(before, end, Math.max(1 - width / 2 / length, farthest + (0.5 - width * CAP) / length))
  }
  return [carried(corners[0]!, corners[1]!), ...corners.slice(1, -1), carried(corners.at(-1)!, corners.at(-2)!)]
}

/** Pixels along x. */
const END_REACH = 14
/** A cap reaches half of a line's width beyond its end, or not at all. This share lies between. */
const CAP = 0.35

function colorOf(places: number[], pen: Color, palette: Color[], { colors, ink }: Board): Color {
  const fullest = places.toSorted((a, b) => ink.pixels[b]! - ink.pixels[a]!).slice(0, Math.ceil(places.length / 2))
  const own = medianColor(fullest.map((at) => colors[at]!))
  const known = least(palette, (color) => contrast(color, own))
  if (known !== undefined && contrast(known, own) <= SAME_COLOR * 2) return known
  return palette.length > 0 && contrast(pen, own) > SAME_COLOR ? own : pen
}

function tickOf(piece: Piece, { em }: Board): Point[] | undefined {
  const [wide, high] = [widthOf(piece), heightOf(piece)]
  const [x, y] = middleOf(piece)
  const long = Math.max(wide, high)
  if (Math.min(wide, high) > THICKEST_TICK || long < SHORTEST_TICK || long > em * LONGEST_TICK) return undefined
  return wide > high
    ? [
        [piece.left, y],
        [piece.right, y],
      ]
    : [
        [x, piece.top],
        [x, piece.bottom],
      ]
}
