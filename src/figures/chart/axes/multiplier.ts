// What is printed at the end of an axis, and applies to all its ticks.

import type { Rect } from '../../../marks/types.ts'
import { endOf, gapBetween, startOf, withSpan } from '../places.ts'
import { spellingOf } from '../text/amounts.ts'
import type { Dimension, Figure, Scale } from '../types.ts'

/** "1e6" or "×10⁶", and an offset as in "+2.5e3". OCR may give "le6", or lose that a power is raised. */
const MULTIPLIER = /^(?:(?:[×x·⋅∙*] ?10\^?|10\^)(-?\d+)|[1l]e([-+]?\d+))? ?(?:([-+][\d.]+(?:e[-+]?\d+)?))?$/

/** The scale of these tick labels, with any multiplier that stands beyond their top or right end. */
export function multiplied(scale: Scale, ticks: Rect, dimension: Dimension, { texts, em }: Figure): Scale {
  if (scale.log) return scale
  const [start, end] = [startOf(ticks, dimension), endOf(ticks, dimension)]
  const beyond = dimension
    ? withSpan(ticks, 1, start - (end - start), start)
    : withSpan(ticks, 0, end - 2 * em, end + (end - start))
  for (const label of texts.free.filter((own) => gapBetween(own, beyond) < 2.5 * em)) {
    const [, power, exponent = power, added] = MULTIPLIER.exec(spellingOf(label)) ?? []
    if (!exponent && !(added && (added.includes('e') || (added[0] === '+' && added.length > 4)))) continue
    texts.take('tick', [label])
    const factor = 10 ** Number(exponent ?? 0)
    return { ...scale, slope: scale.slope * factor, offset: scale.offset * factor + Number(added ?? 0) }
  }
  return scale
}
