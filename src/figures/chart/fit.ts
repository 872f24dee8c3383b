// How much of a drawing a chart accounts for.

import { isPale } from '../../layout/rules.ts'
import { sum } from '../../marks/collections.ts'
import { areaOf, bounds, grow, heightOf, holds, holdsMiddle, indexRects, widthOf } from '../../marks/geometry.ts'
import type { Rect, Shape } from '../../marks/types.ts'
import type { Scene } from '../types.ts'
import { across, extentOf } from './places.ts'
import type { Dimension, Figure, Reading } from './types.ts'

const sizeOf = (mark: Rect) => widthOf(mark) + heightOf(mark)

/**
 * `inside` is the share that the data have of the marks in the plot, beside its grid and its grounds. `whole` is the
 * share of all marks that are the data, or that go with them.
 */
export function fitOf({ marks, area }: Reading, { strokes, fills }: Scene, { keys, parts, em, texts }: Figure) {
  const data = new Set(marks)
  const legend = bounds(keys.flatMap(({ sample, name }) => [sample, ...name]))
  const labelsIn = indexRects(texts.taken.flatMap(({ labels }) => labels))
  const edge = grow(area, -em)
  const isGrid = (rule: Rect, dimension: Dimension) =>
    extentOf(rule, across(dimension)) > 0.5 * extentOf(area, across(dimension)) ||
    extentOf(rule, across(dimension)) < em ||
    !holds(edge, rule)
  const grid = new Set(
    ([0, 1] as const).flatMap((dimension) =>
      parts.rules[dimension].filter((rule) => isGrid(rule, dimension)).flatMap((rule) => rule.marks),
    ),
  )
  const isSetting = (mark: Shape) =>
    grid.has(mark) ||
    isPale(mark.color, 215) ||
    holds(mark, area, em) ||
    holds(grow(legend, 2.5 * em), mark) ||
    labelsIn(mark).some((label) => holdsMiddle(mark, label) && areaOf(mark) < 6 * areaOf(label))
  const all = [...strokes, ...fills]
  const stray = all.filter((mark) => !data.has(mark) && !isSetting(mark))
  const own = sum([...data], sizeOf)
  const weightOf = (mark: Shape) => (isPale(mark.color) ? 0 : sizeOf(mark))
  return {
    inside:
      own /
      (own +
        sum(
          stray.filter((mark) => holdsMiddle(area, mark)),
          sizeOf,
        )),
    whole: 1 - sum(stray, weightOf) / sum(all, weightOf),
  }
}
