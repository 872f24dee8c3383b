// From ink to the lines, circles and points of a figure.
import { least, pairsOf } from '../../marks/collections.ts'
import { holdsPoint } from '../../marks/geometry.ts'
import { distance, distanceToRect, distanceToSegment, encloses, headingOf } from '../../marks/plane.ts'
import type { Fill, Point } from '../../marks/types.ts'
import type { Label } from '../types.ts'
import { braceOf, dimensionOf, findLeaders, leaderOf, OVERSHOOT, type Pointers, tipAt } from './arrows.ts'
import { gridAmong } from './backdrop.ts'
import { dabsAlong, type Ink } from './ink.ts'
import { findRuns, joinRuns, lineOf } from './lines.ts'
import { distanceToRound, isCircle, pointOn, slantBetween } from './measures.ts'
import { placePoints } from './points.ts'
import { findRounds } from './rounds.ts'
import type { Dab, Figure, Line, Round, Scale } from './types.ts'
import { isAngle } from './wording.ts'

/** A run is no mark if it is this many ems long and this share of the drawing, or in any case this larger share. */
const [LONG_EMS, LONG_SHARE, SURELY_LONG] = [1.7, 0.075, 0.18]
/** Ems: the shortest side between two corners, and the farthest that a name stands from one. */
const SHORTEST_SIDE = 0.8
const NAME_GAP = 1
/** An arc of a radius under this many ems marks an angle if lines run on past both its ends. */
const LARGEST_BOW = 4.5

export interface Drawing {
  figure: Figure
  pointers: Pointers
  dabs: Dab[]
  /** The dabs that lie clear of every line and circle, among which the marks are. */
  loose: Dab[]
}

export function drawingOf(ink: Ink, names: Label[], quantities: Label[]): Drawing {
  const { scale } = ink
  const trails = new Map(ink.strokes.map((stroke) => [stroke, dabsAlong(stroke, scale.step)]))
  const pointers: Pointers = new Map()
  const leaders = findLeaders(quantities, [...trails.values()].flat(), ink, pointers)
  for (const leader of leaders) trails.delete(leader)
  const tips = [...pointers.values()].flat()
  const isPointing = (sign: Fill) => tips.some((tip) => distanceToRect(tip, sign) < scale.near)
  const signs = ink.signs.filter((sign) => !isPointing(sign))
  const dabs = [...[...trails.values()].flat(), ...signs.flatMap((sign) => dabsAlong(sign, scale.step, sign))]

  const arcs = findRounds([...trails.values()], dabs, scale)
  const runs = findRuns([...trails.keys()], dabs, ink.blots, scale)
  const straight = joinRuns([...runs.keys()], [...names, ...quantities], scale).map((parts) => lineOf(parts, runs))
  const lengths = quantities.filter((label) => !isAngle(label) && !pointers.has(label))
  const dimensions = straight.filter((line) => {
    const dimension = distance(...line.ends) > scale.em && dimensionOf(line, straight, lengths, names, dabs, ink)
    if (!dimension) return false
    return pointers.set(dimension.label, dimension.tips)
  })
  for (const arms of pairsOf(straight.filter(({ ends }) => distance(...ends) > scale.em))) {
    const brace = braceOf(arms, lengths, dabs, scale)
    if (brace && pointers.set(brace.label, brace.tips)) dimensions.push(...arms)
  }
  for (const line of straight.filter((each) => distance(...each.ends) > scale.em && !dimensions.includes(each))) {
    const leader = leaderOf(
      line,
      straight,
      quantities.filter((label) => !pointers.has(label)),
      dabs,
      ink,
    )
    if (leader && pointers.set(leader.label, leader.tips)) dimensions.push(line)
  }
  const grid = gridAmong(straight, scale)
  const lines = sidesAmong(
    straight.filter((line) => !dimensions.includes(line) && !grid.includes(line)),
    arcs,
    names,
    scale,
  )
  const rounds = arcs.filter((arc) => !isBow(arc, lines, scale))

  const figure: Figure = { scale, points: [], lines, rounds }
  const dimensionEnds = [...pointers.values()].filter((tips) => tips.length === 2).flat()
  placePoints(
    figure,
    ink.dots,
    (line, side) => tipAt(line.ends[side]!, line.ends[1 - side]!, dabs, ink),
    (end) => dimensionEnds.some((tip) => distance(tip, end) < scale.em * OVERSHOOT * 1.2),
  )
  const guides = lines.filter((line) => line.points.length < 2)
  figure.lines = lines.filter((line) => !guides.includes(line))
  figure.points = figure.points.filter(
    (point) => point.kind !== 'end' || [...figure.lines, ...rounds].some(({ points }) => points.includes(point)),
  )
  const reach = scale.slack + scale.pen / 2
  const extents = [...figure.lines, ...guides, ...dimensions, ...grid].map(({ limits }) => limits)
  for (const dab of dabs) {
    const isOnCurve = () =>
      extents.some((ends) => distanceToSegment(dab.at, ...ends) < reach) ||
      rounds.some((round) => distanceToRound(dab.at, round) < reach) ||
      ink.blots.some((blot) => holdsPoint(blot, ...dab.at) && encloses(blot.points, dab.at))
    dab.taken = (!dab.edge && isOnCurve()) || dimensionEnds.some((tip) => distance(tip, dab.at) < scale.em * OVERSHOOT)
  }
  return { figure, pointers, dabs, loose: dabs.filter(({ taken }) => !taken) }
}

/** The long runs, and the short ones that lead from one corner to another. */
function sidesAmong(runs: Line[], rounds: Round[], names: Label[], { em, size, near }: Scale): Line[] {
  const long = runs.filter(
    ({ limits, ends }) =>
      (distance(...ends) + distance(...limits)) / 2 >
      Math.min(size * SURELY_LONG, Math.max(em * LONG_EMS, size * LONG_SHARE)),
  )
  const isCorner = (end: Point, run: Line) => {
    const crossing = long.filter((line) => slantBetween(headingOf(...line.ends), headingOf(...run.ends)) > 10)
    const isNamed = names.some((name) => distanceToRect(end, name) < em * NAME_GAP)
    const touches =
      crossing.some(({ limits }) => distanceToSegment(end, ...limits) < near) ||
      rounds.some((round) => distanceToRound(end, round) < near)
    return (
      (isNamed && touches && isNearestTo(end)) ||
      crossing.some(({ limits }) => limits.some((own) => distance(own, end) < near))
    )
  }
  // A name by the corner of two long lines belongs to that corner, and not to the end of a mark beside it.
  const isNearestTo = (end: Point) => {
    const name = least(names, (each) => distanceToRect(end, each))!
    return long.every(({ limits }) =>
      limits.every(
        (own) => distanceToRect(own, name) > distanceToRect(end, name) + em * 0.3 || distance(own, end) < near,
      ),
    )
  }
  return runs.filter(
    (run) =>
      long.includes(run) ||
      (distance(...run.limits) > em * SHORTEST_SIDE && run.limits.every((end) => isCorner(end, run))),
  )
}

function isBow(arc: Round, lines: Line[], { em, near }: Scale): boolean {
  if (isCircle(arc) || arc.radius > em * LARGEST_BOW) return false
  const isOverrun = (end: Point) =>
    lines.some(
      ({ limits }) =>
        distanceToSegment(end, ...limits) < near * 2 && limits.every((own) => distance(own, end) > em * 0.6),
    )
  return [0, arc.sweep].every((turn) => isOverrun(pointOn(arc, arc.from + turn)))
}
