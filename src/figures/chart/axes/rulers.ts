// Finds the rows and columns of numbers that mark a scale.

import { count, least, median } from '../../../marks/collections.ts'
import { bounds } from '../../../marks/geometry.ts'
import type { Rect } from '../../../marks/types.ts'
import type { Label } from '../../types.ts'
import { across, alignmentsOf, centerOf, extentOf, gapIn, snap, sortedBy, stepsOf } from '../places.ts'
import { commonUnitOf } from '../text/amounts.ts'
import { isLevel, isUpright, middleOfDigits } from '../text/texts.ts'
import type { Dimension, Figure, Ruler, Tick } from '../types.ts'
import { multiplied } from './multiplier.ts'
import { fitScale, placeOf, type Sighting, scaleThrough } from './scales.ts'

/** Ems by which labels in a row or a column may be out of line. */
export const ALIGNMENT = 0.4
/** Ems by which a label may be off the place of its value, beside the shift that all share. */
export const LABEL_SLACK = 0.3
/** Ems from a label to the end of its tick mark or gridline. */
const RULE_REACH = 2.5
/** Ems. So well is a scale placed that has labels alone. */
const LABEL_GRAIN = 0.03
/** Ems by which all labels may be off their marks, as when they stand on their gridlines; and each beside that. */
const [FURTHEST_SHIFT, MARK_SLACK] = [1.1, 0.2]
/** Ems. */
const CLOSEST_TICKS = 0.4
/** Of the numbers along a ruler, so many lie on its scale. */
const AGREEING = { drawn: 0.75, traced: 0.55 }
const LONG_ROW = 12

/** The places in a dimension of the tick marks and gridlines that come near some labels, sorted. */
export function ruledPlaces(
  labels: Rect,
  dimension: Dimension,
  { parts, em }: Figure,
): [major: number[], all: number[]] {
  const near = parts.rules[dimension].filter((rule) => gapIn(rule, labels, across(dimension)) <= RULE_REACH * em)
  const shortest = near.reduce((length, rule) => Math.min(length, extentOf(rule, across(dimension))), Infinity)
  const placesOf = (rules: Rect[]) => rules.map((rule) => centerOf(rule, dimension)).sort((a, b) => a - b)
  return [placesOf(near.filter((rule) => extentOf(rule, across(dimension)) > 1.3 * shortest)), placesOf(near)]
}

/** Where a label points: at its middle or, if it slants, at the end that is nearer to the axis above it. */
export function pointedAt(label: Label, dimension: Dimension, byEnd: boolean): number {
  if (!byEnd || dimension || isLevel(label) || isUpright(label)) return middleOfDigits(label, dimension)
  return label.angle < 0 ? label.right - 0.3 * label.size : label.left + 0.3 * label.size
}

/** The scales along a dimension, those with the most ticks first. No label is in two. */
export function findRulers(figure: Figure, dimension: Dimension): Ruler[] {
  const { texts, em } = figure
  const numbers = texts.free.filter((label) => texts.amountOf(label))
  const rulers: Ruler[] = []
  const used = new Set<Label>()
  const rows = sortedBy(alignmentsOf(numbers, dimension, ALIGNMENT * em), (row) => -row.length)
  for (const row of rows) {
    for (
      let rest = row.filter((label) => !used.has(label));
      rest.length > 1;
      rest = rest.filter((label) => !used.has(label))
    ) {
      const found = (rest.every(isLevel) ? [false] : [true, false]).flatMap(
        (byEnd) => rulerOf(rest, dimension, byEnd, figure) ?? [],
      )
      const ruler = least(found, ({ ticks, isRuled }) => -ticks.length - Number(isRuled))
      if (!ruler) break
      rulers.push(ruler)
      for (const { labels } of ruler.ticks) used.add(labels[0]!)
    }
  }
  return sortedBy(rulers, ({ ticks, isRuled }) => -ticks.length * (isRuled ? 2 : 1))
}

/** A tick whose number lies on the scale. */
interface Sighted extends Tick {
  value: number
}

