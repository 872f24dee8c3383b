// Pies and rings: each slice with its name and its value.

import { commonest, count, least, splitWhere } from '../../marks/collections.ts'
import { bounds, heightOf, widthOf } from '../../marks/geometry.ts'
import { distance, distanceToRect, headingOf, middleOf, turnBetween } from '../../marks/plane.ts'
import type { Point, Rect, Shape } from '../../marks/types.ts'
import type { Label } from '../types.ts'
import { joined, termsOf } from './amounts.ts'
import { isGray, tintGap } from './colors.ts'
import { keysOf } from './legend.ts'
import { gapBetween, gapIn, pairUp, sortedBy } from './places.ts'
import { clashDoubt, printedValue } from './printed.ts'
import { measured } from './scales.ts'
import type { Pie, Slice } from './slices.ts'
import { type Block, blockOf, blocksOf } from './texts.ts'
import type { Figure, Reading, Unit, Value } from './types.ts'

/** Of the radius, and ems beyond that. A slice's label lies no further from the rim, unless a leader goes to it. */
const [REACH, EM_REACH] = [0.45, 1.5]
/** Points of per cent, by which a slice may be off its printed share, beside its grain. */
const SHARE_SLACK = 1
/** Ems from a leader's end to its label. */
const LEADER_REACH = 1.2

interface Leader {
  /** At the pie, and away from it. */
  ends: [Point, Point]
  marks: Shape[]
}

function leadersOf({ center, radius }: Pie, { parts, em }: Figure): Leader[] {
  const strokes = [...new Set([...parts.lines, ...parts.rules.flat()].map(({ marks }) => marks[0]!))].filter(
    (mark) =>
      mark.points.length > 1 &&
      Math.max(widthOf(mark), heightOf(mark)) < 1.5 * radius &&
      distanceToRect(center, mark) < 2.5 * radius,
  )
  if (strokes.length > 300) return []
  const endsOf = ({ points }: Shape) =>
    sortedBy([points[0]!, points.at(-1)!], (end) => distance(end, center)) as [Point, Point]
  return strokes.flatMap((stroke) => {
    const [near, far] = endsOf(stroke)
    if (
      Math.abs(distance(near, center) - 0.8 * radius) > 0.35 * radius + 0.3 * em ||
      distance(far, center) < radius + 0.2 * em
    )
      return []
    const next = strokes.find((other) => other !== stroke && distance(endsOf(other)[0], far) < 0.2 * em)
    return [{ ends: [near, next ? endsOf(next)[1] : far], marks: next ? [stroke, next] : [stroke] }]
  })
}

