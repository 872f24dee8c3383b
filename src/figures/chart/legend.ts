// Legends: keys, each a sample of a series beside its name.
import { connectedGroups, count, least, splitWhere, sum } from '../../marks/collections.ts'
import { areaOf, bounds, grow, heightOf, holds, indexRects, middleX, middleY, widthOf } from '../../marks/geometry.ts'
import type { Shape, Stroke } from '../../marks/types.ts'
import { wordsOf } from '../labels.ts'
import type { Label } from '../types.ts'
import { joined } from './amounts.ts'
import { colorGap, isGray, tintGap } from './colors.ts'
import { across, clustersOf, extentOf, gapBetween, gapIn, pairUp, sortedBy } from './places.ts'
import { isLevel, leadingOf, type Texts, WIDEST_LEADING } from './texts.ts'
import type { Figure, Key, Look, Part, Parts } from './types.ts'

/** Ems, of a key's sample. */
const [SHORTEST, LONGEST, SHORTEST_LINE, HIGHEST] = [0.25, 5.5, 0.75, 1.7]
/** Ems from a sample to its name. */
const WIDEST_GAP = 2.8
/** By `tintGap`. A series that is further from a key is not the one that it shows. */
const FURTHEST_COLOR = 75
const MOST_KEYS = 40

type Sample = Omit<Key, 'name'>

/** A box, a marker, or a short line with any marker that lies on it. */
function samplesOf({ boxes, spots, rules, lines }: Parts, em: number): Sample[] {
  const isSmall = (part: Part) =>
    widthOf(part) >= SHORTEST * em && widthOf(part) <= LONGEST * em && heightOf(part) <= HIGHEST * em
  const spotted = new Set(spots.map(({ marks }) => marks[0]))
  const solids = [...spots, ...boxes.filter(({ marks }) => !spotted.has(marks[0]))].filter(
    (part) => isSmall(part) && heightOf(part) > 0.15 * em,
  )
  const outlined = new Set(boxes.filter((box) => heightOf(box) > 0.2 * em).flatMap(({ marks }) => marks))
  const dashes = [...rules[1], ...lines.filter((line) => heightOf(line) < 0.2 * em)].filter(
    (rule) => widthOf(rule) <= LONGEST * em && !outlined.has(rule.marks[0]!),
  )
  const [solidsIn, dashesIn] = [indexRects(solids), indexRects(dashes)]
  const riders = new Set<Part>()
  const linksOf = (dash: Part) =>
    dashesIn(grow(dash, 0.5 * em, 0.05 * em)).filter(({ color }) => colorGap(color, dash.color) < 40)
  const strung = connectedGroups(dashes, linksOf).flatMap((pieces): Sample[] => {
    const line = bounds(pieces)
    const own = solidsIn(line).filter(
      (solid) =>
        Math.abs(middleY(solid) - middleY(line)) < 0.25 * em &&
        widthOf(solid) <= HIGHEST * em &&
        heightOf(solid) > 0.2 * em,
    )
    const sample = {
      ...bounds([line, ...own]),
      color: pieces[0]!.color,
      marks: [...pieces, ...own].flatMap(({ marks }) => marks),
    }
    if (!isSmall(sample) || widthOf(sample) < SHORTEST_LINE * em) return []
    for (const solid of own) riders.add(solid)
    return [{ sample, color: sample.color, marker: own[0]?.marker, isLine: true }]
  })
  const alone = solids.filter((solid) => !riders.has(solid))
  return [...strung, ...alone.map((sample) => ({ sample, color: sample.color, marker: sample.marker, isLine: false }))]
}

/** Cuts a line of names that was read across their samples. */
function partNames(texts: Texts, samples: Sample[]): void {
  const samplesIn = indexRects(samples.map(({ sample }) => sample))
  for (const label of texts.free) {
    const inside = isLevel(label) && label.text.includes(' ') ? samplesIn(label) : []
    if (inside.length === 0) continue
    const parts = splitWhere(wordsOf(label), (word, before) =>
      inside.some(
        (sample) =>
          middleX(sample) > before.at(-1)!.right &&
          middleX(sample) < word.left &&
          widthOf(sample) < word.left - before.at(-1)!.right + 0.2 * label.size,
      ),
    )
    if (parts.length > 1) texts.split(label, parts.map(joined))
  }
}

