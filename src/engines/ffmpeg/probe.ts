import { text } from 'node:stream/consumers'
import { KedgeError } from '../../record/errors.ts'
import { secondsOf } from '../../record/time.ts'
import type { Size } from '../sharp/types.ts'
import { inputArguments } from './input.ts'
import { isError, type Remark, start } from './programs.ts'
import type { Media, Track } from './types.ts'

const ENTRIES = [
  'format=format_name,start_time,duration,size,probe_score',
  'stream=index,codec_type,codec_name,channels,start_time,duration,width,height,sample_aspect_ratio,avg_frame_rate,r_frame_rate,has_b_frames,field_order,color_transfer,nb_frames',
  // Before ffmpeg 5, its members' section has no name of its own.
  'stream_side_data_list',
  'stream_tags=language,DURATION',
  'library_version=name,major',
  'stream_disposition=default,forced,attached_pic,timed_thumbnails',
].join(':')

/** Containers whose duration is their last timestamp, also when their first is not 0. */
const STATE_THEIR_END = new Set(['matroska', 'flv', 'nut'])
/** Formats whose frames have no checksum. Any bytes may pass for one of them, which earns ffmpeg's lowest score. */
const UNCHECKED_FRAMES = new Set(['mp3', 'aac'])
/** A true file of this size has enough frames in a row for a higher one. */
const FEW_FRAMES_BYTES = 4096
/** Seconds. A muxer gives a lone picture the time of one frame, and adds the sound's delay. */
const LONGEST_FRAME = 0.1
/** The share of its frames that a steady video may lack, as where it was joined. */
const RATE_SLACK = 0.002

interface Times {
  start_time?: string
  duration?: string
}

interface Container extends Times {
  format_name: string
  size?: string
  probe_score?: number
}

interface Stream extends Times {
  index: number
  codec_type?: string
  codec_name?: string
  channels?: number
  width?: number
  height?: number
  sample_aspect_ratio?: string
  avg_frame_rate?: string
  r_frame_rate?: string
  has_b_frames?: number
  field_order?: string
  color_transfer?: string
  side_data_list?: { rotation?: number }[]
  nb_frames?: string
  /** Matroska has a stream's last time here, as a clock shows it. */
  tags?: { language?: string; DURATION?: string }
  disposition?: { default?: number; forced?: number; attached_pic?: number; timed_thumbnails?: number }
}

interface Report {
  format: Container
  streams?: Stream[]
  library_versions?: { name: string; major: number }[]
}

/** What a file holds, without decoding it. It throws `damaged-file` if ffmpeg cannot open it. */
export async function probe(path: string, demuxer: string | undefined, signal: AbortSignal): Promise<Media> {
  let estimated = false
  let complaint: string | undefined
  const hear = (remark: Remark) => {
    estimated ||= remark.text.startsWith('Estimating duration from bitrate')
    if (isError(remark)) complaint ??= causeOf(remark.text.replace(`file:${path}: `, ''))
  }
  const args = [
    '-loglevel',
    'level+warning',
    '-of',
    'json',
    '-show_entries',
    ENTRIES,
    ...inputArguments(path, demuxer, false),
  ]
  const { output, ended } = start('ffprobe', args, signal, hear)
  const [json, succeeded] = await Promise.all([text(output), ended])
  if (!succeeded) throw unopenable(complaint ?? 'ffprobe stopped')
  const { format, streams = [], library_versions = [] }: Report = JSON.parse(json)
  const told = format.format_name.split(',')[0]!
  const hasNoRun = !demuxer && UNCHECKED_FRAMES.has(told) && format.probe_score === 1
  if (hasNoRun && Number(format.size) > FEW_FRAMES_BYTES) throw unopenable('it holds no sound')
  const origin = Number(format.start_time ?? 0)
  const trackOf = (stream: Stream): Track => ({
    index: stream.index,
    codec: stream.codec_name ?? 'unknown',
    start: Math.max(0, Number(stream.start_time ?? origin) - origin),
    duration: lengthOf(stream, format),
    preferred: stream.disposition?.default === 1,
    language: stream.tags?.language,
  })
  return {
    demuxer: told,
    duration: durationOf(format, STATE_THEIR_END.has(told) ? Math.max(0, origin) : 0),
    estimated,
    sounds: streams
      .filter(({ codec_type }) => codec_type === 'audio')
      .map((stream) => ({
        ...trackOf(stream),
        channels: stream.channels ?? 0,
      })),
    videos: streams
      .filter((stream) => isMoving(stream) && !isCover(stream, format, streams))
      .map((stream) => ({ ...trackOf(stream), ...displayedSize(stream), ...paceOf(stream, format) })),
    subtitles: streams
      .filter(({ codec_type }) => codec_type === 'subtitle')
      .map((stream) => ({
        ...trackOf(stream),
        forced: stream.disposition?.forced === 1,
      })),
    version: library_versions.find(({ name }) => name === 'libavformat')?.major ?? 0,
  }
}

