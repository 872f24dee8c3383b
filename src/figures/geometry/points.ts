// The points of a figure: where lines and circles end, meet and touch.
import { least, pairsOf } from '../../marks/collections.ts'
import {
  between,
  crossingOf,
  distance,
  distanceToLine,
  distanceToSegment,
  headingOf,
  shareAlong,
} from '../../marks/plane.ts'
import type { Point } from '../../marks/types.ts'
import {
  clockwise,
  distanceToRound,
  headingOfLine,
  isCircle,
  pointOn,
  RADIANS,
  ruler,
  slantBetween,
  stepFrom,
} from './measures.ts'
import type { Figure, Line, Round, Scale, Vertex } from './types.ts'

type Curve = Line | Round

/** A place where two curves meet. The steeper they meet, the better it is known. */
interface Meeting {
  at: Point
  curves: Curve[]
  steepness: number
}

/** Degrees. Lines that differ by less are parallel. */
const SHALLOWEST = 4
/** A line that cuts into a circle by less than this share of its radius is meant to touch it. */
const SHALLOWEST_CHORD = 0.025
/** Ems. A line may overshoot its last point by this much, and a dashed one may stop short of it. */
const STUB = 0.6
/** Ems. Its last dash may be lost in the ink of a mark or of another line. */
const LOST_DASH = 1.7
/** In multiples of `near`: curves that both pass through a point do not meet again within this distance. */
const SAME_MEETING = 4
/** A circle's centre may be drawn this share of its radius from where it is. */
const OFF_CENTRE = 0.06
/** The steepness of curves that touch, and of circles that cross. A line's is the sine of its angle. */
const [TOUCHING, CIRCLES] = [0.01, 0.3]

/** How far a point may lie from a curve that it is on. */
const reachOf = ({ near, slack }: Scale): number => Math.max(near * 0.6, slack * 2)

export function isOn(point: Point, curve: Curve, scale: Scale): boolean {
  if ('radius' in curve) {
    const off = Math.abs(distance(point, curve.middle) - curve.radius)
    return off < reachOf(scale) && distanceToRound(point, curve) < scale.em * STUB
  }
  const beyond = curve.dashes > 0 ? scale.em * STUB : scale.near
  return distanceToLine(point, ...curve.ends) < reachOf(scale) && distanceToSegment(point, ...curve.limits) < beyond
}

/** Where a line's extension touches a circle, if it does. */
export function touchOf({ ends }: Line, { middle, radius }: Round, { slack, pen }: Scale): Point | undefined {
  const foot = between(...ends, shareAlong(middle, ...ends))
  const depth = radius - distance(foot, middle)
  return depth > -slack * 2 - pen / 2 && depth < Math.max(slack * 2, radius * SHALLOWEST_CHORD) ? foot : undefined
}

function meetingsOf(one: Curve, other: Curve, scale: Scale): Meeting[] {
  const meeting = (steepness: number) => (at: Point) => ({ at, curves: [one, other], steepness })
  if ('ends' in one && 'ends' in other) {
    const slant = slantBetween(headingOfLine(one), headingOfLine(other))
    return slant < SHALLOWEST ? [] : [crossingOf(...one.ends, ...other.ends)!].map(meeting(Math.sin(slant * RADIANS)))
  }
  const { middle, radius } = other as Round
  if ('ends' in one) {
    const touch = touchOf(one, other as Round, scale)
    if (touch) return [touch].map(meeting(TOUCHING))
    const foot = between(...one.ends, shareAlong(middle, ...one.ends))
    const half = Math.sqrt(radius ** 2 - distance(foot, middle) ** 2)
    return half > 0
      ? [-half, half].map((way) => stepFrom(foot, headingOfLine(one), way)).map(meeting(half / radius))
      : []
  }
  const [apart, heading] = [distance(one.middle, middle), headingOf(one.middle, middle)]
  if (apart < scale.near) return []
  const along = (apart ** 2 + one.radius ** 2 - radius ** 2) / (2 * apart)
  const touches = [one.radius + radius, Math.abs(one.radius - radius)].some(
    (own) => Math.abs(own - apart) < scale.slack * 2,
  )
  if (touches) return [pointOn(one, heading + (along < 0 ? 180 : 0))].map(meeting(TOUCHING))
  const turn = Math.acos(along / one.radius) / RADIANS
  return turn > 0 ? [-turn, turn].map((way) => pointOn(one, heading + way)).map(meeting(CIRCLES)) : []
}

/** Gives the tip of the arrowhead at a line's end. */
type TipFinder = (end: Point, behind: Point) => Point | undefined

/**
 * Finds the figure's points, and lists them on its lines and circles. `isGuide` tells the ends that are no points, and a
 * line that is left with only one is dropped.
 */
