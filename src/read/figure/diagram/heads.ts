// Arrowheads among pixels. Filled, hollow or open, a head is two flanks that leave its tip and end in barbs.
import { closed, offsetFrom } from '../../../figures/diagram/outline.ts'
import { ahead } from '../../../figures/diagram/wires.ts'
import { count, least, median, sum } from '../../../marks/collections.ts'
import { boundsOfPoints, grow, indexRects } from '../../../marks/geometry.ts'
import { distance, meanOf, rectAt } from '../../../marks/plane.ts'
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

/** Ems: how far a tip may stay from the shape that it points at. */
const SHORT = 0.6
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
const TURN = 10
/** A head is improved at most this many times. */
const MOST_ROUNDS = 10
/** Scores: of a start worth improving, of a possible and a likely head of the usual size, and of one that needs no other like it. */
const [PROMISING, POSSIBLE, LIKELY, SURE] = [0.3, 0.54, 0.72, 0.8]
/** A head is of the usual size within this ratio. */
const ALIKE = 1.3
/** What a head loses of its score as the logarithms of its sizes differ from the usual. */
const ODD_SIZE = 0.4
/** A head that is not sure is inked like the others, within this share of its area. */
const EMPTIER = 0.15
/** The score from which lines beside a head are not its own flanks. */
const BEYOND_DOUBT = 0.9
/** Where a flank is looked at, as shares of its length. */
const STATIONS = [0.3, 0.5, 0.7, 0.88]
/** What a hidden flank counts for, at most. */
const HALF_HIDDEN = 0.85
/** How much ink is supposed behind a barb, where a shape hides that. */
const UNSEEN = 0.3
/** Heads may touch, but each has this share of its area to itself. */
const OWN_SHARE = 0.5
/** A shaft is looked for so many degrees either side of the axis, and between so many ems behind the base. */
const [SHAFT_SWING, SHAFT_FROM, SHAFT_TO] = [40, 0.3, 0.8]
/** In lengths of a head: where its flanks are looked for behind its barbs. */
const FAN_LENGTHS = [1.1, 1.25, 1.45, 1.7, 2]
/** Ems before the tip of a head at which a line that goes on would be seen. */
const ROOM = [0.2, 0.35, 0.5, 0.7]
/** Degrees from the axis. */
const WIDEST_FAN = 70

