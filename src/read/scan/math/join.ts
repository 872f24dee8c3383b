// Joins the parts of symbols: those that type has, as in "=" and "i", and those that faint print has made.
import { isInfix } from '../../../layout/math/symbols.ts'
import { connectedGroups, groupBy, least } from '../../../marks/collections.ts'
import {
  areaOf,
  grow,
  heightOf,
  indexRects,
  middleY,
  overlapX,
  overlapY,
  sharedArea,
  widthOf,
} from '../../../marks/geometry.ts'
import { joined } from '../../../marks/symbols/ink.ts'
import type { Rect } from '../../../marks/types.ts'
import { costOf, EACH, MOST_DOUBT, type Reader, SOUND } from './guess.ts'
import { isBar, isDot, likeliest, type Sign } from './items.ts'

/** In ems: the gaps within a symbol, one part over another and side by side; and between the dots of one. */
const [STACKED_GAP, BROKEN_GAP, DOTS_GAP] = [0.3, 0.12, 0.45]
/** The symbols whose parts stand apart, and the most ems by which they are wider than their widest part. */
const SCATTERED = /[ij=≡≤≥⩽⩾≦≧≈≃≅±∓÷:;!?⊆⊇ΘΞ⇒⇔]/
const SPREAD = 0.15
/** A bar longer than this many ems is no part of a symbol. */
const LONGEST_PART = 1.5
/** A break costs at least this share of what a symbol does. */
const LEAST_BREAK = 0.6
/** Two symbols seldom share this much of the smaller's box. */
const ENTWINED = 0.6
/** A part that has less than this share of another's ink may be a crumb of it. */
const CRUMB = 0.35
/** So many parts are joined at once, so many times over. */
const [MOST_PARTS, ROUNDS] = [4, 3]

const gapOf = (a: Rect, b: Rect, em: number): number => Math.max(-overlapX(a, b), -overlapY(a, b)) / em
const isStacked = (a: Rect, b: Rect, em: number): boolean =>
  overlapX(a, b) > (-em * BROKEN_GAP) / 2 && overlapY(a, b) <= 0

/** `allows` may refuse a whole that would be worth making. */
export function joinParts(all: Sign[], reader: Reader, allows = (_parts: Sign[], _whole: Sign) => true): Sign[] {
  const signs = new Set(all)
  for (let round = 0, fresh = new Set(all); round < ROUNDS && fresh.size > 0; round++) {
    const offers = candidatesAmong([...signs], reader.em).flatMap((parts) => {
      if (!parts.some((part) => fresh.has(part))) return []
      const whole = reader.read(joined(parts))
      const gain = costOf(parts) - costOf([whole]) - strainOf(parts, whole, reader.em)
      const isSymbol = whole.doubt < MOST_DOUBT / 2 && !isBar(whole, reader.em)
      return gain > 0 && isSymbol && !swallows(parts, reader.em) && allows(parts, whole) ? { parts, whole, gain } : []
    })
    fresh = new Set()
    for (const { parts, whole } of offers.sort((a, b) => b.gain - a.gain)) {
      if (!parts.every((part) => signs.has(part))) continue
      for (const part of parts) signs.delete(part)
      signs.add(whole)
      fresh.add(whole)
    }
  }
  return [...signs]
}

/** A symbol higher than this many ems has room for others in its box. A sound one has less doubt than the second. */
const [ROOMY, SOUND_PART] = [1.3, 1.5]

/** Whether one part is a sound root, integral or tall bracket, and another is its index, limit or script. */
export function swallows(parts: Sign[], em: number): boolean {
  const host = parts.find(
    (part) =>
      part.doubt < SOUND && (/[√∫]/.test(likeliest(part)) || (heightOf(part) > em * ROOMY && likeliest(part) !== '|')),
  )
  const isGuest = (part: Sign) => !isDot(part, em) && part.doubt < SOUND_PART && !/[/|,′]/.test(likeliest(part))
  return (
    host !== undefined && parts.some((part) => part !== host && isGuest(part) && heightOf(part) < heightOf(host) * 0.6)
  )
}

/** Pairs of neighbours, and small clusters. */
function candidatesAmong(signs: Sign[], em: number): Sign[][] {
  const near = indexRects(signs)
  const around = (sign: Sign) => near(grow(sign, em * DOTS_GAP)).filter((other) => other !== sign)
  const isOfFraction = (bar: Sign) => {
    const parts = around(bar).filter(
      (other) => isStacked(bar, other, em) && !isBar(other, em) && !isDot(other, em) && !isInfix(likeliest(other)),
    )
    return widthOf(bar) > em * LONGEST_PART || groupBy(parts, (part) => middleY(part) < middleY(bar)).size === 2
  }
  const free = signs.filter((sign) => !(isBar(sign, em) && isOfFraction(sign)))
  const places = new Map(free.map((sign, place) => [sign, place]))
  const later = new Map(
    free.map((sign, place) => [
      sign,
      around(sign).filter((other) => places.get(other)! > place && mayJoin(sign, other, em)),
    ]),
  )
  const pairs = free.flatMap((sign) => later.get(sign)!.map((other) => [sign, other]))
  return [
    ...pairs,
    ...connectedGroups(free, (sign) => later.get(sign)!).filter(({ length }) => length > 2 && length <= MOST_PARTS),
  ]
}

function mayJoin(a: Sign, b: Sign, em: number): boolean {
  if (isDot(a, em) && isDot(b, em)) return true
  if (isStacked(a, b, em)) return gapOf(a, b, em) < STACKED_GAP
  const areKnown = a.hint && b.hint && a.hint !== b.hint && Math.min(a.area, b.area) > Math.max(a.area, b.area) * CRUMB
  return gapOf(a, b, em) < BROKEN_GAP && (!areKnown || overlapX(a, b) > 0)
}

/** The cost of the gaps that a symbol would have. */
function strainOf(parts: Sign[], whole: Sign, em: number): number {
  const smallest = least(parts, areaOf)!
  if (parts.some((part) => part !== smallest && sharedArea(part, smallest) > areaOf(smallest) * ENTWINED)) return -EACH
  const isNarrow = widthOf(whole) < Math.max(...parts.map(widthOf)) + em * SPREAD
  // Dots in a row are an ellipsis or an accent, and no broken dash.
  if (
    parts.every((part) => isDot(part, em) && heightOf(part) * 2 > widthOf(part)) &&
    heightOf(whole) * 2 < widthOf(whole)
  )
    return MOST_DOUBT
  // A dot over a letter is an accent, unless it makes an i or a j.
  const isAccented = parts.some(
    (dot) =>
      isDot(dot, em) &&
      parts.every(
        (part) => part === dot || (part.top > dot.bottom && part.doubt < SOUND && /[a-hk-z]/.test(likeliest(part))),
      ),
  )
  if (isAccented && !/[ij]/.test(likeliest(whole))) return MOST_DOUBT
  if ((SCATTERED.test(likeliest(whole)) && isNarrow) || likeliest(whole) === '∴') return 0
  const gaps = parts.map((part) =>
    Math.min(...parts.map((other) => (other === part ? Infinity : gapOf(part, other, em)))),
  )
  return EACH * Math.max(LEAST_BREAK, Math.max(...gaps) / BROKEN_GAP)
}
