// What to look at for each segment: its takes, its keyframe, and whether an earlier reading will serve.
import type { Size } from '../../../engines/sharp/types.ts'
import { count, least, splitWhere } from '../../../marks/collections.ts'
import { compose } from '../../../marks/geometry.ts'
import type { Gray, Matrix } from '../../../marks/types.ts'
import { clip, lengthOf, type Time, toMillisecond } from '../../../record/time.ts'
import type { Step } from '../camera/index.ts'
import type { FoundShot } from '../types.ts'
import { changesIn, STILL } from './changes.ts'
import { bestOf, isFlat } from './keyframe.ts'
import { MINIATURE_RATE, type Rated, unpacked } from './miniatures.ts'
import type { Overlay, Take, Viewing } from './types.ts'

/** Seconds. A glance so near to a cut may show its other side. */
const BY_CUT = 0.045
/** Frames further apart than so many of their usual steps had a lecture between them. */
const BREAK = 1.5
/** So many earlier keyframes are kept in mind. */
const REMEMBERED = 32
/** Seconds of a segment for which a further frame is read, on average. */
const SECONDS_PER_LOOK = 4
/** The labels of a camera that changes its place. */
const TRAVELS = /^(?:truck|pedestal|dolly|arc)-|^(?:side|lead|tail|aerial)-tracking/

export interface Watched {
  size: Size
  miniatures: Rated[]
  overlays: Overlay[]
  shots: FoundShot[]
  steps: Step[]
}

export function planViewings(segments: Time[], { size, miniatures, overlays, shots, steps }: Watched): Viewing[] {
  const [shotsIn, overlaysIn] = [overlapping(shots), overlapping(overlays)]
  const read: { moment: number; gray: Gray }[] = []
  return segments.map((time) => {
    const clears = shotsIn(time).map((shot) => ({ shot, clear: clip(shot.clear, time) }))
    const runs = clears.flatMap(({ shot, clear }) => {
      const frames = between(miniatures, [clear[0] + BY_CUT, clear[1] - BY_CUT])
      const isApart = (frame: Rated, run: Rated[]) => frame.time - run.at(-1)!.time > BREAK / MINIATURE_RATE
      return splitWhere(frames, isApart).map((frames) => ({ shot, frames, lit: count(frames, (it) => !isFlat(it)) }))
    })
    const takes = runs.sort((a, b) => b.lit - a.lit).map(({ shot, frames }) => takeOf(shot, frames, steps))
    const [start, end] = least(clears, ({ clear }) => -lengthOf(clear))?.clear ?? time
    const key = takes[0]?.frames[takes[0].best]
    const moment = key?.time ?? toMillisecond(start < end ? (start + end) / 2 : (time[0] + time[1]) / 2)
    const standing = overlaysIn(time)
    const own = standing.map((overlay) => ({ ...overlay, time: clip(overlay.time, time) }))
    const viewing = { time, moment, takes, overlays: own, frames: Math.ceil(lengthOf(time) / SECONDS_PER_LOOK) }
    if (!key) return viewing
    const gray = unpacked(key, size)
    const isLike = (other: Gray, shown: Gray) => changesIn(shown, [{ gray: other, back: STILL }]).patches.length === 0
    const earlier = read.findLast((other) => isLike(other.gray, gray) && isLike(gray, other.gray))
    if (earlier && takes.every(({ frames }) => frames.every((frame) => isLike(gray, unpacked(frame, size))))) {
      const overlays = own.filter((_, index) => standing[index]!.time[0] > earlier.moment)
      return { ...viewing, takes: [], overlays, repeats: earlier.moment, frames: 1 }
    }
    if (read.push({ moment, gray }) > REMEMBERED) read.shift()
    return viewing
  })
}

function takeOf({ camera = [] }: FoundShot, frames: Rated[], steps: Step[]): Take {
  const stepTo = (index: number): Matrix =>
    between(steps, [(frames[index - 1] ?? frames[0]!).time, frames[index]!.time]).reduce(
      (all, { matrix }) => compose(all, matrix),
      STILL,
    )
  return {
    frames: frames.map(({ time, packed }, index) => ({ time, packed, step: stepTo(index) })),
    best: bestOf(frames),
    travels: camera.filter(({ level2 }) => level2.some((label) => TRAVELS.test(label))),
  }
}

/** Of items in time order, those after the start and up to the end. */
function between<Item extends { time: number }>(items: Item[], time: Time): Item[] {
  const [from, to] = time.map((moment) => {
    let [low, high] = [0, items.length]
    while (low < high) {
      const middle = (low + high) >> 1
      if (items[middle]!.time <= moment) low = middle + 1
      else high = middle
    }
    return low
  })
  return items.slice(from, to)
}

/** It is to be asked for rising times. */
function overlapping<Item extends { time: Time }>(items: Item[]): (time: Time) => Item[] {
  const waiting = items.toSorted((a, b) => b.time[0] - a.time[0])
  let begun: Item[] = []
  return ([start, end]) => {
    while (waiting.length > 0 && waiting.at(-1)!.time[0] < end) begun.push(waiting.pop()!)
    begun = begun.filter(({ time }) => time[1] > start)
    return [...begun]
  }
}
