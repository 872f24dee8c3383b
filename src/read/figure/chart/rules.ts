// Axes, frames and gridlines: thin, straight and grey. They may be dotted, faint, or mostly behind bars.
import { median, partition, splitWhere, sum } from '../../../marks/collections.ts'
import { CLEAN } from '../../../marks/trace/colors/noise.ts'
import { blueOf, contrast, greenOf, medianColor, mixed, offMixture, redOf } from '../../../marks/trace/colors/paint.ts'
import type { Color } from '../../../marks/types.ts'
import { type Board, type Way, waysOf } from './board.ts'

export interface Rule {
  way: Way
  from: number
  to: number
  /** Its middle, across its way. */
  place: number
  width: number
  color: Color
  /** The colour that most of it is seen on. */
  ground: Color
  /** Levels. */
  strength: number
}

/** Ems: the shortest rule, the least of it that shows, and the longest gap between its dashes. */
const [SHORTEST, LEAST_SEEN, LONGEST_GAP] = [4, 1.3, 0.8]
/** Of the pixels where it could show, it shows in this share. */
const DOTTED = 0.18
/** Of the pixels where it shows, this share are on the paper. */
const ON_PAPER = 0.12
/** That does not matter if it shows along this share of its length. */
const DENSE = 0.45
/** Pixels from a rule's middle at which its ground is seen. */
const BESIDE = 3
/** Levels: a rule's channels differ from its ground's alike, within this; and two grounds within this are one. */
const [GREY, SAME_GROUND] = [30, 14]
/** Levels from the paper within which a ground is no fill; and how many pixels show a rule's colour. */
const [TINT, SAMPLES] = [75, 40]
/** Ink that has this share of a rule's strength may be a line that goes on from its end. */
const LIKE = 0.6

export function findRules(board: Board, paper: Color): Rule[] {
  return waysOf(board).flatMap((way) => {
    const threads: Rule[] = []
    const amounts = new Int32Array(way.tracks)
    for (const at of board.inked)
      if (board.lettered[at] === 0) amounts[way.level ? (at / board.width) | 0 : at % board.width]!++
    for (let track = BESIDE; track < way.tracks - BESIDE; track++)
      if (amounts[track]! >= board.em * LEAST_SEEN) threads.push(...threadsOn(board, way, track, paper))
    return twisted(threads).filter((rule) => !goesOn(rule, board))
  })
}

/** The rules in one row or column of pixels. */
function threadsOn(board: Board, way: Way, track: number, paper: Color): Rule[] {
  const { ink, colors, owners, lettered, em, noise } = board
  const { along, across, length } = way
  const threads: Rule[] = []
  const start = track * across
  let seen: number[] = []
  let [bare, gap, ground] = [0, 0, -1]
  const end = () => {
    if (
      seen.length >= em * LEAST_SEEN &&
      seen.at(-1)! - seen[0]! >= em * SHORTEST &&
      seen.length >= (seen.length + bare) * DOTTED
    ) {
      const thread = threadOf(board, way, track, seen, paper)
      if (thread) threads.push(thread)
    }
    seen = []
    bare = 0
    ground = -1
  }
  for (let step = 0, at = start; step < length; step++, at += along) {
    if (ink.pixels[at] !== 0) {
      if (lettered[at] !== 0) continue
      const own = colors[at]!
      const before = colors[at - across * BESIDE]!
      const after = colors[at + across * BESIDE]!
      if (offMixture(own, before, after) <= noise) continue
      if (seen.length > 0) bare += gap
      seen.push(step)
      gap = 0
      if (contrast(before, after) <= SAME_GROUND) ground = before
    } else if (ground >= 0 && contrast(colors[at]!, ground) <= SAME_GROUND && lettered[at] === 0) {
      if (++gap > em * LONGEST_GAP && owners[at] !== 0) end()
    }
  }
  end()
  return threads
}

function threadOf(
  { ink, colors, grounds, lettered, em }: Board,
  way: Way,
  track: number,
  all: number[],
  paper: Color,
): Rule | undefined {
  const placeOf = (step: number) => track * way.across + step * way.along
  const isOnPaper = (step: number) => contrast(grounds[placeOf(step)]!, paper) <= TINT
  const isThin = (at: number) =>
    Math.min(ink.pixels[at - 2 * way.across]!, ink.pixels[at + 2 * way.across]!) < ink.pixels[at]! / 2
  const onPaper = all.filter(isOnPaper)
  const plain = onPaper.filter((step) => isThin(placeOf(step)) && lettered[placeOf(step) + way.across * BESIDE] === 0)
  if (plain.length < Math.max(3, onPaper.length / 2)) return undefined
  // It may be drawn over fills for most of its length.
  const isDense = all.length >= (all.at(-1)! - all[0]!) * DENSE
  const isSpread =
    plain.length >= Math.max(em * LEAST_SEEN * 0.6, all.length * ON_PAPER) &&
    plain.at(-1)! - plain[0]! >= em * SHORTEST * 0.75
  if (!isDense && !isSpread) return undefined
  const every = Math.ceil(plain.length / SAMPLES)
  const sample = plain.filter((_, index) => index % every === 0).map(placeOf)
  const [color, ground] = [medianColor(sample.map((at) => colors[at]!)), medianColor(sample.map((at) => grounds[at]!))]
  const steps = [redOf, greenOf, blueOf].map((channel) => channel(color) - channel(ground))
  if (Math.max(...steps) - Math.min(...steps) > GREY) return undefined
  const strength = median(sample.map((at) => ink.pixels[at]!))
  // Marks that happen to lie in its track, beyond its ends, are no part of it.
  const seen = all.filter(
    (step) => offMixture(colors[placeOf(step)]!, grounds[placeOf(step)]!, color) < strength + GREY,
  )
  const parts = splitWhere(seen, (step, part) => step - part.at(-1)! > em * LONGEST_GAP * 2)
  const isOwn = (part: number[]) =>
    part.filter((step) => contrast(colors[placeOf(step)]!, color) <= GREY).length >=
    Math.min(3, seen.length / parts.length - 1)
  const [from, to] = [parts.find(isOwn)?.[0] ?? 0, (parts.findLast(isOwn)?.at(-1) ?? 0) + 1]
  if (to - from < em * SHORTEST) return undefined
  return { way, from, to, place: track + 0.5, width: 1, color, ground, strength }
}

