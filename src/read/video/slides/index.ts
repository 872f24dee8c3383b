// Tells lectures and meetings from scenes, and finds a lecture's slides.
import { clip, gapsBetween, lengthOf, type Time, toMillisecond, unite } from '../../../record/time.ts'
import { type Film, type FoundShot, type Genre, type Glance, type Pulse, SLIDE_RATE, type Stretch } from '../types.ts'
import { CELL } from './cells.ts'
import { findDecks, withoutEchoes } from './decks.ts'
import { Follower } from './follower.ts'
import { isGallery } from './gallery.ts'
import { guesser } from './guess.ts'
import { AHEAD, type Frame, Reel } from './reel.ts'
import type { Shown } from './showing.ts'
import { type Clock, extentOf, slidesOf, withScenes } from './timeline.ts'
import type { FoundSlide } from './types.ts'

export interface SlideWatcher {
  /** It sees `SLIDE_RATE` glances a second, and says what seems to be on, so that no time goes on a lecture's camera. */
  see(glance: Glance): Genre
  /** The stretches cover `span`. The slides are in time order, and cover the stretches of lectures. */
  finish(span: Time, shots: FoundShot[], pulse: Pulse): { stretches: Stretch[]; slides: FoundSlide[] }
}

const STEP = 1 / SLIDE_RATE
/** Glances between two looks for a gallery. */
const LOOK_EVERY = 2 * SLIDE_RATE
/** Seconds for which a gallery is seen at least, and for which it may be missed. */
const [SHORTEST_MEETING, LONGEST_LAPSE] = [4, 3]
/** Pixels. Nothing can be read in a smaller glance. */
const SMALLEST = 6 * CELL
/** Seconds without a picture at rest that make a slide of their own, where a lecture was asked for. */
const LONGEST_UNREST = 5

export function watchSlides({ options }: Film): SlideWatcher {
  const reel = new Reel()
  const follower = new Follower(reel)
  const galleries: Time[] = []
  const guess = guesser(reel)
  let size = { width: 1, height: 1 }
  let newest: Frame | undefined

  function judge(frame: Frame): void {
    follower.follow(frame)
    if (options.genre === 'lecture') return
    const isNear = frame.time - (galleries.at(-1)?.[1] ?? -Infinity) <= LOOK_EVERY * STEP
    if ((isNear || frame.index % LOOK_EVERY === 0) && isGallery(frame, reel, isNear)) {
      const earlier = isNear ? [] : reel.between(frame.index - LOOK_EVERY, frame.index - 1)
      const first = earlier.find((it) => isGallery(it, reel)) ?? frame
      galleries.push(...unite([...galleries.splice(-1), [first.time, frame.time]], LONGEST_LAPSE))
    }
  }

  return {
    see(glance) {
      size = { width: glance.width, height: glance.height }
      if (options.genre === 'scene' || Math.min(size.width, size.height) < SMALLEST) return 'scene'
      newest = reel.add(glance)
      if (newest.index >= AHEAD) judge(reel.at(newest.index - AHEAD)!)
      return options.genre === 'lecture' ? 'lecture' : options.level === 'detect' ? 'scene' : guess(newest)
    },
    finish(span, shots, pulse) {
      if (newest) for (const frame of reel.between(newest.index - AHEAD + 1, newest.index)) judge(frame)
      follower.close()
      const clock: Clock = { span, shots, pulse }
      const meetings = galleries.filter((time) => lengthOf(time) >= SHORTEST_MEETING)
      const isOutside = ({ seen }: Shown) => !meetings.some((time) => lengthOf(clip(seen, time)) > lengthOf(seen) / 2)
      const decks =
        options.genre === 'lecture'
          ? [{ deck: withoutEchoes(withUnrest(follower.shown, span)), time: [...span] as Time }]
          : findDecks(follower.shown.filter(isOutside), span)
              .map(withoutEchoes)
              .map((deck) => ({ deck, time: extentOf([deck[0]!.seen[0], deck.at(-1)!.seen[1]], clock) }))
      const found = [
        ...decks.map(({ time }): Stretch => ({ time, genre: 'lecture' })),
        ...meetings.map((time): Stretch => ({ time: extentOf(time, clock), genre: 'meeting' })),
      ]
      return { stretches: withScenes(found, span), slides: slidesOf(decks, pulse, size) }
    },
  }
}

/** Each long time in which nothing came to rest becomes a picture too. */
function withUnrest(shown: Shown[], span: Time): Shown[] {
  const gaps = gapsBetween(
    shown.map(({ seen }) => seen),
    span[1],
  ).map((gap) => clip(gap, span))
  const moving = (shown.length > 0 ? gaps.filter((gap) => lengthOf(gap) > LONGEST_UNREST) : [span]).map(
    ([start, end]): Shown => ({
      seen: [start + STEP, end - STEP],
      reach: end,
      moment: toMillisecond((start + end) / 2),
      masks: [],
      lines: 0,
      kind: 'photo',
    }),
  )
  return [...shown, ...moving].sort((a, b) => a.seen[0] - b.seen[0])
}
