// Cuts: steps from one frame to the next that neither motion nor light explains.

import { median } from '../../../marks/collections.ts'
import { firstAfterCut } from './flashes.ts'
import { CELLS, distance, type Frame, indexAway } from './frame.ts'
import { jumpOf } from './jump.ts'
import { mayDiffer, mismatch } from './match.ts'
import { keptShare, paletteChange } from './palette.ts'
import type { Transition } from './types.ts'

/** A step is looked at if it changes the picture by this share of its contrast, and by so many levels. */
const [LEAST_SHARE, LEAST_LEVELS] = [0.08, 1.2]
/** Seconds on each side in which the steps tell how restless a shot is. */
const NEAR = 0.3
/** Seconds. Steps so far apart change slides, and are no motion. */
const HELD = 0.45
/** The `paletteChange` that a step of a moving camera hardly reaches. */
const OTHER_PALETTE = 0.42
/** A step with less than this share of another's change only repeats a frame. */
const REPEAT = 0.15
/** The least mismatch of unrelated frames. */
const UNRELATED = 0.3
/** What is added to a step's mismatch for each unit of these, and the sum from which the picture was replaced. */
const [WEIGHTS, ENOUGH] = [{ palette: 0.3, kept: -1.2, unrest: -0.65 }, 0.52]
/** A jump of more than this area, with less than this mismatch, is a jolt or some dropped frames. */
const JOLT = { area: 0.33, mismatch: 0.13 }
/** A jump cut: the least size, area and spread of its `Jump`, and how many times it exceeds the steps near it. */
const JUMP = { size: 0.04, area: 0.1, spread: 0.25, times: 2.6 }
/** Levels: the contrasts of a frame that is one colour, and nearly so; and the difference of two such that is a cut. */
const [FLAT, FAINT, OTHER_COLOUR] = [2, 6, 12]

/** From one clear frame to the next. */
export interface Step {
  /** Indexes of frames. Any between them are flashes. */
  from: number
  to: number
  a: Frame
  b: Frame
  /** Levels. */
  change: number
}

export function findCuts(frames: Frame[], flashes: Set<Frame>): Transition[] {
  const clear = [...frames.keys()].filter((index) => !flashes.has(frames[index]!))
  const steps = clear.slice(1).map((to, index): Step => {
    const from = clear[index]!
    const [a, b] = [frames[from]!, frames[to]!]
    return { from, to, a, b, change: (to === from + 1 ? b.change : distance(a.luma, b.luma)) + colourChange(a, b) }
  })
  const notable = [...steps.keys()].filter((index) => isNotable(steps[index]!))
  const breaks = new Set(notable.filter((index) => isBreak(frames, steps, index)).map((index) => steps[index]!))
  const cuts = notable.filter((index) => breaks.has(steps[index]!) || isJump(steps, index, breaks))
  return cuts.map((index) => {
    const { from, to } = steps[index]!
    const at = frames[firstAfterCut(frames, from, to)]!.time
    return { kind: 'cut', time: [at, at], at }
  })
}

function colourChange(a: Frame, b: Frame): number {
  let total = 0
  for (let at = CELLS; at < 3 * CELLS; at++) total += Math.abs(a.cells[at]! - b.cells[at]!)
  return total / (2 * CELLS)
}

const isNotable = ({ a, b, change }: Step): boolean =>
  change > Math.max(LEAST_LEVELS, LEAST_SHARE * Math.max(a.contrast, b.contrast))

/** The steps near one, on the side of `direction`, from the nearest on. There are two at least, however far. */
function stepsBeside(steps: Step[], index: number, direction: 1 | -1): Step[] {
  const own = steps[index]!
  const beside: Step[] = []
  for (let at = index + direction; steps[at]; at += direction) {
    const step = steps[at]!
    if (beside.length >= 2 && (direction > 0 ? step.b.time - own.b.time : own.a.time - step.a.time) > NEAR) break
    beside.push(step)
  }
  return beside
}

/** The picture is replaced. */
function isBreak(frames: Frame[], steps: Step[], index: number): boolean {
  const { a, b, change } = steps[index]!
  const sides = [stepsBeside(steps, index, -1), stepsBeside(steps, index, 1)]
  // A frame of one colour has no blocks to match.
  if (Math.min(a.contrast, b.contrast) < FLAT) {
    const isSudden = sides.every(([next]) => !next || 2 * next.change < change)
    if (isSudden && change > OTHER_COLOUR && driftOver(frames, steps[index]!) < 1) return true
    if (Math.max(a.contrast, b.contrast) < FAINT) return isSudden && mismatch(a, b) > ENOUGH
  }
  const own = mayDiffer(a, b, change) ? mismatch(a, b) : 0
  if (own < UNRELATED) return false
  const unrest = Math.max(...sides.map((side) => unrestIn(side, steps[index]!)), driftOver(frames, steps[index]!))
  const evidence =
    own + WEIGHTS.palette * paletteChange(a, b) + WEIGHTS.kept * keptShare(a, b) + WEIGHTS.unrest * unrest
  return evidence > ENOUGH
}

/** The mismatch that motion alone would give over the time of a flash. */
function driftOver(frames: Frame[], { from, to, a, b }: Step): number {
  if (to === from + 1) return 0
  // Light that swells, with the picture in view all the while, hides no cut.
  const isUnbroken = frames.slice(from, to).every((frame, at) => mismatch(frame, frames[from + at + 1]!) < UNRELATED)
  if (isUnbroken) return 1
  const seconds = b.time - a.time
  const [before, after] = [frames[indexAway(frames, from, -seconds)]!, frames[indexAway(frames, to, seconds)]!]
  return Math.min(mismatch(before, a), mismatch(b, after))
}

/** The mismatch from frame to frame on one side of a step. One bad step there may be the cut of a short shot. */
function unrestIn(side: Step[], own: Step): number {
  const isMoving = (step?: Step) => step !== undefined && step.change > REPEAT * own.change
  const moving = side.filter((step) => isMoving(step) && Math.abs(step.b.time - own.b.time) < HELD)
  const [first = 0, second = 0, third = 0] = moving.slice(0, 3).map((step) => {
    const { a, b } = step
    // So may all, if the picture rests before each and then changes its colours.
    const rests = step !== side[0] && !isMoving(side[side.indexOf(step) - 1])
    return rests && paletteChange(a, b) > OTHER_PALETTE ? 0 : mismatch(a, b)
  })
  return median([first, second, third])
}

/** The scene stays, but it leaps where it had been calm. */
function isJump(steps: Step[], index: number, breaks: Set<Step>): boolean {
  const { from, to, a, b, change } = steps[index]!
  const near = [...stepsBeside(steps, index, -1), ...stepsBeside(steps, index, 1)].filter((step) => !breaks.has(step))
  if (near.some((step) => JUMP.times * (to - from) * step.change > change)) return false
  const { size, area, spread } = jumpOf(a, b)
  if (size < JUMP.size || area < JUMP.area || spread < JUMP.spread) return false
  if (area > JOLT.area && mismatch(a, b) < JOLT.mismatch) return false
  return near.every((step) => JUMP.times * (to - from) * jumpOf(step.a, step.b).size < size)
}
