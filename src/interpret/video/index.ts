// What can be said of a video's scenes and meetings, and of the whole of one that is not mainly a lecture.
import type { Node, Segment } from '../../record/types.ts'
import { describeRecording } from '../audio/index.ts'
import type { Statement } from '../draft.ts'

/** For a segment that is no lecture's. Its claims take its id, and may cite any node. */
export function describeSegment(_segment: Segment, _members: Node[]): Statement[] {
  return []
}

/** `nodes` are the top ones. These claims take the id of the first shot. */
export function describeVideo(nodes: readonly Node[]): Statement[] {
  return describeRecording(nodes)
}
