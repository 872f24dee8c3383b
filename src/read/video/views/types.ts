import type { Matrix, Rect } from '../../../marks/types.ts'
import type { Time } from '../../../record/time.ts'
import type { Box, CameraMove, Motion } from '../../../record/types.ts'
import type { Things } from '../../photo/things.ts'
import type { Thing, Writing } from '../../photo/types.ts'
import type { Remarks } from '../types.ts'

/** A glance, made small enough to keep. */
export interface Miniature {
  time: number
  packed: Uint8Array
}

/** The part of one shot that lies in a segment, without its fades. Nothing is followed from one take to another. */
export interface Take {
  /** At least one, evenly spaced. Each `step` is how the background moved since the one before. */
  frames: (Miniature & { step: Matrix })[]
  /** The index of the frame that shows it best. */
  best: number
  /** When the camera changes its place, so that near things pass far ones though they stand still. */
  travels: CameraMove[]
}

/** Sharp edges in a row that came and went together, as those of a title do. */
export interface Overlay {
  time: Time
  /** In fractions of the frame, as are all rectangles here. */
  area: Rect
  /** Its pixels of edge. */
  weight: number
}

/** What to look at for one segment. It crosses threads, so it is plain data. */
export interface Viewing {
  time: Time
  /** Seconds: its keyframe, which is the best frame of the first take. */
  moment: number
  /** None where nothing can be followed, or where it `repeats`. */
  takes: Take[]
  overlays: Overlay[]
  /** The moment of an earlier keyframe, which shows all that this segment does. */
  repeats?: number
  /** About how many frames will be read. */
  frames: number
}

export interface Sighting {
  time: number
  box: Box
}

export interface FoundMotion extends Pick<Motion, 'motion' | 'side' | 'direction'> {
  from: Sighting
  to: Sighting
}

/** A thing as it is at its first sighting, which is in the keyframe if it shows there. */
export interface Followed {
  thing: Thing
  sightings: Sighting[]
  motions: FoundMotion[]
}

export interface TimedWriting extends Writing {
  time: Time
}

/** What was seen in one segment. It crosses threads too. */
export interface View extends Remarks, Pick<Viewing, 'moment' | 'repeats'>, Pick<Things, 'setting'> {
  things: Followed[]
  writings: TimedWriting[]
  /** Whether each word is to have its box. */
  words: boolean
}
