// A file as a video: what it holds, and how it comes apart.
import type { Media } from '../../engines/ffmpeg/types.ts'
import type { Services } from '../../engines/services.ts'
import { type Time, toMillisecond } from '../../record/time.ts'
import { parseTimeRange } from '../audio/range.ts'
import { noSuchTime, tooLong } from '../audio/track.ts'
import { pictureOf } from '../photo/picture.ts'
import type { Bytes, ReadOptions, Video, Watched } from '../reader.ts'
import { assembleVideo, type Seen } from './assemble.ts'
import { filmOf } from './film.ts'
import type { FoundSlide } from './slides/types.ts'
import { readSubtitles } from './subtitles.ts'
import { chooseVideo } from './track.ts'
import type { Viewing } from './views/index.ts'
import { type Timeline, watchFilm } from './watch.ts'

type Sight = { index: number; slide: FoundSlide } | { viewing: Viewing } | { subtitles: true }

export async function openVideo(
  bytes: Bytes,
  media: Media,
  options: ReadOptions,
  services: Services,
): Promise<Video<Timeline, Sight, Seen>> {
  const track = chooseVideo(media)
  const film = filmOf(track, options, services)
  const [from, to] = parseTimeRange(options.time) ?? [0, Infinity]
  const expected = Math.min(to, media.duration ?? Infinity)
  if (from > 0 && from >= expected && !media.estimated) throw noSuchTime(from, media.duration)
  const span: Time = [from, expected === Infinity ? from : Math.max(from, expected)]
  if (span[1] - span[0] > options.maxDuration) throw tooLong(options.maxDuration)
  const isHeard = options.level !== 'detect' && media.sounds.some(({ channels }) => channels > 0)

  return {
    kind: 'video',
    frame: { width: track.width, height: track.height, rate: toMillisecond(track.rate) },
    span,
    sound: isHeard ? (await import('../audio/open.ts')).openAudio(bytes, media, options, services) : undefined,
    async watch(onReached) {
      const { timeline, end } = await watchFilm(media, track, film, [from, to], onReached)
      if (options.level === 'detect') return { timeline, sights: [], end }
      const subtitles =
        media.subtitles.length > 0 ? [{ sight: { subtitles: true } as const, time: span, frames: 1 }] : []
      // The viewings are large, and the assembly has no use for them.
      return { timeline: { ...timeline, viewings: [] }, sights: [...subtitles, ...sightsIn(timeline)], end }
    },
    async look(sight) {
      if ('subtitles' in sight) return { kind: 'subtitles', draft: await readSubtitles(media, [from, to], film) }
      if ('viewing' in sight)
        return { kind: 'view', draft: await (await import('./views/index.ts')).view(sight.viewing, film) }
      return {
        kind: 'slide',
        slide: sight.index,
        draft: await (await import('./reading/index.ts')).readSlide(sight.slide, film),
      }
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
