// Fades: the picture sinks into black or white, or rises out of it.
import { type Frame, indexAway } from './frame.ts'
import { mayDiffer, mismatch } from './match.ts'
import { colourOf } from './palette.ts'
import type { Transition } from './types.ts'

/** Levels from black or white, and of contrast. A quick fade at few frames a second may get no nearer to a blank. */
const [NEAR_BLANK, FAINT] = [45, 18]
/** Levels of contrast in a blank. */
const FLAT = 3
/** Levels within which a blank is held. */
const HELD = 1.2
/** Seconds. A blank that is held so long is a shot of its own. */
const SHORTEST_HOLD = 0.6
/** Seconds: over which a ramp's pace is taken, so that repeated frames do not end it; and the longest ramp. */
const [STRIDE, LONGEST_RAMP] = [0.1, 4]
/** A ramp ends where its pace falls to this share of its mean pace. */
const SLACK = 0.35
/** A blank keeps at most this share of the picture's light, and of its contrast. */
const REMNANT = 0.3
/** Seconds. A quicker dip that returns to the same picture is a flash or a shadow. */
const BLINK = 0.55
/** Mismatches: below the first, frames show one scene; above the second, two. */
const [SAME, OTHER] = [0.3, 0.5]

/** Indexes of frames: the blank one, and the first clear one. */
interface Ramp {
  foot: number
  top: number
  /** Whether the picture at its top is all but gone at its foot, and whether that takes some frames. */
  isDeep: boolean
  isGradual: boolean
}

export function findFades(frames: Frame[]): Transition[] {
  return [0, 255].flatMap((blank) => {
    const depths = frames.map(({ light }) => Math.abs(light - blank))
    const faint = [...frames.keys()].filter((at) => depths[at]! < NEAR_BLANK && frames[at]!.contrast < FAINT)
    const taken = new Uint8Array(frames.length)
    return faint
      .sort((a, b) => depths[a]! - depths[b]!)
      .flatMap((deepest) => {
        if (taken[deepest] || colourOf(frames[deepest]!) > FAINT) return []
        const [out, back] = [rampFrom(frames, depths, deepest, -1), rampFrom(frames, depths, deepest, 1)]
        const isOfOne = taken.subarray(out.foot, back.foot + 1).includes(1)
        taken.fill(1, out.top, back.top + 1)
        return isOfOne ? [] : fadesOf(frames, out, back)
      })
  })
}

function rampFrom(frames: Frame[], depths: number[], deepest: number, step: 1 | -1): Ramp {
  const floor = depths[deepest]!
  let foot = deepest
  while (Math.abs(depths[foot + step]! - floor) <= HELD) foot += step
  const apart = (a: number, b: number) => Math.abs(frames[a]!.time - frames[b]!.time)
  let top = foot
  for (; frames[top + step] && apart(foot, top) < LONGEST_RAMP; top += step) {
    const paceTo = (ahead: number) => (depths[ahead]! - depths[top]!) / apart(top, ahead)
    const pace = Math.max(paceTo(top + step), paceTo(indexAway(frames, top, step * STRIDE)))
    if (pace <= (SLACK * (depths[top]! - depths[foot]!)) / Math.max(apart(foot, top), STRIDE)) break
    const [own, next] = [frames[top]!, frames[top + step]!]
    const { change } = step > 0 ? next : own
    if (top !== foot && own.contrast > FAINT / 2 && mayDiffer(own, next, change) && mismatch(own, next) > OTHER) break
  }
  const rise = depths[top]! - floor
  const between = depths.slice(Math.min(foot, top), Math.max(foot, top) + 1).map((depth) => (depth - floor) / rise)
  const isDeep =
    frames[deepest]!.contrast < REMNANT * frames[top]!.contrast ||
    (floor < REMNANT * depths[top]! && floor < FAINT && rise > FAINT)
  return {
    foot,
    top,
    isDeep,
    isGradual: isDeep && rise > 4 * HELD && between.some((share) => share > 0.2 && share < 0.8),
  }
}

function fadesOf(frames: Frame[], out: Ramp, back: Ramp): Transition[] {
  const timeAt = (index: number) => frames[Math.min(index, frames.length - 1)]!.time
  const fade = (before: number, after: number, at: number): Transition => ({
    kind: 'fade',
    time: [timeAt(before + 1), timeAt(after)],
    at,
  })
  const middleOf = (a: number, b: number) => timeAt(Math.ceil((a + b) / 2))
  if (timeAt(back.foot + 1) - timeAt(out.foot) >= SHORTEST_HOLD) {
    // A picture that can still be made out has only been dimmed.
    const isFade = ({ foot, top, isGradual }: Ramp) =>
      isGradual && (frames[foot]!.contrast < FLAT || mismatch(frames[foot]!, frames[top]!) > SAME)
    return [
      ...(isFade(out) ? [fade(out.top, out.foot, middleOf(out.top, out.foot))] : []),
      ...(isFade(back) ? [fade(back.foot, back.top, middleOf(back.foot, back.top))] : []),
    ]
  }
  if (!out.isGradual && !back.isGradual) return []
  // One at either end of the film parts nothing.
  if (out.foot === 0) return [fade(-1, back.top, -Infinity)]
  if (back.foot === frames.length - 1) return [fade(out.top, back.foot, Infinity)]
  if (!(out.isDeep && back.isDeep) && frames[out.foot]!.contrast > FLAT) return []
  const isEven = ({ foot, top, isGradual }: Ramp) =>
    isGradual && mismatch(frames[(foot + top) >> 1]!, frames[top]!) < SAME
  const returns = mismatch(frames[out.top]!, frames[back.top]!) < OTHER
  if (returns && (timeAt(back.top) - timeAt(out.top + 1) < BLINK || !isEven(out) || !isEven(back))) return []
  return [fade(out.top, back.top, middleOf(out.foot, back.foot))]
}

/** Black or white, with at most a line of text. */
export const isBlank = (frame: Frame): boolean =>
  Math.min(frame.light, 255 - frame.light) < FAINT && frame.contrast < FLAT && colourOf(frame) < FAINT
