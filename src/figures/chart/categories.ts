// The labels that name the categories, or mark the x of lines and points.
import { count, groupBy, least, median, sum } from '../../marks/collections.ts'
import { areaOf, bounds, middleX, middleY, sharedArea } from '../../marks/geometry.ts'
import type { Rect } from '../../marks/types.ts'
import { wordsOf } from '../labels.ts'
import type { Label } from '../types.ts'
import { joined } from './amounts.ts'
import type { Bars } from './bars.ts'
import { alignmentsOf, clustersOf, gapIn, missOf, nearestIndex, snap, sortedBy, stepsOf } from './places.ts'
import { ALIGNMENT, pointedAt, ruledPlaces } from './rulers.ts'
import { blocksOf, isLevel, isUpright, leadingOf, WIDEST_LEADING } from './texts.ts'
import type { Figure, Tick } from './types.ts'

/** Ems from the plot to its labels. */
const REACH = 3
/** Ems. An axis's title may follow a label as closely as a wrapped line does, but for this. */
const TIGHT_LEADING = 1.25

/** Cuts a label into names that were so close that they came as one, if each is then centred on a slot of its own. */
function partAtSlots(label: Label, slots: number[]): Label[] {
  const words = wordsOf(label)
  const pitch = median(stepsOf(slots))
  if (
    words.length < 2 ||
    words.length > 60 ||
    pitch < label.size ||
    !isLevel(label) ||
    label.right - label.left < pitch
  )
    return [label]
  const slack = Math.min(0.15 * pitch, 0.6 * label.size)
  // The most parts that the words up to each place can be cut into.
  const cuts: (Label[] | undefined)[] = [[]]
  for (let end = 1; end <= words.length; end++) {
    const ways = cuts.flatMap((before, start) => {
      const [left, right] = [words[start]!.left, words[end - 1]!.right]
      const fits = before && right - left < 1.15 * pitch && missOf(slots, (left + right) / 2) <= slack
      return fits ? [[...before, joined(words.slice(start, end))]] : []
    })
    cuts.push(least(ways, (parts) => -parts.length))
  }
  return cuts.at(-1) ?? [label]
}

/**
 * The labels under a plot. `area` is that of the plot, `floor` the lowest place of its data, and `zero` a level at which
 * labels may stand too. `slots` are the places of the data, where those are known.
 */
export function ticksUnder(figure: Figure, area: Rect, floor: number, zero: number, slots: number[]): Tick[] {
  const { texts, em } = figure
  const isUnder = ({ top, right, left }: Label) =>
    ((top > floor - 0.3 * em && top < area.bottom + REACH * em) || (top > zero && top < zero + 1.5 * em)) &&
    right > area.left - em &&
    left < area.right + em
  for (const label of texts.free.filter(isUnder)) {
    const parts = partAtSlots(label, slots)
    if (parts.length > 1) texts.split(label, parts)
  }
  const pitch = slots.length > 1 ? median(stepsOf(slots)) : area.right - area.left
  const candidates = texts.free.filter(isUnder)
  const rows = [...groupBy(candidates, ({ angle }) => Math.round(angle / 20)).values()].flatMap((alike) =>
    clustersOf(alike, ({ top }) => top, ALIGNMENT * em * (isLevel(alike[0]!) ? 1 : 1.5)).map((row) =>
      sortedBy(row, middleX),
    ),
  )
  const isOnSlot = (label: Label) =>
    [true, false].some((byEnd) => missOf(slots, pointedAt(label, 0, byEnd)) < Math.min(0.25 * pitch, 1.2 * em))
  const scoreOf = (row: Label[]) =>
    ((row.length + count(row, isOnSlot)) * (row.every(texts.isNumber) && row[0]!.top < floor ? 0.7 : 1)) /
    (1 + Math.max(0, row[0]!.top - Math.min(...rows.map(([own]) => own!.top))) / (40 * em))
  const found = least(rows, (row) => -scoreOf(row))
  if (!found || (found.length === 1 && slots.length !== 1)) return []
  // Crowded labels take turns in two rows, and of wrapped ones the first row may be the emptier.
  const others = rows.filter(
    (row) => row !== found && row.length > 1 && gapIn(bounds(row), bounds(found), 1) < em && isLevel(row[0]!),
  )
  const staggered = others.filter((row) =>
    row.every((label) => isOnSlot(label) && found.every((own) => Math.abs(middleX(own) - middleX(label)) > pitch / 2)),
  )
  const row = sortedBy([...found, ...staggered.flat()], middleX)
  const names = isLevel(row[0]!) ? withLinesUnder(row, area, figure) : linesSideBySide(row, slots, pitch)
  return placed(names, slots, figure)
}

