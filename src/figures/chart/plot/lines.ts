// Lines: the strokes of one colour that follow one another from left to right.

import { isPale } from '../../../layout/rules.ts'
import { commonest, count, least, sum } from '../../../marks/collections.ts'
import { bounds, grow, heightOf, holds, indexRects, widthOf } from '../../../marks/geometry.ts'
import { between, distance, distanceToPath, rectAt } from '../../../marks/plane.ts'
import type { Point, Rect, Stroke } from '../../../marks/types.ts'
import { colorGap, groupByColor, isGray, SAME_THIN, tintGap } from '../colors.ts'
import { gapIn, LOOSE, sortedBy } from '../places.ts'
import type { Figure, Part, Path } from '../types.ts'
import { type Curve, type Gap, heightAt, profileOf } from './curves.ts'

/** Of a plot's width, and of its longest line. A shorter line is an arrow or a leader, unless it has a key. */
const [OF_PLOT, OF_LONGEST] = [0.15, 0.4]
/** Straight pieces that a curve of a drawing was flattened into. */
const CURVE_STEPS = 4
/** Ems. In a picture, a line may run on into the leader to its name. */
const OVERSHOOT = 2.5
const MOST_LINES = 60

export function findLines(figure: Figure, area: Rect): Curve[] {
  const { keys, em, grain, exact } = figure
  const slack = Math.max(exact ? 2 * grain : 0.4 * em, 0.15 * em)
  const pieces = piecesIn(area, slack, figure).flatMap((path) => {
    const points = rightwards(path.points, slack)
    return points ? [{ ...path, points: exact ? withoutSteps(points, 3 * grain) : points }] : []
  })
  const chains = groupByColor(
    sortedBy(pieces, (piece) => -widthOf(piece)),
    exact,
    SAME_THIN,
  )
    .slice(0, MOST_LINES)
    .flatMap((own) => chained(own, exact ? slack : 2 * slack, exact))
  const longest = Math.max(...chains.map((chain) => sum(chain, widthOf)))
  const isLong = (chain: Path[]) => {
    const hasKey = keys.some(({ isLine, color }) => isLine && tintGap(color, chain[0]!.color) < SAME_THIN)
    // In a picture, scraps of gridlines may be strung together.
    const straight = sum(chain, (piece) => (piece.points.length < 4 ? widthOf(piece) : 0))
    if (
      !exact &&
      !hasKey &&
      isGray(chain[0]!.color) &&
      isPale(chain[0]!.color, 190) &&
      straight > sum(chain, widthOf) / 2
    )
      return false
    const isBent = sum(chain, ({ points }) => points.length - 1) > 3 * chain.length || !isGray(chain[0]!.color)
    return (
      sum(chain, widthOf) > (hasKey ? 2 * em : Math.max(OF_PLOT * widthOf(area), isBent ? 0 : OF_LONGEST * longest))
    )
  }
  const lines = sortedBy(chains.filter(isLong), (chain) => chain[0]!.marks[0]!.z).map(
    (chain): Curve => ({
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
      corners: chain.flatMap(({ points, marks }) => {
        const isSmooth = exact && marks[0]!.curved && (points.length - 1) % CURVE_STEPS === 0
        return points.filter((_, at) => !isSmooth || at % CURVE_STEPS === 0).map(([x]) => x)
      }),
      gaps: chain
        .slice(1)
        .flatMap(({ left }, at): Gap[] => (left - chain[at]!.right > em ? [[chain[at]!.right, left]] : [])),
      markers: [],
    }),
  )
  return exact ? lines : lines.filter((line) => !lines.some((other) => isEcho(line, other, em)))
}

/** In a picture, the soft edge of a line or a doubled piece of it may be traced as another. */
function isEcho(line: Curve, other: Curve, em: number): boolean {
  const strengthOf = (own: Curve) => colorGap(own.color, 0xffffff) + widthOf(own) / em
  if (strengthOf(line) >= strengthOf(other) && widthOf(line) > 0.6 * widthOf(other)) return false
  const { xs, ys } = line.edge
  const reach = (widthOf(line) > 0.6 * widthOf(other) ? 0.3 : 1.2) * em
  const near = count(
    xs,
    (x, at) =>
      distanceToPath(
        [x, ys[at]!],
        [x - em, x, x + em].map((own): Point => [own, heightAt(other.edge, own)]),
      ) < reach,
  )
  return tintGap(line.color, other.color) < SAME_THIN && near > 0.75 * xs.length
}

