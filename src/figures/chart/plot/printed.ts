import { count, least, median } from '../../../marks/collections.ts'
import { grow, holdsMiddle, indexRects } from '../../../marks/geometry.ts'
import type { Label } from '../../types.ts'
import { fitScale, measured, placeOf, scaleThrough, textOf, valueAt, worthOf } from '../axes/scales.ts'
import {
  across,
  centerOf,
  endOf,
  extentOf,
  gapBetween,
  gapIn,
  LOOSE,
  pairUp,
  SLIP,
  sortedBy,
  startOf,
} from '../places.ts'
import { type Amount, commonUnitOf, type Guess } from '../text/amounts.ts'
import type { Datum, Dimension, Figure, Scale, Series, Unit, Value } from '../types.ts'

/** Ems from a bar or a point to its label; and to one that is taken only because its value agrees. */
const [NEAR, FAR] = [1.3, 3.5]
/** Ems from a sideways bar to a column of values. */
const COLUMN_REACH = 60
/**
 * Ems by which a mark may be off its printed value: if it was drawn, perhaps by hand; if traced; if the label covers
 * it.
 */
const SLACK = { drawn: 0.45, traced: 0.25, covered: 0.9 }
/** Of the labels beside the data, so many must agree with a scale that is fitted to them alone. */
const CONSENSUS = 0.6

/** What the data of some series are measured with. */
export interface Gauge {
  scale: Scale
  unit: Unit
  /** The value of the scale's whole length. */
  whole: number
  /** Bars on both sides of their base are all counted upwards, as in a pyramid. */
  mirrored?: boolean
}

interface Entry {
  datum: Datum
  isBar: boolean
}

/** How far a printed value may be from its mark, as a length. */
const slackOf = ({ grain, em, exact }: Figure): number => Math.max(4 * grain, (exact ? SLACK.drawn : SLACK.traced) * em)

function measureOf({ from, to }: Datum, { scale, mirrored }: Gauge): number {
  const value = valueAt(scale, to) - (from === undefined ? 0 : valueAt(scale, from))
  return mirrored ? Math.abs(value) : value
}

export function printedValue(label: Label, amount: Amount, guess: Guess): Value {
  const isPlain =
    guess === amount.guesses[0] && /^[^\p{L}]*\d/u.test(label.text) && !label.letters.some(({ script }) => script)
  const text =
    isPlain && !amount.words ? label.text.replace(/[*†]+$/, '') : textOf(guess.value, amount.unit, guess.step)
  return { value: guess.value, text, read: 'printed' }
}

/** Ems from a datum to a label, or infinite if the label is out of its line. */
function distanceOf({ datum, isBar }: Entry, label: Label, dimension: Dimension, em: number): number {
  const side = across(dimension)
  const miss = Math.abs(centerOf(label, side) - centerOf(datum, side))
  if (!isBar) return gapBetween(datum, label) / em + (0.3 * miss) / em
  if (miss > extentOf(datum, side) / 2 + LOOSE * em) return Infinity
  const middle = centerOf(label, dimension)
  const isInside = middle > startOf(datum, dimension) && middle < endOf(datum, dimension)
  return (
    (isInside ? 0 : 0.2 + Math.max(0, gapIn(datum, label, dimension)) / em) + miss / Math.max(em, extentOf(datum, side))
  )
}

const entriesOf = (series: Series[]): Entry[] =>
  series.flatMap(({ data, form }) => data.map((datum) => ({ datum, isBar: form === 'bar' })))

function labelsNear(figure: Figure, dimension: Dimension) {
  const { texts, em } = figure
  const labelsIn = indexRects(texts.free.filter((label) => texts.amountOf(label)))
  // The values of sideways bars may stand in a column of their own.
  return ({ datum, isBar }: Entry) => labelsIn(grow(datum, (isBar && !dimension ? COLUMN_REACH : FAR) * em, FAR * em))
}

