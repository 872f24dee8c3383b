// Which sound of a file is heard, and how much of it.
import type { Media, SoundStretch, SoundTrack } from '../../engines/ffmpeg/types.ts'
import { KedgeError } from '../../record/errors.ts'
import { clock } from '../../record/time.ts'
import type { Problem } from '../../record/types.ts'
import { parseTimeRange } from './range.ts'
import { RATE } from './types.ts'

/** The one that a player takes. */
export function chooseTrack({ sounds }: Media): SoundTrack {
  const playable = sounds.filter(({ channels }) => channels > 0)
  const track = playable.find(({ preferred }) => preferred) ?? playable[0]
  if (track) return track
  throw new KedgeError('damaged-file', 'it has no sound that ffmpeg can decode; copy or export it again')
}

export function otherTracks({ sounds }: Media, track: SoundTrack): Problem[] {
  if (sounds.length < 2) return []
  const heard = sounds.indexOf(track)
  const remedy = `ffmpeg -i INPUT -map 0:a:${heard === 0 ? 1 : 0} other.flac`
  const message = `only audio stream ${heard + 1} of its ${sounds.length} was read; to read another, extract it: ${remedy}`
  return [{ code: 'other-audio-streams', severity: 'note', message, anchors: [] }]
}

/** All of the track, or what `time` chooses of it. */
export function stretchOf({ demuxer }: Media, track: SoundTrack, time: string | undefined): SoundStretch {
  const [from, to] = parseTimeRange(time) ?? [0, Infinity]
  const start = Math.max(from, track.start)
  return {
    demuxer,
    track: track.index,
    channels: track.channels,
    rate: RATE,
    from: start,
    to: to === Infinity ? undefined : Math.max(start, to),
  }
}

export function tooLong(maxDuration: number): KedgeError {
  const remedy = 'choose a part with --time, or raise --max-duration'
  return new KedgeError('limit-exceeded', `it is longer than the limit of ${clock(maxDuration)}; ${remedy}`)
}

export function noSuchTime(from: number, duration: number | undefined): KedgeError {
  const end = duration !== undefined && duration <= from ? `at ${clock(duration)}` : 'before that'
  return new KedgeError('no-such-time', `it has no time ${clock(from)}, as it ends ${end}; choose an earlier --time`)
}
