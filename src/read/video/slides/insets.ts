// Finds a webcam's inset: a picture near the frame's edge in which something stirs again and again.
import { commonest, count, least, sum } from '../../../marks/collections.ts'
import { areaOf, bounds, grow, heightOf, holds, intersection, sharedArea, widthOf } from '../../../marks/geometry.ts'
import { findBlobs } from '../../../marks/pixels/blobs.ts'
import type { Gray, Rect } from '../../../marks/types.ts'
import { CELL, countIn, inPixels, shareOf, spread, wholeOf, without } from './cells.ts'
import { touches } from './losses.ts'
import { printIn } from './print.ts'
import { AHEAD, type Frame, type Reel, tally } from './reel.ts'

/** Steps ahead in which a speaker stirs, at least. */
const STIRS = 4
/** A step that sets this share of the cells going is a change of slide. */
const BROAD = 0.04
/** Levels: pixels of one ground differ by at most the first, the sides of an outline by more than the second. */
const [SAME_GROUND, OUTLINE] = [5, 10]
/** Levels by which an inset differs, on average, from itself a while later. */
const ALIKE = 24
/** Shares of the frame's longer side: an inset's least side, how far it reaches past what stirs, and its gap to the edge. */
const [SMALLEST, REACH, GAP] = [0.06, 0.17, 0.08]
/** The share of the frame that it takes at most. */
const LARGEST = 0.55

/** Those of `known` that are still there. */
export function lastingInsets(known: Rect[], frame: Frame, reel: Reel): Rect[] {
  const before = reel.at(frame.index - 1)!
  const next = reel.between(frame.index + 1, frame.index + 3)
  const goesOn = (inset: Rect) =>
    count(next, ({ changed }) => countIn(changed, inset) > areaOf(inset) / CELL ** 2 / 10) >= 2
  return known.filter(
    (inset) => unlikeness(before, frame, inset) <= ALIKE || (goesOn(inset) && isPicture(inset, frame)),
  )
}

/** With those that show from this frame on. */
export function withNewInsets(known: Rect[], frame: Frame, reel: Reel): Rect[] {
  const steps = reel
    .between(frame.index + 1, frame.index + AHEAD)
    .filter((step) => step.changedShare > 0 && !isBroad(step, reel))
  if (steps.length < STIRS) return known
  const stirring = {
    ...frame.changed,
    pixels: tally(steps.map(({ stirred }) => stirred)).map((stirs) => Number(stirs >= STIRS)),
  }
  let insets = known
  for (const blob of findBlobs(stirring)) {
    const core = grow(inPixels(blob), -CELL)
    if (Math.min(widthOf(core), heightOf(core)) < CELL || insets.some((inset) => holds(inset, core, CELL))) continue
    const soon = steps.filter(({ changed }) => countIn(changed, core) > 0)
    if (!soon[0] || !isPicture(core, frame)) continue
    const inset = outlineOf(core, frame)
    if (!fits(inset, frame) || unlikeness(frame, reel.at(soon[0].index - 1)!, inset) > ALIKE) continue
    if (soon[0].index > frame.index + 1 && unlikeness(frame, soon[0], inset) > ALIKE) continue
    const whole = bounds([inset, ...insets.filter((other) => touches(other, [inset]))])
    if (fits(whole, frame) && !holdsText(whole, frame))
      insets = [...insets.filter((other) => !holds(whole, other)), whole]
  }
  return insets
}

const broad = new WeakMap<Frame, boolean>()

function isBroad(step: Frame, reel: Reel): boolean {
  if (step.footage || step.changedShare <= BROAD) return step.footage
  if (!broad.has(step))
    broad.set(step, shareOf(without(step.changed, spread(reel.at(step.index - 1)!.stirred, 1))) > BROAD)
  return broad.get(step)!
}

function fits(inset: Rect, frame: Gray): boolean {
  const side = Math.max(frame.width, frame.height)
  const isAtEdge = !holds(grow(wholeOf(frame), -GAP * side), inset)
  return (
    isAtEdge &&
    Math.min(widthOf(inset), heightOf(inset)) >= SMALLEST * side &&
    areaOf(inset) <= LARGEST * frame.pixels.length
  )
}

/** The levels of an area, at every `stride`th pixel across and down. */
function levelsIn({ width, pixels }: Gray, { left, top, right, bottom }: Rect, stride = 1): number[] {
  const levels: number[] = []
  for (let y = top; y < bottom; y += stride)
    for (let x = left; x < right; x += stride) levels.push(pixels[y * width + x]!)
  return levels
}

function unlikeness(one: Gray, other: Gray, area: Rect): number {
  const [these, those] = [levelsIn(one, area, 4), levelsIn(other, area, 4)]
  return sum([...these.keys()], (at) => Math.abs(these[at]! - those[at]!)) / these.length
}

const groundOf = (levels: number[]): number => commonest(levels, (level) => level) ?? 0
const shareNear = (levels: number[], ground: number, slack: number): number =>
  count(levels, (level) => Math.abs(level - ground) <= slack) / levels.length

/** Print and drawings leave most of their ground bare. */
function isPicture(area: Rect, frame: Gray): boolean {
  const levels = levelsIn(frame, area, areaOf(area) > 4000 ? 4 : 2)
  return shareNear(levels, groundOf(levels), 2) < 0.45 && !holdsText(area, frame)
}

/** A speaker's name, at the foot of the inset, is no text of the slide. */
function holdsText(area: Rect, frame: Gray): boolean {
  const upper = { ...area, bottom: area.bottom - heightOf(area) / 4 }
  const isName = (line: Rect) => holds(area, line) && sharedArea(upper, line) === 0
  const lines = printIn(frame).filter((line) => !isName(line) && widthOf(line) > 4 * CELL)
  return (
    sum(lines, (line) =>
      holds(area, line) || sharedArea(area, line) > areaOf(area) / 12 ? sharedArea(area, line) : 0,
    ) >
    areaOf(area) / 25
  )
}

const SIDES = [
  ['left', -1],
  ['right', 1],
  ['top', -1],
  ['bottom', 1],
] as const

/** Moves each side out to the slide's ground, or else to the straightest edge. */
function outlineOf(core: Rect, frame: Gray): Rect {
  const ground = groundOf(levelsIn(frame, wholeOf(frame), CELL))
  const limit = intersection(grow(core, Math.round(REACH * Math.max(frame.width, frame.height))), wholeOf(frame))
  const inset = { ...core }
  // The second round sees the whole of each side, which a round inset needs.
  for (const [side, way] of [...SIDES, ...SIDES]) {
    const lineAt = (place: number) =>
      levelsIn(
        frame,
        side === 'left' || side === 'right'
          ? { ...inset, left: place, right: place + 1 }
          : { ...inset, top: place, bottom: place + 1 },
      )
    const places = Array.from(
      { length: Math.abs(limit[side] - core[side]) },
      (_, step) => core[side] + way * step - Number(way < 0),
    )
    const straightness = (place: number) => {
      const [inner, outer] = [lineAt(place - 2 * way), lineAt(place)]
      return count(inner, (level, at) => Math.abs(level - outer[at]!) > OUTLINE) / inner.length
    }
    let end = places.find((place) => shareNear(lineAt(place), ground, SAME_GROUND) >= 0.75)
    if (end === undefined && limit[side] === wholeOf(frame)[side]) inset[side] = limit[side]
    else {
      end ??= least(places, (place) => (straightness(place) >= 0.6 ? -straightness(place) : Infinity))
      inset[side] = end === undefined ? core[side] : end + Number(way < 0)
    }
  }
  return holdsText(inset, frame) ? core : inset
}
