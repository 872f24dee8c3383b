// What each series is called.

import { commonest, count, least } from '../../marks/collections.ts'
import { heightOf, middleX, middleY } from '../../marks/geometry.ts'
import type { Rect } from '../../marks/types.ts'
import type { Label } from '../types.ts'
import { isYear } from './amounts.ts'
import { colorGap, isGray, SAME_INK, tintGap } from './colors.ts'
import { heightAt } from './curves.ts'
import { isInLegend, keysOf } from './legend.ts'
import { across, centerOf, gapBetween, gapIn, pairUp, sortedBy } from './places.ts'
import { type Block, blocksOf, isLevel, textOfLabels } from './texts.ts'
import type { Dimension, Figure, Series } from './types.ts'

/** Ems from a series to its name, and to a name in its colour. */
const [NEAR, FAR] = [1.8, 8]

/** Names series by their keys, and gives them in the legend's order. */
export function nameByKeys(series: Series[], figure: Figure): Series[] {
  const keys = keysOf(series, figure)
  for (const [own, { name }] of keys) own.name = name
  nameByElimination(series, figure)
  return sortedBy(series, (own) => (keys.has(own) ? figure.keys.indexOf(keys.get(own)!) : figure.keys.length))
}

/** A picture may have lost one key of a legend, but not the name beside it. */
function nameByElimination(series: Series[], { texts, keys, em }: Figure): void {
  const [last, ...others] = series.filter(({ name }) => !name)

  const spare =
    last && others.length === 0
      ? texts.free.filter((label) => isLevel(label) && isInLegend(label, keys, em) && !texts.isNumber(label))
      : []
  if (spare.length === 1 && keys.length === series.length - 1) last!.name = texts.take('legend', spare)
}

/** Names the others by the words at the end of a line, on an area, or over the first of their bars. */
export function nameByLabels(series: Series[], area: Rect, dimension: Dimension, { texts, em, exact }: Figure): void {
  const unnamed = series.filter(({ name }) => !name)
  const right = Math.max(...series.map(({ data }) => data.at(-1)!.at))
  const isName = (label: Label) =>
    texts.isNumber(label)
      ? isYear(label) && label.left > right - em && series.length > 1
      : /\p{L}/u.test(label.text) && (exact || label.text.length > 1)
  const words = texts.free.filter((label) => isLevel(label) && isName(label) && gapBetween(label, area) < FAR * em)
  const usualInk = commonest(texts.taken, ({ labels }) => labels[0]!.color) ?? 0
  const costOf = ({ form, data, color }: Series, block: Block) => {
    const ink = block.labels[0]!.color
    const isSameInk = isGray(ink)
      ? colorGap(ink, color) < SAME_INK / 2 && colorGap(ink, usualInk) > SAME_INK / 2
      : tintGap(ink, color) < SAME_INK
    if (
      (!isSameInk && !isGray(ink) && series.some((other) => tintGap(ink, other.color) < SAME_INK)) ||
      textOfLabels(block.labels).length > 60
    )
      return Infinity
    const ends = [data[0]!, data.at(-1)!]
    const side = across(dimension)
    const distances = (form === 'bar' ? ends : data).map((datum) => {
      if (form === 'bar')
        return gapIn(datum, block, dimension) < 0
          ? Math.max(0, gapIn(datum, block, side)) +
              Math.abs(centerOf(datum, dimension) - centerOf(block, dimension)) / 20
          : Infinity
      const body = form === 'area' ? { ...datum, bottom: datum.from ?? area.bottom } : datum
      return (
        gapBetween(body, block) +
        Math.max(0, gapIn(body, block, 1)) +
        (ends.includes(datum) || form === 'area' ? 0 : 0.3 * em)
      )
    })
    const isOver = form === 'line' && block.right > data[0]!.at && block.left < data.at(-1)!.at
    const edge = { xs: data.map(({ at }) => at), ys: data.map(({ to }) => to) }
    if (isOver)
      distances.push(
        0.2 * em + 2 * Math.max(0, Math.abs(heightAt(edge, middleX(block)) - middleY(block)) - heightOf(block) / 2),
      )
    const distance = Math.min(...distances.slice(-400)) / em
    const isAlone =
      count(series, (other) => other.form === form) === 1 && (form === 'bar' || block.left < data.at(-1)!.left)
    if (isSameInk) return distance < FAR && !(isAlone && form === 'bar') ? distance / 4 : Infinity
    return distance < NEAR && !isAlone ? 1 + distance : Infinity
  }
  const ways = [
    blocksOf(words, (above, below) => tintGap(above.color, below.color) < SAME_INK),
    blocksOf(words, () => false),
  ]
  const pairs = least(
    ways.map((blocks) => pairUp(unnamed, () => blocks, costOf)),
    ({ size }) => -size,
  )!
  for (const [own, { labels }] of pairs) own.name = texts.take('legend', labels)
}