export function placePoints(figure: Figure, dots: Point[], tipAt: TipFinder, isGuide: (end: Point) => boolean): void {
  const { lines, rounds, points, scale } = figure
  for (const dot of dots) add(figure, dot, 'dot')
  for (const line of lines) if (line.dashes > 0) reachNextCurve(line, figure, dots)
  const meetings = pairsOf<Curve>([...lines, ...rounds])
    .flatMap(([one, other]) => meetingsOf(one, other, scale))
    .filter(({ at, curves }) => curves.every((curve) => isOn(at, curve, scale)))
  for (const { at, curves } of meetings.sort((a, b) => b.steepness - a.steepness)) {
    const passes = (curve: Curve, point: Point) =>
      'ends' in curve ? distanceToLine(point, ...curve.ends) < reachOf(scale) : isOn(point, curve, scale)
    const known = points.find(
      (point) => distance(point.at, at) < scale.near * SAME_MEETING && curves.every((curve) => passes(curve, point.at)),
    )
    if (!known) add(figure, at, 'crossing')
    // One line has taken the other's ink as far as the point.
    else
      for (const line of curves)
        if ('ends' in line && !isOn(known.at, line, scale))
          line.limits[Number(shareAlong(known.at, ...line.ends) > 0.5)] = known.at
  }
  for (const round of rounds) {
    round.center = add(figure, round.middle, 'center', Math.max(scale.near, round.radius * OFF_CENTRE))
    if (!isCircle(round))
      for (const turn of [0, round.sweep]) add(figure, pointOn(round, round.from + turn), 'end', scale.em)
  }
  for (const line of lines) for (const side of [0, 1] as const) placeEnd(figure, line, side, tipAt, isGuide)
  listPoints(figure)
  figure.lines = lines.filter((line) => line.points.length > 1)
  const curves = [...figure.lines, ...rounds]
  figure.points = points.filter((point) => point.kind !== 'end' || curves.some((curve) => curve.points.includes(point)))
}

/** A dashed line that stops a little short of a curve ends on it. */
function reachNextCurve(line: Line, { lines, rounds, scale }: Figure, dots: Point[]): void {
  const places = [...lines, ...rounds].flatMap((other) =>
    other === line ? [] : meetingsOf(line, other, scale).flatMap(({ at }) => (isOn(at, other, scale) ? [at] : [])),
  )
  for (const side of [0, 1] as const) {
    const [end, other] = [line.limits[side], line.limits[1 - side]!]
    const past = (at: Point) => ruler(other, end)(at)[0] - distance(other, end)
    const isHeld = [...places, ...dots].some((at) => distance(at, end) < scale.em * STUB)
    const next = least(
      places.filter((at) => past(at) > 0 && past(at) < scale.em * LOST_DASH),
      past,
    )
    if (next && !isHeld) line.limits[side] = next
  }
}

/** The point that is already there, or else a new one. */
function add({ points, scale }: Figure, at: Point, kind: Vertex['kind'], reach = scale.near): Vertex {
  const nearest = least(points, (point) => distance(point.at, at))
  if (nearest && distance(nearest.at, at) < reach) return nearest
  points.push({ at, kind })
  return points.at(-1)!
}

function placeEnd(figure: Figure, line: Line, side: 0 | 1, tipAt: TipFinder, isGuide: (end: Point) => boolean): void {
  const { points, scale } = figure
  const [end, other, stub] = [line.ends[side], line.ends[1 - side]!, scale.em * STUB]
  const past = (point: Point) => ruler(other, end)(point)[0] - distance(other, end)
  const last = least(
    points.filter(({ at }) => isOn(at, line, scale)),
    ({ at }) => -past(at),
  )
  const tip = tipAt(end, other)
  if (last && past(last.at) > -stub && !(tip && past(tip) - past(last.at) > stub)) {
    if (last.kind === 'crossing') last.kind = 'corner'
  } else if (tip) {
    line.endless[side] = true
    line.limits[side] = tip
    add(figure, tip, 'tip')
  } else if (!isGuide(end)) {
    const unseen = Math.max(line.dashes > 0 ? scale.em * LOST_DASH : 0, stub + (line.hidden?.[side] ?? 0))
    const ahead = points.find(
      ({ at }) => past(at) > 0 && past(at) < unseen && distanceToLine(at, end, other) < reachOf(scale),
    )
    // A line that runs into another at a slight angle has taken some of its ink.
    const isMerged = figure.lines.some(
      (each) =>
        each !== line &&
        distanceToSegment(end, ...each.limits) < reachOf(scale) &&
        slantBetween(headingOfLine(each), headingOfLine(line)) < SHALLOWEST * 2,
    )
    if (ahead) line.limits[side] = ahead.at
    else if (!isMerged) add(figure, end, 'end')
  }
}

export function listPoints({ lines, rounds, points, scale }: Figure): void {
  const on = (curve: Curve, along: (at: Point) => number) =>
    points.filter(({ at }) => isOn(at, curve, scale)).sort((a, b) => along(a.at) - along(b.at))
  for (const line of lines) line.points = on(line, (at) => shareAlong(at, ...line.ends))
  for (const round of rounds) {
    const start = round.from - (360 - round.sweep) / 2
    round.points = on(round, (at) => clockwise(start, headingOf(round.middle, at)))
  }
}
