// Where a sound starts and ends. Alone, its own level shows that. Under another, the tagger is asked about short windows.
import { oddsOf } from '../../../engines/sounds/kinds.ts'
import { median, sum } from '../../../marks/collections.ts'
import { lengthOf, unite } from '../../../record/time.ts'
import { type Run, runsWhere } from '../speakers/frames.ts'
import type { Trail } from './choose.ts'
import { type Contours, peakOf, stepsIn } from './contours.ts'
import type { Ask } from './listen.ts'

/** Seconds. Barks, sobs and waves that follow each other more closely are one event. */
export const LONGEST_LULL = 1.5
/** Decibels under its peak within so many steps, at which a sound has died away. */
const [DIED_AWAY, NEARBY] = [30, stepsIn(5)]
/** Decibels by which the floor, over all bands, rises where a lasting sound sets in. Speech alone moves it less. */
const FLOOR_STEP = 4
/** Steps: the shortest window in which the tagger still hears one sound under another, and from one to the next. */
const [WINDOW, STRIDE] = [stepsIn(2), stepsIn(0.5)]
/** The share of the best window's odds at which a window holds the sound. */
const HELD = 0.25
/** Steps of a sound that the first such window holds, on the whole. */
const HELD_STEPS = stepsIn(0.75)

/** A trail's first or last step. It is also the place of that end in a run. */
type End = 0 | 1

/** The stretches of a trail in which it sounds. */
export async function findRuns(trail: Trail, contours: Contours, ask: Ask): Promise<Run[]> {
  const { level } = contours
  const [first, end] = await Promise.all([edgeOf(trail, 0, contours, ask), edgeOf(trail, 1, contours, ask)])
  const isSounding = (step: number) =>
    level[step]! > peakOf(level, [Math.max(first, step - NEARBY), Math.min(end, step + NEARBY)]) - DIED_AWAY
  return unite(runsWhere([first, end], isSounding), stepsIn(LONGEST_LULL))
}

async function edgeOf({ kind, pieces, shared }: Trail, end: End, contours: Contours, ask: Ask): Promise<number> {
  const piece = pieces.at(-end)!
  const { run } = piece
  if (!shared.has(piece) || lengthOf(run) < WINDOW + STRIDE || floorStepAt(run, end, contours) >= FLOOR_STEP)
    return run[end]
  const count = Math.round((lengthOf(run) - WINDOW) / STRIDE) + 1
  const starts = Array.from({ length: count }, (_, index) => Math.min(run[1] - WINDOW, run[0] + index * STRIDE))
  const heard = await Promise.all(starts.map((start) => ask([start, start + WINDOW])))
  const odds = heard.map((window) => oddsOf(kind, window.odds))
  const holding = heard.filter((_, index) => odds[index]! >= HELD * Math.max(...odds))
  const outermost = holding.at(-end)!
  if (outermost === heard.at(-end)) return run[end]
  return end === 0 ? outermost.run[1] - Math.min(HELD_STEPS, WINDOW) : outermost.run[0] + HELD_STEPS
}

/** How much higher the floor is in a run than just beyond one of its ends. A part's own end hides what is beyond. */
function floorStepAt(run: Run, end: End, { floors, level }: Contours): number {
  const beyond: Run = end === 0 ? [Math.max(0, run[0] - WINDOW), run[0]] : [run[1], run[1] + WINDOW]
  if (run[end] === end * level.length) return 0
  const floorIn = (own: Run) => sum(floors, (floor) => median([...floor.subarray(...own)])) / floors.length
  return floorIn(run) - floorIn(beyond)
}
