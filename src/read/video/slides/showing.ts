// A picture while it is up, and what is kept of it afterwards.
import { sum } from '../../../marks/collections.ts'
import { heightOf, holdsMiddle, widthOf } from '../../../marks/geometry.ts'
import type { Rect } from '../../../marks/types.ts'
import type { Time } from '../../../record/time.ts'
import { areaIn, screenIn } from './area.ts'
import { captionedIn } from './captions.ts'
import { countIn } from './cells.ts'
import type { Pointer } from './letters.ts'
import { bodyOf } from './losses.ts'
import type { Cover } from './overlays.ts'
import { printIn } from './print.ts'
import { type Frame, isPlain } from './reel.ts'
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
export interface Shown {
  seen: Time
  reach: number
  moment: number
  masks: Rect[]
  /** For a while, the lines of one without captions, in case that they turn out to be some. */
  unmasked?: Rect[]
  area?: Rect
  scroll?: { area: Rect; stops: Stop[] }
  /** Lines of print, besides those at its edges. */
  lines: number
  /** `slide` has print that is meant to be read; `figure` is something else on a plain ground. */
  kind: 'slide' | 'figure' | 'photo' | 'blank'
  /** The earlier one that has all that this has. */
  repeats?: Shown
  /** Whether it has most of what that one has, too. */
  isMostOf?: boolean
}

/** In heights of their own: the summed length of the lines of a slide on a plain ground, and of one on a photo. */
const [PLAIN_PRINT, PHOTO_PRINT] = [4, 24]
/** On a photo, one line takes this share of the width. That of a sign in the photo is shorter. */
const WIDE = 0.2
/** The share of the height below which print on a photo is a subtitle. */
const SUBTITLES = 0.75
/** A picture is blank if this share of it is plain, and has a ground if this is. */
const [BLANK, GROUND] = [0.985, 0.62]

export function kindOf({
  frame,
  insets,
  ignored,
}: Pick<Look, 'frame' | 'insets' | 'ignored'>): Pick<Shown, 'kind' | 'lines'> {
  const hasGround = isPlain(frame)
  const body = { ...bodyOf(frame), ...(!hasGround && { bottom: SUBTITLES * frame.height }) }
  const lines = printIn(frame).filter(
    (line) =>
      holdsMiddle(body, line) && !insets.some((inset) => holdsMiddle(inset, line)) && countIn(ignored, line) === 0,
  )
  const lengthOf = (some: Rect[]) => sum(some, (line) => widthOf(line) / heightOf(line))
  const isWritten = lengthOf(lines) >= PHOTO_PRINT && lines.some((line) => widthOf(line) >= WIDE * frame.width)
  const isSlide =
    isWritten ||
    (lengthOf(lines.filter(({ isClean }) => isClean)) >= PLAIN_PRINT && (hasGround || screenIn(frame) !== undefined))
  const other = frame.plainness >= BLANK ? 'blank' : frame.plainness >= GROUND ? 'figure' : 'photo'
  return { kind: isSlide ? 'slide' : other, lines: lines.length }
}

export function summed({ seen, reach, best, scroll, captions: own }: Showing, captions: Rect | undefined): Shown {
  const look = scroll?.first ?? best
  const stops = scroll && chooseStops(scroll.stops, heightOf(scroll.area))
  const captioned = (captions && captionedIn(printIn(look.frame), captions)) ?? own
  const masks = [...look.insets, ...(captioned ? [captioned] : [])]
  const sort = kindOf(look)
  return {
    seen,
    reach,
    unmasked: captioned ? undefined : printIn(look.frame),
    moment: look.frame.time,
    masks,
    ...sort,
    area: sort.kind === 'slide' && !scroll ? areaIn(look.frame, masks) : undefined,
    ...(scroll && stops!.length > 1 && { scroll: { area: scroll.area, stops: stops! } }),
  }
}
