// Legends: keys, each a sample of a series beside its name.

import { isPale } from '../../../layout/rules.ts'
import { connectedGroups, count, least, median, sum } from '../../../marks/collections.ts'
import {
  areaOf,
  bounds,
  type Finder,
  grow,
  heightOf,
  holds,
  holdsPoint,
  indexRects,
  middleX,
  middleY,
  widthOf,
} from '../../../marks/geometry.ts'
import { distanceToPath } from '../../../marks/plane.ts'
import type { Shape, Stroke } from '../../../marks/types.ts'
import type { Label } from '../../types.ts'
import { colorGap, groupByColor, isGray, SAME_THIN, tintGap } from '../colors.ts'
import {
  across,
  centerOf,
  clustersOf,
  extentOf,
  gapBetween,
  gapIn,
  HAIR,
  LOOSE,
  pairUp,
  SLIP,
  sizeOf,
  sortedBy,
  stepsOf,
} from '../places.ts'
import type { Figure, Key, Look, Part, Path } from '../types.ts'
import { isYear } from './amounts.ts'
import { dropMarkerLetters, partNames, type Sample, samplesOf } from './samples.ts'
import { isLevel, leadingOf, WIDEST_LEADING } from './texts.ts'

/** Ems from a sample to its name. */
const WIDEST_GAP = 2.8
/** By `tintGap`. A series that is further from a key is not the one that it shows. */
const FURTHEST_COLOR = 75
/** By `colorGap`. In a picture, keys that are nearer look the same. */
const SAME_KEY = 12
/** Ems. A wider sample is no marker and no icon. */
const WIDE = 1.25
/** Ems between keys: in a row, in a column, and from one centred row to the next. */
const SPACING = { row: 14, column: 4, rows: 1.5 }
/** Ems from one key of a list to the next. */
const LIST_PITCH = 2.2
/** Ems from a leader to its slice. */
const ATTACHED = 0.8
/** Ems. A key that is so far from its series counts half. */
const HALF_MERIT = 30
/** In keys: what a name that is no number adds, and what an em between a sample and its name takes away. */
const WORTH = { word: 0.2, gap: 0.15 }
/** Of a legend's keys, so many show something that is drawn. */
const FEWEST_SHOWN = 0.4
const [MOST_KEYS, MOST_PATTERNS] = [40, 6]

type Surroundings = Omit<Figure, 'keys' | 'doubts'>

