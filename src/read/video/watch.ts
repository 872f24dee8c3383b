// The one pass over a video's frames, and the timeline that it gives.
import type { Media, VideoTrack } from '../../engines/ffmpeg/types.ts'
import { clip, lengthOf, type Time } from '../../record/time.ts'
import type { End } from '../reader.ts'
import { watchCamera } from './camera/index.ts'
import { play } from './play.ts'
import { findSegments } from './segments.ts'
import { type ShotWatcher, watchShots } from './shots/index.ts'
import { maySkim, withExactCuts } from './skimming.ts'
import { watchSlides } from './slides/index.ts'
import type { FoundSlide } from './slides/types.ts'
import { type Film, type FoundShot, type Genre, MOTION_RATE, SLIDE_RATE, type Stretch } from './types.ts'
import { type Viewing, watchViews } from './views/index.ts'

export interface Timeline {
  shots: FoundShot[]
  slides: FoundSlide[]
  segments: Stretch[]
  viewings: Viewing[]
}

export async function watchFilm(
  media: Media,
  track: VideoTrack,
  film: Film,
  chosen: Time,
  onReached: (time: number) => void,
): Promise<{ timeline: Timeline; end: End }> {
  const followsMotion = film.options.level !== 'detect' && film.options.genre !== 'lecture'
  const rate = followsMotion ? MOTION_RATE : SLIDE_RATE
  const [cutting, showing, camera, views] = [watchShots(), watchSlides(film), watchCamera(film), watchViews(film)]
  const isSkimmed = maySkim(track, film, chosen)
  let genre: Genre = 'scene'
  const { span, end } = await play(media, track, film, chosen, {
    rate,
    isSkimmed,
    onReached,
    onThumb: (thumb) => cutting.see(thumb),
    onGlance(seen, step) {
      if (step % (rate / SLIDE_RATE) === 0) genre = showing.see(seen)
      if (!followsMotion || genre !== 'scene') return
      camera.see(seen)
      views.see(seen)
    },
  })

  const replay = async (time: Time, watcher: ShotWatcher) => {
    const audience = { rate, onThumb: watcher.see, onGlance() {}, onReached: () => onReached(span[1]) }
    return (await play(media, track, film, time, audience)).span
  }
  const found = cutting.finish(span)
  const { pulse } = found
  const shots = isSkimmed ? await withExactCuts(found, track.rate, replay) : found.shots
  const { stretches, slides } = showing.finish(span, shots, pulse)
  const segments = findSegments(stretches, shots, slides)
  if (!followsMotion) return { timeline: { shots, slides, segments, viewings: [] }, end }
  const scenes = (among: Stretch[]) => among.filter(({ genre }) => genre === 'scene').map(({ time }) => time)
  const filmed = shots.filter(({ time }) => scenes(stretches).some((scene) => isMostlyIn(time, scene)))
  const steps = camera.finish(filmed)
  return { timeline: { shots, slides, segments, viewings: views.finish(scenes(segments), filmed, steps) }, end }
}

const isMostlyIn = (time: Time, bounds: Time): boolean => lengthOf(clip(time, bounds)) >= lengthOf(time) / 2
