// Sorts bars into categories by their places, and into series by their colours.
import { commonest, count, groupBy, least, median, splitWhere } from '../../../marks/collections.ts'
import { bounds } from '../../../marks/geometry.ts'
import { colorGap, groupByColor } from '../colors.ts'
import { across, centerOf, clustersOf, extentOf, nearestIndex, sortedBy, stepsOf, withSpan } from '../places.ts'
import type { Figure, Series } from '../types.ts'
import type { Bars } from './bars.ts'
import type { Bar } from './stacks.ts'

/** By `colorGap`. A bar so near to a key is of its series. */
const KEY_COLOR = 30

/** Gathers columns into the groups that share a category: by their gaps, and by how their colours repeat. */
function groupsOf({ columns, dimension, thickness }: Bars, paintOf: (bar: Bar) => number, grain: number): Bar[][][] {
  const side = across(dimension)
  const centers = columns.map(([bar]) => centerOf(bar!, side))
  const steps = stepsOf(centers)
  const tight = Math.min(...steps)
  const runs = splitWhere(columns, (_, __, at) => steps[at - 1]! > tight + Math.max(0.1 * thickness, 5 * grain))
  const paintsOf = (run: Bar[][]) => run.map(([bar]) => paintOf(bar!))
  const isVaried = (run: Bar[][]) => new Set(paintsOf(run)).size === run.length
  const fullest = least(runs, (run) => -run.length)!
  const areRegular =
    runs.length > 1 && fullest.length > 1 && count(runs, (run) => run.length === fullest.length) === runs.length
  if (areRegular && !isVaried(fullest) && tight < 1.05 * thickness) return runs
  const paints = new Set(paintsOf(columns))
  if (paints.size === 1 || paints.size === columns.length || tight > 1.6 * thickness)
    return columns.map((column) => [column])
  if (!runs.every(isVaried)) {
    const period = paintsOf(columns).indexOf(paintsOf(columns)[0]!, 1)
    const repeats =
      period > 1 &&
      columns.length % period === 0 &&
      paintsOf(columns).every((paint, at, all) => paint === all[at % period])
    return splitWhere(columns, (_, __, at) => !repeats || at % period === 0)
  }
  // A bar of no length leaves a gap inside its group.
  const widest = (paints.size - 0.5) * tight
  return splitWhere(runs, (run, before) => {
    const all = [...before.flat(), ...run]
    return !isVaried(all) || centerOf(all.at(-1)![0]!, side) - centerOf(all[0]![0]!, side) > widest - tight / 4
  }).map((own) => own.flat())
}

/** A series for each colour. Each datum is at the middle of its group. */
export function seriesOfBars(bars: Bars, { exact, grain, keys }: Figure): Series[] {
  const side = across(bars.dimension)
  const all = bars.columns.flat()
  const keyedOf = (bar: Bar) => {
    const key = least(keys, ({ color }) => colorGap(color, bar.color))
    return { bar, color: key && keys.length > 1 && colorGap(key.color, bar.color) < KEY_COLOR ? key.color : bar.color }
  }
  const paints = new Map(
    groupByColor(all.map(keyedOf), exact).flatMap((own, paint) => own.map(({ bar }) => [bar, paint] as const)),
  )
  const groups = groupsOf(bars, (bar) => paints.get(bar)!, grain).map((group) => group.flat())
  // Colours that tell no series apart, but only liven the chart up or pick one bar out.
  const isOneSeries =
    groups.every((group) => group.length === 1) && (keys.length < 2 || new Set(paints.values()).size === all.length)
  const members = groups.flatMap((group) =>
    group.map((bar, at) => {
      const repeats = count(group.slice(0, at), (other) => paints.get(other) === paints.get(bar))
      return { bar, group, kind: isOneSeries ? '' : `${paints.get(bar)} ${repeats}` }
    }),
  )
  // In a picture, the seam between two colours may be traced as a third.
  const isSeam = (bar: Bar) =>
    !exact &&
    !isOneSeries &&
    extentOf(bar, bars.dimension) < 7 * grain &&
    keys.every(({ color }) => colorGap(color, bar.color) >= KEY_COLOR)
  const kinds = [...groupBy(members, ({ kind }) => kind).values()].filter((own) => !own.every(({ bar }) => isSeam(bar)))
  const fullest = Math.max(...groups.map((group) => extentOf(bounds(group), side)))
  const isFull = (group: Bar[]) => extentOf(bounds(group), side) > fullest - bars.thickness / 2
  const shifts = new Map(
    kinds.map((own) => [
      own[0]!.kind,
      own
        .filter(({ group }) => isFull(group))
        .map(({ bar, group }) => centerOf(bounds(group), side) - centerOf(bar, side)),
    ]),
  )
  const middles = new Map(
    [...groupBy(members, ({ group }) => group)].map(([group, [first]]) => {
      const own = shifts.get(first!.kind) ?? []
      return [
        group,
        isFull(group) || own.length === 0 ? centerOf(bounds(group), side) : centerOf(first!.bar, side) + median(own),
      ]
    }),
  )
  return kinds.map((own) => ({
    form: 'bar',
    color: commonest(own, ({ bar }) => bar.color)!,
    marks: own.flatMap(({ bar }) => bar.marks),
    data: own.map(({ bar: { left, top, right, bottom, from, to }, group }) => ({
      left,
      top,
      right,
      bottom,
      from,
      to,
      at: middles.get(group)!,
    })),
  }))
}

/** Gives each series a bar of no length at each of these places where it has none. */
export function addUnseenBars(series: Series[], places: number[], { dimension, base, thickness }: Bars): void {
  const side = across(dimension)
  const slots = clustersOf(
    [...places, ...series.flatMap(({ data }) => data.map(({ at }) => at))],
    Number,
    thickness / 2,
  ).map(median)
  const isStacked = series.some(({ data }) => data.some(({ from }) => from !== undefined))
  const levelOf = ({ data }: Series) => median(data.map(({ from = base }) => Math.abs(from - base)))
  const tips = slots.map(() => base)
  for (const own of sortedBy(series, levelOf)) {
    const shift = median(own.data.map((datum) => centerOf(datum, side) - datum.at))
    const drawn = new Map(own.data.map((datum) => [nearestIndex(slots, datum.at), datum]))
    for (const [index, at] of slots.entries()) {
      const [datum, to] = [drawn.get(index), tips[index]!]
      const box = withSpan(
        withSpan(own.data[0]!, dimension, to, to),
        side,
        at + shift - thickness / 2,
        at + shift + thickness / 2,
      )
      if (!datum) own.data.push({ ...box, at, to, from: to === base ? undefined : to, isUnseen: true })
      else if (isStacked) tips[index] = datum.to
    }
  }
}
