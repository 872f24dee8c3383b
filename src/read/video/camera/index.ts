// Measures how the camera moves.
import type { Matrix } from '../../../marks/types.ts'
import type { Film, FoundShot, Glance } from '../types.ts'

/** How the background moved from the glance before to the one at `time`, in fractions of the frame. */
export interface Step {
  time: number
  matrix: Matrix
}

export interface CameraWatcher {
  /** It sees `MOTION_RATE` glances a second, but none while a lecture or a meeting is on. */
  see(glance: Glance): void
  /** Gives each of the `shots`, which are those of scenes alone, its `camera`. */
  finish(shots: FoundShot[]): Step[]
}

export function watchCamera(_film: Film): CameraWatcher {
  return { see() {}, finish: () => [] }
}
