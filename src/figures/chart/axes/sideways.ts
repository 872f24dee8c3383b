// The categories of bars that run sideways.

import { groupBy, least, median } from '../../../marks/collections.ts'
import { areaOf, bounds, middleX, middleY, sharedArea } from '../../../marks/geometry.ts'
import type { Label } from '../../types.ts'
import { alignmentsOf, clustersOf, gapIn, LOOSE, missOf, nearestIndex, SLIP, sortedBy, stepsOf } from '../places.ts'
import type { Bars } from '../plot/bars.ts'
import { isLevel, leadingOf, WIDEST_LEADING } from '../text/texts.ts'
import type { Figure, Tick } from '../types.ts'
import { ALIGNMENT } from './rulers.ts'

/** Ems from a line of a name to the middle of its bars, and from a name or a value to the base. */
const [LINE_REACH, BASE_REACH] = [1.3, 2]
/** Ems by which OCR may run a name into its bar. */
const OVERRUN = 0.7

/** They stand in a column beside the bars, or else each over its bar. */
export function ticksBeside(figure: Figure, bars: Bars, slots: number[]): Tick[] {
  const { texts, em } = figure
  const pitch = slots.length > 1 ? median(stepsOf(slots)) : 2 * bars.thickness
  const slotOf = (label: Label) => nearestIndex(slots, middleY(label))
  const near = texts.free.filter(
    (label) =>
      isLevel(label) &&
      gapIn(label, bars, 1) < pitch &&
      middleY(label) < bars.bottom + LOOSE * em &&
      label.left < bars.base + em,
  )
  const beside = near.filter(
    (label) =>
      label.right < bars.base + OVERRUN * em && missOf(slots, middleY(label)) < Math.min(pitch / 2, LINE_REACH * em),
  )
  // Of columns that name as many bars, words come before numbers, and then the nearest.
  const scoreOf = (own: Label[]) =>
    new Set(own.map(slotOf)).size -
    Number(own.every(texts.isNumber)) / 2 +
    Math.min(bounds(own).right - bars.left, 0) / (100 * em)
  const column = least(alignmentsOf(beside, 1, ALIGNMENT * em), (own) => -scoreOf(own)) ?? []

  const isClear = (label: Label) =>
    bars.columns.every((stack) => stack.every((bar) => sharedArea(bar, label) < areaOf(label) / 4))
  const over = near.filter((label) => Math.abs(label.left - bars.base) < em && isClear(label))
  if (over.length > Math.max(column.length, slots.length / 2)) {
    const below = (label: Label) => slots.find((slot) => slot > label.top) ?? Infinity
    return [...groupBy(sortedBy(over, middleY), below)].flatMap(([at, labels]) =>
      at - labels[0]!.bottom < pitch ? [{ at, labels }] : [],
    )
  }
  if (column.length === 0) return []

  const { right } = bounds(column)
  const goesOn = (own: Label, label: Label) =>
    slotOf(own) === slotOf(label) &&
    (gapIn(own, label, 1) < 0
      ? gapIn(own, label, 0) < LINE_REACH * em
      : Math.min(leadingOf(own, label), leadingOf(label, own)) <= WIDEST_LEADING)
  const rest = near.filter(
    (label) =>
      !column.includes(label) &&
      label.right < right + em &&
      !texts.isNumber(label) &&
      column.some((own) => goesOn(own, label)),
  )
  const lines = clustersOf([...column, ...rest], middleY, SLIP * em).flatMap((line) => sortedBy(line, middleX))
  const flush = texts.free.filter(
    (label) =>
      isLevel(label) &&
      !lines.includes(label) &&
      Math.abs(label.right - right) < ALIGNMENT * em &&
      missOf(slots, middleY(label)) > 0.8 * pitch,
  )
  const ticks = [
    ...[...groupBy(lines, slotOf)].map(([slot, labels]) => ({ at: slots[slot]!, labels })),
    ...namesWithoutBars(flush, bars, slots, pitch, figure).map((label) => ({ at: middleY(label), labels: [label] })),
  ]
  return sortedBy(ticks, ({ at }) => at)
}

/** Those between the bars, and those that go on from them in step, each with a value at the base. */
function namesWithoutBars(labels: Label[], bars: Bars, slots: number[], pitch: number, { texts, em }: Figure): Label[] {
  const values = texts.free.filter(
    (label) => texts.isNumber(label) && Math.abs(label.left - bars.base) < BASE_REACH * em,
  )
  const onwards = (at: number, step: number): Label[] => {
    const next = labels.find((label) => Math.abs(middleY(label) - at) < ALIGNMENT * Math.min(em, pitch))
    return next && values.some((value) => Math.abs(middleY(value) - at) < pitch / 2)
      ? [next, ...onwards(at + step, step)]
      : []
  }
  return [
    ...onwards(slots[0]! - pitch, -pitch),
    ...labels.filter((label) => gapIn(label, bars, 1) < 0),
    ...onwards(slots.at(-1)! + pitch, pitch),
  ]
}