/** Threads that lie side by side are one rule. They come in the order of their tracks. */
function twisted(threads: Rule[]): Rule[] {
  const strands: Rule[][] = []
  for (const band of splitWhere(threads, (thread, before) => thread.place - before.at(-1)!.place > 1)) {
    const open: Rule[][] = []
    for (const thread of band) {
      const strand = open.find((one) => {
        const last = one.at(-1)!
        const shared = Math.min(last.to, thread.to) - Math.max(last.from, thread.from)
        return thread.place - last.place === 1 && shared > Math.max(last.to - last.from, thread.to - thread.from) * 0.7
      })
      if (strand) strand.push(thread)
      else open.push([thread])
    }
    strands.push(...open)
  }
  return strands.map((strand) => {
    const main = strand.reduce((a, b) => (b.strength > a.strength ? b : a))
    const weight = sum(strand, (thread) => thread.strength)
    return { ...main, place: sum(strand, (one) => one.place * one.strength) / weight, width: weight / main.strength }
  })
}

/** Whether it is a level stretch of a line that bends, as one of data does. */
function goesOn({ way, from, to, place, strength, color }: Rule, { ink, lettered, colors, grounds }: Board): boolean {
  const isInked = (step: number, track: number) => {
    const at = track * way.across + step * way.along
    const isWithin = step >= 0 && step < way.length && track >= 0 && track < way.tracks
    return (
      isWithin &&
      lettered[at] === 0 &&
      ink.pixels[at]! >= strength * LIKE &&
      offMixture(color, grounds[at]!, colors[at]!) < GREY
    )
  }
  const leads = (step: number, direction: number) => {
    let tracks = [Math.floor(place)]
    for (let count = 0; count < FOLLOWED && tracks.length > 0; count++) {
      const near = new Set(tracks.flatMap((track) => [-2, -1, 0, 1, 2].map((shift) => track + shift)))
      tracks = [...near].filter((track) => isInked(step + count * direction, track))
    }
    return tracks.some((track) => Math.abs(track + 0.5 - place) >= 0.9)
  }
  return way.level && strength > FAINT && (leads(from - 1, -1) || leads(to, 1))
}

/** Pixels for which a line is followed from a rule's end; and the levels under which no line of data is drawn. */
const [FOLLOWED, FAINT] = [12, 50]

/** Marks the pixels that show a rule, and nothing stronger. */
export function maskRules(rules: Rule[], { ink, noise, colors, grounds }: Board): Uint8Array {
  const mask = new Uint8Array(ink.pixels.length)
  for (const { way, from, to, place, width, strength, color, ground } of rules) {
    // On a fill it stands out more, and a thin rule's own grey is darker than it looks on the paper.
    const greys = [color, mixed(color, 0, 0.3), mixed(color, 0, 0.7)]
    const isOverFill = (at: number) =>
      contrast(grounds[at]!, ground) > SAME_GROUND &&
      greys.some((grey) => offMixture(colors[at]!, grounds[at]!, grey) < GREY * 0.7)
    for (let track = Math.floor(place - width / 2 - 0.6); track < place + width / 2 + 0.6; track++) {
      for (let step = from, at = track * way.across + from * way.along; step < to; step++, at += way.along)
        if (ink.pixels[at]! <= strength * 1.4 + noise * 2 || isOverFill(at)) mask[at] = 1
    }
  }
  return mask
}

/** A rule is faint under this many times the noise. So many faint ones, over this share of their way, are a whole grid. */
const [ABOVE_NOISE, WHOLE_GRID, SPANNING] = [4, 5, 0.6]

/** Compression may leave only some of a faint grid, which would pass for a smaller plot. */
export function sureRules(rules: Rule[], { noise }: Board): Rule[] {
  const [strong, faint] = partition(rules, ({ strength }) => noise === CLEAN || strength > noise * ABOVE_NOISE)
  const long = faint.filter(({ way, from, to }) => to - from >= way.length * SPANNING)
  return long.length >= WHOLE_GRID ? [...strong, ...long] : strong
}
