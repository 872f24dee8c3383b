// Arrowheads, and the arrows that are no part of the figure: leaders and dimension lines.
import { least } from '../../marks/collections.ts'
import {
  between,
  distance,
  distanceToPath,
  distanceToRect,
  distanceToSegment,
  headingOf,
  lengthOf,
  middleOf,
  turnBetween,
} from '../../marks/plane.ts'
import { chromaOf } from '../../marks/trace/colors/paint.ts'
import { simplify } from '../../marks/trace/outlines.ts'
import type { Point, Stroke } from '../../marks/types.ts'
import type { Label } from '../types.ts'
import { diagonalOf, type Ink } from './ink.ts'
import { gapTo, headingOfLine, ruler, slantBetween, stepFrom } from './measures.ts'
import type { Dab, Line, Scale } from './types.ts'
import { isAngle } from './wording.ts'

/** Where a label's arrows send it: to one place, or to the two ends of a dimension. */
export type Pointers = Map<Label, Point[]>

/** Ems: the longest arrowhead, the shortest and the longest leader, and the widest gap between a label and its leader. */
const LONGEST_HEAD = 1.3
const [SHORTEST_LEADER, LONGEST_LEADER] = [0.8, 6]
/** Ems. A traced arrowhead lacks this much of its tip. */
const SHARP_TIP = 0.15
/** An arrowhead is widest at this share of its length behind its tip, or further. A dot is so at a half. */
const LOPSIDED = 0.54
const LEADER_GAP = 0.7
/** Degrees. The barbs of an open arrowhead lie this far from its shaft. */
const [NARROWEST_BARB, WIDEST_BARB] = [10, 70]
/** Degrees. A stroke goes on through a junction if it turns by less than this. */
const THROUGH = 35
const IN_LINE = 8
const CORNER = 65
/** Levels from grey. A figure's own colour is not that of its leaders. */
const GREY = 60

/** The tip of the arrowhead that a shaft ends in, coming from `behind`. */
export function tipAt(end: Point, behind: Point, dabs: Dab[], { signs, scale }: Ink): Point | undefined {
  const { em, pen, slack } = scale
  const [place, heading] = [ruler(end, between(behind, end, 2)), headingOf(behind, end)]
  for (const sign of signs) {
    if (distanceToRect(end, sign) > slack + pen + em * SHARP_TIP || diagonalOf(sign) > em * LONGEST_HEAD * 1.5) continue
    const places = sign.points.map(place)
    const [tip, left, right] = [([along]: Point) => -along, ([, off]: Point) => off, ([, off]: Point) => -off].map(
      (cost) => least(places, cost)!,
    ) as [Point, Point, Point]
    const [width, length] = [right[1] - left[1], tip[0] - Math.max(left[0], right[0])]
    const isCentred = left[1] < -width / 5 && right[1] > width / 5 && Math.abs(tip[1]) < width / 3
    if (
      isCentred &&
      length > width * 0.45 &&
      length > (tip[0] - Math.min(...places.map(([along]) => along))) * LOPSIDED &&
      tip[0] > -slack - pen - em * SHARP_TIP
    )
      return tip[0] > 0 ? sign.points[places.indexOf(tip)] : end
  }
  const sides = new Set<boolean>()
  for (const dab of dabs) {
    if (distance(dab.at, end) > em / 2) continue
    const [along, off] = place(dab.at)
    // A traced shaft ends short of its tip.
    const aim = Math.atan2(Math.abs(off), slack + pen / 2 - along) * (180 / Math.PI)
    const isBarb =
      slantBetween(dab.heading, heading) > NARROWEST_BARB &&
      along < -slack / 2 &&
      aim > NARROWEST_BARB &&
      aim < (dab.edge ? WIDEST_BARB / 2 : WIDEST_BARB) &&
      (dab.edge || slantBetween(dab.heading, headingOf(dab.at, end)) < WIDEST_BARB)
    if (isBarb && Math.abs(off) > (slack + pen) * 0.75 && !goesOn(end, dab.at, dabs, scale)) sides.add(off > 0)
  }
  return sides.size === 2 ? stepFrom(end, heading, pen / 2) : undefined
}

/** Whether the ink from a point through another reaches further than a barb does. */
function goesOn(from: Point, through: Point, dabs: Dab[], { em, near }: Scale): boolean {
  const beyond = stepFrom(from, headingOf(from, through), em)
  return dabs.some(
    ({ at, heading }) => distance(at, beyond) < near && slantBetween(heading, headingOf(from, beyond)) < 15,
  )
}

/** A place this far back from the end of a path. */
function backFromEnd(path: Point[], length: number): Point {
  for (let index = path.length - 1, rest = length; index > 0; index--) {
    const step = distance(path[index]!, path[index - 1]!)
    if (step >= rest) return between(path[index]!, path[index - 1]!, rest / step)
    rest -= step
  }
  return path[0]!
}