function rulerOf(labels: Label[], dimension: Dimension, byEnd: boolean, figure: Figure): Ruler | undefined {
  const { texts, em, grain, exact } = figure
  const sightings = sightingsOf(labels, dimension, byEnd, figure)
  // A long row that keeps changing direction is one of a table.
  const rises = stepsOf(sightings.map(({ values }) => values[0]!)).map(Math.sign)
  if (rises.length > LONG_ROW && count(stepsOf(rises), Boolean) > rises.length / 2) return undefined
  // Two ticks lie on any scale, so only their being powers shows a logarithmic one.
  const arePowers = labels.every((label) => texts.amountOf(label)!.guesses[0].step === 0)
  const fitted = fitScale(sightings, LABEL_SLACK * em, grain, arePowers ? [true, false] : [false, true])
  if (!fitted) return undefined

  const ticks = fitted.values.flatMap((value, index): Sighted[] =>
    value === undefined ? [] : [{ at: sightings[index]!.at, value, labels: [labels[index]!] }],
  )
  const box = bounds(ticks.map((tick) => tick.labels[0]!))
  const misread = labels.filter(
    (label, index) => fitted.values[index] === undefined && gapIn(label, box, dimension) < 0,
  )
  const places = ticks.map(({ at }) => at)
  const amounts = ticks.map((tick) => texts.amountOf(tick.labels[0]!)!)
  const wordings = new Set(amounts.map(({ words }) => words.slice(0, 2)).filter(Boolean)).size
  if (ticks.length < (exact ? AGREEING.drawn : AGREEING.traced) * (ticks.length + misread.length)) return undefined
  if (Math.min(...stepsOf(places)) < CLOSEST_TICKS * em || wordings > (exact ? 1 : 2)) return undefined

  const reach = Math.min(FURTHEST_SHIFT * em, median(stepsOf(places)) / 2)
  const snapped = snap(places, ruledPlaces(box, dimension, figure), reach, Math.max(MARK_SLACK * em, 3 * grain))
  const isWhollyRuled = snapped?.found.every((mark) => mark !== undefined) && Math.abs(snapped.shift) < LABEL_SLACK * em
  if (
    !areTicks(
      ticks.map(({ value }) => value),
      fitted.scale.log,
      Boolean(isWhollyRuled) && (ticks.length > 2 || misread.length === 0),
    )
  )
    return undefined

  const ruled = ticks.flatMap(({ value }, at): [number, number][] =>
    snapped?.found[at] === undefined ? [] : [[snapped.found[at], value]],
  )
  const scale = snapped
    ? scaleThrough(ruled, fitted.scale.log, grain)
    : { ...fitted.scale, grain: Math.max(grain, LABEL_GRAIN * em) }
  if (!Number.isFinite(scale.slope) || !scale.slope) return undefined
  // A scale that was drawn by hand is no finer than its ticks are even.
  scale.grain = Math.max(scale.grain, median(ruled.map(([place, value]) => Math.abs(placeOf(scale, value) - place))))
  const all = [
    ...ticks.map((tick) => ({ at: placeOf(scale, tick.value), labels: tick.labels })),
    ...(exact ? [] : misread).map((label) => ({ at: centerOf(label, dimension), labels: [label] })),
  ]
  return { ...box, scale, ticks: sortedBy(all, ({ at }) => at), unit: commonUnitOf(amounts), isRuled: Boolean(snapped) }
}

function sightingsOf(labels: Label[], dimension: Dimension, byEnd: boolean, figure: Figure): Sighting[] {
  const { texts, grain, exact } = figure
  // OCR reads 10¹, 10² and 10³ as 101, 102 and 103. Minor ticks that crowd together give them away.
  const steps = exact
    ? []
    : stepsOf(ruledPlaces(bounds(labels), dimension, figure)[1]).filter((step) => step > 3 * grain)
  const isLog = steps.length > 2 * labels.length && Math.max(...steps) > 2.5 * Math.min(...steps)
  return labels.map((label) => ({
    at: pointedAt(label, dimension, byEnd),
    values:
      isLog && /^10\d$/.test(label.text)
        ? [10 ** Number(label.text[2])]
        : texts.amountOf(label)!.guesses.map(({ value }) => value),
  }))
}

/** Whether values are such as an axis has. Data labels, too, may stand in a row and lie on a scale. */
function areTicks(values: number[], log: boolean, haveMarks: boolean): boolean {
  const areRound = values.every(
    (value) =>
      value === Number(value.toPrecision(2)) &&
      (haveMarks || value === 0 || /^-?(?:\d|\d\.5)e/.test(value.toExponential())),
  )
  if (values.length === 2) return haveMarks && areRound
  if (haveMarks && values.length > 3) return true
  if (log) return values.every((value) => /^\de/.test(value.toExponential()) || Number.isInteger(Math.log2(value)))
  const step = Math.min(...stepsOf(values).map(Math.abs))
  const areMultiples = values.every((value) => Math.abs(value / step - Math.round(value / step)) < 0.01)
  return areEven(values) && (haveMarks || values.length > 3 || areMultiples || areRound)
}

/** Each step is a small multiple of the least, and most are the least itself. */
function areEven(values: number[]): boolean {
  const steps = stepsOf(values).map(Math.abs)
  const multiples = steps.map((step) => step / Math.min(...steps))
  return (
    multiples.every((own) => own < 4.5 && Math.abs(own - Math.round(own)) < 0.12) &&
    count(multiples, (own) => own < 1.5) >= steps.length / 2
  )
}

/** Takes a ruler's labels, and applies any multiplier that is printed at its end. */
export function adopt(ruler: Ruler, dimension: Dimension, figure: Figure): void {
  for (const { labels } of ruler.ticks) figure.texts.take('tick', labels)
  ruler.scale = multiplied(ruler.scale, ruler, dimension, figure)
}
