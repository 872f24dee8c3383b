// Chooses the few frames that together show all of a text that scrolls.
import { least } from '../../../marks/collections.ts'

/** One place at which the text was seen. Lengths are in pixels. */
export interface Stop {
  moment: number
  /** How far the text has moved up since the first. */
  offset: number
  /** Whether it stood still there, and so is sharp. */
  atRest: boolean
  /** Where something was typed there: the top of it, below the top of the first view. */
  written?: number
}

/** The share of their height that neighbours should have in common; a frame at rest is worth that much less. */
const [OVERLAP, OVERLAP_AT_REST] = [0.42, 0.34]
/** Pixels by which two offsets may differ and be the same. */
const SLACK = 2

/** From the first view to the last that shows something new. */
export function chooseStops(seen: Stop[], height: number): Stop[] {
  const offsets = seen.map(({ offset }) => offset)
  const ends = [offsets.reduce((a, b) => Math.min(a, b)), offsets.reduce((a, b) => Math.max(a, b))].map((end) => {
    const there = (stop: Stop) => Math.abs(stop.offset - end) <= SLACK
    const resting = seen.findIndex((stop) => there(stop) && stop.atRest)
    return there(seen[0]!) ? 0 : resting < 0 ? seen.findIndex(there) : resting
  })
  const last = Math.max(
    ...ends,
    seen.findLastIndex(({ written }) => written !== undefined),
  )
  const chosen = [0]
  for (let from = 0; from < last; ) {
    const goal = Math.min(last, ...ends.filter((end) => end > from))
    from = nextStop(seen, from, goal, height)
    chosen.push(from)
  }
  return chosen.map((index) => seen[index]!)
}

/** The farthest that still overlaps, and shows what was typed on the way. */
function nextStop(seen: Stop[], from: number, goal: number, height: number): number {
  const reachable: number[] = []
  let [highest, lowest] = [Infinity, -Infinity]
  for (let index = from + 1; index <= goal; index++) {
    const { offset, atRest, written } = seen[index]!
    const overlap = 1 - Math.abs(offset - seen[from]!.offset) / height
    if (overlap < OVERLAP_AT_REST || highest < offset || lowest > offset + height) break
    if (atRest || overlap >= OVERLAP) reachable.push(index)
    if (written !== undefined) [highest, lowest] = [Math.min(highest, written), Math.max(lowest, written)]
  }
  if (reachable.at(-1) === goal) return goal
  return least(reachable, (index) => -index - (seen[index]!.atRest ? seen.length : 0)) ?? from + 1
}
