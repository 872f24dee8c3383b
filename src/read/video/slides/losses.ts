// Which changes take something from a slide, and which are only its pointer, caret, clock or progress bar.
import { count } from '../../../marks/collections.ts'
import { areaOf, grow, heightOf, holds, sharedArea, widthOf } from '../../../marks/geometry.ts'
import type { Gray, Rect } from '../../../marks/types.ts'
import { countIn, wholeOf } from './cells.ts'
import type { Patch } from './patches.ts'
import { printIn } from './print.ts'
import type { Frame, Reel } from './reel.ts'

/** Pixels: the side of a pointer or a few letters, and the thickness of a caret or a bar. */
const [SPOT, THIN] = [22, 5]
/** Shares of the frame: the margin in which clocks, page numbers and bars stand, and the width of a clock. */
const [MARGIN, CLOCK] = [0.085, 0.14]
/** The share of a patch's edges that go when it is replaced. A pen that crosses it takes fewer. */
const REPLACED = 0.36
/** Pixels of ink that change, and edges that go, when one digit becomes another. */
const [DIGIT_INK, DIGIT_EDGES] = [4, 3]
/** Glances for which a digit is still before and after it changes. */
const SETTLED = 2
/** Of so many steps on either side of a frame, a clock ticks in at least so many. */
const [TICKS_AMONG, TICKS] = [8, 4]

export const isSpot = (rect: Rect): boolean => widthOf(rect) <= SPOT && heightOf(rect) <= SPOT
export const touches = (rect: Rect, others: Rect[]): boolean => others.some((other) => sharedArea(rect, other) > 0)
export const isOnPrint = (rect: Rect, picture: Gray): boolean => touches(rect, printIn(picture))

export const bodyOf = (picture: Gray): Rect => grow(wholeOf(picture), -MARGIN * picture.height)

/** Whether it is a small thing at the frame's edge, or a thin one there. */
export function isFurniture(rect: Rect, picture: Gray): boolean {
  if (sharedArea(rect, bodyOf(picture)) > areaOf(rect) / 2) return false
  const [short, long] = [Math.min(widthOf(rect), heightOf(rect)), Math.max(widthOf(rect), heightOf(rect))]
  return short <= THIN + 2 || (long <= CLOCK * picture.width && short <= SPOT)
}

/** Whether more went than a pointer covers. */
export const isWideLoss = ({ lost, had, loss }: Patch): boolean =>
  lost >= had * REPLACED && !isSpot(loss) && Math.min(widthOf(loss), heightOf(loss)) >= THIN

/** Whether a letter or two became others, as far as two pictures can tell. A pointer that covers them looks the same. */
export function isSmallSwap(patch: Patch): boolean {
  const { lost, gained, had, inked, loss } = patch
  if (lost < DIGIT_EDGES || gained < DIGIT_EDGES || inked < DIGIT_INK || !isSpot(loss)) return false
  return isSpot(patch)
    ? widthOf(patch) > 3
    : lost >= had * REPLACED && heightOf(loss) * 2 > heightOf(patch) && widthOf(loss) >= THIN
}

/** Whether something changes there about every second. */
export function ticks(rect: Rect, { index }: Frame, reel: Reel): boolean {
  if (heightOf(rect) > 2 * SPOT || widthOf(rect) > CLOCK * reel.at(index)!.width) return false
  const near = grow(rect, 2 * heightOf(rect), 0)
  const sides = [reel.between(index - TICKS_AMONG + 1, index), reel.between(index, index + TICKS_AMONG - 1)]
  return sides.some((side) => count(side, ({ changed }) => countIn(changed, near) > 0) >= TICKS)
}

/** Where the pointer was last seen to arrive, and whether it then covered something. */
export interface Pointer {
  places: Rect[]
  covers: boolean
}

export const NO_POINTER: Pointer = { places: [], covers: false }

export function pointerAfter(step: Patch[], pointer: Pointer): Pointer {
  const spots = step.filter((patch) => isSpot(patch) && patch.gained > 0)
  if (step.length > 3 || spots.length === 0)
    return step.some((it) => touches(it, pointer.places) && isSpot(it)) ? NO_POINTER : pointer
  const arrivals = spots.filter((spot) => !touches(spot, pointer.places))
  if (arrivals.length === 0) return { ...pointer, places: spots.map((spot) => grow(spot, 2)) }
  return { places: arrivals.map((spot) => grow(spot, 2)), covers: arrivals.some(({ lost }) => lost > 0) }
}

/** Whether a few letters changed for good between two frames at rest, in a way that the pointer does not explain. */
export function swapsLetters(step: Patch[], [before, now]: [Frame, Frame], pointer: Pointer, reel: Reel): boolean {
  const around = [
    ...reel.between(before.index - SETTLED + 1, before.index),
    ...reel.between(now.index + 1, now.index + SETTLED),
  ]
  return step.some((patch) => {
    if (!isSmallSwap(patch) || pointer.places.some((place) => holds(grow(place, SPOT / 2), patch))) return false
    if (around.some(({ changed }) => countIn(changed, patch) > 0) || ticks(patch, now, reel)) return false
    const others = step.filter((other) => other !== patch && !ticks(other, now, reel))
    const [other] = others
    // A pointer leaves one place as it comes to another.
    if (others.length === 1 && isSpot(other!) && (!isSmallSwap(other!) || touches(other!, pointer.places))) return false
    return isOnPrint(grow(patch, SPOT, 0), before) || !isNudge(patch, before, now)
  })
}

/** Pixels by which a pointer may move and still lie in one patch. */
const NUDGE = 12

/** Whether one shape moved a little. */
function isNudge({ left, top, right, bottom }: Rect, { pixels: old }: Gray, { width, pixels: now }: Gray): boolean {
  const misfit = (shift: number) => {
    let total = 0
    for (let y = top; y < bottom; y++) {
      for (let at = y * width + left; at < y * width + right; at++)
        total += Math.abs(old[at]! - (now[at + shift] ?? old[at]!)) ** 2
    }
    return total
  }
  const unmoved = misfit(0)
  for (let down = -NUDGE; down <= NUDGE; down++) {
    for (let across = -NUDGE; across <= NUDGE; across++) if (misfit(down * width + across) < unmoved / 5) return true
  }
  return false
}
