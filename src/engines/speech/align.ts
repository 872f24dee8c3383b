// When each token was spoken, from where the decoder looked as it wrote.
import { FRAME_SECONDS, type Span } from './types.ts'

/** The moment of each token, in seconds: of all rising rows of frames within `spans`, the one that was looked at most. */
export function momentsOf(focuses: Float32Array[][], spans: Span[]): number[] {
  const frames = spans.flatMap(([start, end]) => {
    const first = Math.ceil(start / FRAME_SECONDS)
    return Array.from({ length: Math.ceil(end / FRAME_SECONDS) - first }, (_, index) => first + index)
  })
  let totals = new Float32Array(frames.length)
  const choices = focuses.map((focus) => {
    const strengths = strengthsOf(focus, frames)
    /** For each frame, the best one for this token that is no later. */
    const best = new Int32Array(frames.length)
    const next = new Float32Array(frames.length)
    for (let at = 0; at < frames.length; at++) {
      const here = totals[Math.max(0, at - 1)]! + strengths[at]!
      const isBest = at === 0 || here > next[at - 1]!
      best[at] = isBest ? at : best[at - 1]!
      next[at] = isBest ? here : next[at - 1]!
    }
    totals = next
    return best
  })
  let at = frames.length
  const backwards = choices.reverse().map((best) => {
    at = best[Math.max(0, at - 1)]!
    return frames[at]! * FRAME_SECONDS
  })
  return backwards.reverse()
}

/** The heads' shares of attention, each spread over the frames beside it, so that heads that nearly agree add up. */
function strengthsOf(focus: Float32Array[], frames: number[]): Float32Array {
  const shares = new Float32Array(focus[0]!.length)
  for (const own of focus) for (let frame = 0; frame < shares.length; frame++) shares[frame]! += own[frame]!
  const at = (frame: number) => shares[frame] ?? 0
  return Float32Array.from(frames, (frame) => Math.sqrt(at(frame - 1) + 2 * at(frame) + at(frame + 1)))
}
