// What the points of a figure are called, and which of those without a name are worth keeping.
import { count, least } from '../../marks/collections.ts'
import { between, distance, distanceToRect, middleOf, shareAlong } from '../../marks/plane.ts'
import type { Point } from '../../marks/types.ts'
import { labelOf } from '../labels.ts'
import type { Label } from '../types.ts'
import { assign } from './assign.ts'
import { barriersBetween, footOn, isCircle } from './measures.ts'
import { isOn, listPoints } from './points.ts'
import type { Fact, Figure, Vertex } from './types.ts'

/** Costs are in ems from a label to its point. A name that would cost more than this names nothing. */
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
/** The distance to a label's middle counts by this share, and that to its edge by the rest. */
const MIDDLE = 0.3
/** For a line between the name and its point. */
const BARRIER_COST = 0.5
/** For a point beneath the name, which its own strokes may have made. */
const COVERED_COST = 1
/** For a small fill on a curve, which may be a dot that has lost its shape. */
const SPECK_COST = 0.35
/** Ems. A name makes no new point this near to an old one, or to the tip of an arrowhead. */
const [ROOM, TIP_ROOM] = [0.5, 0.9]
/** What OCR may make of a capital that stands alone. */
const LOOKALIKES: Record<string, string> = { 0: 'O', 1: 'I', l: 'I', '|': 'I', '/': 'I' }
/** The cost up to which a lookalike is a name. */
const FARTHEST_LOOKALIKE = 1.3
/** The cost up to which a name that is left over takes a spot on a curve, where a point has no dot. */
const FARTHEST_SPOT = 2.8
/** Ems. */
const FARTHEST_COORDINATES = 1.5

function costOf(figure: Figure, label: Label, at: Point): number {
  const gap = distanceToRect(at, label) * (1 - MIDDLE) + distance(at, middleOf(label)) * MIDDLE
  return (
    gap / figure.scale.em +
    (distanceToRect(at, label) === 0 ? COVERED_COST : 0) +
    barriersBetween(figure, middleOf(label), at) * BARRIER_COST
  )
}

/** Returns the labels that were used. `others` may be names misread, and `blots` are the places of small fills. */
export function namePoints(figure: Figure, names: Label[], others: Label[], blots: Point[]): Label[] {
  const { points, lines, rounds, scale } = figure
  const isFree = (at: Point) =>
    points.every((point) => distance(point.at, at) > scale.em * (point.kind === 'tip' ? TIP_ROOM : ROOM))
  const specks = blots
    .filter((at) => isFree(at) && [...lines, ...rounds].some((curve) => isOn(at, curve, scale)))
    .map((at): Vertex => ({ at, kind: 'dot' }))
  const optionsOf = (label: Label) => {
    const middle = middleOf(label)
    const spots = [
      ...lines.map(({ ends }) => between(...ends, Math.min(1, Math.max(0, shareAlong(middle, ...ends))))),
      ...rounds.map((round) => footOn(round, middle)),
    ].flatMap((at): Vertex[] => (isFree(at) ? [{ at, kind: 'spot' }] : []))
    return [...points, ...specks, ...spots]
      .filter(({ at }) => distanceToRect(at, label) < scale.em * (FARTHEST_NAME - KIND_COSTS.dot))
      .map((target) => ({
        target,
        cost: costOf(figure, label, target.at) + (specks.includes(target) ? SPECK_COST : KIND_COSTS[target.kind]),
      }))
  }
  const named = assign(names, optionsOf, FARTHEST_NAME)
  const spotsFor = (label: Label) => optionsOf(label).filter(({ target }) => target.kind === 'spot')
  const left = names.filter((label) => !named.has(label))
  for (const [label, option] of assign(left, spotsFor, FARTHEST_SPOT)) named.set(label, option)
  for (const [label, { target }] of named) {
    target.name = label
    if (!points.includes(target)) points.push(target)
  }
  const used = [...named.keys(), ...nameByLookalikes(figure, others, [...named.keys()])]
  // Where points have names, a dot without one is ink that has run together, or a blunt arrowhead.
  const isDotted = points.every(({ name, kind }) => !name || kind === 'dot')
  for (const point of used.length > 2 ? points : []) {
    const own = lines.filter((line) => line.points.includes(point))
    const isEnd = own.some((line) => point === line.points[0] || point === line.points.at(-1))
    // But where all have dots, another in the course of one curve is a point too.
    if (isDotted && !isEnd && own.length + count(rounds, (round) => round.points.includes(point)) === 1) continue
    if (point.kind === 'dot' && !point.name) point.kind = !isEnd ? 'crossing' : own.length > 1 ? 'corner' : 'end'
  }
  listPoints(figure)
  return used
}

function nameByLookalikes(figure: Figure, labels: Label[], names: Label[]): Label[] {
  const isNumbered = labels.some(({ text }) => text === '2')
  return labels.filter((label) => {
    const [text, letter] = [LOOKALIKES[label.text], label.letters[0]!]
    if (!text || letter.confidence === undefined || (label.text === '1' && isNumbered)) return false
    // No length is 0, so that needs less proof.
    if (names.length < (label.text === '0' ? 1 : 2) || names.some((name) => name.text === text)) return false
    const unnamed = figure.points.filter(({ name, kind }) => !name && kind !== 'tip')
    const point = least(unnamed, ({ at }) => costOf(figure, label, at))
    if (!point || costOf(figure, label, point.at) > (label.text === '0' ? FARTHEST_NAME : FARTHEST_LOOKALIKE))
      return false
    point.name = labelOf([{ ...letter, text }], label)
    return true
  })
}

/** Coordinates belong to the point whose name they follow, or else to the nearest. */
export function tieCoordinates({ points, scale }: Figure, labels: Label[]): Fact[] {
  return labels.flatMap((label): Fact[] => {
    const gapTo = ({ at, name }: Vertex) =>
      Math.min(distanceToRect(at, label), name ? distanceToRect([name.right, name.bottom], label) : Infinity)
    const point = least(points, gapTo)
    if (!point || gapTo(point) > scale.em * FARTHEST_COORDINATES) return []
    return [{ relation: 'coordinates', of: [[point]], read: 'marked', label, area: label }]
  })
}

/**
 * Drops the tips of arrowheads, and where the figure names its points also its bare crossings and loose ends, unless a
 * fact or a curve needs them. A line that loses its end goes on. The rest are put in the order of their names.
 */
export function dropIdlePoints(figure: Figure, facts: Fact[]): void {
  const { points, lines, rounds } = figure
  const arcEnds = rounds.flatMap((round) => (isCircle(round) ? [] : [round.points[0], round.points.at(-1)]))
  const needed = new Set([...facts.flatMap(({ of }) => of.flat()), ...rounds.map(({ center }) => center), ...arcEnds])
  const kinds = points.some(({ name }) => name) ? ['tip', 'crossing', 'end'] : ['tip']
  const idle = new Set(points.filter((point) => !point.name && !needed.has(point) && kinds.includes(point.kind)))
  for (const line of lines) {
    if (count(line.points, (point) => !idle.has(point)) < 2) for (const point of line.points) idle.delete(point)
  }
  for (const line of lines)
    line.endless = [line.endless[0] || idle.has(line.points[0]!), line.endless[1] || idle.has(line.points.at(-1)!)]
  for (const holder of [figure, ...lines, ...rounds]) holder.points = holder.points.filter((point) => !idle.has(point))
  const keyOf = ({ name }: Vertex) => name?.text ?? '\uffff'
  figure.points.sort((a, b) => Number(keyOf(a) > keyOf(b)) - Number(keyOf(a) < keyOf(b)))
}
