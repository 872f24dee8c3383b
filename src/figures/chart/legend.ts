// Legends: keys, each a sample of a series beside its name.

import { isPale } from '../../layout/rules.ts'
import { connectedGroups, count, least, sum } from '../../marks/collections.ts'
import {
  areaOf,
  bounds,
  type Finder,
  grow,
  heightOf,
  holds,
  indexRects,
  middleX,
  middleY,
  widthOf,
} from '../../marks/geometry.ts'
import { distanceToPath } from '../../marks/plane.ts'
import type { Shape, Stroke } from '../../marks/types.ts'
import type { Label } from '../types.ts'
import { isYear } from './amounts.ts'
import { colorGap, tintGap } from './colors.ts'
import { across, clustersOf, extentOf, gapBetween, gapIn, pairUp, sortedBy } from './places.ts'
import { partNames, type Sample, samplesOf } from './samples.ts'
import { isLevel, leadingOf, WIDEST_LEADING } from './texts.ts'
import type { Figure, Key, Look, Part, Path } from './types.ts'

/** Ems from a sample to its name. */
const WIDEST_GAP = 2.8
/** By `tintGap`. A series that is further from a key is not the one that it shows. */
const FURTHEST_COLOR = 75
const MOST_KEYS = 40

type Surroundings = Omit<Figure, 'keys' | 'doubts'>

export function findLegend(figure: Surroundings): Key[] {
  const { parts, texts, em, grain, exact } = figure
  const samples = samplesOf(parts, em)
  if (samples.length === 0) return []
  partNames(texts, samples)
  const labelsIn = indexRects(texts.free.filter(isLevel))
  const drawn = [...parts.boxes, ...parts.spots, ...parts.lines, ...parts.polygons, ...parts.rules[1]]
  const groups = ([1, -1] as const).flatMap((side) => {
    const keys = keysOn(side, samples, labelsIn, em)
    if (keys.length > 10 * MOST_KEYS) return []
    return connectedGroups(keys, (key) => keys.filter((other) => areNeighbours(key, other, em, grain)))
      .filter((group) => group.length <= MOST_KEYS && (side > 0 || exact || group.length > 1))
      .map((group) => ({
        group,
        merit: meritOf(group, drawn, figure) * (side > 0 || exact || widthOf(group[0]!.sample) > 1.3 * em ? 1 : 0.6),
      }))
      .filter(({ merit }) => merit > 0)
  })
  const keys: Key[] = []
  for (const { group, merit } of sortedBy(groups, ({ merit }) => -merit)) {
    // A further legend shows other series, as that of a second axis or of another panel does.
    const isNew = (key: Key) =>
      keys.every(
        (other) =>
          key.sample !== other.sample &&
          key.name[0] !== other.name[0] &&
          ((exact && merit > 1.2 && group.length > 1) ||
            colorGap(key.color, other.color) > (exact ? 0 : FURTHEST_COLOR) ||
            (exact && key.isLine !== other.isLine)),
      )
    if (
      group.every(isNew) &&
      (keys.length === 0 || group.length > 1 || (exact && widthOf(group[0]!.sample) > 1.2 * em))
    )
      keys.push(...group)
  }
  const named = new Set(keys.map(({ name }) => name[0]))
  for (const { name } of keys) {
    // The list grows as its further lines are found.
    for (const line of name) {
      const next = labelsIn(grow(line, 0, em)).find(
        (label) =>
          !named.has(label) &&
          Math.abs(label.left - line.left - 0.5 * em) < em &&
          leadingOf(line, label, false) <= WIDEST_LEADING,
      )
      if (next && named.add(next)) name.push(next)
    }
    texts.take('legend', name)
  }
  return clustersOf(keys, ({ sample }) => middleX(sample), em).flatMap((column) =>
    sortedBy(column, ({ sample }) => sample.top),
  )
}

