// What is to be seen in a scene: a keyframe for each segment, its things and text, and what enters, leaves and moves.
import type { Time } from '../../../record/time.ts'
import type { Step } from '../camera/index.ts'
import type { Film, FoundShot, Glance } from '../types.ts'
import { MINIATURE_RATE, miniatureSize, miniaturist, type Rated } from './miniatures.ts'
import { watchOverlays } from './overlays.ts'
import { planViewings } from './plan.ts'
import type { View, Viewing } from './types.ts'

export { assembleViews } from './nodes.ts'
export type { View, Viewing }

export interface ViewWatcher {
  /** It sees what the camera's watcher sees. */
  see(glance: Glance): void
  /** `segments` are the times of those that are scenes. */
  finish(segments: Time[], shots: FoundShot[], steps: Step[]): Viewing[]
}

/** Of the time between two miniatures: a glance that comes so soon is passed over, and one so late follows a break. */
const [TOO_SOON, TOO_LATE] = [0.9, 1.5]

export function watchViews(film: Film): ViewWatcher {
  if (film.options.figures === 'none') return { see() {}, finish: () => [] }
  const size = miniatureSize(film)
  const miniatures: Rated[] = []
  const [miniatureOf, overlays] = [miniaturist(size), watchOverlays()]
  return {
    see(glance) {
      const steps = (glance.time - (miniatures.at(-1)?.time ?? -Infinity)) * MINIATURE_RATE
      if (steps < TOO_SOON) return
      miniatures.push(miniatureOf(glance))
      if (steps > TOO_LATE) overlays.interrupt()
      if (film.options.ocr !== 'never') overlays.see(glance)
    },
    finish(segments, shots, steps) {
      overlays.interrupt()
      return planViewings(segments, { size, miniatures, overlays: overlays.found, shots, steps })
    },
  }
}

export const view = async (viewing: Viewing, film: Film): Promise<View> =>
  (await import('./view.ts')).viewSegment(viewing, film)
