// The values of slices: printed shares or amounts, checked against the angles.

import { count, least } from '../../../marks/collections.ts'
import { boundsOfPoints } from '../../../marks/geometry.ts'
import type { Point } from '../../../marks/types.ts'
import type { Label } from '../../types.ts'
import { measured } from '../axes/scales.ts'
import { pairUp, sortedBy } from '../places.ts'
import { clashDoubt, printedValue } from '../plot/printed.ts'
import { commonUnitOf, isYear } from '../text/amounts.ts'
import type { Figure, Unit, Value } from '../types.ts'
import type { Placing } from './labels.ts'
import type { Pie, Slice } from './slices.ts'

/** Points of per cent, by which a slice may be off its printed share, beside its grain and 2% of its size. */
const SHARE_SLACK = 1
/** Per cent. A slice that is smaller may not show at all. */
const SMALLEST_SEEN = 1.6

export interface Shares {
  /** With those that are too thin to see, but have a label. */
  slices: Slice[]
  labels: Map<Slice, Label>
  values: Map<Slice, Value>
  /** How many printed values agree with their slices. */
  proven: number
}

export function sharesOf(pie: Pie, { labels: near, strayOf }: Placing, { texts, grain, doubts }: Figure): Shares {
  const numbers = near.filter(texts.isNumber)
  const amountOf = (label: Label) => texts.amountOf(label)!
  const isShare = (label: Label) => amountOf(label).unit[1] === '%'
  const error = (100 * grain) / (Math.PI * pie.radius)
  const shareOf = ({ sweep }: Slice) => (100 * sweep) / (pie.whole > 270 ? 360 : pie.whole)
  const guessOf = (slice: Slice, label: Label, total: number) => {
    const slack = ((SHARE_SLACK + 3 * error + shareOf(slice) / 50) * total) / 100
    return amountOf(label).guesses.find(
      ({ value, step }) => Math.abs(value - (shareOf(slice) * total) / 100) <= step / 2 + slack,
    )
  }
  const pairsFor = (total: number) =>
    pairUp(
      pie.slices,
      () => numbers,
      (slice, label) => {
        const [stray, guess] = [strayOf(slice, [label]), guessOf(slice, label, total)]
        if (!guess) return stray < 1.5 && isShare(label) && total === 100 ? 10 + stray : Infinity
        const miss = Math.abs((100 * guess.value) / total - shareOf(slice))
        // A share that agrees may stand anywhere, as in a legend.
        return (isShare(label) ? Math.min(stray, 8) : stray) + miss / 2 + Number(guess !== amountOf(label).guesses[0])
      },
    )
  const provenBy = (total: number) =>
    count([...pairsFor(total)], ([slice, label]) => guessOf(slice, label, total) !== undefined)

  // The whole is 100, unless most numbers are amounts that are in proportion to their slices.
  const placed = pairUp(
    pie.slices,
    () => numbers,
    (slice, label) => strayOf(slice, [label]),
  )
  const totals = sortedBy([...placed.values()].every(isYear) ? [] : [...placed], ([{ sweep }]) => -sweep)
    .slice(0, 4)
    .map(([slice, label]) => (100 * amountOf(label).guesses[0].value) / shareOf(slice))
    .filter((own) => own > 0 && provenBy(own) >= Math.max(2, 0.75 * placed.size, 0.4 * pie.slices.length))
  const total = least([100, ...totals], (own) => -provenBy(own))!
  const labels = pairsFor(total)
  const proven = provenBy(total)

  const slices = [...pie.slices]
  const taken = new Set(labels.values())
  for (const label of proven > 1 && total === 100 ? numbers : []) {
    if (taken.has(label) || !isShare(label) || amountOf(label).guesses[0].value > SMALLEST_SEEN) continue
    const unseen = least(
      pie.slices.map((next) => seamBefore(next, pie.radius)),
      (seam) => strayOf(seam, [label]),
    )
    if (!unseen) continue
    labels.set(unseen, label)
    slices.splice(
      slices.findIndex(({ start }) => start === unseen.start),
      0,
      unseen,
    )
  }

  const unit: Unit = labels.size === 0 ? ['', '%'] : commonUnitOf([...labels.values()].map(amountOf))
  const clashes: string[] = []
  const shownOf = (slice: Slice): Value => {
    const label = labels.get(slice)
    const guess = label && (slice.sweep === 0 ? amountOf(label).guesses[0] : guessOf(slice, label, total))
    if (guess) return printedValue(label, amountOf(label), guess)
    const value = measured((shareOf(slice) * total) / 100, (error * total) / 100, total, unit)
    if (label) clashes.push(`"${label.text}" against ${value.text}`)
    return value
  }
  const values = new Map(slices.map((slice) => [slice, shownOf(slice)]))
  for (const label of labels.values()) texts.take('data-label', [label])
  doubts.push(...clashDoubt(clashes))
  return { slices, labels, values, proven }
}

/** A slice of no width, where another starts. */
function seamBefore({ center, start }: Slice, radius: number): Slice {
  const turn = (start * Math.PI) / 180
  const points: Point[] = [center, [center[0] + radius * Math.cos(turn), center[1] + radius * Math.sin(turn)]]
  return { ...boundsOfPoints(points), points, center, start, sweep: 0, color: 0xffffff, marks: [] }
}