/** Parts "South America 42%" and "42% South America" into the name and the number. */
function partValues({ texts }: Figure, near: Label[]): void {
  for (const label of near) {
    const terms = termsOf(label)
    const isValue = (term: Label, at: number) => {
      const bare = joined([term])
      const isAtEnd = at === 0 || at >= terms.length - 2
      return (
        isAtEnd &&
        (texts.amountOf(bare) ? texts.isNumber(bare) : /^\(?[\d.,]+%?[;,]$/.test(term.text)) &&
        (/%/.test(term.text) || (at >= terms.length - 2 && (at === terms.length - 1 || /%/.test(terms.at(-1)!.text))))
      )
    }
    const parts = splitWhere(terms, (term, _, at) => isValue(term, at) || isValue(terms[at - 1]!, at - 1))
    if (parts.length > 1) texts.split(label, parts.map(joined))
  }
}

export function readPie(pie: Pie, figure: Figure): Reading | undefined {
  const { texts, em, grain, doubts } = figure
  const { slices, radius, center } = pie
  const leaders = leadersOf(pie, figure)
  const isNear = (label: Label) => distanceToRect(center, label) < 2.5 * radius + 2 * em
  partValues(figure, texts.free.filter(isNear))
  const near = texts.free.filter(isNear)

  /** How badly a text lies for a slice: under 1 where it is plainly that slice's. */
  const strayOf = (slice: Slice, box: Rect): number => {
    const offOf = (point: Point) => turnBetween(headingOf(slice.center, point), slice.start + slice.sweep / 2)
    const leader = least(leaders, ({ ends }) =>
      distanceToRect(ends[1], box) < LEADER_REACH * em
        ? distanceToRect(ends[1], box) + Math.abs(ends[1][1] - middleOf(box)[1])
        : Infinity,
    )
    const beyond = distanceToRect(slice.center, box) - radius
    if (leader && beyond > 0 && offOf(leader.ends[0]) <= slice.sweep / 2 + 1) return 0.1
    if (beyond > REACH * radius + EM_REACH * em) return Infinity
    const [x, y] = slice.center
    const nearest: Point = beyond > 0 ? [Math.min(box.right, Math.max(box.left, x)), middleOf(box)[1]] : middleOf(box)
    const off = Math.min(offOf(nearest), offOf(middleOf(box)))
    if (pie.isRing && distance(middleOf(box), [x, y]) < 0.3 * radius) return Infinity
    const outside = (Math.max(0, off - slice.sweep / 2) * Math.PI * radius) / 180 / em
    return outside > 4
      ? Infinity
      : 0.2 + off / 90 + outside / 2 + Math.max(0, beyond) / (4 * em) + (leader && beyond > 0 ? 1 : 0)
  }
  const inkCost = (slice: Slice, { color }: Label) =>
    isGray(color) ? 0 : tintGap(color, slice.color) < 40 ? -0.2 : 0.5

  // A number is placed by the text that it is part of.
  const numbers = near.filter(texts.isNumber)
  const lineOf = (label: Label) =>
    bounds(
      near.filter(
        (other) =>
          gapIn(label, other, 1) < -0.3 * em &&
          gapIn(label, other, 0) < 0.8 * em &&
          (other === label || texts.isNumber(label) !== texts.isNumber(other)),
      ),
    )
  const boxes = new Map(near.map((label) => [label, lineOf(label)]))
  const error = (100 * grain) / (Math.PI * radius)
  const shareOf = ({ sweep }: Slice) => (100 * sweep) / (pie.whole > 270 ? 360 : pie.whole)
  const guessOf = (slice: Slice, label: Label, total: number) =>
    texts
      .amountOf(label)!
      .guesses.find(
        ({ value, step }) =>
          Math.abs(value - (shareOf(slice) * total) / 100) <=
          step / 2 + ((SHARE_SLACK + 3 * error + (total === 100 ? shareOf(slice) / 50 : 0)) * total) / 100,
      )
  const pairsFor = (total: number) =>
    pairUp(
      slices,
      () => numbers,
      (slice, label) => {
        const stray = strayOf(slice, boxes.get(label)!) + inkCost(slice, label)
        const guess = guessOf(slice, label, total)
        const isPercent = texts.amountOf(label)!.unit[1] === '%'
        if (guess && (total === 100 || !isPercent))
          return Math.min(stray, isPercent ? 8 : Infinity) + Number(guess !== texts.amountOf(label)!.guesses[0])
        return stray < 1.5 && isPercent && total === 100 ? 10 + stray : Infinity
      },
    )
  const placed = pairUp(
    slices,
    () => numbers,
    (slice, label) => strayOf(slice, boxes.get(label)!),
  )
  const totals = sortedBy([...placed], ([{ sweep }]) => -sweep)
    .slice(0, 4)
    .map(([slice, label]) => (100 * texts.amountOf(label)!.guesses[0].value) / shareOf(slice))
  const agreeing = (total: number) =>
    count([...pairsFor(total)], ([slice, label]) => guessOf(slice, label, total) !== undefined)
  const total = least([100, ...totals.filter((own) => own > 0)], (own) =>
    own === 100
      ? -agreeing(own) - 0.5
      : agreeing(own) >= Math.max(2, 0.75 * placed.size, 0.4 * slices.length)
        ? -agreeing(own)
        : Infinity,
  )!
  const printed = pairsFor(total)
  const proven = agreeing(total)
  for (const label of printed.values()) texts.take('data-label', [label])

  const keys = keysOf(slices, figure)
  const words = texts.free.filter(
    (label) => boxes.has(label) && /[\p{L}\d]/u.test(label.text) && !(texts.isNumber(label) && /%/.test(label.text)),
  )
  const nameCost = (slice: Slice, block: Block) => {
    const value = printed.get(slice)
    const isBesideValue =
      value &&
      gapBetween(block, value) < 0.8 * em &&
      Math.min(gapIn(block, value, 0), gapIn(block, value, 1)) < -0.3 * em
    const size = Math.abs(Math.log(block.labels[0]!.size / em)) + (texts.isNumber(block.labels[0]!) ? 0.5 : 0)
    const stray = strayOf(slice, block.labels.length === 1 ? boxes.get(block.labels[0]!)! : block)
    if (isBesideValue && texts.isNumber(block.labels[0]!))
      return /^(?:19|20)\d\d$/.test(block.labels[0]!.text) ? 0 : 1.5
    return isBesideValue
      ? (gapIn(block, value, 1) < -0.3 * em ? -2 : -1) + Math.min(stray, 3) / 4 + gapBetween(block, value) / em / 2
      : stray + size + inkCost(slice, block.labels[0]!)
  }
  const unnamed = keys.size > slices.length / 2 ? [] : slices
  const hasValue = (label: Label) =>
    [...printed.values()].some(
      (value) => gapIn(value, label, 1) < -0.3 * em && value.left > label.left && gapIn(value, label, 0) < 0.8 * em,
    )
  const ways = [blocksOf(words, (above) => !hasValue(above)), words.map((label) => blockOf([label]))]
  const names = least(
    ways.map((blocks) => pairUp(unnamed, () => blocks, nameCost)),
    ({ size }) => -size,
  )!
  for (const { labels } of names.values()) texts.take('legend', labels)

  const sweeps = slices.map(({ sweep }) => sweep)
  // Equal parts with names are the steps of a cycle.
  const areEqual = Math.max(...sweeps) - Math.min(...sweeps) < 2 && keys.size === 0 && (pie.isRing || slices.length > 2)
  const isNamed = Math.max(keys.size, names.size) >= Math.max(2, 0.6 * slices.length)
  const isWhole = pie.whole > 350
  if (proven < Math.min(2, slices.length / 2) && !(isNamed && isWhole && !areEqual)) return undefined
  if (!isWhole && proven < 0.6 * slices.length) return undefined
  if (!isWhole && pie.whole > 270) doubts.push('a part of the pie was not found')

  const unit = (
    total === 100 && !printed.size
      ? ['', '%']
      : [0, 1].map((side) => commonest([...printed.values()], (label) => texts.amountOf(label)!.unit[side]))
  ) as Unit
  const clashes: string[] = []
  const shownOf = (slice: Slice): Value => {
    const label = printed.get(slice)
    const guess = label && guessOf(slice, label, total)
    if (guess) return printedValue(label, texts.amountOf(label)!, guess)
    const value = measured((shareOf(slice) * total) / 100, (error * total) / 100, total, unit)
    if (label) clashes.push(`"${label.text}" against ${value.text}`)
    return value
  }
  const area = bounds(slices)
  const rows = slices.map((slice) => {
    const { left, top, right, bottom } = slice
    const labels = names.get(slice)?.labels ?? keys.get(slice)?.name
    return {
      heading: labels ? { labels } : { left, top, right, bottom, text: '' },
      cells: [{ left, top, right, bottom, shown: shownOf(slice) }],
      order: figure.keys.indexOf(keys.get(slice)!),
    }
  })
  doubts.push(...clashDoubt(clashes))
  return {
    chartType: pie.isRing ? 'ring' : 'pie',
    axes: [],
    header: [
      { ...area, text: '' },
      { ...area, text: '' },
    ],
    rows: keys.size === slices.length ? sortedBy(rows, ({ order }) => order) : rows,
    area,
    marks: [pie, ...leaders].flatMap(({ marks }) => marks),
  }
}
