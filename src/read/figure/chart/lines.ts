// Lines of data. Each runs from left to right, so it is followed column by column, and across what interrupts it.
import { count, least, median, splitWhere, sum } from '../../../marks/collections.ts'
import { indexRects } from '../../../marks/geometry.ts'
import { between, distance, lengthOf, middleOf, rectAt } from '../../../marks/plane.ts'

import type { Color, Point } from '../../../marks/types.ts'
import type { Board } from './board.ts'
import type { Marker } from './markers.ts'
import { lineThrough } from './polyline.ts'
import { type Run, runsOf, type Stretch, stretchesOf } from './stretches.ts'

/** The middles of a line in the columns where it shows. */
export interface Trail {
  points: Point[]
  color: Color
  width: number
  dashed: boolean
  places: number[]
  /** The markers that it passes through. */
  markers: Marker[]
}

/** Ems: the longest gap between dashes; the longest stretch that may be hidden; and of that, by text beside a key. */
const [DASH_GAP, LONGEST_HIDDEN, KEY_TEXT] = [0.9, 14, 2.5]
/** Ems: the shortest line, and the shortest that is level, as a key is. */
const [SHORTEST, SHORTEST_KEY] = [3, 0.7]
/** A line shows in at least this share of its columns. A dashed one has a gap in every so many ems. */
const [LEAST_SHOWN, LONGEST_DASH] = [0.22, 4]
/**
 * So many of the stretches that end nearest before one are tried; and a pen has at most so many stretches and
 * lines.
 */
const [MOST_TRIED, MOST_STRETCHES, MOST_LINES] = [8, 2500, 40]
/** Pixels of length that a link costs: for each of its bare pixels, and for each radian that it turns. */
const [BARE_COST, TURN_COST] = [0.25, 5]

/** `covered` marks the pixels where something else is drawn. Nothing comes of ink in too many pieces. */
export function findTrails(
  places: number[],
  color: Color,
  markers: Marker[],
  covered: Uint8Array,
  board: Board,
): Trail[] | undefined {
  const { em, width } = board
  const drawn = stretchesOf(runsOf(places, color, covered, board))
  if (drawn.length > MOST_STRETCHES || markers.length > MOST_STRETCHES) return undefined
  const beads = markers.map((marker): Stretch => ({ points: [middleOf(marker)], runs: [], marker }))
  const stretches = [...drawn, ...beads].sort((a, b) => a.points[0]![0] - b.points[0]![0])
  const links = linksAmong(stretches, covered, board)
  const trails: Trail[] = []
  const left = new Set(stretches)
  while (trails.length < MOST_LINES) {
    const path = bestPath(left, links)
    const runs = path.flatMap((stretch) => stretch.runs)
    if (runs.length === 0) break
    for (const stretch of path) left.delete(stretch)
    const points = joined(path, em)
    if (points.length < 2) continue
    const [first, last] = [points[0]!, points.at(-1)!]
    const isLevel = points.every(([, y]) => Math.abs(y - first[1]) <= 1)
    if (last[0] - first[0] < em * SHORTEST_KEY && lengthOf(points) < em * SHORTEST) break
    if (!isLevel && last[0] - first[0] < em * SHORTEST) continue
    if (runs.length < (last[0] - first[0]) * LEAST_SHOWN) continue
    const gaps = count(
      path,
      (stretch, at) => at > 0 && links.get(stretch)!.some(({ from, isBare }) => isBare && from === path[at - 1]),
    )
    trails.push({
      points,
      color,
      width: widthOf(path),
      dashed: gaps >= Math.max(1, (last[0] - first[0]) / (em * LONGEST_DASH)),
      places: runs.flatMap(({ x, top, bottom }) =>
        Array.from({ length: bottom - top }, (_, at) => (top + at) * width + x),
      ),
      markers: path.flatMap(({ marker }) => marker ?? []),
    })
  }
  return trails
}

interface Link {
  from: Stretch
  cost: number
  /** Paper shows between the two. */
  isBare: boolean
}

/** For each stretch, those that it may follow. */
function linksAmong(stretches: Stretch[], covered: Uint8Array, board: Board): Map<Stretch, Link[]> {
  const { em } = board
  const endsIn = indexRects(stretches.map((stretch) => ({ ...rectAt(stretch.points.at(-1)!), stretch })))
  const linksTo = (stretch: Stretch): Link[] => {
    const start = stretch.points[0]!
    const reach = (far: number) =>
      endsIn({ ...rectAt(start, far), right: start[0] + 1 })
        .map((end) => end.stretch)
        .filter((other) => other.points[0]![0] < start[0])
    const near = reach(em * 2)
    return (near.length >= MOST_TRIED ? near : reach(em * LONGEST_HIDDEN))
      .sort((a, b) => distance(a.points.at(-1)!, start) - distance(b.points.at(-1)!, start))
      .slice(0, MOST_TRIED)
      .flatMap((from) => linkOf(from, stretch, covered, board) ?? [])
  }
  return new Map(stretches.map((stretch) => [stretch, linksTo(stretch)]))
}

/** The direction of so many points at a stretch's end, if it has that many. */
const HEADING_POINTS = 4

function headingAt(points: Point[]): number | undefined {
  if (points.length < HEADING_POINTS) return undefined
  const [a, b] = lineThrough(points)
  return Math.atan(b[1] - a[1])
}

