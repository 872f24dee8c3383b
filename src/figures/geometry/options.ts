// What a quantity may label, and what each reading costs. A cost is about the ems by which the label is out of place.
import { heightOf, widthOf } from '../../marks/geometry.ts'
import { between, distance, distanceToRect, headingOf, middleOf } from '../../marks/plane.ts'
import type { Point, Rect } from '../../marks/types.ts'
import type { Label } from '../types.ts'
import type { Bow } from './bows.ts'
import {
  barriersBetween,
  clockwise,
  cornersOf,
  footOn,
  gapTo,
  headingOfLine,
  RADIANS,
  ruler,
  slantBetween,
  stepFrom,
  type Wedge,
} from './measures.ts'
import { offMiddle, type Span, type Track } from './spans.ts'
import type { Figure, Line, Vertex } from './types.ts'
import { amountOf, isAngle } from './wording.ts'

export interface Option {
  /** No two labels share one. */
  target: Span | Wedge | Line
  relation: string
  of: Vertex[]
  cost: number
}

/** A label, and where it counts as standing: in its own place, or at the tip of its leader. */
export interface Placed {
  label: Label
  area: Rect
  /** What it costs to deny that it is the number of an angle. */
  numbered: number
}

/** A label that would cost more than this is tied to nothing. */
export const FARTHEST = 2.6
/** For a line or a circle between a label and what it labels. */
const BARRIER_COST = 1.2
/** For an angle or an arc that is drawn this many degrees from its label's number. Figures are only roughly to scale. */
const [MISFIT_COST, MISFIT] = [0.9, 60]
const GREEK = /^[α-οφ]$/u

const misfitOf = (label: Label, degrees: number): number =>
  Math.min(1, Math.abs(Number(amountOf(label)) - degrees) / MISFIT) * MISFIT_COST || 0

/** Half the size of a box, measured along a heading. */
const halfAlong = (rect: Rect, heading: number): number =>
  (widthOf(rect) * Math.abs(Math.cos(heading * RADIANS)) + heightOf(rect) * Math.abs(Math.sin(heading * RADIANS))) / 2

/** Ems: an angle's label begins at least this far from its vertex, and keeps this clear of each ray. */
const [ANGLE_ROOM, RAY_ROOM] = [0.6, 0.1]
/** For each em from the vertex, for each em beyond the place expected, and for a label on a ray. */
const [VERTEX_COST, BEYOND_COST, ASIDE_COST] = [0.12, 0.8, 0.3]
/** For an angle with an arc in it, and for a label with no degree sign: any, and one of a run of numbers. */
const [BOW_COST, BARE_ANGLE_COST, NUMBER_COST] = [-0.3, 0.75, 0.1]
/** A bare whole number in an angle is its name up to this, and beyond it a measure. */
const HIGHEST_NAME = 12

export function angleOptions(figure: Figure, { label, area, numbered }: Placed, wedge: Wedge | Bow): Option[] {
  const { vertex, from, to, sweep } = wedge
  const { em } = figure.scale
  const [middle, gap] = [middleOf(area), distanceToRect(vertex.at, area)]
  const heading = headingOf(vertex.at, middle)
  const turn = clockwise(from.heading, heading)
  if (turn > sweep) return []
  const [bow, isReflex] = ['radius' in wedge ? wedge : undefined, sweep > 180]
  // The narrower the angle, the further out its label has to stand.
  const room = (halfAlong(area, from.heading + 90) + halfAlong(area, to.heading + 90)) / 2 + em * RAY_ROOM
  const fitting = isReflex ? 0 : room / Math.sin((sweep / 2) * RADIANS) - halfAlong(area, heading)
  const expected = Math.max(bow?.radius ?? 0, Math.min(fitting, from.length, to.length), em * ANGLE_ROOM)
  const placing =
    (Math.max(0, gap - expected) * BEYOND_COST + gap * VERTEX_COST) / em +
    (isReflex ? 0 : Math.abs((turn / sweep) * 2 - 1) * ASIDE_COST)
  const barriers = barriersBetween(figure, middle, vertex.at)
  const drawing = bow ? BOW_COST + (barriers * BARRIER_COST) / 4 : (barriers + Number(isReflex)) * BARRIER_COST
  const wording = isAngle(label)
    ? misfitOf(label, sweep)
    : GREEK.test(label.text)
      ? 0
      : numbered > 0
        ? NUMBER_COST
        : BARE_ANGLE_COST
  const isName = numbered > 0 || (/^\d+$/.test(label.text) && Number(label.text) <= HIGHEST_NAME)
  return [
    {
      target: wedge,
      relation: isName ? 'angle-name' : 'angle',
      of: cornersOf(wedge),
      cost: placing + drawing + wording,
    },
  ]
}