function unopenable(cause: string): KedgeError {
  const message = `ffmpeg cannot open it (${cause}); it is damaged or cut off, so copy or record it again`
  return new KedgeError('damaged-file', message)
}

function causeOf(complaint: string): string {
  if (complaint.startsWith('Format not on whitelist')) return 'it is a list of other files, or no recording'
  return complaint === 'moov atom not found' ? 'its index is missing' : complaint.replace(/\.$/, '')
}

function isMoving({ codec_type, disposition }: Stream): boolean {
  return codec_type === 'video' && !disposition?.attached_pic && !disposition?.timed_thumbnails
}

/** Some programs store a song's cover as a video of one frame. */
function isCover(stream: Stream, format: Container, all: Stream[]): boolean {
  const isOneFrame = stream.nb_frames === '1' || (lengthOf(stream, format) ?? Infinity) <= LONGEST_FRAME
  return isOneFrame && all.some(({ codec_type }) => codec_type === 'audio')
}

/** A tag that goes past the file's own end was copied from a longer file. */
function lengthOf(stream: Stream, format: Container): number | undefined {
  const last = secondsOf(stream.tags?.DURATION ?? '0')
  const isTagged =
    format.format_name.startsWith('matroska') && last > 0 && last <= Number(format.duration) + LONGEST_FRAME
  return isTagged ? durationOf({ duration: `${last}` }, Number(stream.start_time ?? 0)) : durationOf(stream)
}

/** ffmpeg turns the frames upright by itself. */
function displayedSize({ width = 0, height = 0, sample_aspect_ratio, side_data_list = [] }: Stream): Size {
  const wide = Math.round(width * (ratioOf(sample_aspect_ratio) ?? 1))
  const isOnItsSide = side_data_list.some(({ rotation = 0 }) => Math.abs(Math.round(rotation)) % 180 === 90)
  return isOnItsSide ? { width: height, height: wide } : { width: wide, height }
}

/** Only an MP4 counts its frames, and so shows whether its rate is the usual one throughout. */
function paceOf(
  { avg_frame_rate, r_frame_rate, has_b_frames = 0, field_order = '', color_transfer: transfer }: Stream,
  { format_name }: Container,
) {
  const rate = ratioOf(avg_frame_rate) ?? 0
  const isSteady =
    format_name.startsWith('mov') && Math.abs(rate / (ratioOf(r_frame_rate) ?? Infinity) - 1) < RATE_SLACK
  return { rate, isSteady, isReordered: has_b_frames > 0, isInterlaced: /^[tb]{2}$/.test(field_order), transfer }
}

/** Of '30000/1001' or '4:3'. An unknown one has a 0 in it. */
function ratioOf(text = ''): number | undefined {
  const [over = 0, under = 0] = text.split(/[/:]/).map(Number)
  return over > 0 && under > 0 ? over / under : undefined
}

function durationOf({ duration }: Times, less = 0): number | undefined {
  return Number(duration) > less ? Number(duration) - less : undefined
}