/** The strokes that lead on from a path's end, each as straight ahead as can be, and the whole path. */
function follow(first: Stroke, start: Point[], { strokes, scale }: Ink): { chain: Stroke[]; path: Point[] } {
  const [chain, path] = [[first], [...start]]
  while (lengthOf(path) < scale.em * LONGEST_LEADER) {
    const end = path.at(-1)!
    const heading = headingOf(backFromEnd(path, scale.em / 2), end)
    const ways = strokes
      .filter((stroke) => stroke.color === first.color && !chain.includes(stroke))
      .flatMap((stroke) => [stroke.points, stroke.points.toReversed()].map((points) => ({ stroke, points })))
      .filter(({ points }) => distance(points[0]!, end) < scale.near + scale.pen)
    const turnOf = ({ points }: { points: Point[] }) =>
      turnBetween(heading, headingOf(end, backFromEnd(points.toReversed(), scale.em / 2)))
    const next = least(ways, turnOf)
    if (!next || turnOf(next) > THROUGH) break
    chain.push(next.stroke)
    path.push(...next.points)
  }
  return { chain, path }
}

/** A leader is short, and may bend but has no corner. */
function isLeaderLike(path: Point[], tip: Point, { em, slack }: Scale): boolean {
  const length = lengthOf([...path, tip])
  const bends = simplify(path, slack * 2)
  const isSmooth = bends
    .slice(2)
    .every(
      (to, index) =>
        turnBetween(headingOf(bends[index]!, bends[index + 1]!), headingOf(bends[index + 1]!, to)) < CORNER,
    )
  return length > em * SHORTEST_LEADER && length < em * LONGEST_LEADER && isSmooth
}

/** The arrows that start at a label. Gives their strokes, and adds their tips to `pointers`. */
export function findLeaders(labels: Label[], dabs: Dab[], ink: Ink, pointers: Pointers): Set<Stroke> {
  const { strokes, scale } = ink
  const leaders = new Set<Stroke>()
  for (const stroke of strokes) {
    for (const points of [stroke.points, stroke.points.toReversed()]) {
      const tail = points[0]!
      const label = least(labels, (each) => distanceToRect(tail, each))
      if (!label || leaders.has(stroke) || distanceToRect(tail, label) > scale.em * LEADER_GAP) continue
      if (stroke.color === ink.color && label.color !== ink.color && chromaOf(stroke.color) > GREY) continue
      const isTouched = (other: Stroke) =>
        other !== stroke &&
        distanceToPath(tail, other.points) < (other.color === stroke.color ? scale.pen + scale.slack : scale.slack)
      const second = backFromEnd(points.toReversed(), scale.em / 2)
      if (distance(second, middleOf(label)) < distance(tail, middleOf(label))) continue
      if (strokes.some(isTouched) || ink.blots.some((blot) => distanceToRect(tail, blot) < scale.pen)) continue
      // A line that goes on behind the label is a dimension.
      const behind = between(tail, middleOf(label), 2)
      const isOpposite = (other: Stroke) =>
        other.color === stroke.color &&
        [other.points, other.points.toReversed()].some(
          (own) =>
            distance(own.at(-1)!, behind) < scale.em * LEADER_GAP &&
            turnBetween(headingOf(backFromEnd(own, scale.em / 2), own.at(-1)!), headingOf(tail, second)) < IN_LINE,
        )
      if (!isAngle(label) && strokes.some(isOpposite)) continue
      const { chain, path } = follow(stroke, points, ink)
      // A stroke in the colour of the text, where the figure has another, needs no arrowhead.
      const isNote =
        stroke.color === label.color &&
        stroke.color !== ink.color &&
        distanceToRect(stepFrom(tail, headingOf(second, tail), scale.em * LEADER_GAP), label) < scale.near
      const isShort = lengthOf(path) < (scale.em * LONGEST_LEADER) / 2
      const tip =
        tipAt(path.at(-1)!, backFromEnd(path, scale.em / 2), dabs, ink) ?? (isNote && isShort ? path.at(-1) : undefined)
      if (!tip || !isLeaderLike(path, tip, scale)) continue
      // The end of a line that goes on both ways has an arrowhead too.
      if (tipAt(tail, second, dabs, ink)) continue
      for (const own of chain) leaders.add(own)
      pointers.set(label, [...(pointers.get(label) ?? []), tip])
    }
  }
  return leaders
}

/** Ems: a dimension's label lies this near to it, and the bar or guide across its end overshoots by at most this. */
const DIMENSION_GAP = 0.7
export const OVERSHOOT = 1

const inner = ([from, to]: [Point, Point]): [Point, Point] => [between(from, to, 0.15), between(from, to, 0.85)]

