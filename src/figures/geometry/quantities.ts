// Ties each quantity to the segment, angle or arc that it labels.
import { least, splitWhere } from '../../marks/collections.ts'
import { heightOf, widthOf } from '../../marks/geometry.ts'
import { between, distance, distanceToRect, headingOf, middleOf, rectAt } from '../../marks/plane.ts'
import type { Point, Rect } from '../../marks/types.ts'
import type { Label } from '../types.ts'
import type { Bow } from './angle-marks.ts'

import { assign } from './assign.ts'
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
  wedgesAt,
} from './measures.ts'
import { offMiddle, type Span, type Track } from './spans.ts'
import type { Fact, Figure, Line, Pointer, Round, Vertex } from './types.ts'
import { amountOf, hasUnit, isAngle } from './wording.ts'

interface Option {
  /** No two labels share one. */
  target: Span | Wedge | Line
  relation: string
  of: Vertex[]
  /** About the ems by which the label is out of the place where it would be expected. */
  cost: number
}

/** A label that would cost more than this is tied to nothing. */
const FARTHEST = 2.6
/** For a line or a circle between a label and what it labels. */
const BARRIER_COST = 1.2
/** For a label at the end of its segment or arc, in place of its middle. */
const END_COST = 1.3
const INSIDE_COST = 0.3
/** For a length that is out of scale by a factor of e. */
const SCALE_COST = 0.45
/** For an angle or an arc that is drawn this many degrees from its label's number. Figures are only roughly to scale. */
const [MISFIT_COST, MISFIT] = [0.9, 60]
/** For a label with no degree sign in an angle, and for one with no unit on an arc. */
const [BARE_ANGLE_COST, BARE_ARC_COST] = [0.75, 0.5]
/** For each further number in a run, up to so many, if one of them is a length. */
const [RUN_COST, LONGEST_RUN] = [0.3, 5]
/** Ems. An angle's label begins about this far from its vertex, at the least. */
const ANGLE_ROOM = 0.6

export function tieQuantities(figure: Figure, tracks: Track[], bows: Bow[], labels: Label[], pointers: Pointer[]) {
  const wedges = figure.points.flatMap((vertex) => wedgesAt(vertex, figure.lines))
  const isBowed = (wedge: Wedge) =>
    bows.some(
      ({ vertex, from, to }) =>
        vertex === wedge.vertex && from.heading === wedge.from.heading && to.heading === wedge.to.heading,
    )
  const angles = [...bows, ...wedges.filter((wedge) => !isBowed(wedge) && Math.abs(wedge.sweep - 180) > 2)]
  const numbering = numberingOf(labels)
  const optionsOf = (label: Label): Option[] => {
    const tips = pointers.flatMap((pointer) => (pointer.label === label ? pointer.tips : []))
    if (tips.length === 2 && !isAngle(label)) return dimensionOptions(figure, tips as [Point, Point], tracks)
    const area = tips.length === 1 ? rectAt(tips[0]!) : label
    return [
      ...(hasUnit(label)
        ? []
        : angles.flatMap((wedge) => angleOption(figure, label, area, wedge, numbering.get(label) ?? 0) ?? [])),
      ...tracks
        .flatMap((track) => spanOptions(figure, label, area, track))
        .map((option) => ({ ...option, cost: option.cost + (numbering.get(label) ?? 0) })),
      ...(/^\p{Ll}$/u.test(label.text) ? figure.lines.flatMap((line) => nameOption(figure, label, line)) : []),
    ]
  }
  const facts: Fact[] = []
  const options = new Map(labels.map((label) => [label, optionsOf(label)]))
  const tied = assign(
    labels,
    toScale(
      options,
      assign(labels, (label) => options.get(label)!, FARTHEST),
    ),
    FARTHEST,
  )
  for (const [label, { target, relation, of }] of tied) {
    if ('ends' in target) target.name = label
    else facts.push({ relation, of: [of], read: 'marked', label, area: label })
  }
  const labelled = new Set([...tied.values()].flatMap(({ relation, target }) => (relation === 'angle' ? [target] : [])))
  return { facts, used: [...tied.keys()], isLabelled: (bow: Bow) => labelled.has(bow) }
}

