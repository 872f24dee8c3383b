// A file as a video: what it holds, and how it comes apart.
import type { Media } from '../../engines/ffmpeg/types.ts'
import type { Services } from '../../engines/services.ts'
import { KedgeError } from '../../record/errors.ts'
import { type Time, toMillisecond } from '../../record/time.ts'
import { openAudio } from '../audio/open.ts'
import { parseTimeRange } from '../audio/range.ts'
import { noSuchTime, tooLong } from '../audio/track.ts'
import { mediaTypeOf } from '../containers.ts'
import { pictureOf } from '../photo/picture.ts'
import type { Bytes, ReadOptions, Video, Watched } from '../reader.ts'
import { assembleVideo, type Seen } from './assemble.ts'
import { filmOf } from './film.ts'
import type { FoundSlide } from './slides/types.ts'
import type { Viewing } from './views/index.ts'
import { type Timeline, watchFilm } from './watch.ts'

type Sight = { index: number; slide: FoundSlide } | { viewing: Viewing }

export function openVideo(
  bytes: Bytes,
  media: Media,
  options: ReadOptions,
  services: Services,
): Video<Timeline, Sight, Seen> {
  const track = media.videos.find(({ preferred }) => preferred) ?? media.videos[0]!
  const film = filmOf(track, options, services)
  const [from, to] = parseTimeRange(options.time) ?? [0, Infinity]
  const expected = Math.min(to, media.duration ?? Infinity)
  const span: Time = [from, expected === Infinity ? from : expected]
  if (span[1] - span[0] > options.maxDuration) throw tooLong(options.maxDuration)
  const isHeard = options.level !== 'detect' && media.sounds.length > 0

  return {
    kind: 'video',
    mediaType: mediaTypeOf(media.demuxer),
    frame: { width: track.width, height: track.height, rate: toMillisecond(track.rate) },
    span,
    sound: isHeard ? openAudio(bytes, media, options, services) : undefined,
    async watch(onReached) {
      const { reached, ending, timelineUpTo } = await watchFilm(film, track, [from, to], onReached)
      if (reached === undefined) {
        throw from > 0 ? noSuchTime(from, media.duration) : new KedgeError('damaged-file', `${ending.failure}`)
      }
      const timeline = timelineUpTo(Math.min(reached, to))
      const sights = options.level === 'detect' ? [] : sightsIn(timeline)
      return { timeline, sights, end: { duration: Math.max(reached, media.duration ?? 0), problems: [] } }
    },
    async look(sight) {
      if ('viewing' in sight) return { draft: await (await import('./views/index.ts')).view(sight.viewing, film) }
      return { slide: sight.index, draft: await (await import('./reading/index.ts')).readSlide(sight.slide, film) }
    },
    assemble: assembleVideo,
    async renderMoment(time, box, pixels) {
      const { value } = await film.framesAt([time])[Symbol.asyncIterator]().next()
      return pictureOf(value).renderBox(box, pixels)
    },
    close() {},
  }
}

function sightsIn({ slides, viewings }: Timeline): Watched<Timeline, Sight>['sights'] {
  return [
    ...slides.flatMap((slide, index) =>
      slide.repeats === undefined
        ? [{ sight: { index, slide }, time: slide.time, frames: slide.scroll?.stops.length ?? 1 }]
        : [],
    ),
    ...viewings.map((viewing) => ({ sight: { viewing }, time: viewing.time, frames: viewing.frames })),
  ]
}