function linkOf(from: Stretch, to: Stretch, covered: Uint8Array, { em, width, lettered }: Board): Link | undefined {
  const [end, start] = [from.points.at(-1)!, to.points[0]!]
  const length = distance(end, start)
  let [bare, streak, longest, text] = [0, 0, 0, 0]
  for (let step = 1; step < length; step++) {
    const [x, y] = between(end, start, step / length)
    const at = Math.floor(y) * width + Math.floor(x)
    if (lettered[at]! > 0) text++
    streak =
      covered[at] === 1 || covered[at - width] === 1 || covered[at + width] === 1 || lettered[at]! > 0 ? 0 : streak + 1
    if (streak > 0) bare++
    longest = Math.max(longest, streak)
    if (longest > em * DASH_GAP) return undefined
  }
  const isShort = (stretch: Stretch) => stretch.points.length < em * SHORTEST
  if (text > 0 && length > em * KEY_TEXT && Math.abs(end[1] - start[1]) < 1.5 && isShort(from) && isShort(to))
    return undefined
  if (bare > em * DASH_GAP * 2 || (from.marker && to.marker && bare > 1)) return undefined
  const [before, after] = [headingAt(from.points.slice(-12)), headingAt(to.points.slice(0, 12))]
  const across = length > HEADING_POINTS ? Math.atan2(start[1] - end[1], start[0] - end[0]) : undefined
  const headings = [before, across, after].filter((heading) => heading !== undefined)
  const turn = sum(
    headings.slice(1).map((heading, at) => Math.abs(heading - headings[at]!)),
    (one) => one,
  )
  const cost = bare * BARE_COST + turn * TURN_COST * (from.marker || to.marker ? 0.2 : 1) + length * 0.05
  return {
    from,
    cost,
    isBare:
      !from.marker &&
      !to.marker &&
      (bare > 0 || start[0] - end[0] > 1) &&
      covered[Math.floor((start[1] + end[1]) / 2) * width + Math.floor((start[0] + end[0]) / 2)] === 0 &&
      text === 0,
  }
}

/** The chain of stretches that shows the most line. They come from left to right. */
function bestPath(stretches: Set<Stretch>, links: Map<Stretch, Link[]>): Stretch[] {
  const best = new Map<Stretch, { worth: number; before?: Stretch }>()
  for (const stretch of stretches) {
    const worthOf = ({ from, cost }: Link) => (best.get(from)?.worth ?? -Infinity) - cost
    const link = least(links.get(stretch)!, (one) => -worthOf(one))
    const own = stretch.marker ? (stretch.marker.right - stretch.marker.left) * 2 : stretch.points.length + 1
    // A marker alone is no line.
    best.set(stretch, link && worthOf(link) > 0 ? { worth: worthOf(link) + own, before: link.from } : { worth: own })
  }
  const ends = [...stretches].filter((stretch) => !stretch.marker || best.get(stretch)!.before?.runs.length)
  const path: Stretch[] = []
  for (let last = least(ends, (stretch) => -best.get(stretch)!.worth); last; last = best.get(last)!.before)
    path.push(last)
  return path.reverse()
}

/**
 * A stretch up to this many times as long as wide is a dot. A column is whole with this share of its neighbours'
 * ink.
 */
const [DOT, WHOLE] = [2.5, 0.88]
/** Ems: columns that other ink touches are left out, unless it runs alongside for longer than this. */
const LONGEST_CROWD = 1.2

/** The columns at a stretch's ends are cut aslant, so their middles are off the line. */
function joined(path: Stretch[], em: number): Point[] {
  const width = widthOf(path)
  const crowds = splitWhere(
    path.flatMap(({ runs }) => runs),
    (run, [first]) => run.isCrowded !== first!.isCrowded,
  )
  const skewed = new Set(
    crowds.filter((crowd) => crowds.length > 1 && crowd[0]!.isCrowded && crowd.length < em * LONGEST_CROWD).flat(),
  )
  const all = path.flatMap(({ points, runs }, place): Point[] => {
    if (runs.length === 0) return points
    const mass = sum(runs, (run) => run.mass)
    const isInner = place > 0 && place < path.length - 1
    if (isInner && mass <= (width + 1) ** 2 * DOT)
      return [[sum(runs, (run) => (run.x + 0.5) * run.mass) / mass, sum(runs, (run) => run.middle * run.mass) / mass]]
    const usual = (near: Run[]) => median(near.map((run) => run.mass)) * WHOLE
    const reach = Math.ceil(width) + 1
    const [first, last] = [usual(runs.slice(0, reach * 3)), usual(runs.slice(-reach * 3))]
    return points.filter(
      (_, at) =>
        !skewed.has(runs[at]!) &&
        (at >= reach || runs[at]!.mass >= first) &&
        (at < runs.length - reach || runs[at]!.mass >= last),
    )
  })
  const points: Point[] = []
  for (const point of all) if (point[0] > (points.at(-1)?.[0] ?? -Infinity)) points.push(point)
  return points
}

function widthOf(path: Stretch[]): number {
  return median(
    path.flatMap(({ runs }) =>
      runs.map(
        ({ mass, middle }, at) => mass / Math.hypot(1, middle - (runs[at - 1] ?? runs[at + 1] ?? { middle }).middle),
      ),
    ),
  )
}
