// All that is known of a part's voices is kept on one grid of frames: the segmentation model's, about 17 ms apart.
import { FIELD, FRAME } from '../../../engines/voices/segmentation.ts'
import { type Interval, type Part, RATE } from '../types.ts'

/** Frames of a part, half open. */
export type Run = [first: number, end: number]

export const FRAME_SECONDS = FRAME / RATE
/** Samples before the first frame's own: it stands for the middle of what it is made from. */
export const LEAD = (FIELD - FRAME + 1) / 2

export const framesIn = (seconds: number): number => Math.round(seconds / FRAME_SECONDS)
export const frameCountOf = ({ samples }: Part): number => Math.max(1, Math.ceil((samples.length - LEAD) / FRAME))

/** The first and last frames stand for the part's ends too. */
export function intervalOf([first, end]: Run, { start, samples }: Part): Interval {
  const at = (frame: number) => start + (frame > 0 ? Math.min(samples.length, LEAD + frame * FRAME) : 0) / RATE
  return [at(first), at(end)]
}

/** The longest runs within `[first, end]` in which `holds` does. */
export function runsWhere([first, end]: Run, holds: (frame: number) => boolean): Run[] {
  const runs: Run[] = []
  for (let frame = first; frame < end; frame++) {
    if (!holds(frame)) continue
    if (runs.at(-1)?.[1] === frame) runs.at(-1)![1]++
    else runs.push([frame, frame + 1])
  }
  return runs
}
