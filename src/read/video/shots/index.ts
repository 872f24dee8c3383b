// Finds the shots.
import type { Time } from '../../../record/time.ts'
import type { FoundShot, Pulse, Thumb } from '../types.ts'
import { type Frame, frameOf } from './frame.ts'
import { mismatch } from './match.ts'

export interface ShotWatcher {
  see(thumb: Thumb): void
  /** The shots cover `span`, with no gap. */
  finish(span: Time): { shots: FoundShot[]; pulse: Pulse }
}

/** Levels, and the mismatch, from which two frames are of two shots. */
const [LEAST_CHANGE, UNRELATED] = [8, 0.5]

export function watchShots(): ShotWatcher {
  const pulse: Pulse = { times: [], changes: [] }
  const cuts: number[] = []
  let last: Frame | undefined
  return {
    see(thumb) {
      const frame = frameOf(thumb, last)
      pulse.times.push(frame.time)
      pulse.changes.push(frame.change)
      if (last && frame.change > LEAST_CHANGE && mismatch(last, frame) > UNRELATED) cuts.push(frame.time)
      last = frame
    },
    finish([start, end]) {
      const edges = [start, ...cuts.filter((time) => time < end), end]
      const shots = edges.slice(1).map((to, index): FoundShot => {
        const time: Time = [edges[index]!, to]
        return { time, clear: time, ...(index > 0 && { transition: 'cut' }) }
      })
      return { shots, pulse }
    },
  }
}
