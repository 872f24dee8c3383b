// The categories of bars that run sideways.

import { groupBy, least, median } from '../../marks/collections.ts'
import { areaOf, bounds, middleX, middleY, sharedArea } from '../../marks/geometry.ts'
import type { Label } from '../types.ts'
import type { Bars } from './bars.ts'
import { alignmentsOf, clustersOf, gapIn, missOf, nearestIndex, sortedBy, stepsOf } from './places.ts'
import { ALIGNMENT } from './rulers.ts'
import { isLevel, leadingOf, WIDEST_LEADING } from './texts.ts'
import type { Figure, Tick } from './types.ts'

/** They stand in a column beside the bars, or else each over its bar. */
export function ticksBeside({ texts, em }: Figure, bars: Bars, slots: number[]): Tick[] {
  const pitch = slots.length > 1 ? median(stepsOf(slots)) : 2 * bars.thickness
  const slotOf = (label: Label) => nearestIndex(slots, middleY(label))
  const all = bars.columns.flat()
  const isNear = (label: Label) =>
    isLevel(label) && gapIn(label, bars, 1) < pitch && middleY(label) < bars.bottom + 0.6 * em
  const near = texts.free.filter((label) => isNear(label) && label.left < bars.base + em)
  const isLevelWith = (label: Label) => missOf(slots, middleY(label)) < Math.min(0.5 * pitch, 1.3 * em)
  const beside = near.filter((label) => label.right < bars.base + 0.7 * em && isLevelWith(label))
  const scoreOf = (column: Label[]) =>
    new Set(column.map(slotOf)).size -
    (column.every(texts.isNumber) ? 0.5 : 0) +
    Math.min(bounds(column).right - bars.left, 0) / (100 * em)
  const column = least(alignmentsOf(beside, 1, ALIGNMENT * em), (own) => -scoreOf(own)) ?? []
  const over = near.filter(
    (label) => Math.abs(label.left - bars.base) < em && all.every((bar) => sharedArea(bar, label) < areaOf(label) / 4),
  )
  if (over.length > Math.max(column.length, slots.length / 2)) {
    const below = (label: Label) => slots.find((slot) => slot > label.top) ?? Infinity
    return [...groupBy(sortedBy(over, middleY), below)].flatMap(([at, labels]) =>
      at - labels[0]!.bottom < pitch ? [{ at, labels }] : [],
    )
  }
  if (column.length === 0) return []
  const box = bounds(column)
  const rest = near.filter(
    (label) =>
      !column.includes(label) &&
      label.right < box.right + em &&
      !texts.isNumber(label) &&
      column.some(
        (own) =>
          slotOf(own) === slotOf(label) &&
          (gapIn(own, label, 1) < 0
            ? gapIn(own, label, 0) < 1.5 * em
            : Math.min(leadingOf(own, label), leadingOf(label, own)) <= WIDEST_LEADING),
      ),
  )
  const lines = clustersOf([...column, ...rest], middleY, 0.3 * em).flatMap((line) => sortedBy(line, middleX))
  const ticks = [...groupBy(lines, slotOf)].map(([slot, labels]) => ({ at: slots[slot]!, labels }))
  // The categories whose bars have no length: between the others, or going on from them.
  const flush = texts.free.filter(
    (label) =>
      isLevel(label) &&
      !lines.includes(label) &&
      Math.abs(label.right - box.right) < ALIGNMENT * em &&
      missOf(slots, middleY(label)) > 0.8 * pitch,
  )
  const empty = flush.filter((label) => gapIn(label, bars, 1) < 0)
  for (const [end, step] of [
    [slots[0]!, -pitch],
    [slots.at(-1)!, pitch],
  ] as const) {
    for (let at = end + step; ; at += step) {
      const next = flush.find(
        (label) =>
          Math.abs(middleY(label) - at) < Math.min(0.4 * em, 0.4 * pitch) &&
          Math.abs(label.size / column[0]!.size - 1) < 0.2,
      )
      const isValue = (label: Label) =>
        texts.isNumber(label) && Math.abs(middleY(label) - at) < pitch / 2 && Math.abs(label.left - bars.base) < 2 * em
      if (!next || !texts.free.some(isValue)) break
      empty.push(next)
    }
  }
  return sortedBy([...ticks, ...empty.map((label) => ({ at: middleY(label), labels: [label] }))], ({ at }) => at)
}
