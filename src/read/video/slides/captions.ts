// Finds live captions: lines near the top or the foot of the frame that go, again and again, while the rest stays.
import { count, partition } from '../../../marks/collections.ts'
import {
  bounds,
  grow,
  heightOf,
  holds,
  middleX,
  overlapX,
  overlapY,
  sharedArea,
  widthOf,
} from '../../../marks/geometry.ts'
import type { Gray, Rect } from '../../../marks/types.ts'
import { type Cells, either, without } from './cells.ts'
import { isFurniture, isSmallSwap, isSpot, isWideLoss } from './losses.ts'
import { type Patch, patchesBetween } from './patches.ts'

import { printIn } from './print.ts'
import { AHEAD, type Frame, type Reel } from './reel.ts'

/** Shares of the frame's height: captions lie above the first or below the second. Titles reach lower than the first. */
const [ABOVE, BELOW] = [0.1, 0.7]
/** The least share of the frame's width that one takes. */
const NARROWEST = 0.1
/** A line in which only a letter or two change is one if it lies below this share of the height, and so near the middle. */
const [LOW, OFF_CENTRE] = [0.8, 0.1]
/** Seconds without a change, after which the captions are taken to be over. */
const PAUSE = 60

export interface Captions extends Rect {
  /** Seconds: when they last changed. */
  time: number
}

export const areOn = (captions: Captions | undefined, { time }: Frame): captions is Captions =>
  captions !== undefined && time - captions.time <= PAUSE

const isInBand = ({ top, bottom }: Rect, { height }: Gray) => top >= BELOW * height || bottom <= ABOVE * height

/** Around the changes, if they took words from a line in a band, and nothing from elsewhere. */
function swapAmong(patches: Patch[], before: Gray): Rect | undefined {
  const [banded, others] = partition(patches, (patch) => isInBand(patch, before))
  if (!banded.some(({ lost }) => lost > 0) || others.some((patch) => isWideLoss(patch) && !isFurniture(patch, before)))
    return undefined
  const lines = printIn(before).filter((line) => widthOf(line) >= NARROWEST * before.width && isInBand(line, before))
  const isCentred = (line: Rect) =>
    line.top >= LOW * before.height && Math.abs(middleX(line) / before.width - 0.5) <= OFF_CENTRE
  // A pointer that comes to a line leaves one other place.
  const isPointer = count(patches, isSpot) === 2
  const takesFrom = (line: Rect, patch: Patch) =>
    isWideLoss(patch)
      ? sharedArea(line, patch) > 0 && !isFurniture(patch, before)
      : isSmallSwap(patch) && !isPointer && isCentred(line) && holds(line, patch, 3)
  const taken = lines.filter((line) => banded.some((patch) => takesFrom(line, patch)))
  if (taken.length === 0) return undefined
  const rows = grow(bounds(taken), 0, 2 * Math.max(...taken.map(heightOf)))
  const isOfThem = (patch: Rect) => overlapY(patch, rows) >= heightOf(patch) && overlapX(patch, rows) > 0
  return bounds([...taken, ...banded.filter(isOfThem)])
}

/** The captions that the changes into a frame are of, if they are. It takes two such changes to tell. */
export function captionsIn(
  patches: Patch[],
  known: Captions | undefined,
  [before, frame]: [Frame, Frame],
  ignored: Cells,
  reel: Reel,
): Captions | undefined {
  const swap = swapAmong(patches, before)
  if (!swap) return undefined
  const isLevel = (other: Rect | undefined) => other !== undefined && overlapY(other, swap) > 0
  const goesAgain = (next: Frame) => {
    if (next.footage || next.changedShare === 0) return false
    const cells = without(next.changed, either(ignored, outsideBand(reel.liveAt(next, ignored))))
    const last = reel.at(next.index - 1)!
    return isLevel(swapAmong(patchesBetween(last, next, cells), last))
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
