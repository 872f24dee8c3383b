// From the ink of bonds to straight strokes, wedges and circles.
import { least, median, sum } from '../../../marks/collections.ts'
import { heightOf, widthOf } from '../../../marks/geometry.ts'
import { blankGray } from '../../../marks/pixels/gray.ts'
import { between, circleThrough, distance, shapeOf } from '../../../marks/plane.ts'
import { type Ink, joined } from '../../../marks/symbols/ink.ts'
import { type LineArt, traceLineArt } from '../../../marks/trace/line-art/index.ts'
import type { Fill, Gray, Point, Stroke } from '../../../marks/types.ts'

export interface Segment {
  ends: [Point, Point]
  width: number
}

/** Line art on a mask of just some ink, and where that mask lies. */
export interface Traced extends LineArt {
  mask: Gray
  origin: Point
}

/** A line may stray from its ink by a grain, in pixels, and this share of a pen. */
export function traceInk(ink: Ink, stray = 0.15, grain = 1): Traced {
  const { left, top } = ink
  const mask = blankGray(widthOf(ink), heightOf(ink))
  for (const { y, from, to } of ink.runs) {
    const row = (y - top) * mask.width - left
    mask.pixels.fill(1, row + from, row + to)
  }
  return {
    ...traceLineArt(mask, { solid: () => Infinity, slack: (pen) => grain + pen * stray }),
    mask,
    origin: [left, top],
  }
}

const moved = ([x, y]: Point, [right, down]: Point): Point => [x + right, y + down]

export const segmentsOf = ({ strokes, origin }: Pick<Traced, 'strokes' | 'origin'>): Segment[] =>
  strokes.flatMap(({ points, width }) =>
    points.slice(1).map((to, index): Segment => ({ ends: [moved(points[index]!, origin), moved(to, origin)], width })),
  )

/** A bar fills this share of the box that its spread along and across it gives. */
const SOLID = 0.78
/** The outline of one is as far off its middle as this share of its width, or a pixel more. */
const RAGGED = 0.75
/** The ends of a wedge are unequally far from the middle of its ink, by more than this share of its length. */
const LOPSIDED = 0.17

/** The one straight line that some ink is, if it is no more. A dot is a very short one. */
export function barOf({ runs, area }: Ink): Segment | undefined {
  const middle: Point = [
    sum(runs, ({ from, to }) => (to * to - from * from) / 2) / area,
    sum(runs, ({ y, from, to }) => (y + 0.5) * (to - from)) / area,
  ]
  let [xx, xy, yy] = [0, 0, 0]
  for (const { y, from, to } of runs) {
    const [a, b, down] = [from - middle[0], to - middle[0], y + 0.5 - middle[1]]
    xx += (b ** 3 - a ** 3) / 3
    xy += (down * (b * b - a * a)) / 2
    yy += (down * down + 1 / 12) * (b - a)
  }
  const spread = Math.hypot(xx - yy, 2 * xy)
  const [length, width] = [1, -1].map((sign) => Math.sqrt((6 * (xx + yy + sign * spread)) / area)) as [number, number]
  const angle = Math.atan2(2 * xy, xx - yy) / 2
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)]
  const offOf = (x: number, y: number) => Math.abs((y + 0.5 - middle[1]) * cos - (x - middle[0]) * sin)
  const isSmooth = runs.every(
    ({ y, from, to }) => Math.max(offOf(from + 0.5, y), offOf(to - 0.5, y)) < width * RAGGED + 0.5,
  )
  if (area < length * width * SOLID || !isSmooth) return undefined
  const alongs = runs.flatMap(({ y, from, to }) =>
    [from, to].map((x) => (x - middle[0]) * cos + (y + 0.5 - middle[1]) * sin),
  )
  const [start, end] = [least(alongs, (along) => along)!, least(alongs, (along) => -along)!]
  if (length > width * 1.8 && Math.abs(start + end) > Math.max(length * LOPSIDED, 3)) return undefined
  const half = Math.max(0.1, length - width / 2) / 2
  return {
    ends: [moved(middle, [-cos * half, -sin * half]), moved(middle, [cos * half, sin * half])],
    width: area / length,
  }
}

/** In bonds: the shortest wedge, a bar that is too short to be one, and the least radius of a ring's circle. */
const [SHORTEST_WEDGE, SHORT_BAR, LEAST_RADIUS] = [0.22, 0.42, 0.3]
/** Near its wide end, a wedge is so many pens wide, and so many times as wide as near its tip. */
const [WEDGE_PENS, WEDGE_TAPER] = [1.35, 1.4]
/** A circle's ink keeps within this share of its radius. A hexagon's strays by twice as much. */
const ROUND = 0.04
const CIRCLE_POINTS = 36