/** Makes a number dearer on a segment that is drawn much longer or shorter than the other numbers lead one to expect. */
function toScale(options: Map<Label, Option[]>, first: Map<Label, Option>): (label: Label) => Option[] {
  const scaleOf = (label: Label, { relation, target }: Option) =>
    relation === 'length' ? Math.log((target as Span).length / Number(amountOf(label))) : Number.NaN
  return (label) => {
    const others = [...first]
      .filter(([other]) => other !== label)
      .map((each) => scaleOf(...each))
      .filter(Number.isFinite)
    const misfit = (option: Option) =>
      Math.min(1, ...others.map((scale) => Math.abs(scale - scaleOf(label, option))), others.length > 0 ? 1 : 0)
    return options.get(label)!.map((option) => ({ ...option, cost: option.cost + (misfit(option) || 0) * SCALE_COST }))
  }
}

/** Angles are numbered in turn, mostly from 1. Gives each label in such a run the cost of taking it for a length. */
function numberingOf(labels: Label[]): Map<Label, number> {
  const numbers = labels.filter(({ text }) => /^[1-9]\d?$/.test(text)).sort((a, b) => Number(a.text) - Number(b.text))
  const runs = splitWhere(numbers, ({ text }, run) => Number(text) > Number(run.at(-1)!.text) + 1)
  return new Map(
    runs.flatMap((run) => {
      const length = new Set(run.map(({ text }) => text)).size
      const surplus = Math.min(length, LONGEST_RUN) - (run[0]!.text === '1' ? 0.5 : 3) - (run.length - length) * 2
      return surplus > 0 ? run.map((label) => [label, surplus * RUN_COST] as const) : []
    }),
  )
}

const misfitOf = (label: Label, degrees: number): number =>
  Math.min(1, Math.abs(Number(amountOf(label)) - degrees) / MISFIT) * MISFIT_COST || 0

/** Half the size of a box, measured along a heading. */
const halfAlong = (rect: Rect, heading: number): number =>
  (widthOf(rect) * Math.abs(Math.cos(heading * RADIANS)) + heightOf(rect) * Math.abs(Math.sin(heading * RADIANS))) / 2

function angleOption(
  figure: Figure,
  label: Label,
  area: Rect,
  wedge: Wedge | Bow,
  numbered: number,
): Option | undefined {
  const { vertex, from, to, sweep } = wedge
  const { em } = figure.scale
  const middle = middleOf(area)
  const heading = headingOf(vertex.at, middle)
  const turn = clockwise(from.heading, heading)
  const gap = distanceToRect(vertex.at, area)
  if (turn > sweep) return undefined
  // The narrower the angle, the further out its label has to stand.
  const room = (halfAlong(area, from.heading + 90) + halfAlong(area, to.heading + 90) + em * 0.2) / 2
  const fitting = sweep < 180 ? room / Math.sin((sweep / 2) * RADIANS) - halfAlong(area, heading) : 0
  const expected = Math.max(
    'radius' in wedge ? wedge.radius : 0,
    Math.min(fitting, Math.min(from.length, to.length)),
    em * ANGLE_ROOM,
  )
  const isNumber = /^[1-9]\d?$/.test(label.text) && !isAngle(label)
  const isGreek = /^[α-οθφ]$/u.test(label.text)
  const cost =
    (Math.max(0, gap - expected) / em) * 0.8 +
    (gap / em) * 0.12 +
    (sweep < 180 ? Math.abs(turn / sweep - 0.5) * 0.6 : 0) +
    barriersBetween(figure, middle, vertex.at) * ('radius' in wedge ? BARRIER_COST / 4 : BARRIER_COST) +
    (isAngle(label) ? misfitOf(label, sweep) : isGreek ? 0 : numbered > 0 ? 0.1 : BARE_ANGLE_COST) +
    ('radius' in wedge ? -0.3 : sweep > 180 ? BARRIER_COST : 0)
  const relation = isNumber && (numbered > 0 || Number(label.text) < 13) ? 'angle-name' : 'angle'
  return { target: wedge, relation, of: cornersOf(wedge), cost }
}

