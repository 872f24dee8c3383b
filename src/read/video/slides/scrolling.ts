// Follows text that scrolls, and tells it from a slide that pushes another out.
import { sum } from '../../../marks/collections.ts'
import { bounds, heightOf, holdsMiddle, sharedArea } from '../../../marks/geometry.ts'
import { isSpot } from './losses.ts'
import type { Patch } from './patches.ts'
import type { Shift } from './shift.ts'
import type { Showing } from './showing.ts'

/** A push takes fewer steps than this, and moves by at least this share of the height. */
const [PUSH_STEPS, PUSH_HEIGHT] = [6, 0.85]
/** What starts lower than this share of the scrolling part is a part of it that makes room. */
const LOWER_PART = 0.25

/** Steps that follow each other, each with the time of the glance that it led to. */
export type Trail = (Shift & { moment: number })[]

/** What a trail is, as far as can be told by now. */
export function verdictOn(trail: Trail, { scroll }: Showing, isAtRest: boolean): 'scroll' | 'push' | 'open' {
  if (scroll?.stops.at(-1)?.atRest === false || trail.length >= PUSH_STEPS) return 'scroll'
  if (!isAtRest) return 'open'
  const distance = Math.abs(sum(trail, ({ by }) => by))
  return !scroll && distance > PUSH_HEIGHT * heightOf(trail.at(-1)!.area) ? 'push' : 'scroll'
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
