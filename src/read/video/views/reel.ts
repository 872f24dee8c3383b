// A take, unpacked.
import type { Size } from '../../../engines/sharp/types.ts'
import { areaOf, compose, intersection } from '../../../marks/geometry.ts'
import { inverse } from '../../../marks/moving.ts'
import type { Gray, Matrix, Rect } from '../../../marks/types.ts'
import { type Changes, changesIn, FRAME, STILL } from './changes.ts'
import { unpacked } from './miniatures.ts'
import type { Take } from './types.ts'

/** Frames are told by their indexes. */
export interface Reel extends Pick<Take, 'best' | 'travels'> {
  times: number[]
  grays: Gray[]
  /** Where the background of one frame lies in another. */
  carry(from: number, to: number): Matrix
  /** What the camera's motion does not explain of the step to a frame. */
  restIn(frame: number): Changes
}

export function reelOf({ frames, best, travels }: Take, size: Size): Reel {
  const poses: Matrix[] = []
  for (const { step } of frames) poses.push(compose(poses.at(-1) ?? STILL, step))
  const grays = frames.map((frame) => unpacked(frame, size))
  const carry = (from: number, to: number) => compose(inverse(poses[from]!), poses[to]!)
  const rests: Changes[] = []
  const restIn = (frame: number) => {
    rests[frame] ??= changesIn(grays[frame]!, [{ gray: grays[frame - 1]!, back: carry(frame, frame - 1) }])
    return rests[frame]
  }
  return { best, travels, times: frames.map(({ time }) => time), grays, carry, restIn }
}

/** The share of an area that lies in the frame. */
export const shownOf = (area: Rect): number => areaOf(intersection(area, FRAME)) / (areaOf(area) || 1)

export const shifted = ({ left, top, right, bottom }: Rect, x: number, y: number): Rect => ({
  left: left + x,
  top: top + y,
  right: right + x,
  bottom: bottom + y,
})
