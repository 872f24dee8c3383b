// Follows the screen from glance to glance, and lists the pictures that were up.
import { sum } from '../../../marks/collections.ts'
import { captionedIn } from './captions.ts'
import { type Cells, changedCells, either, shareOf, withAreas, without } from './cells.ts'
import { takeIn } from './changes.ts'
import { kindOf, mayHavePrint } from './kinds.ts'
import { NO_POINTER } from './letters.ts'
import { type Cover, Overlays } from './overlays.ts'
import { patchesBetween } from './patches.ts'
import { AHEAD, copyOf, type Frame, isPlain, type Reel } from './reel.ts'
import { hasNewPrint, isUnderWay, scrollOn, type Trail, truerOf } from './scrolling.ts'
import { Shelf } from './shelf.ts'
import { shiftBetween } from './shift.ts'
import { type Showing, type Shown, summed } from './showing.ts'

/** Shares of the cells. At rest, fewer than the first change beside what plays, and fewer than the second play. */
const [RESTING, MOST_PLAYING] = [0.012, 0.6]
/** A key frame, or a flicker, changes up to this share of the cells, but the ink of fewer pixels than this. */
const [PULSE_SHARE, PULSE_INK] = [0.3, 8]
/** Seconds for which a picture must be up to be kept. */
const SHORTEST = 0.9
/** Glances between two searches: for new insets, and for text that scrolls from its first frame. */
const [INSETS_EVERY, SCROLL_EVERY] = [4, 6]
/** Lines that such text has at least. */
const SCROLL_LINES = 4

export class Follower {
  readonly shown: Shown[] = []
  readonly #reel: Reel
  readonly #overlays: Overlays
  readonly #shelf = new Shelf()
  #showing: Showing | undefined
  /** The scrolling since the last frame that was judged, and the index of the frame to which that is known. */
  #trail: Trail = []
  #traced = -1
  /** Glances since the last one in which all was at rest. */
  #unrest = 0

  constructor(reel: Reel) {
    this.#reel = reel
    this.#overlays = new Overlays(reel)
  }

  follow(frame: Frame): void {
    const next = this.#reel.at(frame.index + 1)
    this.#overlays.pass(frame)
    if (!next) return
    if (frame.footage && next.footage) this.close()
    else this.#judge(frame, next)
  }

