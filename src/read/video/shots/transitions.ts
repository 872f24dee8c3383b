// The passes over a stretch of frames.
import { findCuts } from './cuts.ts'
import { findDissolves } from './dissolves.ts'
import { findFades, isBlank } from './fades.ts'
import { findFlashes } from './flashes.ts'
import { distance, type Frame } from './frame.ts'
import { partWay, type Span } from './spans.ts'
import { overlaps, type Transition } from './types.ts'
import { findWipes } from './wipes.ts'

/** No one step of a gradual transition makes this share of its whole change. */
const LARGEST_STEP = 0.6
/** Seconds. Gradual transitions that lie closer are parts of one. */
const ROOM = 0.25

/** In time order. Each pass yields to those before it. */
export function findTransitions(frames: Frame[]): Transition[] {
  const found = findFades(frames)
  const flashes = findFlashes(frames)
  const isFree = ({ time }: Transition, room = 0) =>
    !found.some((other) => overlaps(other.time, [time[0] - room, time[1] + room]))
  const isGradual = ({ from, to }: Span) => {
    const ends = [frames[from]!, frames[to]!] as const
    if (ends.some((end) => flashes.has(end) || isBlank(end))) return false
    const most = LARGEST_STEP * distance(ends[0].luma, ends[1].luma)
    return frames.slice(from + 1, to + 1).every(({ change }) => change < most)
  }
  for (const [kind, find] of [
    ['dissolve', findDissolves],
    ['wipe', findWipes],
  ] as const) {
    const { spans, holds } = find(frames)
    for (const span of spans) {
      const { from, to } = span
      const own: Transition = {
        kind,
        time: [frames[from + 1]!.time, frames[to]!.time],
        at: frames[partWay(from, to, 0.5)]!.time,
      }
      if (isFree(own, ROOM) && isGradual(span) && holds(span)) found.push(own)
    }
  }
  found.push(...findCuts(frames, flashes).filter((cut) => isFree(cut)))
  return found.sort((a, b) => a.time[0] - b.time[0])
}
