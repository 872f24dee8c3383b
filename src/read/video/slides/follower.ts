// Follows the screen from glance to glance. A picture stays up for as long as nothing that it showed has gone.
import { count, sum } from '../../../marks/collections.ts'
import { areaOf, bounds, grow, heightOf, holdsMiddle, sharedArea } from '../../../marks/geometry.ts'
import type { Rect } from '../../../marks/types.ts'
import { areOn, type Captions, captionsIn, isCaption, liveOutsideBands } from './captions.ts'
import { type Cells, changedCells, countIn, either, noCells, shareOf, spread, withAreas, without } from './cells.ts'
import { lastingInsets, withNewInsets } from './insets.ts'
import {
  bodyOf,
  isFurniture,
  isOnPrint,
  isSpot,
  isWideLoss,
  NO_POINTER,
  pointerAfter,
  swapsLetters,
  ticks,
} from './losses.ts'
import { edgesIn, type Patch, patchesBetween } from './patches.ts'
import { BEHIND, copyOf, type Frame, isPlain, type Reel } from './reel.ts'
import { Shelf } from './shelf.ts'
import { type Shift, shiftBetween } from './shift.ts'
import { kindOf, type Look, type Showing, type Shown, summed } from './showing.ts'

/** Shares of the cells. At rest, fewer than the first change outside of those that are live, and fewer than the second are. */
const [RESTING, MOST_LIVE] = [0.012, 0.55]
/** Where this share of the cells changes, it is another picture, whatever it has kept. */
const ALL_NEW = 0.6
/** Edges. A slide has grown with so many more. With fewer than the second it is empty, and the third make it another. */
const [GROWTH, EMPTY, FILLING] = [8, 80, 400]
/** Seconds for which a picture must be up to be kept. */
const SHORTEST = 0.9
/** Glances between two searches: for new insets, and for text that scrolls from its first frame. */
const [INSETS_EVERY, SCROLL_EVERY] = [4, 6]
/** A movement is a slide pushing another out if it takes fewer glances than this, and this share of the height. */
const [PUSH_GLANCES, PUSH_HEIGHT] = [4, 0.85]

export class Follower {
  readonly shown: Shown[] = []
  readonly #reel: Reel
  readonly #shelf = new Shelf()
  #showing: Showing | undefined
  #isSlide = false
  #insets: Rect[] = []
  #captions: Captions | undefined
  #pointer = NO_POINTER
  /** The scrolling since the last frame that was judged, if every step was such. */
  #trail: { shift: Shift; frame: Frame }[] = []
  /** Glances since the last one at rest. */
  #unrest = 0

  constructor(reel: Reel) {
    this.#reel = reel
  }