export function marksOf(pieces: Ink[], bond: number, zoom: number): { strokes: Stroke[]; fills: Fill[] } {
  const strokes: Stroke[] = []
  const fills: Fill[] = []
  const add = ({ ends, width }: Segment) => strokes.push({ ...shapeOf(ends, 0), width })
  const bars = new Map(pieces.map((piece) => [piece, barOf(piece)]))
  const isShort = (bar?: Segment) => bar && distance(...bar.ends) < bond * SHORT_BAR
  const rest = pieces.filter((piece) => !isShort(bars.get(piece)))
  for (const bar of bars.values()) if (isShort(bar)) add(bar!)
  if (rest.length === 0) return { strokes, fills }

  const traced = traceInk(joined(rest), 0.25, Math.max(1, zoom * 0.7))
  const straight = traced.strokes.filter(({ branch, width }) => {
    const circle = branch.from === branch.to && circleThrough(branch.path)
    if (!circle || circle.radius < bond * LEAST_RADIUS || circle.error > circle.radius * ROUND + 1) return true
    strokes.push({ ...shapeOf(pointsAround(moved(circle.center, traced.origin), circle.radius), 0, 0, true), width })
    return false
  })
  const measured = segmentsOf({ ...traced, strokes: straight }).map((segment) => ({
    segment,
    widths: widthsOf(segment, traced, bond),
  }))
  const pen = median(measured.flatMap(({ widths }) => widths))
  for (const { segment, widths } of measured) {
    const wedge = distance(...segment.ends) > bond * SHORTEST_WEDGE && wedgeOf(segment, widths, pen)
    if (wedge && isSerrated(widths))
      strokes.push({ ...shapeOf([wedge[0]!, between(wedge[1]!, wedge[2]!)], 0), width: pen, dashed: true })
    else if (wedge) fills.push(shapeOf(wedge, 0, fills.length))
    else add({ ends: segment.ends, width: widths.length > 0 ? median(widths) : pen || segment.width })
  }
  return { strokes, fills }
}

const pointsAround = ([x, y]: Point, radius: number): Point[] =>
  Array.from({ length: CIRCLE_POINTS + 1 }, (_, step) => {
    const angle = (step * 2 * Math.PI) / CIRCLE_POINTS
    return [x + Math.cos(angle) * radius, y + Math.sin(angle) * radius]
  })

/** This share of a segment is left out at each end, where other lines run into it. */
const MARGIN = 0.14
/** Pixels. */
const STEP = 0.34

/** The width of the ink at each pixel along a segment. */
function widthsOf({ ends }: Segment, { mask, origin }: Traced, bond: number): number[] {
  const length = distance(...ends)
  if (length < bond / 6) return []
  const [acrossX, acrossY] = [(ends[0][1] - ends[1][1]) / length, (ends[1][0] - ends[0][0]) / length]
  const widths: number[] = []
  for (let along = length * MARGIN; along < length * (1 - MARGIN); along++) {
    const [x, y] = between(...ends, along / length)
    const isInked = (off: number) => {
      const [column, row] = [Math.floor(x + acrossX * off - origin[0]), Math.floor(y + acrossY * off - origin[1])]
      return column >= 0 && column < mask.width && mask.pixels[row * mask.width + column] === 1
    }
    let [low, high] = [-1, 1]
    while (low > -bond / 3 && isInked(low - STEP)) low -= STEP
    while (high < bond / 3 && isInked(high + STEP)) high += STEP
    while (low < high && !isInked(low)) low += STEP
    while (low < high && !isInked(high)) high -= STEP
    widths.push(high - low + STEP)
  }
  return widths
}

function wedgeOf({ ends }: Segment, widths: number[], pen: number): Point[] | undefined {
  const third = Math.floor(widths.length / 3)
  const fifth = Math.ceil(widths.length / 5)
  const thirds = [widths.slice(0, fifth), widths.slice(third, -third), widths.slice(-fifth)].map((own) => median(own))
  const isForwards = thirds[0]! < thirds[2]!
  const [narrow, middle, wide] = (isForwards ? thirds : thirds.reverse()) as [number, number, number]
  if (wide < pen * WEDGE_PENS + 0.5 || wide < narrow * WEDGE_TAPER || middle < narrow + (wide - narrow) / 5)
    return undefined
  const [tip, base] = isForwards ? ends : [ends[1], ends[0]]
  const share = Math.min(0.3, (wide * 0.6) / distance(tip, base))
  const [x, y] = [(tip[1] - base[1]) * share, (base[0] - tip[0]) * share]
  return [tip, moved(base, [x, y]), moved(base, [-x, -y]), tip]
}

/** Hashes that have run together leave so many notches in a wedge, each of this share of its width. */
const [NOTCHES, NOTCH] = [2, 0.25]

function isSerrated(widths: number[]): boolean {
  const depth = Math.max(...widths) * NOTCH
  let [notches, peak, trough] = [0, 0, 0]
  for (const width of widths) {
    if (peak - trough > depth && width - trough > depth) {
      notches++
      peak = 0
    }
    trough = width > peak ? width : Math.min(trough, width)
    peak = Math.max(peak, width)
  }
  return notches >= NOTCHES
}
