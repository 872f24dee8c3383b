// A video is watched once in small frames, which gives its timeline. Only then are a few frames read at full size.
import type { Services } from '../../engines/services.ts'
import type { Size } from '../../engines/sharp/types.ts'
import type { Bitmap, Gray } from '../../marks/types.ts'
import type { Time } from '../../record/time.ts'
import type { Problem, Segment, Shot } from '../../record/types.ts'
import type { ReadOptions } from '../reader.ts'

/** Pixels, whatever the shape of the frame. */
export const THUMB: Size = { width: 64, height: 36 }
/** Pixels along the longer side, unless the video has fewer. */
export const GLANCE_SIDE = 640
/** Glances a second: those that show slides, and those that show motion, of which the first are a part. */
export const [SLIDE_RATE, MOTION_RATE] = [2, 10]

/** Every frame gives one. Its pixels may be kept, but a kept one holds a block of some megabytes, so copy them. */
export interface Thumb {
  time: number
  /** Three planes: Y of the size of `THUMB`, and at half its width and height U and V. */
  pixels: Uint8Array
}

/** What is on show at an even step in time. Copy its pixels too, to keep them. */
export type Glance = Gray & { time: number }

/** What every pass over a video is given. Its size is that of a frame, as displayed. */
export interface Film extends Size {
  options: ReadOptions
  services: Services
  /** What is on show at each of some rising `times`, with the longer side `pixels` long, or else at its own size. */
  framesAt(times: number[], pixels?: number): AsyncIterable<Bitmap>
}

export interface FoundShot extends Pick<Shot, 'transition' | 'camera'> {
  time: Time
  /** Its time without the fades and dissolves at its ends. */
  clear: Time
}

/** For each frame: its time, and by how many levels it differs from the one before, on average. */
export interface Pulse {
  times: number[]
  changes: number[]
}

export type Genre = NonNullable<Segment['genre']>

/** They follow each other with no gap. */
export interface Stretch {
  time: Time
  genre: Genre
}

/** What the passes that read frames have to tell, besides what they found. Problems have anchors in time. */
export interface Remarks {
  models: string[]
  problems: Problem[]
}

/** Gives the next id for a node that starts at so many seconds. */
export type NextId = (start: number) => string
