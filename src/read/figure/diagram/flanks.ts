// Fits a head to pixels. Filled, hollow or open, it is two flanks that leave its tip and end in barbs.
import { closed } from '../../../figures/diagram/outline.ts'
import { ahead } from '../../../figures/diagram/wires.ts'
import { least } from '../../../marks/collections.ts'
import type { Point } from '../../../marks/types.ts'
import { BORDER, type Ink, OUTSIDE } from './ink.ts'
import { eachRow } from './outlines.ts'

/** Pixels. */
export interface Size {
  length: number
  /** From its axis to a barb. */
  spread: number
}

export interface Head extends Size {
  /** Its tip. */
  at: Point
  heading: number
  /** How well the ink shows it, up to 1. */
  score: number
}

/** Where a head may have its tip, and the headings that it may have: `swing` degrees either way. */
export type Lead = Pick<Head, 'at' | 'heading'> & { swing: number }

/** The lengths in ems, and the spreads as shares of those, from which the search starts. */
const [LENGTHS, SPREADS] = [
  [0.42, 0.58, 0.8, 1.1],
  [0.3, 0.5],
]
/** The bounds of a length in ems, and of a spread as a share of it. */
const [SHORTEST, LONGEST, SLIMMEST, WIDEST] = [0.33, 1.7, 0.22, 0.85]
/** The least spread, in pixels and in ems. */
const [LEAST_SPREAD, LEAST_SPREAD_EMS] = [2.3, 0.14]
/** Degrees between the headings that are tried. */
export const TURN = 10
/** A head is improved at most this many times. */
const MOST_ROUNDS = 10
/** The score of a start that is worth improving. */
const PROMISING = 0.3
/** Where a flank is looked at, as shares of its length. */
export const STATIONS = [0.3, 0.5, 0.7, 0.88]
/** What a hidden flank counts for, at most. */
const HALF_HIDDEN = 0.85
/** How much ink is supposed behind a barb, where a shape hides that. */
const UNSEEN = 0.3
export function coverAt({ width, pixels }: Ink['mask'], x: number, y: number): number {
  const [column, row] = [Math.floor(x - 0.5), Math.floor(y - 0.5)]
  const [across, down] = [x - 0.5 - column, y - 0.5 - row]
  const at = row * width + column
  if (at < 0 || at + width + 1 >= pixels.length) return 0
  const over = pixels[at]! * (1 - across) + pixels[at + 1]! * across
  return over * (1 - down) + (pixels[at + width]! * (1 - across) + pixels[at + width + 1]! * across) * down
}

/**
 * Ink on the flanks counts for a head, and ink beside them, beyond the barbs or before the tip against it. Its axis or its base is
 * inked too. Where a shape hides a flank, only a solid head can be told from a line that runs into the border.
 */
function scoreOf({ mask, zones, em }: Ink, at: Point, heading: number, length: number, spread: number): number {
  const [alongX, alongY] = [-Math.cos((heading * Math.PI) / 180), -Math.sin((heading * Math.PI) / 180)]
  const [inset, margin] = [Math.max(0.6, em / 30), Math.max(1.2, em / 16)]
  /** -1 where a shape hides it. */
  const cover = (back: number, aside: number) => {
    const x = at[0] + alongX * back - alongY * aside
    const y = at[1] + alongY * back + alongX * aside
    const zone = zones[(y | 0) * mask.width + (x | 0)]
    const own = zone === BORDER ? 0 : coverAt(mask, x, y)
    return zone === OUTSIDE || own > 0.5 ? own : -1
  }
  const [leftBarb, rightBarb] = [
    cover(length * 0.85, inset - spread * 0.85),
    cover(length * 0.85, spread * 0.85 - inset),
  ]
  if (Math.max(leftBarb, rightBarb) < 0.3 || Math.min(Math.abs(leftBarb), Math.abs(rightBarb)) < 0.2) return 0

  const seen = (back: number, aside: number) => Math.max(0, cover(back, aside))
  const axis = (seen(length * 0.6, 0) + seen(length * 0.8, 0) + seen(length * 0.95, 0)) / 3
  const base = (seen(length - inset, -spread / 2) + seen(length - inset, 0) + seen(length - inset, spread / 2)) / 3
  let [flanks, weakest, beside, beyond, hidden] = [0, 1, 0, 0, 0]
  for (let side = -1; side <= 1; side += 2) {
    let [inked, shown] = [0, 0]
    for (const share of STATIONS) {
      const own = cover(length * share, side * Math.max(0, spread * share - inset))
      if (own < 0) continue
      inked += own
      shown++
      beside += seen(length * share, side * (spread * share + margin))
    }
    const flank = shown > 1 ? inked / shown : Math.min(seen(length * 0.7, -side * spread * 0.3), axis) * HALF_HIDDEN
    const past = length + margin * 1.3
    const behind = cover(past, side * (spread - margin))
    flanks += flank / 2
    weakest = Math.min(weakest, flank)
    hidden += STATIONS.length - shown
    beyond += Math.max(
      behind < 0 ? UNSEEN : behind,
      seen(past, side * ((spread * past) / length - inset)),
      seen(length, side * (spread + margin)),
    )
  }
  const before = Math.min(seen(-margin * 1.3, 0), seen(-margin * 2.6, 0))
  const shown = STATIONS.length * 2 - hidden
  if (shown < 3) return 0
  return (
    (flanks + weakest) * 0.375 +
    Math.max(axis, base, seen(length * 1.15, 0) * 0.8) * 0.25 -
    (beside / shown) * 0.5 -
    beyond * (hidden > 3 ? 0.5 : 0.3) -
    before * 0.25
  )
}

