// Tells a letter or two that become others from a pointer that comes to rest on them.
import { count } from '../../../marks/collections.ts'
import { grow, holds, widthOf } from '../../../marks/geometry.ts'
import { findBlobs } from '../../../marks/pixels/blobs.ts'
import type { Gray, Rect } from '../../../marks/types.ts'
import { type Cells, countIn, inPixels, noCells, withAreas } from './cells.ts'
import { DIGIT_INK, isFurniture, isOnPrint, isSmallSwap, isSpot, SPOT, ticks, touches } from './losses.ts'
import { levelsIn } from './outline.ts'
import { INKED, type Patch, patchesBetween } from './patches.ts'
import type { Frame, Reel } from './reel.ts'

/** Steps for which letters are still before and after they change, and that a dissolve takes at most. */
const [SETTLED, DISSOLVE] = [2, 5]
/** When letters change, about as many edges come as go: within this factor. A pointer brings its own, or takes them. */
const BALANCE = 4
/** Pixels by which a pointer may move and still lie in one patch. */
const NUDGE = 12
/** The share of a pointer's pixels that look the same in its new place. */
const CARRIED = 0.85
/** Levels by which a pixel of a dissolve may lie outside of its two ends. */
const OVERSHOOT = 28
/** With more patches than this in a step, none is taken for the pointer. */
const POINTER_PATCHES = 3

/** Where the pointer was last seen to arrive, and whether it then covered something. */
export interface Pointer {
  places: Rect[]
  covers: boolean
}

export const NO_POINTER: Pointer = { places: [], covers: false }

export function pointerAfter(step: Patch[], pointer: Pointer): Pointer {
  const spots = step.length > POINTER_PATCHES ? [] : step.filter((patch) => isSpot(patch) && patch.gained > 0)
  if (spots.length === 0) return step.some((it) => isSpot(it) && touches(it, pointer.places)) ? NO_POINTER : pointer
  const arrivals = spots.filter((spot) => !touches(spot, pointer.places))
  const places = (arrivals.length > 0 ? arrivals : spots).map((spot) => grow(spot, 2))
  return {
    places,
    covers: arrivals.length > 0 ? arrivals.some(({ lost, gained }) => lost > 0 && lost < gained) : pointer.covers,
  }
}

const isStillIn = (frames: Frame[], area: Rect) => frames.every(({ changed }) => countIn(changed, area) === 0)
function hasSameInk(one: Gray, other: Gray, area: Rect): boolean {
  const others = levelsIn(other, area)
  return levelsIn(one, area).every((level, at) => Math.abs(level - others[at]!) < INKED)
}

const isBalanced = ({ lost, gained }: Patch) => lost < gained * BALANCE && gained < lost * BALANCE

/** Whether a few letters changed for good between two frames at rest. */
export function swapsLetters(step: Patch[], [before, now]: [Frame, Frame], pointer: Pointer, reel: Reel): boolean {
  const lasts = (patch: Patch) =>
    reel.between(before.index - SETTLED, before.index - 1).every((it) => hasSameInk(it, before, patch)) &&
    reel.between(now.index + 1, now.index + SETTLED).every((it) => hasSameInk(it, now, patch))
  const isPointed = (patch: Patch) => pointer.places.some((place) => holds(grow(place, SPOT / 2), patch))
  const hasStayed = (patch: Patch) =>
    isPointed(patch) && patch.lost > 0 && patch.gained >= patch.lost && isBalanced(patch)
  const swaps = step.filter(
    (patch) => isSmallSwap(patch) && !isPointed(patch) && lasts(patch) && !ticks(patch, now, reel),
  )
  return swaps.some((patch) => {
    const others = step.filter(
      (other) => other !== patch && other.inked >= DIGIT_INK && isSpot(other) && !hasStayed(other),
    )
    if (!isBalanced(patch) && !isSpot(patch)) return false
    // A pointer leaves one place as it comes to another.
    const [other] = others
    if (other && others.length === 1) {
      const isMoved = isCarried(patch, other, before, now) || isCarried(other, patch, before, now)
      if (swaps.length < 2 || !swaps.every(isBalanced) || isMoved) return false
    }
    return !isNudge(patch, before, now)
  })
}

/** When a few letters began to dissolve into others, if that ends with the changes into this frame. */
export function lettersFadedSince(changed: Cells, now: Frame, reel: Reel): number | undefined {
  for (const blob of changed.pixels.includes(1) ? findBlobs(changed) : []) {
    const area = inPixels(blob)
    if (
      widthOf(area) > 4 * SPOT ||
      isFurniture(area, now) ||
      !isStillIn(reel.between(now.index + 1, now.index + SETTLED), area)
    )
      continue
    const earlier = reel.between(now.index - DISSOLVE, now.index - 1)
    const [before, ...middle] = earlier.slice(earlier.findLastIndex((frame) => isStillIn([frame], area)))
    if (!before || middle.length === 0) continue
    const patches = patchesBetween(before, now, withAreas(noCells(now), [grow(area, SPOT / 2, 0)]))
    const hasFaded = (patch: Patch) =>
      isSmallSwap(patch) && middle.some((it) => isBlend(patch, before, it, now)) && isOnPrint(patch, before)
    if (patches.some(hasFaded)) return before.time
  }
  return undefined
}

/** Whether all that changes there is partly done in the middle frame. */
function isBlend(area: Rect, ...frames: [Gray, Gray, Gray]): boolean {
  const [first, middle, last] = frames.map((frame) => levelsIn(frame, area)) as [number[], number[], number[]]
  let [along, whole] = [0, 1]
  for (const [at, level] of first.entries()) {
    along += (middle[at]! - level) * (last[at]! - level)
    whole += (last[at]! - level) ** 2
  }
  const done = along / whole
  return (
    done > 0.1 &&
    done < 0.92 &&
    first.every((level, at) => Math.abs(level + done * (last[at]! - level) - middle[at]!) <= OVERSHOOT)
  )
}

/** Whether what was in one place is now in the other. The bounds of both may be off by a little. */
function isCarried(from: Rect, to: Rect, { pixels: old }: Gray, { width, pixels: now }: Gray): boolean {
  const changed: number[] = []
  for (let y = from.top; y < from.bottom; y++) {
    for (let at = y * width + from.left; at < y * width + from.right; at++)
      if (Math.abs(old[at]! - now[at]!) >= INKED) changed.push(at)
  }
  const shift = (to.top - from.top) * width + to.left - from.left
  const fits = (by: number) =>
    count(changed, (at) => Math.abs(old[at]! - now[at + by]!) < INKED) >= changed.length * CARRIED
  return [-1, 0, 1].some((down) => [-1, 0, 1].some((across) => fits(shift + down * width + across)))
}

/** Whether a shape that stands alone has moved a little. */
function isNudge(patch: Rect, before: Gray, { width, pixels: now }: Gray): boolean {
  if (isOnPrint(patch, before)) return false
  const misfit = (shift: number) => {
    let total = 0
    for (let y = patch.top; y < patch.bottom; y++) {
      for (let at = y * width + patch.left; at < y * width + patch.right; at++)
        total += (before.pixels[at]! - (now[at + shift] ?? 0)) ** 2
    }
    return total
  }
  const unmoved = misfit(0)
  for (let down = -NUDGE; down <= NUDGE; down++) {
    for (let across = -NUDGE; across <= NUDGE; across++) if (misfit(down * width + across) < unmoved / 5) return true
  }
  return false
}
