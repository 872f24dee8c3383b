// The passes over a stretch of frames.
import { findCuts } from './cuts.ts'
import { searchForDissolves } from './dissolves.ts'
import { findFades, isBlank } from './fades.ts'
import { findFlashes } from './flashes.ts'
import { distance, type Frame } from './frame.ts'
import { bestSpans, partWay, type Search, type Span } from './spans.ts'
import { overlaps, type Transition } from './types.ts'
import { searchForWipes } from './wipes.ts'

/** No one step of a gradual transition makes this share of its whole change. */
const LARGEST_STEP = 0.6
/** Seconds. Gradual transitions that lie closer are parts of one. */
const ROOM = 0.25

/** In time order. Each pass yields to those before it. */
export function findTransitions(frames: Frame[]): Transition[] {
  const flashes = findFlashes(frames)
  const found = findFades(frames)
  found.push(...findGradual('dissolve', searchForDissolves(frames), frames, flashes, found))
  found.push(...findGradual('wipe', searchForWipes(frames), frames, flashes, found))
  found.push(...findCuts(frames, flashes).filter(({ time }) => !found.some((other) => overlaps(other.time, time))))
  return found.sort((a, b) => a.time[0] - b.time[0])
}

function findGradual(
  kind: Transition['kind'],
  search: Search,
  frames: Frame[],
  flashes: Set<Frame>,
  earlier: Transition[],
): Transition[] {
  const isFree = (from: number, to: number, of: Transition[]) =>
    of.every(({ time }) => frames[to]!.time + ROOM < time[0] || frames[from + 1]!.time - ROOM > time[1])
  const isGradual = ({ from, to }: Span) => {
    const ends = [frames[from]!, frames[to]!] as const
    if (ends.some((end) => flashes.has(end) || isBlank(end))) return false
    const most = LARGEST_STEP * distance(ends[0].luma, ends[1].luma)
    return frames.slice(from + 1, to + 1).every(({ change }) => change < most)
  }
  const fitOf = (from: number, to: number) => (isFree(from, to, earlier) ? search.fitOf(from, to) : 0)
  const found: Transition[] = []
  for (const span of bestSpans(frames, { ...search, fitOf })) {
    const { from, to } = span
    if (!isFree(from, to, found) || !isGradual(span) || !search.holds(span)) continue
    found.push({ kind, time: [frames[from + 1]!.time, frames[to]!.time], at: frames[partWay(from, to, 0.5)]!.time })
  }
  return found
}