/** A large head is better than a part of it. */
export const meritOf = ({ score, length, spread }: Head): number => (score - PROMISING / 2) * (length + spread)

/** Small changes to a head, each by `step` pixels. */
const MOVES: ((head: Head, step: number) => Partial<Head>)[] = [
  (head, step) => ({ at: ahead(head, step) }),
  ({ at, heading }, step) => ({ at: ahead({ at, heading: heading + 90 }, step) }),
  ({ heading, length }, step) => ({ heading: heading + (step / length) * 57 }),
  ({ at, heading, length }, step) => ({
    at: ahead({ at, heading: heading + 90 }, step),
    heading: heading + (step / length) * 57,
  }),
  ({ length }, step) => ({ length: length + step }),
  ({ spread }, step) => ({ spread: spread + step / 2 }),
  ({ length, spread }, step) => ({ length: length + step, spread: spread * (1 + step / length) }),
  (head, step) => ({ at: ahead(head, step), length: head.length + step }),
]

/** The head near this one that scores best. */
function improved(ink: Ink, start: Head): Head {
  const { em } = ink
  let best = start
  for (let [step, rounds] = [em / 7, 0]; step > em / 30 && rounds < MOST_ROUNDS; rounds++) {
    const before = best
    for (const move of MOVES) {
      for (const way of [-step, step]) {
        const { at = best.at, heading = best.heading, length = best.length, spread = best.spread } = move(best, way)
        if (length < em * SHORTEST || length > em * LONGEST || spread > length * WIDEST) continue
        if (spread < Math.max(LEAST_SPREAD, em * LEAST_SPREAD_EMS, length * SLIMMEST)) continue
        const score = scoreOf(ink, at, heading, length, spread)
        if (score > best.score) best = { at, heading, length, spread, score }
      }
    }
    if (best === before) step /= 2
  }
  return best
}

/** The best head of each of these sizes at a lead. */
export function headsAt(ink: Ink, lead: Lead, sizes: Size[]): Head[] {
  const starts = sizes.map(({ length, spread }) => {
    let best: Head = { ...lead, length, spread, score: 0 }
    for (let heading = lead.heading - lead.swing; heading <= lead.heading + lead.swing; heading += TURN) {
      for (const onward of [0, 0.12, 0.25, 0.4]) {
        const at = ahead({ at: lead.at, heading }, onward * length)
        const score = scoreOf(ink, at, heading, length, spread)
        if (score > best.score) best = { at, heading, length, spread, score }
      }
    }
    return best
  })
  const best = starts.filter(({ score }) => score >= PROMISING)
  return [
    ...new Set([least(best, ({ score }) => -score), ...best.sort((a, b) => meritOf(b) - meritOf(a)).slice(0, 2)]),
  ].flatMap((head) => (head ? improved(ink, head) : []))
}

/** Closed, and wider all round by the margin. */
export function triangleOf(head: Head, margin = 0): Point[] {
  const { heading, length, spread } = head
  const base = { at: ahead(head, -length - margin * 0.7), heading: heading + 90 }
  const front = { at: ahead(head, margin), heading: heading + 90 }
  const tip = margin > 0 ? [ahead(front, -margin * 0.7), ahead(front, margin * 0.7)] : [head.at]
  return closed([...tip, ahead(base, spread + margin * 1.4), ahead(base, -spread - margin * 1.4)])
}

export const allSizes = (em: number): Size[] =>
  LENGTHS.flatMap((length) =>
    SPREADS.map((share) => ({ length: length * em, spread: Math.max(LEAST_SPREAD, length * em * share) })),
  )

/** The share of a head's triangle that is inked. */
export function fillingOf({ mask, area }: Ink, head: Head): number {
  let [inked, all] = [0, 0]
  eachRow(triangleOf(head), area, (y, from, to) => {
    for (let at = y * mask.width + from; at < y * mask.width + to; at++, all++) inked += mask.pixels[at]!
  })
  return inked / (all || 1)
}
