// Finds the shots.
import type { Time } from '../../../record/time.ts'
import type { FoundShot, Pulse, Thumb } from '../types.ts'
import { type Frame, frameOf, indexAway } from './frame.ts'
import { findTransitions } from './transitions.ts'
import type { Transition } from './types.ts'

export interface ShotWatcher {
  see(thumb: Thumb): void
  /** The shots cover `span`, with no gap. */
  finish(span: Time): { shots: FoundShot[]; pulse: Pulse }
}

/** Seconds. Frames are judged in stretches of the first length, with the second on each side, which holds any transition. */
const [STRETCH, MARGIN] = [40, 5]

export function watchShots(): ShotWatcher {
  const pulse: Pulse = { times: [], changes: [] }
  const transitions: Transition[] = []
  const frames: Frame[] = []
  let judged = -Infinity
  const judgeUpTo = (end: number) => {
    const last = transitions.at(-1)
    // One that lies across the seam is found twice, and not always just the same.
    const isNew = ({ time, at }: Transition) => !last || (at > last.at && time[0] >= last.time[1])
    const found = findTransitions(frames).filter(({ time }) => time[0] >= judged - 1 && time[0] < end)
    transitions.push(...found.filter(isNew))
    judged = end
  }
  return {
    see(thumb) {
      const frame = frameOf(thumb, frames.at(-1))
      pulse.times.push(frame.time)
      pulse.changes.push(frame.change)
      frames.push(frame)
      if (frame.time < Math.max(judged, frames[0]!.time) + STRETCH + MARGIN) return
      const seam = indexAway(frames, frames.length - 1, -MARGIN)
      judgeUpTo(frames[seam]!.time)
      frames.splice(0, indexAway(frames, seam, -MARGIN))
    },
    finish(span) {
      judgeUpTo(Infinity)
      return { shots: shotsBetween(transitions, span), pulse }
    },
  }
}

function shotsBetween(transitions: Transition[], [start, end]: Time): FoundShot[] {
  const shots: FoundShot[] = [{ time: [start, end], clear: [start, end] }]
  for (const { kind, time, at } of transitions) {
    const last = shots.at(-1)!
    if (at <= start) last.clear[0] = Math.min(time[1], end)
    else last.clear[1] = Math.max(last.clear[0], Math.min(time[0], last.clear[1]))
    if (at <= start || at >= end) continue
    last.time[1] = at
    last.clear = last.clear.map((edge) => Math.min(edge, at)) as Time
    shots.push({ time: [at, end], clear: [Math.min(time[1], end), end], transition: kind })
  }
  return shots
}
