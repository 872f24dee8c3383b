// Holds a frame at rest against the picture that is up. That stays up for as long as nothing that it showed has gone.
import { count, sum } from '../../../marks/collections.ts'
import { areaOf, bounds, grow } from '../../../marks/geometry.ts'
import type { Rect } from '../../../marks/types.ts'
import { isCaption, outsideBand } from './captions.ts'
import { changedCells, countIn, either, shareIn, shareOf, withAreas, without } from './cells.ts'
import { kindOf } from './kinds.ts'
import { lettersFadedSince, NO_POINTER, pointerAfter, swapsLetters } from './letters.ts'
import { bodyOf, isFurniture, isOnPrint, isSpot, isWideLoss, SPOT, ticks, touches } from './losses.ts'
import { isShaded, isSpeaker } from './outline.ts'
import type { Cover, Overlays } from './overlays.ts'
import { edgesIn, type Patch, patchesBetween } from './patches.ts'
import { copyOf, type Frame, isPlain, type Reel } from './reel.ts'
import { restAt } from './scrolling.ts'
import type { Look, Showing } from './showing.ts'

/** Where this share of the cells changes, it is another picture, whatever it has kept. */
const ALL_NEW = 0.6
/** Edges. A slide has grown with so many more, and a pointer has up to so many. */
const [GROWTH, POINTER_EDGES] = [8, 100]
/** Edges. With fewer than the first a picture is empty, and the second at once make it another. */
const [EMPTY, FILLING] = [80, 400]
/** The share of the frame that a photo must take for its going to count. Less may be a speaker who moves. */
const SMALLEST_PHOTO = 0.04
/** Glances between two full comparisons while nothing seems to change. They catch a very slow fade. */
const COMPARE_EVERY = 8
/** What a look gains when the pointer hides nothing. Each still step around it gives 1. */
const CLEAR_MERIT = 4

/** `changing` is a frame in which a part is on its way to something else. */
export type Outcome = 'same' | 'changing' | 'other'

export function takeIn(showing: Showing, frame: Frame, cover: Cover, overlays: Overlays, reel: Reel): Outcome {
  const { best } = showing
  const last = reel.at(showing.last) ?? best.frame
  const fresh = without(last.index === frame.index - 1 ? frame.changed : changedCells(last, frame), cover.covered)
  if (shareOf(fresh) > ALL_NEW) return 'other'
  const isDrawn = showing.isSlide || isPlain(frame)
  const playing = either(cover.ignored, best.ignored)
  const all = isDrawn
    ? patchesBetween(last, frame, without(fresh, showing.isSlide ? outsideBand(playing) : playing))
    : []
  const swapped = showing.isSlide ? overlays.captionsAmong(all, [last, frame], cover) : undefined
  if (swapped) showing.captions = bounds([swapped, showing.captions ?? swapped])
  const captions = showing.captions ? [grow(showing.captions, 2)] : []
  const isOwn = (patch: Patch) => !isFurniture(patch, frame) && !captions.some((box) => isCaption(patch, box))
  const step = all.filter(isOwn)
  const own = without(fresh, withAreas(playing, captions))
  const fadedSince = showing.isSlide ? lettersFadedSince(own, frame, reel) : undefined
  if (fadedSince !== undefined) showing.seen[1] = Math.max(showing.seen[0], fadedSince)
  if (fadedSince !== undefined || (showing.isSlide && swapsLetters(step, [last, frame], showing.pointer, reel))) {
    showing.pointer = NO_POINTER
    return 'other'
  }

  const isDue = isDrawn
    ? own.pixels.includes(1) || showing.seen[1] < frame.time || frame.index % COMPARE_EVERY === 0
    : shareOf(own) > SMALLEST_PHOTO
  const hidden = withAreas(either(cover.covered, best.ignored), captions)
  const patches = isDue
    ? patchesBetween(best.frame, frame, without(changedCells(best.frame, frame), hidden)).filter(isOwn)
    : []
  const plays = (area: Rect) => shareIn(cover.ignored, area) > 0.5
  const next = reel.at(frame.index + 1)!
  const isPointed = ({ loss }: Patch) =>
    isSpot(grow(loss, -SPOT / 2)) &&
    (touches(loss, [...best.pointer, ...showing.pointer.places]) || countIn(next.changed, loss) > 0)
  const losses = patches
    .filter((patch) => isWideLoss(patch) && !isPointed(patch) && !ticks(patch, frame, reel))
    .map(({ loss }) => loss)
  const isHidden = (loss: Rect) => showing.isSlide && isSpeaker(loss, frame) !== isSpeaker(loss, best.frame)
  const gone = losses.filter((loss) => !isHidden(loss))
  if (gone.some((loss) => !plays(loss) && matters(loss, showing, frame))) return 'other'
  const gain = sum(patches, (patch) => (plays(patch) ? 0 : patch.gained - patch.lost))
  if (!showing.isSlide && sum(step, ({ gained }) => gained) > FILLING && isEmpty(best)) return 'other'

  showing.pointer = pointerAfter(step, showing.pointer)
  showing.last = frame.index
  const isFading = (patch: Patch) =>
    patch.lost > 0 && [frame, next].every(({ changed }) => shareIn(changed, patch) > (isSpot(patch) ? 0 : 0.5))
  const fading = patches.filter((patch) => !plays(patch) && isFading(patch))
  if (!fading.every(isSpot) || (showing.isSlide && gone.some((loss) => isOnPrint(loss, best.frame)))) return 'changing'
  if (losses.some((loss) => isHidden(loss) && isOnPrint(loss, best.frame))) return 'same'
  if (fading.length > 0 && gain < POINTER_EDGES) return 'same'
  const stillSteps = count(
    reel.between(frame.index - 1, frame.index + 1),
    ({ changed }) => !without(changed, playing).pixels.includes(1),
  )
  const merit = (showing.pointer.covers ? 0 : CLEAR_MERIT) + stillSteps
  const isBetter = merit > best.merit || (merit === best.merit && best.insets.length === 0 && cover.insets.length > 0)
  if (gain > GROWTH || (isBetter && gain > -POINTER_EDGES && !showing.isShort)) {
    showing.best = { ...cover, frame: copyOf(frame), pointer: showing.pointer.places, merit }
    showing.isSlide ||= isDrawn && gain > GROWTH && kindOf(showing.best).kind === 'slide'
    if (showing.scroll) restAt(showing.scroll, frame.time, patches)
  }
  if (isDue) showing.isShort = showing.best === best && gain <= -POINTER_EDGES
  return 'same'
}

function matters(loss: Rect, { best, isSlide }: Showing, frame: Frame): boolean {
  if (areaOf(loss) > SMALLEST_PHOTO * frame.pixels.length) return true
  return isSlide && (isOnPrint(loss, best.frame) || !(isShaded(loss, best.frame) && isShaded(loss, frame)))
}

function isEmpty({ frame, ignored }: Look): boolean {
  return countIn(without(edgesIn(frame), ignored), bodyOf(frame)) < EMPTY
}