/** The label and the ends of a line that is a dimension. Each end has an arrowhead or a bar, and no name. */
export function dimensionOf(line: Line, runs: Line[], labels: Label[], names: Label[], dabs: Dab[], ink: Ink) {
  const { em, near } = ink.scale
  const middle = between(...line.ends)
  const label = least(labels, (each) => distance(middleOf(each), middle))
  const length = distance(...line.ends)
  if (!label || gapTo(label, ...line.ends) > em * DIMENSION_GAP) return undefined
  if (Math.abs(ruler(...line.ends)(middleOf(label))[0] - length / 2) > length / 4) return undefined
  const isBroken = gapTo(label, ...line.ends) === 0
  const isAlone = (end: Point) =>
    names.every((name) => distanceToRect(end, name) > em / 2) &&
    runs.every((run) => run === line || distance(...run.ends) < em * 2 || distanceToSegment(end, ...run.limits) > near)
  if (
    isBroken &&
    line.ends.every(isAlone) &&
    ink.dots.every((dot) => distanceToSegment(dot, ...inner(line.ends)) > near)
  )
    return { label, tips: line.limits }
  if (ink.dots.some((dot) => distanceToSegment(dot, ...line.ends) < near)) return undefined
  const isAcross = (run: Line, end: Point) =>
    slantBetween(headingOfLine(run), headingOfLine(line)) > 80 && distanceToSegment(end, ...run.ends) < near
  const isBar = (run: Line, end: Point) => {
    const [short, long] = run.ends.map((own) => distance(own, end)).sort((a, b) => a - b) as Point
    return isAcross(run, end) && short > near / 3 && long < em * OVERSHOOT * 1.5
  }
  const tips = [0, 1].map((side) => {
    const end = line.ends[side]!
    const tip = tipAt(end, line.ends[1 - side]!, dabs, ink)
    return tip ?? (runs.some((run) => isBar(run, end)) ? end : undefined)
  })
  if (!tips[0] || !tips[1]) return undefined
  // A line of the figure that goes on both ways is crossed by others, or others end on it.
  const shaft = inner(tips as [Point, Point])
  const meets = (run: Line) => {
    const [one, other] = run.limits.map(ruler(...shaft)) as [Point, Point]
    const along = one[0] + ((other[0] - one[0]) * one[1]) / (one[1] - other[1])
    const touches = one[1] * other[1] < 0 || Math.min(Math.abs(one[1]), Math.abs(other[1])) < near / 2
    return (
      distance(...run.ends) > em * 2 &&
      touches &&
      along > 0 &&
      along < distance(...shaft) &&
      slantBetween(headingOfLine(run), headingOfLine(line)) > 10
    )
  }
  return isBroken || !runs.some(meets) ? { label, tips: tips as Point[] } : undefined
}

/** Ems: the widest gap at the cusp of a brace, and the farthest that its label stands from there. */
const WIDEST_CUSP = 1.6
const BRACE_GAP = 1.3

/** The label and the ends of a brace, whose straight arms are these two lines. */
export function braceOf(arms: [Line, Line], labels: Label[], dabs: Dab[], { em, slack }: Scale) {
  const [one, other] = [arms[0].ends, arms[1].ends]
  const sides = [0, 1].flatMap((a) => [0, 1].map((b) => [one[1 - a]!, one[a]!, other[b]!, other[1 - b]!] as const))
  const [start, left, right, end] = least(sides, ([, a, b]) => distance(a, b))!
  const [place, gap, middle] = [ruler(start, end), distance(left, right), between(left, right)]
  if (gap > em * WIDEST_CUSP || Math.abs(distance(start, left) - distance(right, end)) > em / 2) return undefined
  const label = least(labels, (each) => distanceToRect(middle, each))
  if (!label || distanceToRect(middle, label) > em * BRACE_GAP || Math.abs(place(middle)[1]) > slack * 2)
    return undefined
  const way = Math.sign(place(middleOf(label))[1])
  const curls = (near: Point, side: number) =>
    dabs.some(({ at }) => distance(at, near) < gap + slack && place(at)[1] * side > slack * 1.5)
  const overhang = gap / 2 / distance(start, end)
  const tips = [between(start, end, -overhang), between(start, end, 1 + overhang)]
  return curls(middle, way) && tips.every((tip) => curls(tip, -way)) ? { label, tips } : undefined
}

/** The label and the tip of a straight leader that was cut where it crosses the figure, and is whole only as a run. */
export function leaderOf(line: Line, runs: Line[], labels: Label[], dabs: Dab[], ink: Ink) {
  const { em, near } = ink.scale
  if (distance(...line.ends) > (em * LONGEST_LEADER) / 1.5) return undefined
  for (const [tail, end] of [line.ends, line.ends.toReversed()] as [Point, Point][]) {
    const label = least(labels, (each) => distanceToRect(stepFrom(tail, headingOf(end, tail), em / 2), each))
    const isFree = runs.every((run) => run === line || distanceToSegment(tail, ...run.ends) > near / 2)
    const tip = label && isFree && distanceToRect(tail, label) < em * LEADER_GAP && tipAt(end, tail, dabs, ink)
    if (tip && !tipAt(tail, end, dabs, ink) && ink.dots.every((dot) => distanceToSegment(dot, tail, end) > near))
      return { label, tips: [tip] }
  }
  return undefined
}
