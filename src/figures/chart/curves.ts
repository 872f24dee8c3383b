// Lines and areas, as heights over x, and the markers that lie on them or stand alone.

import { isPale } from '../../layout/rules.ts'
import { commonest, count, least, sum } from '../../marks/collections.ts'
import { bounds, heightOf, holds, indexRects, widthOf } from '../../marks/geometry.ts'
import { distance, rectAt } from '../../marks/plane.ts'
import type { Point, Rect, Stroke } from '../../marks/types.ts'
import { colorGap, groupByColor, isGray, SAME_THIN, tintGap } from './colors.ts'
import { clustersOf, gapIn, nearestIndex, sortedBy } from './places.ts'
import type { Figure, Part, Path, Spot } from './types.ts'

/** Points from left to right. */
export interface Profile {
  xs: number[]
  ys: number[]
}

export interface Curve extends Part {
  form: 'line' | 'area'
  /** The line, or the upper edge. */
  edge: Profile
  /** The lower edge of an area that lies on another. */
  foot?: Profile
  /** Where it has its corners, which in a drawing are its data. */
  corners: number[]
  /** From one x to another, where it is not drawn. */
  gaps: [number, number][]
  markers: Spot[]
}

/** Of a plot's width. A shorter line is a stray one, unless it has a key. */
const SHORTEST_LINE = 0.15
/** Straight pieces that a curve of a drawing was flattened into. */
const CURVE_STEPS = 4
const MOST_CURVES = 60

const profileOf = (points: Point[]): Profile => ({ xs: points.map(([x]) => x), ys: points.map(([, y]) => y) })

export function heightAt({ xs, ys }: Profile, x: number): number {
  const nearest = nearestIndex(xs, x)
  const other = nearest + Math.sign(x - xs[nearest]!)
  if (other === nearest || xs[other] === undefined) return ys[nearest]!
  return ys[nearest]! + ((ys[other]! - ys[nearest]!) * (x - xs[nearest]!)) / (xs[other]! - xs[nearest]!)
}

/** Its points from left to right, unless it doubles back. */
function rightwards(points: Point[], slack: number): Point[] | undefined {
  const ordered = points[0]![0] > points.at(-1)![0] ? points.toReversed() : points
  let furthest = -Infinity
  for (const [x] of ordered) {
    if (x < furthest - slack) return undefined
    furthest = Math.max(furthest, x)
  }
  return sortedBy(ordered, ([x]) => x)
}

export function findLines({ parts, keys, em, grain, exact }: Figure, area: Rect): Curve[] {
  const slack = exact ? 2 * grain : 0.4 * em
  const isInside = (part: Part) => holds(area, part, 0.5 * em)
  // A line may be drawn twice, as over a shadow or a halo.
  const uppermost = new Map(
    parts.lines.map((line) => [[line.points.length, line.left, line.top, line.right, line.bottom].join(), line]),
  )
  const slanting = [...uppermost.values()].filter((line) => isInside(line) && !isPale(line.color))
  const colors = [...new Set([...slanting, ...keys.filter(({ isLine }) => isLine)].map(({ color }) => color))].slice(
    0,
    MOST_CURVES,
  )
  const ends = indexRects(
    slanting.flatMap(({ points, color }) => [points[0]!, points.at(-1)!].map((end) => ({ ...rectAt(end), color }))),
  )
  // A level stretch of a line looks like a gridline, but for its colour, or for the line that goes on from it.
  const level = parts.rules[1].filter((rule) => {
    const isAlike = (color: number) => colorGap(color, rule.color) <= (exact ? 0 : SAME_THIN)
    if (!isInside(rule) || rule.marks[0]!.points.length > (exact ? 400 : 2) || !('width' in rule.marks[0]!))
      return false
    if (!isGray(rule.color)) return colors.some(isAlike) && widthOf(rule) > 0.3 * em
    return (
      widthOf(rule) < 0.8 * widthOf(area) &&
      widthOf(rule) > em &&
      [rule.left, rule.right].some((x) => ends(rectAt([x, rule.top], slack)).some(({ color }) => isAlike(color)))
    )
  })
  const pieces = [
    ...slanting,
    ...level.map(
      (rule): Path => ({
        ...rule,
        points: [
          [rule.left, rule.top],
          [rule.right, rule.bottom],
        ],
      }),
    ),
  ].flatMap((path) => {
    const points = rightwards(path.points, Math.max(slack, 0.15 * em))
    return points ? [{ ...path, points }] : []
  })
  const chains = groupByColor(
    sortedBy(pieces, (piece) => -widthOf(piece)),
    exact,
    SAME_THIN,
  )
    .slice(0, MOST_CURVES)
    .flatMap((own) => chained(own, slack, em, exact))
  const hasKey = ({ color }: Part) => keys.some((key) => key.isLine && tintGap(key.color, color) < SAME_THIN)
  return sortedBy(chains, (chain) => chain[0]!.marks[0]!.z)
    .filter((chain) => sum(chain, widthOf) > (hasKey(chain[0]!) ? 2 * em : SHORTEST_LINE * widthOf(area)))
    .map((chain) => ({
      ...bounds(chain),
      form: 'line',
      color: commonest(chain, ({ color }) => color, widthOf)!,
      marks: chain.flatMap(({ marks }) => marks),
      edge: profileOf(
        sortedBy(
          chain.flatMap(({ points }) => points),
          ([x]) => x,
        ),
      ),
      corners: chain.flatMap(({ points, marks }) =>
        points
          .filter(
            (_, at) => !exact || !marks[0]!.curved || (points.length - 1) % CURVE_STEPS > 0 || at % CURVE_STEPS === 0,
          )
          .map(([x]) => x),
      ),
      gaps: chain
        .slice(1)
        .flatMap(({ left }, at): [number, number][] =>
          left - chain[at]!.right > em ? [[chain[at]!.right, left]] : [],
        ),
      markers: [],
    }))
}

