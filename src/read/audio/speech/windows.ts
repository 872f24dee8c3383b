// The recogniser hears half a minute at most. Speech is packed into windows without its long pauses, and the windows
// are parted where the speaker stops.
import { LANES, WINDOW_SECONDS, WINDOWS_AT_ONCE } from '../../../engines/speech/types.ts'
import { least, sum } from '../../../marks/collections.ts'
import { clip, lengthOf, unite } from '../../../record/time.ts'
import { type Interval, type Part, RATE } from '../types.ts'

/** Seconds kept on each side of speech, for the faint sounds that open and close words. */
const MARGIN = 0.18
/** The recogniser tends to drop words that run up to the end of its window. */
const LONGEST = WINDOW_SECONDS - 1
/** Unbroken speech may be cut about this often, in seconds, at its quietest. */
const FORCED_EVERY = 3
/** Seconds of level by which the quietest moment is judged: more than a consonant's hush. */
const QUIET_SECONDS = 0.25
/** Seconds. A shorter pause may be inside a phrase, or even a word, so the windows on its two sides overlap. */
const CLEAN_PAUSE = 0.4
/** Seconds that each window then goes on past the cut, so that the words there are heard whole, and in their phrase. */
const OVERLAP = 1
/** In full windows: what any window costs, in time and in words that are heard with less around them. */
const WINDOW_COST = 0.1
/** What a cut costs besides: in the shortest pause, and more if it is no quieter than the speech around it. */
const PAUSE_COST = 0.2
const LOUD_COST = 0.5
/** Seconds. A cut in such a pause costs nothing. */
const FREE_PAUSE = 0.8

export interface Window {
  /** The parts of the recording that it holds, one after another. */
  pieces: Interval[]
  /** Where the next window takes over, if the two overlap. */
  handover?: number
}

/** Speech that no window ends in. */
interface Unit {
  time: Interval
  /** Seconds without speech after it. */
  pause: number
  /** The loudness at its end, as a share of that around it. */
  loudness: number
}

export function packWindows(part: Part, stretches: Interval[]): Window[] {
  const bounds: Interval = [part.start, part.start + part.samples.length / RATE]
  const units = stretches.flatMap((stretch, index) =>
    unitsOf(part, stretch, (stretches[index + 1]?.[0] ?? Infinity) - stretch[1]),
  )
  const reach = (pause: number) => (pause < CLEAN_PAUSE ? OVERLAP : Math.min(MARGIN, pause / 2))
  const piecesOf = (from: number, to: number) => {
    const own = units
      .slice(from, to)
      .map(
        ({ time: [start, end], pause }, index, all): Interval => [
          start - (index === 0 ? reach(units[from - 1]?.pause ?? Infinity) : MARGIN),
          end + (index === all.length - 1 ? reach(pause) : MARGIN),
        ],
      )
    const outer = clip([own[0]![0], own.at(-1)![1]], bounds)
    return unite(own.map((time) => clip(time, outer)))
  }

  const plans: { cost: number; windows: Window[] }[] = [{ cost: 0, windows: [] }]
  for (const [index, { time, pause, loudness }] of units.entries()) {
    const options = []
    for (let from = index; from >= 0; from--) {
      const pieces = piecesOf(from, index + 1)
      if (sum(pieces, lengthOf) > LONGEST) break
      options.push({ plan: plans[from]!, pieces, cost: plans[from]!.cost + workOf(sum(pieces, lengthOf)) })
    }
    const { plan, pieces, cost } = least(options, (option) => option.cost)!
    const window = pause < CLEAN_PAUSE ? { pieces, handover: time[1] + pause / 2 } : { pieces }
    const ofCut = PAUSE_COST * Math.max(0, 1 - pause / FREE_PAUSE) + LOUD_COST * loudness
    plans.push({ cost: cost + ofCut, windows: [...plan.windows, window] })
  }
  return plans.at(-1)!.windows
}

/** In full windows. Attention grows with the square of the length, so two short windows cost less than one long. */
function workOf(seconds: number): number {
  const share = seconds / WINDOW_SECONDS
  return WINDOW_COST + (share + share ** 2) / 2
}

/** Of one size, and as many for each lane, so that the lanes finish together. It depends on no machine. */
export function batchesOf(windows: Window[]): Window[][] {
  const count = Math.min(windows.length, LANES * Math.ceil(windows.length / (LANES * WINDOWS_AT_ONCE)))
  const edgeOf = (index: number) => Math.round((index * windows.length) / count)
  return Array.from({ length: count }, (_, index) => windows.slice(edgeOf(index), edgeOf(index + 1)))
}

function unitsOf(part: Part, [start, end]: Interval, pause: number): Unit[] {
  const count = Math.max(1, Math.floor((end - start) / FORCED_EVERY))
  const step = (end - start) / count
  const cuts = Array.from({ length: count - 1 }, (_, index) => quietestIn(part, start + (index + 0.5) * step, step))
  return [start, ...cuts.map(({ at }) => at)].map((from, index) => {
    const cut = cuts[index]
    return cut ? { time: [from, cut.at], pause: 0, loudness: cut.loudness } : { time: [from, end], pause, loudness: 0 }
  })
}

function quietestIn(part: Part, from: number, seconds: number): { at: number; loudness: number } {
  const moments = Array.from({ length: (2 * seconds) / QUIET_SECONDS }, (_, index) => {
    const at = from + (index * QUIET_SECONDS) / 2
    const own = samplesIn(part, [at - QUIET_SECONDS / 2, at + QUIET_SECONDS / 2])
    return { at, power: own.reduce((total, sample) => total + sample * sample, Number.MIN_VALUE) }
  })
  const { at, power } = least(moments, ({ power }) => power)!
  return { at, loudness: Math.sqrt((power * moments.length) / sum(moments, ({ power }) => power)) }
}

const samplesIn = ({ start, samples }: Part, time: Interval): Float32Array =>
  samples.subarray(...time.map((seconds) => Math.round((seconds - start) * RATE)))

export function samplesOf(part: Part, { pieces }: Window): Float32Array {
  const each = pieces.map((piece) => samplesIn(part, piece))
  const samples = new Float32Array(sum(each, ({ length }) => length))
  let at = 0
  for (const own of each) {
    samples.set(own, at)
    at += own.length
  }
  return samples
}

/** From seconds in a window to seconds in the recording. */
export function inRecording({ pieces }: Window, seconds: number): number {
  let left = seconds
  for (const piece of pieces) {
    if (left < lengthOf(piece)) return piece[0] + left
    left -= lengthOf(piece)
  }
  return pieces.at(-1)![1]
}

/** The parts of `stretches` that a window holds, in its own seconds. */
export function inWindow({ pieces }: Window, stretches: Interval[]): Interval[] {
  return pieces.flatMap((piece, index) => {
    const shift = sum(pieces.slice(0, index), lengthOf) - piece[0]
    const inside = stretches.map((stretch) => clip(stretch, piece)).filter((time) => lengthOf(time) > 0)
    return inside.map(([start, end]): Interval => [start + shift, end + shift])
  })
}
