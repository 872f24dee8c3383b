// Finds live captions: lines near the top or the foot of the frame that go, again and again, while the rest stays.
import { bounds, grow, heightOf, overlapX, overlapY, widthOf } from '../../../marks/geometry.ts'
import type { Gray, Rect } from '../../../marks/types.ts'
import { type Cells, either, without } from './cells.ts'
import { isFurniture, isWideLoss } from './losses.ts'
import { type Patch, patchesBetween } from './patches.ts'

import { AHEAD, type Frame, type Reel } from './reel.ts'

/** Shares of the frame's height: captions lie above the first or below the second. Titles reach lower than the first. */
const [ABOVE, BELOW] = [0.1, 0.7]
/** The least share of the frame's width that one takes. */
const NARROWEST = 0.1
/** Seconds without a change, after which the captions are taken to be over. */
const PAUSE = 60

export interface Captions extends Rect {
  /** Seconds: when they last changed. */
  time: number
}

export const areOn = (captions: Captions | undefined, { time }: Frame): captions is Captions =>
  captions !== undefined && time - captions.time <= PAUSE

const isInBand = ({ top, bottom }: Rect, { height }: Gray) => top >= BELOW * height || bottom <= ABOVE * height

/** Around the changes, if they took a line from a band and nothing from elsewhere. */
function swapAmong(patches: Patch[], frame: Gray): Rect | undefined {
  const losses = patches.filter((patch) => isWideLoss(patch) && !isFurniture(patch, frame))
  if (losses.length === 0) return undefined
  const taken = bounds(losses)
  if (!isInBand(taken, frame) || widthOf(taken) < NARROWEST * frame.width) return undefined
  const near = grow(taken, 0, heightOf(taken) / 2)
  return bounds(
    patches.filter((patch) => isInBand(patch, frame) && overlapY(patch, near) > 0 && !isFurniture(patch, frame)),
  )
}

/** The captions that the changes into a frame are of, if they are. It takes two such changes to tell. */
export function captionsIn(
  patches: Patch[],
  known: Captions | undefined,
  frame: Frame,
  ignored: Cells,
  reel: Reel,
): Captions | undefined {
  const swap = swapAmong(patches, frame)
  if (!swap) return undefined
  const isLevel = (other: Rect | undefined) => other !== undefined && overlapY(other, swap) > 0
  const goesAgain = (next: Frame) => {
    if (next.footage || next.changedShare === 0) return false
    const cells = without(next.changed, either(ignored, outsideBand(reel.liveAt(next, ignored))))
    return isLevel(swapAmong(patchesBetween(reel.at(next.index - 1)!, next, cells), frame))
  }
  const isKnown = areOn(known, frame) && isLevel(known)
  return isKnown || reel.between(frame.index + 2, frame.index + AHEAD).some(goesAgain)
    ? { ...swap, time: frame.time }
    : undefined
}

/** Words that come one by one keep their cells in motion, and must still be seen. */
export const outsideBand = (cells: Cells): Cells => ({
  ...cells,
  pixels: cells.pixels.slice().fill(0, Math.ceil(cells.height * BELOW) * cells.width),
})

export const isCaption = (rect: Rect, captions: Rect): boolean =>
  overlapX(rect, captions) > 0 && overlapY(rect, captions) > heightOf(rect) / 2

/** Around those of a frame's lines that stand where captions do, if any does. */
export function captionedIn(lines: Rect[], captions: Rect): Rect | undefined {
  const own = lines.filter((line) => isCaption(line, captions))
  return own.length > 0 ? grow(bounds([captions, ...own]), 2) : undefined
}
