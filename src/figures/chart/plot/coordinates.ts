// Points that are labelled with both their coordinates, as in "(13, 39)".

import { least } from '../../../marks/collections.ts'
import { distance, distanceToRect, rectAt } from '../../../marks/plane.ts'
import type { Label } from '../../types.ts'
import { placeOf } from '../axes/scales.ts'
import { LOOSE, SLIP } from '../places.ts'
import type { Datum, Figure, Scale, Series, Value } from '../types.ts'

/** Ems from such a label to the place that it gives. */
const REACH = 2
const NUMBER = /^-?\d+(?:\.\d+)?$/

/** OCR may lose the comma or take it for a point, so the text is cut at each. */
function pairsIn({ text }: Label): [x: number, y: string][] {
  const inside = /^\((.{3,24})\)$/.exec(text.replace(/[−–]/g, '-'))?.[1] ?? ''
  return [...inside.matchAll(/[,;.] ?| /g)].flatMap(({ index, 0: sign }): [number, string][] => {
    const [x, y] = [inside.slice(0, index), inside.slice(index + sign.length)]
    return NUMBER.test(x) && NUMBER.test(y) ? [[Number(x), y]] : []
  })
}

/**
 * Gives each such point its printed value. One whose marker a picture lost under the label joins the series that has
 * no name; that is returned if it is new.
 */
export function readCoordinates(
  series: Series[],
  [xScale, yScale]: [Scale, Scale],
  { texts, em, exact }: Figure,
): Series[] {
  const unnamed = series.find(({ name }) => !name) ?? { ...series[0]!, name: undefined, data: [], marks: [] }
  for (const label of texts.free) {
    const points = pairsIn(label).map(([x, text]) => ({
      at: placeOf(xScale, x),
      to: placeOf(yScale, Number(text)),
      text,
    }))
    const point = points.find(({ at, to }) => distanceToRect([at, to], label) < REACH * em)
    if (!point) continue
    const { at, to, text } = point
    const missOfDatum = (datum: Datum) => distance([datum.at, datum.to], [at, to])
    const drawn = least(
      series.flatMap(({ data }) => data),
      (datum) => (missOfDatum(datum) < LOOSE * em ? missOfDatum(datum) : Infinity),
    )
    if (!drawn && exact) continue
    const shown: Value = { value: Number(text), text, read: 'printed' }
    if (drawn) Object.assign(drawn, { at, shown })
    else unnamed.data.push({ ...rectAt([at, to], SLIP * em), at, to, shown })
    texts.take('data-label', [label])
  }
  return unnamed.data.length > 0 && !series.includes(unnamed) ? [unnamed] : []
}
