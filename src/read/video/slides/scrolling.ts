// Follows text that scrolls, and tells it from a slide that pushes another out.
import { count, sum } from '../../../marks/collections.ts'
import { bounds, heightOf, holdsMiddle, sharedArea } from '../../../marks/geometry.ts'
import { CELL, type Cells, shareIn, shareOf } from './cells.ts'
import { isSpot } from './losses.ts'
import type { Patch } from './patches.ts'
import { printIn } from './print.ts'
import type { Frame } from './reel.ts'
import type { Shift } from './shift.ts'
import type { Showing } from './showing.ts'

/** A push takes fewer steps than this, and moves by the height of the frame, give or take this share. */
const [PUSH_STEPS, PUSH_SLACK] = [6, 0.12]
/** What starts lower than this share of the scrolling part is a part of it that makes room. */
const LOWER_PART = 0.25
/** A share of the cells that is too small to be lines of print. */
const FEW_CELLS = 0.012

/** Steps that follow each other, each with the time of the glance that it led to. */
export type Trail = (Shift & { moment: number })[]

/** Whether a good part of the lines have changed. */
export function hasNewPrint(before: Frame, changed: Cells): boolean {
  if (shareOf(changed) < FEW_CELLS) return false
  const lines = printIn(before)
  return count(lines, (line) => shareIn(changed, line) > 0.5) > lines.length / 4
}

/** Whether the steps go on for too long to be a push. */
export const isUnderWay = (trail: Trail, { scroll }: Showing): boolean =>
  trail.length >= PUSH_STEPS || (trail.length > 0 && scroll?.stops.at(-1)?.atRest === false)

/** The steps, where the way from rest to rest bears them out or is too long to measure; else that way, if there is one. */
export function truerOf(steps: Trail, direct: Trail, height: number): Trail {
  const [whole] = direct
  const isTrue = whole ? Math.abs(whole.by - sum(steps, ({ by }) => by)) < CELL / 2 : isFlick(steps, height)
  return isTrue && steps.length > 0 ? steps : direct
}

/** Whether a few steps lead on past all that was in view, and not just by the height of the frame. */
function isFlick(trail: Trail, height: number): boolean {
  const distance = Math.abs(sum(trail, ({ by }) => by))
  const isOneWay = distance === sum(trail, ({ by }) => Math.abs(by))
  const isWhole = (length: number) => Math.abs(length / height - 1) <= PUSH_SLACK
  const isPush = isWhole(distance) && trail.some(({ area }) => area.top < CELL)
  return trail.length > 1 && isOneWay && distance > heightOf(trail[0]!.area) / 2 && !isPush
}

/** Lines that only make room for another are an edit. */
export function scrollOn(showing: Showing, trail: Trail, endsAtRest: boolean): void {
  for (const [index, { by, area, keepsAll, moment }] of trail.entries()) {
    if (!showing.scroll && keepsAll && trail.length === 1) return
    const first = showing.best
    showing.scroll ??= { area, first, stops: [{ moment: first.frame.time, offset: 0, atRest: true }] }
    const { scroll } = showing
    const [{ offset }, atRest] = [scroll.stops.at(-1)!, endsAtRest && index === trail.length - 1]
    const depth = area.top - scroll.area.top
    if (depth > heightOf(scroll.area) * LOWER_PART && sharedArea(area, scroll.area) > 0) {
      scroll.stops.push({ moment, offset, atRest, written: depth + offset })
    } else {
      scroll.area = bounds([scroll.area, area])
      scroll.stops.push({ moment, offset: offset + by, atRest })
    }
  }
}

/** The last stop is seen better at this moment, with these changes. */
export function restAt({ area, stops }: NonNullable<Showing['scroll']>, moment: number, patches: Patch[]): void {
  const stop = Object.assign(stops.at(-1)!, { moment, atRest: true })
  const typed = patches.filter((patch) => !isSpot(patch) && patch.gained > patch.lost && holdsMiddle(area, patch))
  if (typed.length > 0) stop.written = Math.min(stop.written ?? Infinity, bounds(typed).top - area.top + stop.offset)
}