export function findLegend(figure: Surroundings): Key[] {
  const { parts, texts, em, grain, exact } = figure
  const samples = samplesOf(parts, em)
  if (samples.length === 0) return []
  partNames(texts, samples)
  dropMarkerLetters(
    texts,
    parts.spots.filter(({ color }) => !isGray(color)),
  )
  const labelsIn = indexRects(texts.free.filter(isLevel))
  const drawn = [...parts.boxes, ...parts.spots, ...parts.lines, ...parts.polygons, ...parts.rules[1]]
  const groups = ([1, -1] as const).flatMap((side) => {
    const keys = keysOn(side, samples, labelsIn, em)
    if (keys.length > 10 * MOST_KEYS) return []
    return connectedGroups(keys, (key) => keys.filter((other) => areNeighbours(key, other, em, grain)))
      .map((group) => withoutStrays(group, em))
      .filter((group) => group.length <= MOST_KEYS && (side > 0 || exact || group.length > 1))
      .map((group) => ({
        group,
        merit: meritOf(group, drawn, figure) * (side > 0 || exact || widthOf(group[0]!.sample) > WIDE * em ? 1 : 0.6),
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
      (keys.length === 0 || group.length > 1 || (exact && widthOf(group[0]!.sample) > WIDE * em))
    )
      keys.push(...group)
  }
  // Where keys stand a line apart, a line with no key is one whose key a picture lost.
  const pitch =
    median(
      stepsOf(
        sortedBy(
          keys.map(({ sample }) => middleY(sample)),
          Number,
        ),
      ),
    ) / em
  const mostLeading = !exact && areListed(keys, em) ? 0.85 * pitch : Infinity
  const named = new Set(keys.map(({ name }) => name[0]))
  for (const { name } of keys) {
    // The list grows as its further lines are found.
    for (const line of name) {
      const next = labelsIn(grow(line, 0, em)).find(
        (label) =>
          !named.has(label) &&
          Math.abs(label.left - line.left - LOOSE * em) < em &&
          leadingOf(line, label, false) <= Math.min(WIDEST_LEADING, mostLeading),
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
    const isBeside =
      gap > -LOOSE * em && gap < WIDEST_GAP * em && gapIn(sample, label, 1) < SLIP * em && miss < 0.8 * em
    return isBeside ? gap + (middleY(label) > middleY(sample) ? 3 : 2) * miss : Infinity
  }
  const pairs = pairUp(samples, ({ sample }) => labelsIn(grow(sample, WIDEST_GAP * em, 0.4 * em)), gapOf)
  return [...pairs].map(([sample, label]) => ({ ...sample, name: [label] }))
}

/**
 * A point at the plot's edge may stand beside the legend's title, but further from it than keys are from their names,
 * or out of line.
 */
function withoutStrays(keys: Key[], em: number): Key[] {
  const gapOf = ({ sample, name }: Key) => gapBetween(sample, name[0]!)
  const usual = median(keys.map(gapOf))
  const isInLine = (key: Key) =>
    keys.some(
      (other) =>
        other !== key &&
        ([0, 1] as const).some(
          (along) => Math.abs(centerOf(key.sample, along) - centerOf(other.sample, along)) < SLIP * em,
        ),
    )
  const isRepeated = (key: Key) =>
    keys.some((other) => other !== key && colorGap(key.color, other.color) < SAME_KEY && key.marker === other.marker)
  return keys.length < 3
    ? keys
    : keys.filter((key) => gapOf(key) < 2 * usual + LOOSE * em && (isInLine(key) || !isRepeated(key)))
}

function areNeighbours(one: Key, other: Key, em: number, grain: number): boolean {
  const [a, b] = [one.sample, other.sample]
  const areAlike =
    one.isLine !== other.isLine ||
    Math.abs(widthOf(a) - widthOf(b)) < (one.isLine || one.marker !== other.marker ? 0.4 : 0.15) * em + 4 * grain
  if (!areAlike) return false
  if (Math.abs(middleX(a) - middleX(b)) < SLIP * em) return gapIn(a, b, 1) < SPACING.column * em
  const gap = gapIn(bounds([a, one.name[0]!]), bounds([b, other.name[0]!]), 0)
  return Math.abs(middleY(a) - middleY(b)) < SLIP * em
    ? gap < SPACING.row * em
    : gap < 0 && gapIn(a, b, 1) < SPACING.rows * em
}

/**
 * About the number of keys that show what is drawn elsewhere. It is 0 for ticks, bars and points with their labels,
 * which look alike or are parts of the drawing.
 */
function meritOf(keys: Key[], drawn: Part[], figure: Surroundings): number {
  const { texts, em } = figure
  const isList = areListed(keys, em)
  if (!areDistinct(keys, figure) || (!isList && areValues(keys, figure))) return 0
  const own = new Set(keys.flatMap(({ sample }) => sample.marks))
  const others = drawn.filter(({ marks }) => !own.has(marks[0]!))
  const isAttached = ({ sample, isLine }: Key) =>
    others.some((part) => touches(part, sample, em)) ||
    (!isLine && count(others, (part) => !('center' in part) && isFellowBar(part, sample, em)) > 1)
  if (count(keys, isAttached) > keys.length / 2) return 0
  const matches = keys.map((key) => matchOf(key, others, isList, figure))
  if (count(matches, (match) => match > 0) < FEWEST_SHOWN * keys.length) return 0
  const words = count(keys, ({ name }) => !texts.isNumber(name[0]!))
  const gaps = sum(keys, ({ sample, name }) => gapBetween(sample, name[0]!)) / em
  return Math.max(Number.MIN_VALUE, sum(matches, Number) + WORTH.word * words - WORTH.gap * gaps)
}

/** In a close column, each of its own colour. */
function areListed(keys: Key[], em: number): boolean {
  const steps = stepsOf(
    sortedBy(
      keys.map(({ sample }) => middleY(sample)),
      Number,
    ),
  )
  const isFlush = keys.every(({ sample }) => Math.abs(middleX(sample) - middleX(keys[0]!.sample)) < SLIP * em)
  return (
    keys.length > 1 &&
    median(steps) < LIST_PITCH * em &&
    isFlush &&
    groupByColor(keys, false).length > 0.7 * keys.length
  )
}

function areDistinct(keys: Key[], { texts, em, exact }: Surroundings): boolean {
  const looksAlike = (key: Key, other: Key) =>
    colorGap(key.color, other.color) < (exact ? 1 : SAME_KEY) && key.marker === other.marker
  const looks = count(keys, (key, at) => !keys.slice(0, at).some((other) => looksAlike(key, other)))
  // Hatching and the pattern of dashes are not known, so wide keys that look the same may differ by them.
  const mayBePatterned = ({ sample, isLine, name }: Key) =>
    widthOf(sample) > WIDE * em && (isLine || !texts.isNumber(name[0]!))
  return looks > keys.length / 2 || (keys.length <= MOST_PATTERNS && keys.every(mayBePatterned))
}

/** Points with their data labels. A picture has scraps of lines beside those too, so it must show more. */
function areValues(keys: Key[], { texts, exact }: Surroundings): boolean {
  const names = keys.map(({ name }) => name[0]!)
  const amounts = names.filter((name) => texts.isNumber(name) && !isYear(name))
  if (keys.length === 1) return texts.isNumber(names[0]!) || names[0]!.text.length < 2
  if (!exact) return amounts.length >= keys.length / 2 && (keys.length < 3 || keys.some(({ isLine }) => isLine))
  return (
    amounts.length === keys.length &&
    keys.every(({ marker, isLine }) => marker && !isLine) &&
    amounts.some(({ text }) => /[.,%]/.test(text))
  )
}

/** From 0 to 1: how near in colour, and in place, what the key shows is. */
function matchOf({ color, sample }: Key, drawn: Part[], isListed: boolean, { em, exact }: Surroundings): number {
  const gapOf = (part: Part) =>
    exact
      ? 5 * Math.min(...part.marks.map((mark) => colorGap(mark.color, color)))
      : Math.min(colorGap(part.color, color), tintGap(part.color, color))
  const near = sortedBy(
    drawn.filter((part) => gapOf(part) < FURTHEST_COLOR),
    gapOf,
  )
  const largest = least(near, (part) => -sizeOf(part))
  // An icon may have a twin, but a series draws more than that. In a list of keys, one point is enough.
  let size = 0
  for (const part of near) {
    size += sizeOf(part)
    if (size > (isListed ? 0.4 : 2.5) * Math.min(sizeOf(sample), 2 * em))
      return (1 - gapOf(part) / FURTHEST_COLOR) / (1 + gapBetween(sample, largest!) / (HALF_MERIT * em))
  }
  return 0
}

/** It is as thick and stands on the same base, but is longer or shorter. */
const isFellowBar = (part: Part, sample: Part, em: number): boolean =>
  colorGap(part.color, sample.color) < SAME_KEY &&
  heightOf(sample) > 0.2 * em &&
  ([0, 1] as const).some((along) => {
    const [base, thickness, length] = [
      along ? part.bottom - sample.bottom : part.left - sample.left,
      ...[across(along), along].map((own) => extentOf(part, own) - extentOf(sample, own)),
    ].map(Math.abs)
    return base! < 0.15 * em && thickness! < 0.15 * em && length! > SLIP * em
  })

/** As a bar touches the next, a marker the corner of its line, or a leader its slice. */
function touches(part: Part | Path, sample: Part, em: number): boolean {
  if (gapBetween(part, sample) > ('points' in part ? ATTACHED : HAIR) * em) return false
  if ('points' in part)
    return (
      colorGap(part.color, sample.color) < SAME_THIN &&
      ('width' in part.marks[0]!
        ? part.points.some((point) => holdsPoint(grow(sample, SLIP * em), ...point))
        : [sample.left, sample.right].some((x) => distanceToPath([x, middleY(sample)], part.points) < ATTACHED * em))
    )
  return (
    areaOf(part) > 0 &&
    !holds(part, sample) &&
    !isPale(part.color) &&
    gapIn(part, sample, 0) > -HAIR * em &&
    !holds(sample, part)
  )
}

/** It stands in a row or a column with the name of a key. */
export const isInLegend = (label: Label, keys: Key[], em: number): boolean =>
  keys.some(({ name: [name] }) =>
    gapIn(name!, label, 1) < -LOOSE * em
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
