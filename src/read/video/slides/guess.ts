// Says at once what seems to be on. A scene that is taken for anything else loses its camera, so it is slow to say so.
import { type Genre, SLIDE_RATE } from '../types.ts'
import { isGallery } from './gallery.ts'
import { kindOf } from './kinds.ts'
import type { Frame, Reel } from './reel.ts'

/** Glances between two looks. */
const LOOK_EVERY = 2 * SLIDE_RATE
/** Looks in a row that must agree, which is longer than a title card stays, and that then end it by disagreeing. */
const [AGREEING, DISAGREEING] = [7, 2]

export function guesser(reel: Reel): (frame: Frame) => Genre {
  let genre: Genre = 'scene'
  let run: { seen: Genre; looks: number } = { seen: genre, looks: 0 }
  return (frame) => {
    const isFilmed = frame.footage && reel.at(frame.index - 1)?.footage
    if (frame.index % LOOK_EVERY === 0) {
      const isSlide = () => !frame.footage && kindOf({ frame, insets: [], ignored: frame.changed }).kind === 'slide'
      const seen = isGallery(frame, reel, genre === 'meeting') ? 'meeting' : isSlide() ? 'lecture' : 'scene'
      run = { seen, looks: seen === run.seen ? run.looks + 1 : 1 }
      if (run.looks >= AGREEING) genre = seen
      else if (run.looks >= DISAGREEING && seen !== genre) genre = 'scene'
    }
    if (isFilmed && genre === 'lecture') [genre, run.looks] = ['scene', 0]
    return genre === 'lecture' && frame.footage ? 'scene' : genre
  }
}
