// The segmentation model, run over a part in windows that overlap.
import {
  FRAME,
  findSegmenter,
  SEGMENTATION,
  type Segmented,
  samplesFor,
  segment,
  WINDOW,
} from '../../../engines/voices/segmentation.ts'
import { count } from '../../../marks/collections.ts'
import type { Listener, Part } from '../types.ts'
import { frameCountOf, framesIn } from './frames.ts'

/** Frames from one window to the next, at most. The model is unsure in a window's first and last second. */
const STEP = framesIn(8)
/** Frames. A short recording has little else to tell its voices by, and close windows cost it under a second more. */
const SHORT_PART = framesIn(60)
const SHORT_STEP = framesIn(2)
/** A shorter sound is filled up with silence: the model scales its input by what the whole window holds. */
const SHORTEST = framesIn(2)
/** Frames from a window's edge at which it counts in full. */
const EDGE = framesIn(1.5)

export interface Window extends Segmented {
  /** The frame of the part at which it starts. */
  first: number
}

/** Windows that cover the part, in time order. */
export function hearWindows(part: Part, listener: Listener): Promise<Window[]> {
  const room = frameCountOf(part) - WINDOW
  const steps = Math.max(0, Math.ceil(room / (frameCountOf(part) <= SHORT_PART ? SHORT_STEP : STEP)))
  const firsts = Array.from({ length: steps + 1 }, (_, step) => step && Math.round((step * room) / steps))
  return hearAt(firsts, part, listener)
}

/** The windows, and more between those that hold several voices: the model tells voices apart only within a window. */
export async function hearCloser(windows: Window[], part: Part, listener: Listener): Promise<Window[]> {
  const firsts = windows.slice(1).flatMap((after, index) => {
    const before = windows[index]!
    const doubtful = after.first - before.first > STEP / 2 && [before, after].some(hasSeveralVoices)
    return doubtful ? (before.first + after.first) >> 1 : []
  })
  return [...windows, ...(await hearAt(firsts, part, listener))].sort((a, b) => a.first - b.first)
}

export const hasSeveralVoices = ({ voices }: Window): boolean =>
  count(voices, (odds) => odds.some((own) => own > 0.5)) > 1

async function hearAt(firsts: number[], part: Part, { services, models }: Listener): Promise<Window[]> {
  if (firsts.length === 0) return []
  const path = await findSegmenter(services)
  const frames = Math.max(SHORTEST, Math.min(WINDOW, frameCountOf(part)))
  const sounds = firsts.map((first) => part.samples.subarray(first * FRAME, first * FRAME + samplesFor(frames)))
  const segmented = await segment(sounds, frames, path, services)
  models.add(SEGMENTATION)
  return segmented.map((window, index) => ({ ...window, first: firsts[index]! }))
}

/** How far a window is trusted at one of its own frames. */
export const trustAt = (frame: number, length: number): number =>
  Math.min(1, (Math.min(frame, length - 1 - frame) + 1) / EDGE)

/** For each frame of the part, the mean of what the windows over it say. */
export function blend(windows: Window[], total: number, read: (window: Window, frame: number) => number): Float32Array {
  const sums = new Float32Array(total)
  const trusts = new Float32Array(total)
  for (const window of windows) {
    const { length } = window.anyone
    for (let frame = 0; frame < Math.min(length, total - window.first); frame++) {
      const trust = trustAt(frame, length)
      sums[window.first + frame]! += trust * read(window, frame)
      trusts[window.first + frame]! += trust
    }
  }
  return sums.map((sum, frame) => sum / trusts[frame]!)
}
