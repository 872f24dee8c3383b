// What is to be seen in a scene: a keyframe for each segment, its things and text, and what enters, leaves and moves.
import type { Time } from '../../../record/time.ts'
import type { Node } from '../../../record/types.ts'
import type { Step } from '../camera/index.ts'
import type { Film, FoundShot, Glance, NextId, Remarks } from '../types.ts'

/** The frames to look at for one segment. It crosses threads, so it is plain data. */
export interface Viewing {
  time: Time
  moments: number[]
}

export interface ViewWatcher {
  /** It sees what the camera's watcher sees. */
  see(glance: Glance): void
  /** `segments` are the times of those that are scenes. */
  finish(segments: Time[], shots: FoundShot[], steps: Step[]): Viewing[]
}

export function watchViews(_film: Film): ViewWatcher {
  return { see() {}, finish: () => [] }
}

/** It crosses threads too. */
export interface View extends Remarks {}

export async function view(_viewing: Viewing, _film: Film): Promise<View> {
  return { models: [], problems: [] }
}

/** The keyframes, as figures. Each is a member of the segments that its anchors overlap. */
export function assembleViews(_views: View[], _nextId: NextId): Node[] {
  return []
}
