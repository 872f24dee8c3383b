// The search for the stretches of frames that best fit some kind of gradual transition.
import { type Frame, indexAway } from './frame.ts'

/** Seconds. */
const [SHORTEST, LONGEST] = [0.16, 4]
/** Each length that is tried is so many times the one before, and its start moves on by this share of it. */
const [GROWTH, ADVANCE] = [1.3, 0.12]
/** Steps from frame to frame. With fewer, nothing is gradual. */
const FEWEST_STEPS = 3

/** Indexes of the last frame before a transition, and of the first after it. */
export interface Span {
  from: number
  to: number
  fit: number
}
/** How one kind of transition is told. `holds` costs more, so it is asked only of the best spans. */
export interface Search {
  fitOf: Fit
  leastFit: number
  holds(span: Span): boolean
}
type Fit = (from: number, to: number) => number

/** Those that fit better than any beside them, the best first. They may overlap. */
export function bestSpans(frames: Frame[], { fitOf, leastFit }: Search): Span[] {
  const spans: Span[] = []
  for (let seconds = SHORTEST; seconds <= LONGEST; seconds *= GROWTH) {
    let last: Span | undefined
    for (let from = 0, to = 0; from < frames.length - FEWEST_STEPS; from = indexAway(frames, from, ADVANCE * seconds)) {
      while (frames[to + 1] && (to < from + FEWEST_STEPS || frames[to]!.time < frames[from + 1]!.time + seconds)) to++
      if (frames[to]!.time - frames[from + 1]!.time > GROWTH * LONGEST) continue
      const fit = fitOf(from, to)
      if (fit < leastFit) continue
      if (!last || from >= (last.from + last.to) / 2) {
        last = { from, to, fit }
        spans.push(last)
      } else if (fit > last.fit) Object.assign(last, { from, to, fit })
    }
  }
  const polished = spans.map((span) => polish(span, frames.length, fitOf))
  return [...new Map(polished.map((span) => [`${span.from} ${span.to}`, span])).values()].sort((a, b) => b.fit - a.fit)
}

/** Moves either end, in ever smaller steps, while that makes it fit better. */
function polish(span: Span, length: number, fitOf: Fit): Span {
  let best = span
  for (let step = Math.ceil(ADVANCE * (span.to - span.from)); step > 0; ) {
    const before = best
    for (const [early, late] of [
      [-step, 0],
      [step, 0],
      [0, -step],
      [0, step],
    ] as const) {
      const [from, to] = [best.from + early, best.to + late]
      const fit = from >= 0 && to < length && to - from >= FEWEST_STEPS ? fitOf(from, to) : -Infinity
      if (fit > best.fit) best = { from, to, fit }
    }
    if (best === before) step >>= 1
  }
  return best
}

/** The index of the frame at a share of the way. */
export const partWay = (from: number, to: number, share: number): number => Math.round(from + share * (to - from))