/** For a label at the end of its span in place of its middle, and for an arc's degrees there. */
const [END_COST, ARC_END_COST] = [1.3, 0.9]
/** The label of a side stands outside its shape, where there is always room, and that of an arc outside its circle. */
const [INSIDE_COST, IN_CIRCLE_COST] = [0.3, 0.6]
/** For a length on an arc, and for a Greek letter as a length. A label skips points less readily than a tick. */
const [ARC_LENGTH_COST, GREEK_COST, SKIPPING] = [0.5, 1, 1.5]

export function spanOptions(figure: Figure, { label, area, numbered }: Placed, track: Track): Option[] {
  const { em, near } = figure.scale
  const { curve } = track
  const middle = middleOf(area)
  const [along, off] = track.place(middle)
  const gap = Math.max(0, Math.abs(off) - halfAlong(area, track.headingAt(middle) + 90))
  if (gap > em * FARTHEST || (isAngle(label) && 'ends' in curve)) return []
  const foot = 'ends' in curve ? stepFrom(curve.ends[0], headingOfLine(curve), along) : footOn(curve, middle)
  const placing =
    gap / em +
    barriersBetween(figure, middle, foot) * BARRIER_COST +
    numbered +
    (GREEK.test(label.text) ? GREEK_COST : 0)
  const isInside = area === label && figure.points.every(({ at }) => track.place(at)[1] * Math.sign(off) > -near)
  return track.spans.map((target) => {
    const option = (relation: string, cost: number, endCost = END_COST) => ({
      target,
      relation,
      of: target.of,
      cost: placing + cost + offMiddle(track, target, along) ** 2 * endCost + target.skipped * SKIPPING,
    })
    if ('ends' in curve) return option('length', isInside ? INSIDE_COST : 0)
    const side = off < 0 ? IN_CIRCLE_COST : 0
    return isAngle(label)
      ? option('arc-measure', side + misfitOf(label, target.length / curve.radius / RADIANS), ARC_END_COST)
      : option('arc-length', side + ARC_LENGTH_COST)
  })
}

/** For each em from a line's loose end and from the line itself, and for being its name in place of a length. */
const [TIP_COST, LINE_COST, NAME_COST] = [0.4, 0.5, -0.2]

/** A small letter by the loose end of a line is its name. */
export function nameOptions({ scale }: Figure, label: Label, line: Line): Option[] {
  const ends = /^\p{Ll}$/u.test(label.text) ? [line.points[0]!, line.points.at(-1)!] : []
  return ends
    .filter(({ kind, name }) => !name && (kind === 'tip' || kind === 'end'))
    .map(({ at }) => (distanceToRect(at, label) * TIP_COST + gapTo(label, ...line.limits) * LINE_COST) / scale.em)
    .map((cost) => ({ target: line, relation: '', of: [], cost: cost + NAME_COST }))
}

/** A dimension's end lies within this many ems of its point, and it runs within this many degrees of its segment. */
const [MISS, ASKEW] = [0.6, 10]
/** For each em between the two, and for a segment that is not drawn. */
const [OFFSET_COST, UNDRAWN_COST] = [0.2, 0.5]

/** A dimension measures between the two points that lie straight across from its ends. */
export function dimensionOptions({ points, scale }: Figure, tips: [Point, Point], tracks: Track[]): Option[] {
  const [place, length] = [ruler(...tips), distance(...tips)]
  const missOf = ({ at }: Vertex, along: number) => Math.abs(place(at)[0] - along) / scale.em
  const across = (along: number) => points.filter((point) => point.kind !== 'tip' && missOf(point, along) < MISS)
  const spans = tracks.flatMap((track) => ('ends' in track.curve ? track.spans : []))
  return across(0).flatMap((one) =>
    across(length).flatMap((other): Option[] => {
      if (one === other || slantBetween(headingOf(one.at, other.at), headingOf(...tips)) > ASKEW) return []
      const of = [one, other]
      const drawn = spans.find((span) => of.every((end) => span.of.includes(end)))
      const offset = Math.abs(place(between(one.at, other.at))[1]) / scale.em
      const cost = missOf(one, 0) + missOf(other, length) + offset * OFFSET_COST + (drawn ? 0 : UNDRAWN_COST)
      return [{ target: drawn ?? { of, from: 0, length, skipped: 0 }, relation: 'length', of, cost }]
    }),
  )
}