/** The scale that the printed values give by themselves, if most of them agree on one. */
export function gaugeOfLabels(
  series: Series[],
  dimension: Dimension,
  base: number | undefined,
  figure: Figure,
): Gauge | undefined {
  const { texts, em, grain } = figure
  const entries = entriesOf(series).filter(({ datum }) => !datum.isUnseen)
  const pairs = [
    ...pairUp(entries, labelsNear(figure, dimension), (entry, label) => {
      const distance = distanceOf(entry, label, dimension, em)
      return distance < (entry.isBar && !dimension ? COLUMN_REACH : NEAR + 0.5) && texts.isNumber(label)
        ? distance
        : Infinity
    }),
  ]
  const hasMinus = pairs.some(([, label]) => texts.amountOf(label)!.guesses[0].value < 0)
  const tries = (base === undefined ? [false] : [false, true]).flatMap((mirrored) => {
    // A part of a stack is laid on the base, so that its end shows its own value.
    const placeOfDatum = ({ from = base, to }: Datum) =>
      base === undefined ? to : base + (mirrored ? Math.abs(to - from!) : to - from!)
    const sightings = pairs.map(([{ datum }, label]) => {
      const { guesses } = texts.amountOf(label)!
      return {
        at: placeOfDatum(datum),
        values: guesses.map(({ value }) => value).filter((value) => hasMinus || value >= 0),
        rounding: guesses[0].step / 2,
      }
    })
    const origin = base === undefined ? [] : [{ at: base, values: [0] }]
    const fitted = fitScale([...origin, ...sightings], slackOf(figure), grain, [false])
    if (!fitted) return []
    const isGrounded = origin.length > 0 && fitted.values[0] !== undefined
    const agreeing = fitted.values
      .slice(origin.length)
      .flatMap((value, at) => (value === undefined ? [] : [{ ...sightings[at]!, value }]))
    const values = agreeing.map(({ value }) => value)
    const spread = Math.max(...values) - Math.min(...values)
    // Any two values lie on a scale, and so do any that differ by no more than their rounding.
    const isProven =
      new Set(values).size >= (isGrounded ? 2 : 3) &&
      (isGrounded || spread > 4 * median(agreeing.map(({ rounding }) => rounding)))
    const rises = mirrored || (dimension ? fitted.scale.slope < 0 : fitted.scale.slope > 0) || isGrounded
    if (!isProven || !rises || agreeing.length < CONSENSUS * pairs.length) return []
    const error = Math.max(
      grain,
      median(agreeing.map(({ rounding }) => rounding)) / Math.abs(fitted.scale.slope) / Math.sqrt(agreeing.length),
    )
    const slope = fitted.scale.slope
    const scale = isGrounded
      ? scaleThrough(
          [
            [base!, 0],
            [base! + 1, slope],
          ],
          false,
          error,
        )
      : { ...fitted.scale, grain: error }
    return [{ scale, mirrored, agreeing: agreeing.length, whole: Math.max(...values.map(Math.abs)) }]
  })
  const best = least(tries, ({ agreeing }) => -agreeing)
  if (!best || best.agreeing < Math.min(0.3 * entries.length, 4)) return undefined
  const unit = commonUnitOf(pairs.map(([, label]) => texts.amountOf(label)!))
  return { scale: best.scale, mirrored: best.mirrored, whole: best.whole, unit }
}

