// A picture while it is up, and what is kept of it afterwards.
import { heightOf } from '../../../marks/geometry.ts'
import type { Rect } from '../../../marks/types.ts'
import type { Time } from '../../../record/time.ts'
import { areaIn } from './area.ts'
import { captionedIn } from './captions.ts'
import { type Kind, kindOf } from './kinds.ts'
import type { Pointer } from './letters.ts'
import type { Cover } from './overlays.ts'
import { printIn } from './print.ts'
import type { Frame } from './reel.ts'
import { chooseStops, type Stop } from './stops.ts'

/** A frame, with what lay over it. */
export interface Look extends Cover {
  frame: Frame
  /** Where the pointer may be. */
  pointer: Rect[]
  /** The higher, the better it is to read from. */
  merit: number
}

export interface Showing {
  /** The times of the first and the last glance of it. */
  seen: Time
  /** The look that shows most of it, since it last scrolled. */
  best: Look
  /** Seconds: until when there was print on the screen, though it did not rest. */
  reach: number
  isSlide: boolean
  /** Whether it now has less than at its best. */
  isShort?: boolean
  /** The index of the last frame that was judged to be of it. */
  last: number
  pointer: Pointer
  captions?: Rect
  scroll?: { area: Rect; stops: Stop[]; first: Look }
}

/** A showing that is over. Lengths are in pixels of a glance. */
export interface Shown extends Kind {
  seen: Time
  reach: number
  moment: number
  masks: Rect[]
  /** For a while, the lines of one without captions, in case that they turn out to be some. */
  unmasked?: Rect[]
  area?: Rect
  scroll?: { area: Rect; stops: Stop[] }
  /** The earlier one that has all that this has. */
  repeats?: Shown
  /** Whether it has most of what that one has, too. */
  isMostOf?: boolean
}

export function summed({ seen, reach, best, scroll, captions: own }: Showing, captions: Rect | undefined): Shown {
  const look = scroll?.first ?? best
  const stops = scroll && chooseStops(scroll.stops, heightOf(scroll.area))
  const sort = kindOf(look)
  const lines = sort.kind === 'slide' ? printIn(look.frame) : []
  const captioned = (captions && captionedIn(lines, captions)) ?? own
  const masks = [...look.insets, ...(captioned ? [captioned] : [])]
  return {
    seen,
    reach,
    unmasked: captioned ? undefined : lines,
    moment: look.frame.time,
    masks,
    ...sort,
    area: sort.kind === 'slide' && !scroll ? areaIn(look.frame, masks) : undefined,
    ...(scroll && stops!.length > 1 && { scroll: { area: scroll.area, stops: stops! } }),
  }
}
