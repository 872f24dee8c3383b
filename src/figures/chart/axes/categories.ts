import { count, groupBy, least, median, sum } from '../../../marks/collections.ts'
import { bounds, middleX, widthOf } from '../../../marks/geometry.ts'
import type { Rect } from '../../../marks/types.ts'
import type { Label } from '../../types.ts'
import { clustersOf, gapIn, LOOSE, missOf, SLIP, snap, sortedBy, stepsOf } from '../places.ts'
import { blocksOf, isLevel, isUpright, leadingOf, WIDEST_LEADING } from '../text/texts.ts'
import type { Figure, Tick } from '../types.ts'
import { partCrowded } from './crowding.ts'
import { ALIGNMENT, pointedAt, ruledPlaces } from './rulers.ts'

/** Ems from the plot to its labels. */
const REACH = 3
/** Ems from an axis to its first row of labels, and from a label to the place of its data. */
const [NEXT_TO_AXIS, SLOT_REACH] = [1.4, 1.2]
/** Ems. An axis's title may follow a label as closely as a wrapped line does, but for this. */
const TIGHT_LEADING = 1.25

/**
 * The labels under a plot. `area` is that of the plot, `floor` the lowest place of its data, and `zero` a level at
 * which labels may stand too. `slots` are the places of the data, where those are known.
 */
export function ticksUnder(figure: Figure, area: Rect, floor: number, zero: number, slots: number[]): Tick[] {
  const { texts, em, exact } = figure
  const isUnder = ({ top, right, left }: Label) =>
    ((top > floor - SLIP * em && top < area.bottom + REACH * em) || (top > zero && top < zero + NEXT_TO_AXIS * em)) &&
    right > area.left - em &&
    left < area.right + em
  const choices = [slots, ...ruledPlaces({ ...area, top: area.bottom }, 0, figure)].filter(({ length }) => length > 1)
  partCrowded(
    texts.free.filter(isUnder),
    choices,
    texts,
    ({ top, text }) => top < area.bottom + NEXT_TO_AXIS * em && /\S{9}| /.test(text),
  )

  const pitch = slots.length > 1 ? median(stepsOf(slots)) : widthOf(area)
  const isOnSlot = (label: Label) =>
    [true, false].some((byEnd) => missOf(slots, pointedAt(label, 0, byEnd)) < Math.min(pitch / 4, SLOT_REACH * em))
  const candidates = texts.free.filter(isUnder)
  const rows = rowsOf(candidates, em)
  const highest = bounds(candidates).top
  // Numbers among the data may be their values. Of rows that do equally well, the highest is taken.
  const scoreOf = (row: Label[]) =>
    ((row.length + count(row, isOnSlot)) * (row.every(texts.isNumber) && row[0]!.top < floor ? 0.7 : 1)) /
    (1 + (row[0]!.top - highest) / (40 * em))
  const found = least(rows, (row) => -scoreOf(row))
  if (!found || (found.length === 1 && slots.length !== 1)) return []

  const [band, middles] = [bounds(found), found.map(middleX)]
  const isApart = (label: Label, distance: number) => missOf(middles, middleX(label)) > distance
  // Crowded labels take turns in two rows.
  const staggered = rows.filter(
    (row) =>
      row.length > 1 &&
      isLevel(row[0]!) &&
      gapIn(bounds(row), band, 1) < em &&
      row.every((label) => isOnSlot(label) && isApart(label, pitch / 2)),
  )
  // OCR may get the direction or the top of a short label wrong.
  const strays = candidates.filter(
    (label) =>
      !exact &&
      Math.abs(label.top - band.top) < em &&
      isApart(label, 0.7 * median(stepsOf(middles))) &&
      (slots.length < 2 || isOnSlot(label)),
  )
  const row = sortedBy([...new Set([...found, ...staggered.flat(), ...strays])], middleX)
  return placed(
    isLevel(found[0]!) ? withLinesUnder(row, area, figure) : linesSideBySide(row, slots, pitch),
    slots,
    figure,
  )
}

/** Labels of one direction whose tops are in line. Those of turned ones are less so. */
const rowsOf = (labels: Label[], em: number): Label[][] =>
  [...groupBy(labels, ({ angle }) => Math.round(angle / 20)).values()].flatMap((alike) =>
    clustersOf(alike, ({ top }) => top, ALIGNMENT * em * (isLevel(alike[0]!) ? 1 : 1.5)).map((row) =>
      sortedBy(row, middleX),
    ),
  )

function withLinesUnder(row: Label[], area: Rect, { texts, em }: Figure): Label[][] {
  const names = row.map((label) => [label])
  const slots = row.map(middleX)
  const taken = new Set(row)
  for (let open = names; open.length > 0; ) {
    const last = bounds(open.map((name) => name.at(-1)!))
    const isNext = (label: Label) => !taken.has(label) && label.top > last.top && label.top < last.bottom + em
    partCrowded(texts.free.filter(isNext), [slots], texts, () => false)
    const below = texts.free.filter(isNext)
    const next = open.flatMap((name) => {
      const above = name.at(-1)!
      const line = below.find(
        (label) => leadingOf(above, label) <= WIDEST_LEADING && Math.abs(middleX(label) - middleX(above)) < LOOSE * em,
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
  const isSlanted = count(names, ([label]) => !isLevel(label!) && !isUpright(label!)) > names.length / 2
  const ruled = ruledPlaces(bounds(names.flat()), 0, figure)
  // Minor ticks and dense data lie so close that any label is near one.
  const doubts = [0, ruled[0].length > 2 ? 1 : 0, slots.length > 1.2 * names.length ? 1.5 : 0]
  const ways = (isSlanted ? [true, false] : [false]).map((byEnd) => {
    const places = names.map((name) => sum(name, (label) => pointedAt(label, 0, byEnd)) / name.length)
    const snapped = snap(places, [...ruled, slots], (isSlanted ? 0.8 : 0.4) * em, Math.max(SLIP * em, 3 * grain))
    const moved = places.map((place, at) => snapped?.found[at] ?? place + (snapped?.shift ?? 0))
    const steps = stepsOf(places)
    const unevenness = sum(steps, (step) => Math.abs(step - median(steps))) / em
    return {
      moved,
      cost:
        unevenness +
        (byEnd ? 0 : 0.5 + places.length / 10) +
        (snapped ? Math.abs(snapped.shift) / em + doubts[snapped.choice]! : places.length),
    }
  })
  const { moved } = least(ways, ({ cost }) => cost)!
  return sortedBy(
    names.map((labels, index) => ({ at: moved[index]!, labels })),
    ({ at }) => at,
  )
}
