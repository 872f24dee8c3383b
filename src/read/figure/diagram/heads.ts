// Which of the heads that fit the ink were drawn. Those of one picture are alike.
import { offsetFrom } from '../../../figures/diagram/outline.ts'
import { ahead } from '../../../figures/diagram/wires.ts'
import { count, least, median, sum } from '../../../marks/collections.ts'
import { boundsOfPoints, indexRects } from '../../../marks/geometry.ts'
import { rectAt } from '../../../marks/plane.ts'
import { leaving } from '../../../marks/trace/line-art/skeleton.ts'
import {
  allSizes,
  coverAt,
  fillingOf,
  type Head,
  headsAt,
  type Lead,
  meritOf,
  type Size,
  STATIONS,
  TURN,
  triangleOf,
} from './flanks.ts'
import { HEAD, INSIDE, type Ink, OUTSIDE } from './ink.ts'
import { freeEndsOf, leadsAround, SHORT } from './leads.ts'
import { headingAt, type Lines, widthOfBranch } from './lines.ts'
import { eachRow } from './outlines.ts'

/** Scores: of a possible and a likely head of the usual size, and of one that needs no other like it. */
const [POSSIBLE, LIKELY, SURE] = [0.54, 0.72, 0.8]
/** The end of a line is a knob if it is so many times as wide as the line, and a pixel more. */
const KNOB = 1.6
/** A hook inks less than this share of its triangle, which a thick line does not. */
const OPEN = 0.75
/** Pixels: a hook of less spread cannot be told from the end of a line. */
const SMALLEST_HOOK = 4
/** The lengths and spreads, in ems, of the short hooks that TeX draws. They are tried if no other head is found. */
const HOOKS = [
  [0.14, 0.17],
  [0.16, 0.22],
  [0.19, 0.19],
  [0.22, 0.26],
] as const
/** Ems: the head that a knob is taken for. */
const [KNOB_LENGTH, KNOB_SPREAD] = [0.6, 0.22]
/** A head is of the usual size within this ratio. */
const ALIKE = 1.3
/** What a head loses of its score as the logarithms of its sizes differ from the usual. */
const ODD_SIZE = 0.4
/** A head that is not sure is inked like the others, within this share of its area. */
const EMPTIER = 0.15
/** The score from which lines beside a head are not its own flanks. */
const BEYOND_DOUBT = 0.9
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
  const likelyOf = (heads: Head[]) =>
    distinct(
      ink,
      heads.filter(({ score }) => score >= LIKELY),
      new Set(),
    )
  const hooks = HOOKS.map(([length, spread]) => ({ length: length * em, spread: spread * em })).filter(
    ({ spread }) => spread >= SMALLEST_HOOK,
  )
  const plain = found(allSizes(em))
  const first = likelyOf(plain).length > 0 ? plain : found(hooks).filter((head) => fillingOf(ink, head) < OPEN)
  const likely = likelyOf(first)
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
  const filling = median(known.map((head) => fillingOf(ink, head)))
  // The others' tips were hidden in their shapes, so these may look larger.
  const sizes = usual ? [usual, { length: usual.length * 1.2, spread: usual.spread * 1.1 }] : allSizes(ink.em)
  const isLikely = (head: Head) => {
    const room = count(ROOM, (onward) => coverAt(ink.mask, ...ahead(head, onward * ink.em)) < 0.5)
    if (room === 0 || (usual && !sizes.some((size) => isAlike(head, size)))) return false
    return (
      head.score >= (usual && room === ROOM.length ? LIKELY : SURE) &&
      fillingOf(ink, head) > filling - EMPTIER &&
      ((head.score > BEYOND_DOUBT && room === ROOM.length) || !isAmongLetters(ink, head))
    )
  }
  const taken = new Set<number>()
  distinct(ink, [...known], taken)
  const found = leads.flatMap((lead) => headsAt(ink, lead, sizes)).filter(isLikely)
  return distinct(ink, found, taken)
}

/** Doubtful heads where a line thickens as it reaches a shape: they are too small, or too far hidden, to show their flanks. */
export function knobsOf({ outlines, em }: Ink, lines: Lines, known: Head[]): Head[] {
  const outlinesIn = indexRects(outlines.map((outline) => ({ ...boundsOfPoints(outline), outline })))
  const knownIn = indexRects(known.map((head) => boundsOfPoints(triangleOf(head))))
  return freeEndsOf(lines).flatMap(({ branch, joint }) => {
    const widest = Math.max(joint.width, ...leaving(branch, joint).widths.slice(0, em * KNOB_LENGTH))
    if (widest < widthOfBranch(branch) * KNOB + 1 || knownIn(rectAt(joint.at, em / 2)).length > 0) return []
    if (!outlinesIn(rectAt(joint.at, em)).some(({ outline }) => offsetFrom(outline, joint.at) < em * SHORT * 1.5))
      return []
    const heading = headingAt(branch, joint, em)
    const at = ahead({ at: joint.at, heading }, (em * KNOB_LENGTH) / 2)
    return { at, heading, length: em * KNOB_LENGTH, spread: em * KNOB_SPREAD, score: POSSIBLE }
  })
}

/** Marks the pixels of heads in `zones`. */
export function markHeads({ area, mask, em }: Ink, zones: Uint8Array, heads: Head[]): void {
  for (const head of heads) {
    eachRow(triangleOf(head, Math.max(1.3, em / 12)), area, (y, from, to) => {
      for (let at = y * mask.width + from; at < y * mask.width + to; at++)
        if (zones[at] === OUTSIDE || (zones[at] === INSIDE && mask.pixels[at] === 1)) zones[at] = HEAD
    })
  }
}
