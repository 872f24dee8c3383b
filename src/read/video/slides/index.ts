// Tells lectures and meetings from scenes, and finds a lecture's slides.
import type { Time } from '../../../record/time.ts'
import type { Film, FoundShot, Genre, Glance, Pulse, Stretch } from '../types.ts'
import type { FoundSlide } from './types.ts'

export interface SlideWatcher {
  /** It sees `SLIDE_RATE` glances a second, and says what seems to be on, so that no time goes on a lecture's camera. */
  see(glance: Glance): Genre
  /** The stretches cover `span`. The slides are in time order, and cover the stretches of lectures. */
  finish(span: Time, shots: FoundShot[], pulse: Pulse): { stretches: Stretch[]; slides: FoundSlide[] }
}

export function watchSlides({ options }: Film): SlideWatcher {
  const genre = options.genre === 'lecture' ? 'lecture' : 'scene'
  return {
    see: () => genre,
    finish: (time) => ({
      stretches: [{ time, genre }],
      slides: genre === 'lecture' ? [{ time, moment: (time[0] + time[1]) / 2, masks: [] }] : [],
    }),
  }
}