/** Each sample with the label on its right (1) or its left (-1). */
function keysOn(side: 1 | -1, samples: Sample[], labelsIn: Finder<Label>, em: number): Key[] {
  const gapOf = ({ sample }: Sample, label: Label) => {
    const gap = side > 0 ? label.left - sample.right : sample.left - label.right
    const miss = Math.abs(middleY(sample) - middleY(label))
    const isBeside = gap > -0.6 * em && gap < WIDEST_GAP * em && gapIn(sample, label, 1) < 0.35 * em && miss < 0.8 * em
    return isBeside ? gap + (middleY(label) > middleY(sample) ? 3 : 2) * miss : Infinity
  }
  const pairs = pairUp(samples, ({ sample }) => labelsIn(grow(sample, WIDEST_GAP * em, 0.4 * em)), gapOf)
  return [...pairs].map(([sample, label]) => ({ ...sample, name: [label] }))
}

function areNeighbours(one: Key, other: Key, em: number, grain: number): boolean {
  const [a, b] = [one.sample, other.sample]
  const areAlike =
    one.isLine !== other.isLine ||
    Math.abs(widthOf(a) - widthOf(b)) < (one.isLine || one.marker !== other.marker ? 0.4 : 0.15) * em + 4 * grain
  if (!areAlike) return false
  if (Math.abs(middleX(a) - middleX(b)) < 0.3 * em) return gapIn(a, b, 1) < 4 * em
  const gap = gapIn(bounds([a, one.name[0]!]), bounds([b, other.name[0]!]), 0)
  return Math.abs(middleY(a) - middleY(b)) < 0.3 * em ? gap < 14 * em : gap < 0 && gapIn(a, b, 1) < 1.5 * em
}

/**
 * About the number of keys that show what is drawn elsewhere. It is 0 for ticks, bars and points with their labels,
 * which look alike or are parts of the drawing.
 */
function meritOf(keys: Key[], drawn: Part[], { texts, em, exact }: Surroundings): number {
  const numbers = keys.filter(({ name }) => texts.isNumber(name[0]!))
  const looksAlike = (key: Key, other: Key) =>
    colorGap(key.color, other.color) < (exact ? 1 : 12) && key.marker === other.marker
  const looks = count(keys, (key, at) => !keys.slice(0, at).some((other) => looksAlike(key, other)))
  // Hatching and the pattern of dashes are not known, so keys that differ only by them look the same.
  const isPatterned =
    keys.length <= 6 &&
    keys.every(({ sample, isLine }) => widthOf(sample) > 1.2 * em && (isLine || numbers.length === 0))
  const amounts = numbers.filter(({ name }) => !isYear(name[0]!))
  const areValues = exact
    ? numbers.length === keys.length &&
      (keys.length === 1 ||
        (keys[0]!.marker && !keys[0]!.isLine && amounts.some(({ name }) => /[.,%]/.test(name[0]!.text))))
    : amounts.length >= keys.length / 2 && (keys.length < 3 || keys.some(({ isLine }) => isLine))
  if (
    areValues ||
    (looks <= keys.length / 2 && !isPatterned) ||
    (keys.length === 1 && keys[0]!.name[0]!.text.length < 2)
  )
    return 0

  const own = new Set(keys.flatMap(({ sample }) => sample.marks))
  const others = drawn.filter(({ marks }) => !own.has(marks[0]!))
  const isAttached = ({ sample, isLine }: Key) =>
    others.some(
      (part) => gapBetween(part, sample) < ('points' in part ? 0.8 : 0.1) * em && touches(part, sample, em),
    ) ||
    (!isLine && count(others, (part) => !('center' in part) && isFellowBar(part, sample, em)) > 1)
  if (count(keys, isAttached) > keys.length / 2) return 0
  const matchOf = ({ color, sample }: Key) => {
    const gapOf = (part: Part) =>
      exact
        ? Math.min(...part.marks.map((mark) => colorGap(mark.color, color))) * 5
        : Math.min(colorGap(part.color, color), tintGap(part.color, color))
    // An icon may have a twin, but a series draws more than its key does.
    let length = 0
    const near = sortedBy(
      others.filter((other) => gapOf(other) < FURTHEST_COLOR),
      gapOf,
    )
    const largest = least(near, (other) => -widthOf(other) - heightOf(other))!
    for (const part of near) {
      length += widthOf(part) + heightOf(part)
      if (length > 2.5 * Math.min(widthOf(sample) + heightOf(sample), 2 * em))
        return (1 - gapOf(part) / FURTHEST_COLOR) / (1 + gapBetween(sample, largest) / (30 * em))
    }
    return 0
  }
  const matches = keys.map(matchOf)
  if (count(matches, (match) => match > 0) < 0.4 * keys.length) return 0
  const gaps = sum(keys, ({ sample, name }) => gapBetween(sample, name[0]!)) / em
  return Math.max(0.01, sum(matches, Number) + 0.2 * (keys.length - numbers.length) - 0.15 * gaps)
}