function coverAt({ width, pixels }: Ink['mask'], x: number, y: number): number {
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
const meritOf = ({ score, length, spread }: Head): number => (score - PROMISING / 2) * (length + spread)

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
function headsAt(ink: Ink, lead: Lead, sizes: Size[]): Head[] {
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

/** The ink that comes nearest to each shape. */
function leadsAround({ mask: { width, pixels }, zones, outlines, area, em }: Ink): Lead[] {
  return outlines.flatMap((outline) => {
    const near: { at: Point; offset: number }[] = []
    const rect = grow(boundsOfPoints(outline), Math.ceil(em * SHORT))
    for (let y = Math.max(0, rect.top | 0); y < Math.min(area.bottom, rect.bottom); y++) {
      for (let x = Math.max(0, rect.left | 0); x < Math.min(width, rect.right); x++) {
        if (pixels[y * width + x] === 0 || zones[y * width + x] !== OUTSIDE) continue
        const at: Point = [x + 0.5, y + 0.5]
        const offset = offsetFrom(outline, at)
        if (offset <= em * SHORT) near.push({ at, offset })
      }
    }
    const leads: typeof near = []
    const [apart, beside] = [Math.max(1.9, em / 8), em * 0.45]
    for (const own of near.sort((a, b) => a.offset - b.offset)) {
      const isBehind = ({ at, offset }: typeof own) =>
        distance(at, own.at) < (own.offset > offset + 1.2 ? beside : apart)
      if (!leads.some(isBehind)) leads.push(own)
    }
    // A border cuts a tip off, and the middle of the cut lies on the axis.
    const cuts = leads
      .flatMap((lead) => {
        const middle = meanOf(
          near
            .filter(({ at, offset }) => offset < lead.offset + 1 && distance(at, lead.at) < beside)
            .map(({ at }) => at),
        )
        return leads.some(({ at }) => distance(at, middle) < 0.9) ? [] : [middle]
      })
      .filter((middle, index, all) => all.findIndex((other) => distance(other, middle) < 0.9) === index)
    return [...leads.map(({ at }) => at), ...cuts].map((at) => {
      const heading = least([0, 45, 90, 135, 180, 225, 270, 315], (heading) =>
        offsetFrom(outline, ahead({ at, heading }, 2)),
      )!
      return { at, heading, swing: 90 }
    })
  })
}

/** Closed, and wider all round by the margin. */
export function triangleOf(head: Head, margin = 0): Point[] {
  const { heading, length, spread } = head
  const base = { at: ahead(head, -length - margin * 0.7), heading: heading + 90 }
  const front = { at: ahead(head, margin), heading: heading + 90 }
  const tip = margin > 0 ? [ahead(front, -margin * 0.7), ahead(front, margin * 0.7)] : [head.at]
  return closed([...tip, ahead(base, spread + margin * 1.4), ahead(base, -spread - margin * 1.4)])
}

/** Whether a line leaves the back of a head, as none does from a barb of another. Its first dash may lie a little off. */
function hasShaft({ mask, zones, em }: Ink, head: Head, taken: Set<number>): boolean {
  const base = ahead(head, -head.length * 0.8)
  for (let swing = -SHAFT_SWING; swing <= SHAFT_SWING; swing += TURN / 3) {
    for (let length = em * SHAFT_FROM; length <= em * SHAFT_TO; length++) {
      const [x, y] = ahead({ at: base, heading: head.heading + 180 + swing }, head.length * 0.2 + length)
      const at = (y | 0) * mask.width + (x | 0)
      if ((mask.pixels[at] === 1 || zones[at] !== OUTSIDE) && !taken.has(at)) return true
    }
  }
  return false
}

/** Whether both flanks run on, as those of two lines do that leave one point. */
function isFan({ mask, zones }: Ink, head: Head): boolean {
  const opening = (Math.atan2(head.spread, head.length) * 180) / Math.PI
  const crosses = (side: number, radius: number) => {
    for (let turn = opening * 0.6; turn < WIDEST_FAN; turn += 40 / radius) {
      const [x, y] = ahead({ at: head.at, heading: head.heading + 180 + side * turn }, radius)
      const at = (y | 0) * mask.width + (x | 0)
      if (
        mask.pixels[at] === 1 &&
        zones[at] === OUTSIDE &&
        radius * Math.sin((turn * Math.PI) / 180) > head.spread * 0.85
      )
        return true
    }
    return false
  }
  return [-1, 1].every((side) =>
    FAN_LENGTHS.every((share) => crosses(side, Math.hypot(head.length, head.spread) * share)),
  )
}

/** The best of the heads that claim the same pixels. */
function distinct(ink: Ink, heads: Head[], taken: Set<number>, rankOf = meritOf): Head[] {
  const placesOf = (head: Head, margin: number) => {
    const places: number[] = []
    eachRow(triangleOf(head, margin), ink.area, (y, from, to) => {
      for (let at = y * ink.mask.width + from; at < y * ink.mask.width + to; at++) places.push(at)
    })
    return places
  }

  return heads
    .sort((a, b) => rankOf(b) - rankOf(a))
    .filter((head) => {
      const own = placesOf(head, 0.2)
      const shared = count(own, (at) => taken.has(at))
      if (
        shared > own.length * (1 - OWN_SHARE) ||
        !hasShaft(ink, head, taken) ||
        (head.score < BEYOND_DOUBT && isFan(ink, head))
      )
        return false
      for (const at of placesOf(head, ink.em / 14)) taken.add(at)
      return true
    })
}

/** The size that the most and the best heads have. */
function usualOf(heads: Head[]): Size {
  const likeOf = (head: Head) => heads.filter((other) => isAlike(other, head))
  const usual = likeOf(least(heads, (head) => -sum(likeOf(head), meritOf))!)
  return { length: median(usual.map(({ length }) => length)), spread: median(usual.map(({ spread }) => spread)) }
}

const isAlike = (head: Size, usual: Size): boolean =>
  [head.length / usual.length, head.spread / usual.spread].every((ratio) => ratio < ALIKE && ratio > 1 / ALIKE)

const allSizes = (em: number): Size[] =>
  LENGTHS.flatMap((length) =>
    SPREADS.map((share) => ({ length: length * em, spread: Math.max(LEAST_SPREAD, length * em * share) })),
  )

/** The share of a head's triangle that is inked. */
function fillingOf({ mask, area }: Ink, head: Head): number {
  let [inked, all] = [0, 0]
  eachRow(triangleOf(head), area, (y, from, to) => {
    for (let at = y * mask.width + from; at < y * mask.width + to; at++, all++) inked += mask.pixels[at]!
  })
  return inked / (all || 1)
}

export const isDoubtful = ({ score }: Head): boolean => score < LIKELY

/** The heads that point at shapes. The sure ones show how large the others are. */
export function headsAtShapes(ink: Ink): Head[] {
  const { outlines, em } = ink
  const outlinesIn = indexRects(outlines.map((outline) => ({ ...boundsOfPoints(outline), outline })))
  const pointsAtShape = (head: Head) =>
    outlinesIn(rectAt(head.at, em)).some(({ outline }) => {
      const offset = offsetFrom(outline, head.at)
      return offset < em * SHORT * 1.2 && offsetFrom(outline, ahead(head, -head.length)) > offset - head.length * 0.1
    })
  const leads = leadsAround(ink)
  const found = (sizes: Size[]) => leads.flatMap((lead) => headsAt(ink, lead, sizes)).filter(pointsAtShape)
  const first = found(allSizes(em))
  const likely = distinct(
    ink,
    first.filter(({ score }) => score >= LIKELY),
    new Set(),
  )
  if (likely.length < 2 && !likely.some(({ score }) => score >= SURE)) return []
  const usual = usualOf(likely)
  const isLikely = (head: Head) =>
    isAlike(head, usual) ? head.score >= POSSIBLE : head.score >= SURE && head.length > usual.length
  const rankOf = (head: Head) =>
    head.score -
    ODD_SIZE * (Math.abs(Math.log(head.length / usual.length)) + Math.abs(Math.log(head.spread / usual.spread)))
  const filling = median(likely.map((head) => fillingOf(ink, head)))
  const isAsFull = (head: Head) => head.score >= SURE || fillingOf(ink, head) > filling - EMPTIER
  const all = [...first, ...found([usual])]
  return distinct(
    ink,
    all.filter((head) => isLikely(head) && isAsFull(head)),
    new Set(),
    rankOf,
  )
}

/** Whether there is ink a little way off both sides of a head, or much of it on one. */
function isAmongLetters({ mask, em }: Ink, head: Head): boolean {
  const probes = [-1, 1].flatMap((side) =>
    STATIONS.flatMap((share) =>
      [0.2, 0.35, 0.5].map((out) =>
        ahead({ at: ahead(head, -head.length * share), heading: head.heading + 90 }, side * (head.spread + out * em)),
      ),
    ),
  )
  return count(probes, (point) => coverAt(mask, ...point) > 0.4) > 2
}

/** The heads at these leads, which point at text, at a frame or at a line. */
export function otherHeads(ink: Ink, leads: Lead[], known: Head[]): Head[] {
  const usual = known.length > 0 ? usualOf(known) : undefined
  // The others' tips were hidden in their shapes, so these may look larger.
  const sizes = usual ? [usual, { length: usual.length * 1.2, spread: usual.spread * 1.1 }] : allSizes(ink.em)
  const isLikely = (head: Head) => {
    const room = count(ROOM, (onward) => coverAt(ink.mask, ...ahead(head, onward * ink.em)) < 0.5)
    if (room === 0 || (usual && !sizes.some((size) => isAlike(head, size)))) return false
    return head.score >= (usual && room === ROOM.length ? (POSSIBLE + LIKELY) / 2 : SURE) && !isAmongLetters(ink, head)
  }
  const taken = new Set<number>()
  distinct(ink, [...known], taken)
  const found = leads.flatMap((lead) => headsAt(ink, lead, sizes)).filter(isLikely)
  return distinct(ink, found, taken).map((head) => ({ ...head, score: Math.max(LIKELY, head.score) }))
}