function piecesIn(area: Rect, slack: number, { parts, keys, em, exact }: Figure): Path[] {
  const isInside = (part: Part) =>
    holds(grow(area, exact ? 0 : OVERSHOOT * em, 0), part, LOOSE * em) && !isPale(part.color)
  // A line may be drawn twice, as over a shadow or a halo.
  const uppermost = new Map(parts.lines.map((line) => [`${line.left} ${sum(line.points, ([x, y]) => x * y)}`, line]))
  const slanting = [...uppermost.values()].filter(isInside)
  const colors = [...new Set([...slanting, ...keys.filter(({ isLine }) => isLine)].map(({ color }) => color))].slice(
    0,
    MOST_LINES,
  )
  const ends = indexRects(
    slanting.flatMap(({ points, color }) => [points[0]!, points.at(-1)!].map((end) => ({ ...rectAt(end), color }))),
  )
  const levelsIn = indexRects(parts.rules[1])
  const isConstant = (rule: Part) =>
    slanting.length === 0 &&
    widthOf(rule) > widthOf(area) / 2 &&
    rule.bottom < area.bottom - em &&
    count(parts.rules[1], ({ color }) => tintGap(color, rule.color) < SAME_THIN && !isGray(color)) === 1
  // A level stretch of a line looks like a gridline, but for its colour, or for the line that goes on from it.
  const level = parts.rules[1].filter((rule) => {
    const isAlike = (color: number) => colorGap(color, rule.color) <= (exact ? 0 : SAME_THIN)
    if (!isInside(rule) || !('width' in rule.marks[0]!) || heightOf(rule.marks[0]) > slack) return false
    if (!isGray(rule.color) && widthOf(rule) > (exact ? 1.5 : 0.3) * em) return colors.some(isAlike) || isConstant(rule)
    const goesOn = [rule.left, rule.right].some((x) =>
      ends(rectAt([x, rule.top], slack)).some(({ color }) => isAlike(color)),
    )
    const isGridline = isGray(rule.color) && levelsIn(grow(rule, widthOf(area), 0)).length > 2
    return goesOn && !isGridline && widthOf(rule) < 0.8 * widthOf(area) && widthOf(rule) > (isGray(rule.color) ? em : 0)
  })
  return [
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
  ]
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

/** Of a line that goes in steps, the points that are its data: where each step starts, or ends, or has its middle. */
function withoutSteps(points: Point[], slack: number): Point[] {
  const moves = points
    .slice(1)
    .map((to, at) => ({ from: points[at]!, to }))
    .filter(({ from, to }) => distance(from, to) > slack)
  const runs = moves.filter(({ from, to }) => Math.abs(from[1] - to[1]) <= slack)
  if (
    runs.length < 2 ||
    runs.length === moves.length ||
    moves.some(({ from, to }) => Math.abs(from[1] - to[1]) > slack && to[0] - from[0] > slack)
  )
    return points
  if (moves[0] !== runs[0]) return [points[0]!, ...runs.map(({ to }) => to)]
  const [first, second] = runs.map(({ from, to }) => to[0] - from[0])
  const isCentered = moves.at(-1) === runs.at(-1) && Math.abs(2 * first! - second!) <= 2 * slack
  return [
    ...runs
      .map(({ from, to }, at) => (isCentered && at > 0 ? between(from, to) : from))
      .slice(0, isCentered ? -1 : undefined),
    points.at(-1)!,
  ]
}

/** Strings pieces of one colour into lines. Pieces that lie over one another belong to different ones. */
function chained(pieces: Path[], slack: number, exact: boolean): Path[][] {
  const chains: Path[][] = []
  const penOf = ({ marks }: Path) => (exact ? (marks[0] as Stroke).width : 0)
  for (const piece of sortedBy(pieces, ({ left }) => left)) {
    const chain = least(chains, (own) => {
      const last = own.at(-1)!
      return gapIn(last, piece, 0) < -slack || penOf(last) !== penOf(piece)
        ? Infinity
        : distance(last.points.at(-1)!, piece.points[0]!)
    })
    if (chain) chain.push(piece)
    else if (chains.length < MOST_LINES) chains.push([piece])
  }
  return chains
}