/** Strings pieces of one colour into lines. Pieces that lie over one another belong to different ones. */
function chained(pieces: Path[], slack: number, em: number, exact: boolean): Path[][] {
  const chains: Path[][] = []
  const penOf = ({ marks }: Path) => (exact ? (marks[0] as Stroke).width : 0)
  for (const piece of sortedBy(pieces, ({ left }) => left)) {
    const chain = least(chains, (own) => {
      const last = own.at(-1)!
      return gapIn(last, piece, 0) < -Math.max(2 * slack, 0.15 * em) || penOf(last) !== penOf(piece)
        ? Infinity
        : distance(last.points.at(-1)!, piece.points[0]!)
    })
    if (chain) chain.push(piece)
    else if (chains.length < MOST_CURVES) chains.push([piece])
  }
  return chains
}

/** The highest or the lowest edge of an outline, at each x that it has a corner at. */
function edgeOf(points: Point[], xs: number[], pick: typeof Math.min, slack: number): Profile {
  const ys = xs.map(() => -pick(Infinity, -Infinity))
  for (const [at, point] of points.entries()) {
    const [[x, y], [toX, toY]] = sortedBy([point, points.at(at - 1)!], ([own]) => own) as [Point, Point]
    for (let index = nearestIndex(xs, x), last = nearestIndex(xs, toX); index <= last; index++) {
      const share = Math.min(1, Math.max(0, (xs[index]! - x) / (toX - x)))
      ys[index] = pick(ys[index]!, ...(toX - x <= slack ? [y, toY] : [y + share * (toY - y)]))
    }
  }
  return { xs, ys }
}

/** Fills that stand on a level base or on one another. A band around a line does neither. */
export function findAreas({ parts, em, grain, exact }: Figure, area: Rect, zero: number): Curve[] {
  const slack = Math.max(4 * grain, 0.05 * em)
  const shapes = parts.polygons
    .filter(
      (shape) =>
        holds(area, shape, 0.5 * em) && widthOf(shape) > 2 * SHORTEST_LINE * widthOf(area) && !isPale(shape.color, 240),
    )
    .slice(0, MOST_CURVES)
    .map((shape) => {
      const corners = clustersOf(shape.points, ([x]) => x, grain).map(([point]) => point![0])
      const [edge, foot] = [Math.min, Math.max].map((pick) => edgeOf(shape.points, corners, pick, grain)) as [
        Profile,
        Profile,
      ]
      return { ...shape, form: 'area' as const, edge, foot, corners, gaps: [], markers: [] }
    })
  const samplesOf = (shape: Rect) =>
    Array.from({ length: 20 }, (_, at) => shape.left + ((at + 0.5) * widthOf(shape)) / 20)
  const follows = (shape: Rect, edge: Profile, heightOf: (x: number) => number) =>
    count(samplesOf(shape), (x) => Math.abs(heightAt(edge, x) - heightOf(x)) <= (exact ? 1 : 2) * slack) >= 16
  const areas: Curve[] = []
  for (const { foot, ...shape } of sortedBy(shapes, (own) => -sum(samplesOf(own), (x) => heightAt(own.foot, x)))) {
    if (
      follows(shape, foot, () => shape.bottom) &&
      (shape.bottom > area.bottom - 0.25 * heightOf(area) || Math.abs(shape.bottom - zero) < em)
    )
      areas.push(shape)
    else if (areas.some(({ edge }) => follows(shape, foot, (x) => heightAt(edge, x)))) areas.push({ ...shape, foot })
  }
  return areas
}