function withLinesUnder(row: Label[], area: Rect, { texts, em }: Figure): Label[][] {
  const names = row.map((label) => [label])
  const slots = row.map(middleX)
  const taken = new Set(row)
  for (let open = names; open.length > 0; ) {
    const last = bounds(open.map((name) => name.at(-1)!))
    const isNext = (label: Label) => !taken.has(label) && label.top > last.top && label.top < last.bottom + em
    for (const label of texts.free.filter(isNext)) {
      const parts = partAtSlots(label, slots)
      if (parts.length > 1) texts.split(label, parts)
    }
    const below = texts.free.filter(isNext)
    const next = open.flatMap((name) => {
      const above = name.at(-1)!
      const line = below.find(
        (label) => leadingOf(above, label) <= WIDEST_LEADING && Math.abs(middleX(label) - middleX(above)) < 0.6 * em,
      )
      return line && !taken.has(line) && taken.add(line) ? [{ name, line, leading: leadingOf(above, line) }] : []
    })
    const [only] = next
    const isTitle =
      next.length === 1 &&
      Math.abs(middleX(only!.line) - middleX(area)) < em &&
      (only!.leading > TIGHT_LEADING || texts.isNumber(only!.name[0]!) || only!.line.size > 1.1 * only!.name[0]!.size)
    if (isTitle) break
    for (const { name, line } of next) name.push(line)
    open = next.map(({ name }) => name)
  }
  return names
}

/** Turned labels, of which those that share a slot are the lines of one name. */
function linesSideBySide(row: Label[], slots: number[], pitch: number): Label[][] {
  if (!isUpright(row[0]!) || slots.length >= row.length || pitch < 2.2 * row[0]!.size)
    return row.map((label) => [label])
  return blocksOf(row).map(({ labels }) => labels)
}

function placed(names: Label[][], slots: number[], figure: Figure): Tick[] {
  const { em, grain } = figure
  const isSlanted = !isLevel(names[0]![0]!) && !isUpright(names[0]![0]!)
  const ruled = ruledPlaces(bounds(names.flat()), 0, figure)
  const ways = (isSlanted ? [true, false] : [false]).map((byEnd) => {
    const places = names.map((name) => sum(name, (label) => pointedAt(label, 0, byEnd)) / name.length)
    const snapped = snap(places, [...ruled, slots], (isSlanted ? 0.8 : 0.4) * em, Math.max(0.25 * em, 3 * grain))
    const moved = places.map((place, at) => snapped?.found[at] ?? place + (snapped?.shift ?? 0))
    const steps = stepsOf(places)
    const unevenness = sum(steps, (step) => Math.abs(step - median(steps))) / em
    return {
      moved,
      cost: unevenness + (snapped ? Math.abs(snapped.shift) / em + Number(snapped.choice === 1) : places.length),
    }
  })
  const { moved } = least(ways, ({ cost }) => cost)!
  return sortedBy(
    names.map((labels, index) => ({ at: moved[index]!, labels })),
    ({ at }) => at,
  )
}

/** The labels of bars that run sideways: in a column beside them, or else each over its bar. */
export function ticksBeside({ texts, em }: Figure, bars: Bars, slots: number[]): Tick[] {
  const pitch = slots.length > 1 ? median(stepsOf(slots)) : 2 * bars.thickness
  const slotOf = (label: Label) => nearestIndex(slots, middleY(label))
  const all = bars.columns.flat()
  const isNear = (label: Label) =>
    isLevel(label) && gapIn(label, bars, 1) < pitch && middleY(label) < bars.bottom + 0.6 * em
  const near = texts.free.filter((label) => isNear(label) && label.left < bars.base + em)
  const isLevelWith = (label: Label) => missOf(slots, middleY(label)) < Math.min(0.5 * pitch, 1.3 * em)
  const beside = near.filter((label) => label.right < bars.base + 0.3 * em && isLevelWith(label))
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
  // A category whose bar has no length.
  const empty = near.filter(
    (label) =>
      !lines.includes(label) &&
      gapIn(label, bars, 1) < 0 &&
      Math.abs(label.right - box.right) < ALIGNMENT * em &&
      missOf(slots, middleY(label)) > 0.8 * pitch,
  )
  return sortedBy([...ticks, ...empty.map((label) => ({ at: middleY(label), labels: [label] }))], ({ at }) => at)
}