  follow(frame: Frame): void {
    const next = this.#reel.at(frame.index + 1) ?? frame
    if (frame.footage && next.footage) {
      this.#unrest++
      this.#insets = []
      this.close()
      return
    }
    if (this.#insets.length > 0) this.#insets = lastingInsets(this.#insets, frame, this.#reel)
    const live = this.#reel.liveAt(frame)
    const wantsInsets = this.#isSlide ? frame.index % INSETS_EVERY === 0 || frame.changedShare > RESTING * 4 : false
    if (wantsInsets) this.#insets = withNewInsets(this.#insets, frame, this.#reel)
    const covered = withAreas(
      noCells(frame),
      this.#insets.map((inset) => grow(inset, 2)),
    )
    const ignored = either(covered, spread(live, 1))
    const stirring = without(next.changed, withAreas(ignored, areOn(this.#captions, frame) ? [this.#captions] : []))
    const isAtRest =
      next !== frame &&
      shareOf(live) < MOST_LIVE &&
      (shareOf(stirring) < RESTING || this.#isPulse(frame, next, stirring))
    const look = { frame, insets: this.#insets, ignored, pointer: this.#pointer, merit: 0 }
    this.#unrest = isAtRest ? 0 : this.#unrest + 1
    if (this.#scrolls(look, covered, isAtRest && shareOf(without(next.changed, covered)) < RESTING)) return
    if (isAtRest && !(this.#showing && this.#goesOn(this.#showing, look, covered))) this.#open(look)
    else if (!isAtRest && !this.#isSlide) this.#openIfScrolling(look, next, covered)
    if (isAtRest) this.#showing!.seen[1] = next.time
  }

  close(): void {
    const showing = this.#showing
    ;[this.#showing, this.#isSlide, this.#trail] = [undefined, false, []]
    if (!showing || showing.seen[1] - showing.seen[0] < SHORTEST) return
    const shown = summed(showing)
    this.#shelf.file(shown, showing.scroll?.first ?? showing.best)
    this.shown.push(shown)
  }

  /** A key frame, or a flicker, changes many pixels and no structure. */
  #isPulse(frame: Frame, next: Frame, cells: Cells): boolean {
    if (next.footage || !(this.#isSlide || isPlain(frame)) || this.#unrest > BEHIND) return false
    return sum(patchesBetween(frame, next, cells), ({ inked }) => inked) < GROWTH && shareOf(cells) < ALL_NEW / 2
  }

  #open(look: Look): void {
    this.close()
    const frame = copyOf(look.frame)
    this.#isSlide = kindOf({ ...look, frame }).kind === 'slide'
    if (this.#isSlide || this.shown.at(-1)?.kind === 'slide')
      this.#insets = withNewInsets(this.#insets, frame, this.#reel)
    const ignored = withAreas(
      look.ignored,
      this.#insets.map((inset) => grow(inset, 2)),
    )
    const captions = areOn(this.#captions, frame) && isOnPrint(this.#captions, frame) ? this.#captions : undefined
    this.#showing = {
      seen: [frame.time, frame.time],
      best: { ...look, frame, insets: this.#insets, ignored },
      last: look.frame,
      captions,
    }
  }

  #openIfScrolling(look: Look, next: Frame, covered: Cells): void {
    const { frame } = look
    if (!isPlain(frame) || next.footage || (this.#unrest > 2 && this.#unrest % SCROLL_EVERY !== 0)) return
    const bare = { ...look, ignored: covered }
    const { kind, lines } = kindOf(bare)
    if (kind === 'slide' && lines > 3 && shiftBetween(frame, next, without(next.changed, covered), covered))
      this.#open(bare)
  }

  /** Whether the frame is of the showing, scrolled on. */
  #scrolls(look: Look, covered: Cells, isAtRest: boolean): boolean {
    const [showing, { frame }] = [this.#showing, look]
    if (!showing || !this.#isSlide) return false
    const before = this.#reel.at(frame.index - 1)!
    const hidden = withAreas(either(covered, showing.best.ignored), showing.captions ? [showing.captions] : [])
    const changed = without(frame.changed, hidden)
    const isInTouch = showing.last.index >= frame.index - 2 || this.#trail.at(-1)?.frame === before
    const shift =
      isInTouch && !frame.footage && shareOf(changed) >= RESTING
        ? shiftBetween(before, frame, changed, hidden)
        : undefined
    if (!shift) {
      this.#trail = []
      return false
    }
    this.#trail.push({ shift, frame })
    const distance = Math.abs(sum(this.#trail, ({ shift }) => shift.by))
    const isUnderWay = showing.scroll?.stops.at(-1)?.atRest === false
    if (!isUnderWay && this.#trail.length < PUSH_GLANCES) {
      if (!isAtRest) return true
      if (distance > PUSH_HEIGHT * heightOf(shift.area)) return false
    }
    const best = { ...look, frame: copyOf(frame), ignored: covered, merit: 0 }
    for (const step of this.#trail.splice(0))
      moveOn(showing, step.shift, step.frame.time, isAtRest && step.frame === frame)
    Object.assign(showing, { best, last: frame, seen: [showing.seen[0], frame.time] })
    this.#pointer = NO_POINTER
    return true
  }

  /** Whether a frame at rest is still of the showing. If so, it takes the frame in. */
  #goesOn(showing: Showing, look: Look, covered: Cells): boolean {
    const [{ frame }, { best }, reel] = [look, showing, this.#reel]
    const last = reel.at(showing.last.index) ?? best.frame
    const fresh = without(last.index === frame.index - 1 ? frame.changed : changedCells(last, frame), covered)
    if (shareOf(fresh) > ALL_NEW) return false
    let step: Patch[] = []
    if (this.#isSlide || isPlain(frame)) {
      const cells = without(fresh, either(liveOutsideBands(frame, reel), best.ignored))
      step = patchesBetween(last, frame, cells)
      const captions = captionsIn(step, this.#captions, frame, covered, reel)
      if (captions) [this.#captions, showing.captions] = [captions, bounds([captions, showing.captions ?? captions])]
    }
    const captioned = showing.captions ? [grow(showing.captions, 2)] : []
    const isOwn = (patch: Patch) => !isFurniture(patch, frame) && !captioned.some((box) => isCaption(patch, box))
    step = step.filter(isOwn)
    if (this.#isSlide && swapsLetters(step, [last, frame], this.#pointer, reel)) return false
    // Without a fresh change, only a slow fade can have taken something, and that needs no look at every glance.
    const isDue =
      step.length > 0 || shareOf(without(fresh, look.ignored)) >= RESTING || frame.index % INSETS_EVERY === 0
    const hidden = withAreas(either(covered, best.ignored), captioned)
    const patches = isDue
      ? patchesBetween(best.frame, frame, without(changedCells(best.frame, frame), hidden)).filter(isOwn)
      : []
    const losses = patches.filter((patch) => isWideLoss(patch) && !ticks(patch, frame, reel))
    const isLive = ({ loss }: Patch) => countIn(look.ignored, loss) * 64 * 2 > areaOf(loss)
    if (losses.some((patch) => !isLive(patch) && (this.#isSlide || areaOf(patch.loss) > frame.pixels.length / 50)))
      return false
    const gain = sum(
      patches.filter((patch) => !isLive({ ...patch, loss: patch })),
      ({ gained, lost }) => gained - lost,
    )
    if (gain > FILLING && !this.#isSlide && sum(step, ({ gained }) => gained) > FILLING && isEmpty(best)) return false
    this.#pointer = pointerAfter(
      step.filter((patch) => !ticks(patch, frame, reel)),
      this.#pointer,
    )
    showing.last = frame
    if (losses.some(({ loss }) => isOnPrint(loss, best.frame))) return true
    const around = reel.between(frame.index - 1, frame.index + 1)
    const merit =
      (this.#pointer.covers ? 0 : 4) + count(around, ({ changed }) => shareOf(without(changed, look.ignored)) === 0)
    const isBetter = merit > best.merit && gain > -GROWTH * 8
    const isBetterMasked =
      look.insets.length > best.insets.length && merit >= best.merit && best.insets.length === 0 && gain >= 0
    if (gain > GROWTH || isBetter || isBetterMasked)
      this.#takeBest(showing, { ...look, pointer: this.#pointer, merit }, patches)
    return true
  }

  #takeBest(showing: Showing, look: Look, patches: Patch[]): void {
    showing.best = { ...look, frame: copyOf(look.frame) }
    if (!this.#isSlide && patches.length > 0 && isPlain(look.frame))
      this.#isSlide = kindOf(showing.best).kind === 'slide'
    const stop = showing.scroll?.stops.at(-1)
    if (!stop) return
    const typed = patches.filter(
      (patch) => !isSpot(patch) && patch.gained > patch.lost && holdsMiddle(showing.scroll!.area, patch),
    )
    Object.assign(stop, { moment: look.frame.time, atRest: true })
    if (typed.length > 0)
      stop.written = Math.min(stop.written ?? Infinity, bounds(typed).top - showing.scroll!.area.top + stop.offset)
  }
}

const isEmpty = ({ frame, ignored }: Look): boolean => {
  const edges = edgesIn(frame)
  return (
    countIn(
      { ...edges, pixels: edges.pixels.map((amount, cell) => (ignored.pixels[cell] ? 0 : amount)) },
      bodyOf(frame),
    ) < EMPTY
  )
}

/** Lines that only make room for another, or that move in a part of what scrolls, are an edit. */
function moveOn(showing: Showing, { by, area, keepsAll }: Shift, moment: number, atRest: boolean): void {
  if (!showing.scroll && keepsAll) return
  showing.scroll ??= {
    area,
    first: showing.best,
    stops: [{ moment: showing.best.frame.time, offset: 0, atRest: true }],
  }
  const { scroll } = showing
  const { offset } = scroll.stops.at(-1)!
  if (area.top - scroll.area.top > heightOf(scroll.area) / 4 && sharedArea(area, scroll.area) > 0) {
    scroll.stops.push({ moment, offset, atRest, written: area.top - scroll.area.top + offset })
    return
  }
  scroll.area = bounds([scroll.area, area])
  scroll.stops.push({ moment, offset: offset + by, atRest })
}