export function findLegend(parts: Parts, texts: Texts, em: number, grain: number, exact: boolean): Key[] {
  const samples = samplesOf(parts, em)
  if (samples.length === 0) return []
  partNames(texts, samples)
  const labels = texts.free.filter(isLevel)
  const labelsIn = indexRects(labels)
  const drawn = [...parts.boxes, ...parts.spots, ...parts.lines, ...parts.polygons, ...parts.rules[1]]
  const keysOn = (side: 1 | -1): Key[] => {
    const gapOf = ({ sample }: Sample, label: Label) => {
      const gap = side > 0 ? label.left - sample.right : sample.left - label.right
      const isBeside = gap > -0.3 * em && gap < WIDEST_GAP * em && gapIn(sample, label, 1) < 0.35 * em
      const miss = Math.abs(middleY(sample) - middleY(label))
      return isBeside && miss < 0.8 * em ? gap + 2 * miss + (middleY(label) > middleY(sample) ? miss : 0) : Infinity
    }
    const pairs = pairUp(samples, ({ sample }) => labelsIn(grow(sample, WIDEST_GAP * em, 0.4 * em)), gapOf)
    return [...pairs].map(([sample, label]) => ({ ...sample, name: [label] }))
  }
  const [after, before] = ([1, -1] as const).map((side) => {
    const keys = keysOn(side)
    if (keys.length > 10 * MOST_KEYS) return []
    const groups = connectedGroups(keys, (key) => keys.filter((other) => areNeighbours(key, other, em, grain))).filter(
      (group) => isLegend(group, drawn, texts, em, exact) && (side > 0 || group.length > 1 || exact),
    )
    // A lone key may be any mark with a word beside it.
    const full = groups.filter((group) => group.length > 1)
    return (full.length > 0 || groups.length > 2 ? full : groups).flat()
  }) as [Key[], Key[]]
  const gapsOf = (keys: Key[]) => sum(keys, ({ sample, name }) => gapBetween(sample, name[0]!))
  const keys = least([after, before], (own) => gapsOf(own) / (100 * em) - own.length)!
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

/** Keys differ from one another, and show what is drawn elsewhere. Ticks, bars and points with their labels do not. */
function isLegend(keys: Key[], drawn: Part[], texts: Texts, em: number, exact: boolean): boolean {
  if (keys.length > MOST_KEYS) return false
  const own = new Set(keys.flatMap(({ sample }) => sample.marks))
  const others = drawn.filter(({ marks }) => !own.has(marks[0]!))
  const isShown = ({ color }: Key) =>
    others.some((part) =>
      exact ? part.color === color || part.marks.at(-1)!.color === color : tintGap(part.color, color) < FURTHEST_COLOR,
    )
  // The end of a line, a tick on its axis, or a bar on another.
  const isAttached = ({ sample, color }: Key) =>
    others.some((part) => gapBetween(part, sample) < 0.1 * em && touches(part, sample, color, em)) ||
    count(others, (part) => isFellowBar(part, sample, em)) > 1
  const areWords = keys.some(({ name }) => !texts.isNumber(name[0]!))
  const looks = keys.filter(
    (key, at) =>
      !keys
        .slice(0, at)
        .some((other) => colorGap(key.color, other.color) < (exact ? 1 : 12) && key.marker === other.marker),
  )
  if (count(keys, isShown) < keys.length / 2 || count(keys, isAttached) > keys.length / 2) return false
  if (keys.length === 1) return areWords && keys[0]!.name[0]!.text.length > 1 && (exact || !isGray(keys[0]!.color))
  if (looks.length > keys.length / 2)
    return areWords || keys.every(({ name }) => !/[.,%]/.test(name[0]!.text)) || !keys[0]!.marker
  // Dashes and hatching are not known, so keys that differ only by them look the same.
  return keys.length <= 6 && keys.every(({ sample }) => widthOf(sample) > 1.2 * em) && (areWords || keys[0]!.isLine)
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

function touches(part: Part & { points?: [number, number][] }, sample: Part, color: number, em: number): boolean {
  if (!part.points)
    return areaOf(part) > 0 && !holds(part, sample) && part.color !== 0xffffff && gapIn(part, sample, 0) > -0.1 * em
  return (
    colorGap(part.color, color) < 40 &&
    part.points.some(([x, y]) => holds(grow(sample, 0.2 * em), { left: x, top: y, right: x, bottom: y }))
  )
}

const isDashed = ([first]: Shape[]): boolean => Boolean((first as Stroke).dashed)

/** Which key shows each series. Of those that look the same, the first key goes with the first series. */
export function keysOf<Shown extends Look & { form?: string; marks: Shape[] }>(
  series: Shown[],
  { keys, exact }: Figure,
): Map<Shown, Key> {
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
      return gap + formGap + markerGap + dashGap + (series.indexOf(own) + keys.indexOf(key)) / 1000
    },
  )
}