function spanOptions(figure: Figure, label: Label, area: Rect, track: Track): Option[] {
  const { em } = figure.scale
  const { curve } = track
  const isRound = 'radius' in curve
  if (isAngle(label) && !isRound) return []
  const middle = middleOf(area)
  const [along, off] = track.place(middle)
  const across = track.headingAt(middle) + 90
  const gap = Math.max(0, Math.abs(off) - halfAlong(area, across))
  if (gap > em * FARTHEST) return []
  const foot = isRound ? footOn(curve, middle) : stepFrom(curve.ends[0], headingOfLine(curve), along)
  // The label of a side stands outside its shape, where there is always room.
  const isInside = !isRound && figure.points.every(({ at }) => track.place(at)[1] * Math.sign(off) > -figure.scale.near)
  const placing =
    gap / em +
    (isInside && area === label ? INSIDE_COST : 0) +
    barriersBetween(figure, middle, foot) * BARRIER_COST +
    (/^[α-οθφ]$/u.test(label.text) ? 1 : 0)
  return track.spans.map((span) => {
    const cost = placing + offMiddle(track, span, along) ** 2 * END_COST + span.skipped * 1.5
    if (!isRound) return { target: span, relation: 'length', of: span.of, cost }
    const degrees = span.length / (curve as Round).radius / RADIANS
    // An arc's label stands outside its circle, and that of an angle inside.
    const own =
      (off < 0 ? 0.6 : 0) +
      (isAngle(label) ? misfitOf(label, degrees) - offMiddle(track, span, along) ** 2 * 0.4 : BARE_ARC_COST)
    return { target: span, relation: isAngle(label) ? 'arc-measure' : 'arc-length', of: span.of, cost: cost + own }
  })
}

/** A small letter by the arrowhead of a line is its name. */
function nameOption({ scale }: Figure, label: Label, line: Line): Option[] {
  const loose = [line.points[0]!, line.points.at(-1)!].filter(
    ({ kind, name }) => !name && (kind === 'tip' || kind === 'end'),
  )
  return loose.map(({ at }) => ({
    target: line,
    relation: '',
    of: [],
    cost: (distanceToRect(at, label) * 0.4 + gapTo(label, ...line.limits) * 0.5) / scale.em - 0.2,
  }))
}

/** A dimension measures between the two points that lie straight across from its ends. */
function dimensionOptions({ points, scale }: Figure, tips: [Point, Point], tracks: Track[]): Option[] {
  const place = ruler(...tips)
  const length = distance(...tips)
  const across = (along: number) =>
    points.filter(({ at, kind }) => kind !== 'tip' && Math.abs(place(at)[0] - along) < scale.em * 0.6)
  const pairs = across(0).flatMap((one) => across(length).map((other) => [one, other] as const))
  return pairs.flatMap(([one, other]): Option[] => {
    if (one === other || slantBetween(headingOf(one.at, other.at), headingOf(...tips)) > 10) return []
    const drawn = least(
      tracks.flatMap(({ spans }) => spans),
      ({ of }) => (of.length === 2 && of.includes(one) && of.includes(other) ? 0 : Infinity),
    )
    const miss = Math.abs(place(one.at)[0]) + Math.abs(place(other.at)[0] - length)
    const cost = (miss + Math.abs(place(between(one.at, other.at))[1]) * 0.2) / scale.em + (drawn ? 0 : 0.5)
    return [
      {
        target: drawn ?? { of: [one, other], from: 0, length, skipped: 0 },
        relation: 'length',
        of: [one, other],
        cost,
      },
    ]
  })
}