/** Each datum's label, with the reading of it that agrees with the gauge, if one does. */
function matchesOf(series: Series[], gaugeOf: (datum: Datum) => Gauge, dimension: Dimension, figure: Figure) {
  const { texts, em } = figure
  const guessOf = ({ datum, isBar }: Entry, label: Label) => {
    // In a picture, a label that covers the corner of a line hides where it is.
    const slack =
      !figure.exact && !isBar && holdsMiddle(grow(label, SLIP * em), datum) ? SLACK.covered * em : slackOf(figure)
    const gauge = gaugeOf(datum)
    const [value, reach] = [measureOf(datum, gauge), worthOf(gauge.scale, datum.to, slack + gauge.scale.grain)]
    const agrees = (guess: Guess) => Math.abs(guess.value - value) <= reach + guess.step / 2
    return texts.amountOf(label)!.guesses.find(agrees)
  }
  const pairs = pairUp(entriesOf(series), labelsNear(figure, dimension), (entry, label) => {
    const [distance, guess] = [distanceOf(entry, label, dimension, em), guessOf(entry, label)]
    if (entry.datum.isUnseen) return guess && distance < NEAR ? 2 + distance : Infinity
    if (!guess) return distance < NEAR && !texts.amountOf(label)!.words ? 100 + distance : Infinity
    const gauge = gaugeOf(entry.datum)
    const miss = Math.abs(guess.value - measureOf(entry.datum, gauge)) / worthOf(gauge.scale, entry.datum.to, em)
    return distance < (entry.isBar && !dimension ? COLUMN_REACH : FAR)
      ? distance + Math.min(miss, 0.3) + Number(guess !== texts.amountOf(label)!.guesses[0])
      : Infinity
  })
  return [...pairs].map(([entry, label]) => ({ datum: entry.datum, label, guess: guessOf(entry, label) }))
}

/** How many printed values agree with a gauge, and how many do not. */
export function tallyOf(
  series: Series[],
  gauge: Gauge,
  dimension: Dimension,
  figure: Figure,
): [agree: number, clash: number] {
  const matches = matchesOf(series, () => gauge, dimension, figure)
  const agree = count(matches, ({ guess }) => guess !== undefined)
  return [agree, matches.length - agree]
}

/** Gives each datum its value: the printed one if that agrees with its mark, and else the measured one. */
export function readValues(gauges: Map<Series, Gauge>, dimension: Dimension, figure: Figure): void {
  const { texts, doubts } = figure
  const gaugesOfData = new Map([...gauges].flatMap(([{ data }, gauge]) => data.map((datum) => [datum, gauge] as const)))
  for (const [datum, gauge] of gaugesOfData) {
    const { scale, whole, unit } = gauge
    const value = measureOf(datum, gauge)
    if (!datum.isUnseen)
      datum.shown ??= measured(value, worthOf(scale, datum.to, scale.grain), scale.log ? value : whole, unit)
  }
  const clashes: string[] = []
  const matches = matchesOf([...gauges.keys()], (own) => gaugesOfData.get(own)!, dimension, figure)
  // A decimal point that OCR lost is put back only where the other labels have theirs.
  const steps = matches.flatMap(({ label, guess }) => (guess === texts.amountOf(label)!.guesses[0] ? guess.step : []))
  const finest = steps.length > 2 ? sortedBy(steps, Number)[Math.floor(steps.length / 6)]! : 0
  for (const { datum, label, guess } of matches) {
    const amount = texts.amountOf(label)!
    texts.take('data-label', [label])
    if (guess && (guess === amount.guesses[0] || guess.step >= finest)) datum.shown = printedValue(label, amount, guess)
    else if (datum.shown) {
      const isTotal =
        Math.abs(placeOf(gaugesOfData.get(datum)!.scale, amount.guesses[0].value) - datum.to) < 0.5 * figure.em &&
        datum.from !== undefined
      if (!isTotal) clashes.push(`"${label.text}" against ${datum.shown.text}`)
    }
  }
  doubts.push(...clashDoubt(clashes))
}

export function clashDoubt(clashes: string[]): string[] {
  if (clashes.length === 0) return []
  const subject =
    clashes.length === 1
      ? 'a printed value is not what its mark measures'
      : `${clashes.length} printed values are not what their marks measure`
  return [`${subject} (${clashes.slice(0, 3).join(', ')}${clashes.length > 3 ? ', …' : ''}), so the measure is given`]
}
