import type { NodeBase } from './types.ts'

/** What one camera saw without a break. A video's shots follow each other with no gap. */
export interface Shot extends NodeBase {
  type: 'shot'
  /** How it follows the shot before it. The first has none. */
  transition?: 'cut' | 'fade' | 'dissolve' | 'wipe'
  /** In time order. A gap is where nothing could be followed. Absent where it was not measured, as in a lecture. */
  camera?: CameraMove[]
}

/** A stretch of a shot in which the camera does one thing. */
export interface CameraMove {
  /** Seconds. */
  time: [start: number, end: number]
  level1: 'no-motion' | 'tracking' | 'non-tracking'
  /** CameraBench's names, such as 'pan-left' or 'zoom-in', the largest first. Empty for a still camera. */
  level2: string[]
  /** For each label of `level2`. */
  amounts: Record<string, Amount>
}

export interface Amount {
  value: number
  unit: string
}

/** One stable state of a screen, at its most complete. Its children are those of a page. */
export interface Slide extends NodeBase {
  type: 'slide'
  /** Seconds: the frame that shows it best. */
  moment: number
  /** The id of the slide that it shows again. It then has no children. */
  repeats?: string
  /** The relative path or URL of its saved picture. */
  file?: string
}

/** What a thing does in a shot. It is a child of that `entity`. Its anchors are the thing's box as this starts and ends. */
export interface Motion extends NodeBase {
  type: 'motion'
  /**
   * It 'enters' and 'leaves' by its own motion, and 'comes-into-view' and 'goes-out-of-view' by the camera's. It 'moves'
   * against its background. It 'appears' and 'disappears' within the frame.
   */
  motion: 'enters' | 'leaves' | 'comes-into-view' | 'goes-out-of-view' | 'moves' | 'appears' | 'disappears'
  /** The edge of the frame that it crosses. */
  side?: 'left' | 'right' | 'top' | 'bottom'
  /** Of 'moves', as the camera sees it. */
  direction?: 'left' | 'right' | 'up' | 'down' | 'nearer' | 'away'
}
