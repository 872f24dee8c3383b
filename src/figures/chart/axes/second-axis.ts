// Which of two axes each series is measured on.

import { count, least } from '../../../marks/collections.ts'
import { heightOf } from '../../../marks/geometry.ts'
import { isGray, SAME_INK, tintGap } from '../colors.ts'
import { gapBetween, SLIP } from '../places.ts'
import { type Gauge, tallyOf } from '../plot/printed.ts'
import { textOfLabels } from '../text/texts.ts'
import type { Figure, Ruler, Series } from '../types.ts'
import { placeOf } from './scales.ts'

const SIDES = [/\b(?:left|lhs|l\.h\.s|primary)\b|左/i, /\b(?:right|rhs|r\.h\.s|secondary)\b|右/i]
/** The clues for one side must outweigh those for the other by this. */
const MARGIN = 0.3

const termsIn = (text: string): string[] => text.toLowerCase().match(/\p{L}{3,}|\d{4}|%|\p{Script=Han}{2}/gu) ?? []

/** By what is printed, coloured and drawn, or else by custom. `base` is where any bars stand. */
export function shareRulers(
  series: Series[],
  rulers: [Ruler, Ruler],
  gauges: [Gauge, Gauge],
  base: number | undefined,
  figure: Figure,
): void {
  const { parts, em, exact } = figure
  const orders = series.map(({ marks }) => marks[0]!.z)
  // A second plot is laid over the first, and so over its frame.
  const spine = parts.rules[0].find(
    (rule) =>
      exact &&
      heightOf(rule) > 0.8 * heightOf(rulers[0]) &&
      gapBetween(rule, rulers[0]) < 1.5 * em &&
      rule.marks[0]!.z > Math.min(...orders) &&
      rule.marks[0]!.z < Math.max(...orders),
  )
  const evidenceOf = (own: Series, side: 0 | 1) => {
    const { ticks, title, unit, scale } = rulers[side]
    const [name, heading] = [textOfLabels(own.name), textOfLabels(title)]
    const inks = [ticks[0]!.labels[0]!, ...(title ?? [])].map(({ color }) => color)
    const shared = count(termsIn(name), (term) => termsIn(`${heading} ${unit[1]}`).includes(term))
    return (
      3 * Number(SIDES[side]!.test(name)) +
      2 * Number(inks.some((ink) => !isGray(ink) && tintGap(ink, own.color) < SAME_INK)) +
      Number(name !== '' && name === heading) +
      Math.min(shared, 3) +
      (4 * tallyOf([own], gauges[side], 1, figure)[0]) / own.data.length +
      0.5 * Number(spine !== undefined && own.marks[0]!.z > spine.marks[0]!.z === Boolean(side)) +
      0.6 * Number(own.form === 'bar' && Math.abs(placeOf(scale, 0) - base!) < SLIP * em)
    )
  }
  const sides = new Map<Series, number>()
  const leanings = new Map(series.map((own) => [own, evidenceOf(own, 1) - evidenceOf(own, 0)]))
  for (const [own, leaning] of leanings) if (Math.abs(leaning) > MARGIN) sides.set(own, Number(leaning > 0))
  // Each axis measures something, so if all lean one way, the one that leans least does not.
  if (sides.size === series.length && series.length > 1 && new Set(sides.values()).size === 1) {
    const weakest = least(series, (own) => Math.abs(leanings.get(own)!))!
    sides.set(weakest, 1 - sides.get(weakest)!)
    figure.doubts.push('it is not clear which series go with the second axis')
  }
  const open = series.filter((own) => !sides.has(own))
  const known = new Set(sides.values())
  const isSolid = ({ form }: Series) => form === 'bar' || form === 'area'
  const isMixed = series.some(isSolid) && !series.every(isSolid)
  // By custom, lines go with the other axis than bars do, and else the last series is the second, with any of a like name.
  const solidSide =
    sides.get(series.find(isSolid)!) ??
    Number(sides.get(series.find((own) => !isSolid(own))!) === 0 && series.length === 2)
  const termsOf = ({ name }: Series) => termsIn(textOfLabels(name))
  const isTelling = (term: string) =>
    termsOf(open.at(-1)!).includes(term) && !series.every((own) => termsOf(own).includes(term))
  const isLikeLast = (own: Series) => own === open.at(-1) || count(termsOf(own), isTelling) > 1
  const customOf = (own: Series) =>
    isMixed ? (isSolid(own) ? solidSide : 1 - solidSide) : Number(!known.has(1) && series.length > 1 && isLikeLast(own))
  for (const own of series) own.ruler = rulers[sides.get(own) ?? customOf(own)]
  if (open.length > 1 && !isMixed && !known.has(1))
    figure.doubts.push('nothing says which series go with the second axis, so the last is taken to')
}
