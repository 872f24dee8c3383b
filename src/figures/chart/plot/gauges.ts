// Settles what each series is measured with: an axis, or the values that are printed on it.

import { groupBy } from '../../../marks/collections.ts'
import type { Label } from '../../types.ts'
import { placeOf, valueAt } from '../axes/scales.ts'
import { shareRulers } from '../axes/second-axis.ts'
import { across, centerOf, gapIn, HAIR, LOOSE } from '../places.ts'
import type { Figure, Ruler, Series } from '../types.ts'
import type { Bars } from './bars.ts'
import { type Gauge, gaugeOfLabels, tallyOf } from './printed.ts'

/**
 * Ems. A zero that is placed by labels alone moves so far to meet the base of the bars. Drawn ticks move by a hair,
 * since some producers round them to pixels.
 */
const ZERO_REACH = 1

/** The ticks on the other side of zero, if they count upwards too, as those of a pyramid do. */
function mirrorOf(ruler: Ruler, { dimension }: Bars, { texts, em }: Figure): Label[] {
  return texts.free.filter((label) => {
    const value = texts.amountOf(label)?.guesses[0].value ?? 0
    return (
      value > 0 &&
      gapIn(label, ruler, across(dimension)) < 0 &&
      Math.abs(placeOf(ruler.scale, -value) - centerOf(label, dimension)) < LOOSE * em
    )
  })
}

function gaugeOf(ruler: Ruler, bars: Bars | undefined, figure: Figure): Gauge {
  const { scale, ticks, unit, isRuled } = ruler
  const { texts, em, exact } = figure
  const mirror = bars ? mirrorOf(ruler, bars, figure) : []
  for (const label of mirror) texts.take('tick', [label])
  const miss = bars && !scale.log ? bars.base - placeOf(scale, 0) : 0
  const offset =
    scale.offset - (Math.abs(miss) < (isRuled ? Number(exact) * HAIR : ZERO_REACH) * em ? miss * scale.slope : 0)
  return {
    scale: { ...scale, offset },
    unit,
    mirrored: mirror.length > 0,
    whole: Math.abs(valueAt(scale, ticks[0]!.at) - valueAt(scale, ticks.at(-1)!.at)),
  }
}

/** A series that has neither is left out. Gives nothing if that leaves none. */
export function gaugesOf(
  series: Series[],
  rulers: Ruler[],
  bars: Bars | undefined,
  figure: Figure,
): Map<Series, Gauge> | undefined {
  const dimension = bars?.dimension ?? 1
  const ofRulers = rulers.map((ruler) => gaugeOf(ruler, bars, figure))
  if (rulers.length > 1) shareRulers(series, rulers as [Ruler, Ruler], ofRulers as [Gauge, Gauge], bars?.base, figure)
  else for (const own of series) own.ruler = rulers[0]

  const gauges = new Map<Series, Gauge>()
  // A line over bars often has a scale of its own, whose axis is hidden.
  for (const own of groupBy(series, ({ ruler, form }) => `${rulers.indexOf(ruler!)} ${form === 'bar'}`).values()) {
    const ruled = ofRulers[rulers.indexOf(own[0]!.ruler!)]
    const [agree, clash] = ruled ? tallyOf(own, ruled, dimension, figure) : [0, 1]
    const printed =
      clash > agree ? gaugeOfLabels(own, dimension, own[0]!.form === 'bar' ? bars!.base : undefined, figure) : undefined
    const isBetter = printed && (!ruled || tallyOf(own, printed, dimension, figure)[0] > Math.max(2, 2 * agree))
    if (isBetter && ruled)
      figure.doubts.push('the printed values agree with their marks but not with the axis, so the axis is passed over')
    const gauge = isBetter ? printed : ruled
    for (const member of own) if (gauge) gauges.set(member, gauge)
  }
  if (gauges.size > 0 && gauges.size < series.length)
    figure.doubts.push('a series has no scale and no printed values, and is left out')
  return gauges.size > 0 ? gauges : undefined
}
