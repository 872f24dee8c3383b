import type { Time } from '../../../record/time.ts'
import type { Box } from '../../../record/types.ts'

/** One stable state of the screen. */
export interface FoundSlide {
  time: Time
  /** Seconds: a frame that shows it complete, and at rest. */
  moment: number
  /** The index of the earlier slide that it shows again. */
  repeats?: number
  /** Where the slide lies, if it does not fill the frame. */
  area?: Box
  /** What is not of the slide: a webcam's inset, live captions. */
  masks: Box[]
  /** Of one that scrolls: frames that together show all of it, in time order, each overlapping the one before. */
  scroll?: Scroll
}

export interface Scroll {
  /** The part of the frame that scrolls. */
  area: Box
  /** `offset` is how far the content has moved up since the first, in heights of the frame. */
  stops: { moment: number; offset: number }[]
}
