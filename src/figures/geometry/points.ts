// The points of a figure: where lines and circles end, meet and touch, and what each is called.
import { least, pairsOf } from '../../marks/collections.ts'
import {
  between,
  crossingOf,
  distance,
  distanceToLine,
  distanceToRect,
  distanceToSegment,
  headingOf,
  middleOf,
  shareAlong,
} from '../../marks/plane.ts'
import type { Point } from '../../marks/types.ts'
import { labelOf } from '../labels.ts'
import type { Label } from '../types.ts'
import { assign } from './assign.ts'
import {
  barriersBetween,
  clockwise,
  distanceToRound,
  footOn,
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
/** In multiples of `near`: curves that both pass through a point do not meet again within this distance. */
const SAME_MEETING = 4

/** How far a point may lie from a curve that it is on. */
const reachOf = ({ near, slack }: Scale): number => Math.max(near * 0.6, slack * 2)

function isOn(point: Point, curve: Curve, scale: Scale): boolean {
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
    if (touch) return [touch].map(meeting(0.01))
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
  if (touches) return [pointOn(one, heading + (along < 0 ? 180 : 0))].map(meeting(0.01))
  const turn = Math.acos(along / one.radius) / RADIANS
  return turn > 0 ? [-turn, turn].map((way) => pointOn(one, heading + way)).map(meeting(0.3)) : []
}

/** Finds the figure's points, and lists them on its lines and circles. `isGuide` tells the ends that are no points. */
export function placePoints(
  figure: Figure,
  dots: Point[],
  tipOf: (line: Line, side: number) => Point | undefined,
  isGuide: (end: Point) => boolean,
): void {
  const { lines, rounds, points, scale } = figure
  const add = (at: Point, kind: Vertex['kind'], reach = scale.near): Vertex => {
    const nearest = least(points, (point) => distance(point.at, at))
    if (nearest && distance(nearest.at, at) < reach) return nearest
    points.push({ at, kind })
    return points.at(-1)!
  }
  for (const dot of dots) add(dot, 'dot')
  const meetings = pairsOf<Curve>([...lines, ...rounds])
    .flatMap(([one, other]) => meetingsOf(one, other, scale))
    .filter(({ at, curves }) => curves.every((curve) => isOn(at, curve, scale)))
  for (const { at, curves } of meetings.sort((a, b) => b.steepness - a.steepness)) {
    const isKnown = (point: Vertex) =>
      distance(point.at, at) < scale.near * SAME_MEETING && curves.every((curve) => isOn(point.at, curve, scale))
    if (!points.some(isKnown)) add(at, 'crossing')
  }
  for (const round of rounds) {
    round.center = add(round.middle, 'center', Math.max(scale.near, round.radius * 0.06))
    if (!isCircle(round)) for (const turn of [0, round.sweep]) add(pointOn(round, round.from + turn), 'end', scale.em)
  }
  for (const line of lines) {
    for (const side of [0, 1]) {
      const [end, other] = [line.ends[side]!, line.ends[1 - side]!]
      const past = (point: Point) => ruler(other, end)(point)[0] - distance(other, end)
      const last = least(
        points.filter(({ at }) => isOn(at, line, scale)),
        ({ at }) => -past(at),
      )
      const tip = tipOf(line, side)
      if (last && past(last.at) > -scale.em * STUB && !(tip && past(tip) - past(last.at) > scale.em * STUB)) {
        if (last.kind === 'crossing') last.kind = 'corner'
      } else if (tip) {
        line.endless[side] = true
        line.limits[side] = tip
        add(tip, 'tip')
      } else if (!isGuide(end)) {
        const ahead = points.find(
          ({ at }) => past(at) > 0 && past(at) < scale.em * STUB && distanceToLine(at, end, other) < reachOf(scale),
        )
        if (ahead) line.limits[side] = ahead.at
        else add(end, 'end')
      }
    }
  }
  listPoints(figure)
}

const isEnd = (point: Vertex, { lines }: Figure): boolean =>
  lines.some(({ points }) => point === points[0] || point === points.at(-1))

function listPoints({ lines, rounds, points, scale }: Figure): void {
  const on = (curve: Curve, along: (at: Point) => number) =>
    points.filter(({ at }) => isOn(at, curve, scale)).sort((a, b) => along(a.at) - along(b.at))
  for (const line of lines) line.points = on(line, (at) => shareAlong(at, ...line.ends))
  for (const round of rounds) {
    const start = round.from - (360 - round.sweep) / 2
    round.points = on(round, (at) => clockwise(start, headingOf(round.middle, at)))
  }
}

/** Costs are in ems from a label's edge to its point. A name that would cost more than this names nothing. */
const FARTHEST_NAME = 2
const KIND_COSTS: Record<Vertex['kind'], number> = {
  dot: -0.25,
  corner: 0,
  end: 0,
  crossing: 0.1,
  center: 0.3,
  tip: 0.7,
  spot: 1.3,
}
/** For a line between the name and its point. */
const BARRIER_COST = 0.5
/** For a small fill on a curve, which may be a dot that has lost its shape. */
const SPECK_COST = 0.35
/** What OCR may make of a capital that stands alone. */
const LOOKALIKES: Record<string, string> = { 0: 'O', '1': 'I', l: 'I', '|': 'I', '/': 'I' }

/** Gives the points their names. `others` are labels that may be names misread. Returns the labels that were used. */
export function namePoints(figure: Figure, names: Label[], others: Label[], blots: Point[]): Label[] {
  const { points, lines, rounds, scale } = figure
  const costOf = (label: Label, at: Point) =>
    (distanceToRect(at, label) * 0.7 + distance(at, middleOf(label)) * 0.3) / scale.em +
    barriersBetween(figure, middleOf(label), at) * BARRIER_COST
  const isFree = (at: Point) =>
    points.every((point) => distance(point.at, at) > scale.em * (point.kind === 'tip' ? 0.9 : 0.5))
  const specks = blots
    .filter((at) => isFree(at) && [...lines, ...rounds].some((curve) => isOn(at, curve, scale)))
    .map((at): Vertex => ({ at, kind: 'dot' }))
  const optionsOf = (label: Label) => {
    const middle = middleOf(label)
    const feet = [
      ...lines.map(({ ends }) => between(...ends, Math.min(1, Math.max(0, shareAlong(middle, ...ends))))),
      ...rounds.map((round) => footOn(round, middle)),
    ].filter(isFree)
    return [
      ...points.map((target) => ({ target, cost: costOf(label, target.at) + KIND_COSTS[target.kind] })),
      ...specks.map((target) => ({ target, cost: costOf(label, target.at) + SPECK_COST })),
      ...feet.map((at) => ({ target: { at, kind: 'spot' } as Vertex, cost: costOf(label, at) + KIND_COSTS.spot })),
    ]
  }
  const named = assign(names, optionsOf, FARTHEST_NAME)
  for (const [label, { target }] of named) {
    target.name = label
    if (!points.includes(target)) points.push(target)
  }
  const used = [...named.keys()]
  const isNumbered = others.some(({ text }) => text === '2')
  for (const label of named.size >= 2 ? others : []) {
    const text = LOOKALIKES[label.text]
    const point = least(
      points.filter(({ name, kind }) => !name && kind !== 'tip'),
      ({ at }) => costOf(label, at),
    )
    if (!text || !point || label.letters[0]!.confidence === undefined || (label.text === '1' && isNumbered)) continue
    if (costOf(label, point.at) > FARTHEST_NAME / 2) continue
    point.name = labelOf([Object.assign(label.letters[0]!, { text })], label)
    used.push(label)
  }
  // Where points have names, a dot without one is ink that has run together.
  for (const point of used.length > 2 ? points : [])
    if (point.kind === 'dot' && !point.name && !isEnd(point, figure)) point.kind = 'crossing'
  listPoints(figure)
  return used
}
