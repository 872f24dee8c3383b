// The one pass over a video's frames, and the timeline that it gives.
import type { Ending, FrameStretch, Frames, VideoTrack } from '../../engines/ffmpeg/types.ts'
import { clip, lengthOf, type Time, toMillisecond } from '../../record/time.ts'
import { watchCamera } from './camera/index.ts'
import { fitted } from './film.ts'
import { findSegments } from './segments.ts'
import { watchShots } from './shots/index.ts'
import { watchSlides } from './slides/index.ts'
import type { FoundSlide } from './slides/types.ts'
import {
  type Film,
  type FoundShot,
  type Genre,
  GLANCE_SIDE,
  MOTION_RATE,
  SLIDE_RATE,
  type Stretch,
  THUMB,
} from './types.ts'
import { type Viewing, watchViews } from './views/index.ts'

export interface Timeline {
  shots: FoundShot[]
  slides: FoundSlide[]
  segments: Stretch[]
  viewings: Viewing[]
}

export interface Watching {
  ending: Ending
  /** Seconds: where the last frame ends. Absent if there was none. */
  reached?: number
  /** For a time that is to be covered from the first frame on. */
  timelineUpTo(end: number): Timeline
}

/** Seconds for which a lone frame is on show. */
const LONE_FRAME = 0.04

export async function watchFilm(
  film: Film,
  track: VideoTrack,
  [from, to]: Time,
  onReached: (time: number) => void,
): Promise<Watching> {
  const followsMotion = film.options.level !== 'detect' && film.options.genre !== 'lecture'
  const size = fitted(film, Math.min(GLANCE_SIDE, Math.max(film.width, film.height)))
  const glance = { ...size, rate: followsMotion ? MOTION_RATE : SLIDE_RATE }
  const stretch: FrameStretch = { track: track.index, from, to: to === Infinity ? undefined : to, thumb: THUMB, glance }
  const [cutting, showing, camera, views] = [watchShots(), watchSlides(film), watchCamera(film), watchViews(film)]
  let genre: Genre = 'scene'
  let first: number | undefined
  let [before, last] = [Number.NaN, Number.NaN]
  let ending: Ending | undefined
  while (!ending) {
    const block = await film.services.readFrames(stretch)
    for (const thumb of framesIn(block.thumbs)) {
      if (thumb.time <= last) continue
      cutting.see(thumb)
      first ??= thumb.time
      ;[before, last] = [last, thumb.time]
    }
    for (const frame of framesIn(block.glances)) {
      const seen = { gray: true, ...size, ...frame } as const
      if (Math.round((frame.time - from) * glance.rate) % (glance.rate / SLIDE_RATE) === 0) genre = showing.see(seen)
      if (!followsMotion || genre !== 'scene') continue
      camera.see(seen)
      views.see(seen)
    }
    ending = block.ending
    if (first !== undefined) onReached(last)
  }
  const lastLength = Math.min(last - before || LONE_FRAME, track.rate > 0 ? 1 / track.rate : Infinity)

  return {
    ending,
    ...(first !== undefined && { reached: toMillisecond(last + lastLength) }),
    timelineUpTo(end) {
      const span: Time = [first!, end]
      const { shots, pulse } = cutting.finish(span)
      const { stretches, slides } = showing.finish(span, shots, pulse)
      const segments = findSegments(stretches, shots, slides)
      if (!followsMotion) return { shots, slides, segments, viewings: [] }
      const scenes = (among: Stretch[]) => among.filter(({ genre }) => genre === 'scene').map(({ time }) => time)
      const filmed = shots.filter(({ time }) => scenes(stretches).some((scene) => isMostlyIn(time, scene)))
      const steps = camera.finish(filmed)
      return { shots, slides, segments, viewings: views.finish(scenes(segments), filmed, steps) }
    },
  }
}

function* framesIn({ times, pixels }: Frames) {
  const bytes = pixels.length / times.length
  for (const [index, time] of times.entries()) {
    yield { time: toMillisecond(time), pixels: pixels.subarray(index * bytes, (index + 1) * bytes) }
  }
}

const isMostlyIn = (time: Time, bounds: Time): boolean => lengthOf(clip(time, bounds)) >= lengthOf(time) / 2
