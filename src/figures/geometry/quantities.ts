// Ties each quantity to the segment, angle or arc that it labels.
import { splitWhere } from '../../marks/collections.ts'
import { rectAt } from '../../marks/plane.ts'
import type { Point } from '../../marks/types.ts'
import type { Label } from '../types.ts'
import { assign } from './assign.ts'
import type { Bow } from './bows.ts'
import { type Wedge, wedgesAt } from './measures.ts'
import { angleOptions, dimensionOptions, FARTHEST, nameOptions, type Option, spanOptions } from './options.ts'
import type { Span, Track } from './spans.ts'
import type { Fact, Figure, Pointer } from './types.ts'
import { amountOf, hasUnit, isAngle } from './wording.ts'

/** Degrees. An angle this near to a straight one has no label. */
const STRAIGHT = 2
/** For a length that is out of scale by a factor of e. */
const SCALE_COST = 0.45
/** For each further number in a run, up to so many, if one of them is a length. */
const [RUN_COST, LONGEST_RUN] = [0.3, 5]
/** So many numbers of a run prove nothing: from 1, and from elsewhere, as 3, 4 and 5 may be lengths. */
const [CHANCE_FROM_ONE, CHANCE] = [0.5, 3]

export function tieQuantities(figure: Figure, tracks: Track[], bows: Bow[], labels: Label[], pointers: Pointer[]) {
  const isBowed = (wedge: Wedge) =>
    bows.some(
      ({ vertex, from, to }) =>
        vertex === wedge.vertex && from.heading === wedge.from.heading && to.heading === wedge.to.heading,
    )
  const wedges = figure.points.flatMap((vertex) => wedgesAt(vertex, figure.lines))
  const angles = [...bows, ...wedges.filter((wedge) => !isBowed(wedge) && Math.abs(wedge.sweep - 180) > STRAIGHT)]
  const numbering = numberingOf(labels)
  const optionsOf = (label: Label): Option[] => {
    const tips = pointers.flatMap((pointer) => (pointer.label === label ? pointer.tips : []))
    if (tips.length === 2 && !isAngle(label)) return dimensionOptions(figure, tips as [Point, Point], tracks)
    const placed = { label, area: tips.length === 1 ? rectAt(tips[0]!) : label, numbered: numbering.get(label) ?? 0 }
    return [
      ...(hasUnit(label) ? [] : angles.flatMap((wedge) => angleOptions(figure, placed, wedge))),
      ...tracks.flatMap((track) => spanOptions(figure, placed, track)),
      ...figure.lines.flatMap((line) => nameOptions(figure, label, line)),
    ]
  }
  const options = new Map(labels.map((label) => [label, optionsOf(label)]))
  const byPlace = assign(labels, (label) => options.get(label)!, FARTHEST)
  const tied = assign(labels, (label) => toScale(label, options.get(label)!, byPlace), FARTHEST)
  const facts: Fact[] = []
  for (const [label, { target, relation, of }] of tied) {
    if ('ends' in target) target.name = label
    else facts.push({ relation, of: [of], read: 'marked', label, area: label })
  }
  const isLabelled = (bow: Bow) =>
    [...tied.values()].some(({ relation, target }) => relation === 'angle' && target === bow)
  return { facts, used: [...tied.keys()], isLabelled }
}

/** Makes a number dearer on a segment that is drawn much longer or shorter than the other numbers lead one to expect. */
function toScale(label: Label, options: Option[], others: Map<Label, Option>): Option[] {
  const scaleOf = (own: Label, { relation, target }: Option) =>
    relation === 'length' ? Math.log((target as Span).length / Number(amountOf(own))) : Number.NaN
  const scales = [...others]
    .flatMap(([other, option]) => (other === label ? [] : scaleOf(other, option)))
    .filter(Number.isFinite)
  if (scales.length === 0) return options
  const misfitOf = (option: Option) =>
    Math.min(1, ...scales.map((scale) => Math.abs(scale - scaleOf(label, option)))) || 0
  return options.map((option) => ({ ...option, cost: option.cost + misfitOf(option) * SCALE_COST }))
}

/** Angles are numbered in turn, each number once. Gives each label in such a run the cost of taking it for a length. */
function numberingOf(labels: Label[]): Map<Label, number> {
  const numbers = labels.filter(({ text }) => /^[1-9]\d?$/.test(text)).sort((a, b) => Number(a.text) - Number(b.text))
  const runs = splitWhere(numbers, ({ text }, run) => Number(text) > Number(run.at(-1)!.text) + 1)
  return new Map(
    runs.flatMap((run) => {
      const distinct = new Set(run.map(({ text }) => text)).size
      const surplus =
        Math.min(distinct, LONGEST_RUN) -
        (run[0]!.text === '1' ? CHANCE_FROM_ONE : CHANCE) -
        (run.length - distinct) * 2
      return surplus > 0 ? run.map((label) => [label, surplus * RUN_COST] as const) : []
    }),
  )
}