/** It is as thick and stands on the same base, but is longer or shorter. */
const isFellowBar = (part: Part, sample: Part, em: number): boolean =>
  colorGap(part.color, sample.color) < 12 &&
  heightOf(sample) > 0.2 * em &&
  ([0, 1] as const).some((along) => {
    const [base, thickness, length] = [
      along ? part.bottom - sample.bottom : part.left - sample.left,
      ...[across(along), along].map((own) => extentOf(part, own) - extentOf(sample, own)),
    ].map(Math.abs)
    return base! < 0.15 * em && thickness! < 0.15 * em && length! > 0.3 * em
  })

/** As a bar touches the next, a marker its line, or a leader its slice. */
function touches(part: Part | Path, sample: Part, em: number): boolean {
  if ('points' in part)
    return (
      colorGap(part.color, sample.color) < 40 &&
      [sample.left, sample.right].some((x) => distanceToPath([x, middleY(sample)], part.points) < 0.8 * em)
    )
  return (
    areaOf(part) > 0 &&
    !holds(part, sample) &&
    !isPale(part.color) &&
    gapIn(part, sample, 0) > -0.1 * em &&
    !holds(sample, part)
  )
}

/** It stands in a row or a column with the name of a key. */
export const isInLegend = (label: Label, keys: Key[], em: number): boolean =>
  keys.some(({ name: [name] }) =>
    gapIn(name!, label, 1) < -0.5 * em
      ? gapIn(name!, label, 0) < 6 * em
      : Math.abs(name!.left - label.left) < 0.4 * em && gapIn(name!, label, 1) < 1.2 * em,
  )

const isDashed = ([first]: Shape[]): boolean => Boolean((first as Stroke).dashed)

/** Which key shows each series. Of those that look the same, the first key goes with the first series. */
export function keysOf<Shown extends Look & { form?: string; marks: Shape[] }>(
  series: Shown[],
  { keys, em, exact }: Figure,
): Map<Shown, Key> {
  const drawn = bounds(series.flatMap(({ marks }) => marks))
  return pairUp(
    series,
    () => keys,
    (own, key) => {
      const face = own.form === 'bar' ? key.sample.marks[0]!.color : key.color
      const gap = Math.min(colorGap(own.color, face), (exact ? 20 : 0) + tintGap(own.color, face))
      if (gap > FURTHEST_COLOR) return Infinity
      const formGap = (own.form === 'line') === key.isLine ? 0 : 3
      const markerGap = own.marker === key.marker || own.form === 'bar' ? 0 : 2
      const dashGap = isDashed(own.marks) === isDashed(key.sample.marks) ? 0 : 1
      const farGap = gapBetween(key.sample, drawn) > 12 * em ? 0.5 : 0
      return gap + formGap + markerGap + dashGap + farGap + (series.indexOf(own) + keys.indexOf(key)) / 1000
    },
  )
}