  #judge(frame: Frame, next: Frame): void {
    const [overlays, showing] = [this.#overlays, this.#showing]
    const isSlide = showing?.isSlide ?? false
    const mayBeSlide = isSlide || (!showing && this.#unrest <= INSETS_EVERY && isPlain(frame) && mayHavePrint(frame))
    if (mayBeSlide && (frame.index % INSETS_EVERY === 0 || frame.changedShare > 4 * RESTING))
      overlays.searchInsets(frame)
    const cover = overlays.coverOf(frame, isSlide)
    const captions = [overlays.captionsAt(frame) ?? []].flat()
    const moving = without(next.changed, withAreas(cover.covered, captions))
    const isStill = shareOf(moving) < RESTING
    const isAtRest =
      isStill || (shareOf(cover.ignored) < MOST_PLAYING && this.#isCalm(frame, next, without(moving, cover.ignored)))
    this.#unrest = isStill ? 0 : this.#unrest + 1
    if (isSlide ? this.#scrolls(showing!, frame, cover, isStill) : this.#opensScrolling(frame, next, cover)) return
    if (isAtRest) this.#settle(frame, cover, next.time)
    else this.#bridge(frame, cover)
  }

  #settle(frame: Frame, cover: Cover, until: number): void {
    const outcome = this.#showing ? takeIn(this.#showing, frame, cover, this.#overlays, this.#reel) : 'other'
    if (outcome === 'other') this.#open(frame, cover)
    if (outcome !== 'changing') this.#showing!.seen[1] = until
    this.#showing!.reach = until
  }

  close(): void {
    const showing = this.#showing
    ;[this.#showing, this.#trail] = [undefined, []]
    if (!showing) return
    const before = this.shown.at(-1)
    if (showing.seen[1] - showing.seen[0] < SHORTEST) {
      if (before && showing.isSlide && showing.seen[0] - before.reach <= 2 * SHORTEST) before.reach = showing.reach
      return
    }
    const captions = showing.captions ?? this.#overlays.captionsAt(showing.best.frame)
    const shown = summed(showing, captions)
    // It takes a while to know captions, and the slides before had them too.
    for (const earlier of this.shown.slice(-3)) {
      const mask = showing.captions && earlier.unmasked && captionedIn(earlier.unmasked, showing.captions)
      if (mask && showing.seen[0] - earlier.seen[1] < AHEAD) earlier.masks.push(mask)
      if (showing.captions || earlier === this.shown.at(-3)) earlier.unmasked = undefined
    }
    this.#shelf.file(shown, showing.scroll?.first ?? showing.best)
    this.shown.push(shown)
  }

  #isCalm(frame: Frame, next: Frame, cells: Cells): boolean {
    const share = shareOf(cells)
    if (share < RESTING) return true
    const mayBePulse =
      share < PULSE_SHARE &&
      this.#unrest < INSETS_EVERY &&
      (this.#showing?.isSlide || (isPlain(frame) && mayHavePrint(frame)))
    return mayBePulse && sum(patchesBetween(frame, next, cells), ({ inked }) => inked) < PULSE_INK
  }

  #open(seen: Frame, given: Cover, isScrolling = false): void {
    const pointer = this.#showing?.pointer ?? NO_POINTER
    this.close()
    const frame = copyOf(seen)
    const isSlide = isScrolling || kindOf({ ...given, frame }).kind === 'slide'
    if (isSlide || this.shown.at(-1)?.kind === 'slide') this.#overlays.searchInsets(frame)
    const cover = this.#overlays.coverOf(frame, isSlide)
    const best = { ...cover, ...(isScrolling && { ignored: cover.covered }), frame, pointer: pointer.places, merit: 0 }
    const { time, index } = frame
    this.#showing = { seen: [time, time], reach: time, best, isSlide, last: index, pointer }
  }

  /** While slides are flipped past, or the screen is otherwise busy with print, the lecture goes on. */
  #bridge(frame: Frame, { insets, covered }: Cover): void {
    const showing = this.#showing
    if (!showing?.isSlide || frame.time - showing.reach < SHORTEST || frame.time - showing.reach > 3 * SHORTEST) return
    if (kindOf({ frame, insets, ignored: covered }).kind === 'slide') showing.reach = frame.time
  }

  #opensScrolling(frame: Frame, next: Frame, cover: Cover): boolean {
    const isDue = this.#unrest === 1 || this.#unrest === 2 || (this.#unrest > 0 && this.#unrest % SCROLL_EVERY === 0)
    if (!isDue || !isPlain(frame) || next.footage) return false
    const { kind, lines } = kindOf({ ...cover, frame, ignored: cover.covered })
    if (kind !== 'slide' || lines < SCROLL_LINES) return false
    if (!shiftBetween(frame, next, without(next.changed, cover.covered), cover.covered)) return false
    this.#open(frame, cover, true)
    return true
  }

  /** Whether the frame is of the showing, scrolled on, or may yet turn out to be. */
  #scrolls(showing: Showing, frame: Frame, cover: Cover, isStill: boolean): boolean {
    const hidden = withAreas(either(cover.covered, showing.best.ignored), showing.captions ? [showing.captions] : [])
    const stepFrom = (before: Frame, changed: Cells): Trail => {
      const own = without(changed, hidden)
      const shift = !frame.footage && shareOf(own) >= RESTING / 2 ? shiftBetween(before, frame, own, hidden) : undefined
      return shift ? [{ ...shift, moment: frame.time }] : []
    }
    const before = this.#reel.at(frame.index - 1)!
    const isNext = showing.last === before.index || this.#traced === before.index
    const step = isNext ? stepFrom(before, frame.changed) : []
    const hasMoved = step.length > 0 || hasNewPrint(before, without(frame.changed, hidden))
    if (isNext && (step.length > 0 || !hasMoved)) this.#traced = frame.index
    const isWhole = step.length === 1 && this.#trail.length === 0 && showing.last === frame.index - 1
    this.#trail = this.#traced === frame.index ? [...this.#trail, ...step] : []
    let trail = this.#trail
    if (!isUnderWay(trail, showing)) {
      if (!isStill) return step.length > 0
      // At rest, the way from the last stop counts, whatever lay between.
      const hasLeft = showing.last < frame.index - 1 && (hasMoved || trail.length > 0)
      const direct = hasLeft && !isWhole ? stepFrom(showing.best.frame, changedCells(showing.best.frame, frame)) : []
      if (!isWhole) trail = truerOf(trail, direct, frame.height)
    }
    this.#trail = []
    if (trail.length === 0) return false
    scrollOn(showing, trail, isStill)
    const best = { ...cover, ignored: cover.covered, frame: copyOf(frame), pointer: [], merit: 0 }
    Object.assign(showing, { best, last: frame.index, reach: frame.time, pointer: NO_POINTER, isShort: false })
    showing.seen[1] = frame.time
    return true
  }
}
