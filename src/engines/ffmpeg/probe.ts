import { text } from 'node:stream/consumers'
import { KedgeError } from '../../record/errors.ts'
import { inputArguments } from './input.ts'
import { isError, type Remark, start } from './programs.ts'
import type { Media, Track } from './types.ts'

const ENTRIES = [
  'format=format_name,start_time,duration',
  'stream=index,codec_type,codec_name,channels,start_time,duration',
  'stream_disposition=default,attached_pic,timed_thumbnails',
].join(':')

interface Times {
  start_time?: string
  duration?: string
}

interface Stream extends Times {
  index: number
  codec_type?: string
  codec_name?: string
  channels?: number
  disposition?: { default?: number; attached_pic?: number; timed_thumbnails?: number }
}

/** What a file holds, without decoding it. It throws `damaged-file` if ffmpeg cannot open it. */
export async function probe(path: string, demuxer: string | undefined, signal: AbortSignal): Promise<Media> {
  let estimated = false
  let complaint: string | undefined
  const hear = (remark: Remark) => {
    estimated ||= remark.text.startsWith('Estimating duration from bitrate')
    if (isError(remark)) complaint ??= causeOf(remark.text.replace(`file:${path}: `, ''))
  }
  const args = ['-loglevel', 'level+warning', '-of', 'json', '-show_entries', ENTRIES, ...inputArguments(path, demuxer)]
  const { output, ended } = start('ffprobe', args, signal, hear)
  const [json, succeeded] = await Promise.all([text(output), ended])
  if (!succeeded) {
    const message = `ffmpeg cannot open it (${complaint ?? 'ffprobe stopped'}); it is damaged or cut off, so copy or record it again`
    throw new KedgeError('damaged-file', message)
  }
  const { format, streams = [] }: { format: Times & { format_name: string }; streams?: Stream[] } = JSON.parse(json)
  const trackOf = (stream: Stream): Track => ({
    index: stream.index,
    codec: stream.codec_name ?? 'unknown',
    start: Math.max(0, Number(stream.start_time ?? format.start_time ?? 0) - Number(format.start_time ?? 0)),
    duration: durationOf(stream),
  })
  return {
    demuxer: format.format_name.split(',')[0]!,
    duration: durationOf(format),
    estimated,
    sounds: streams
      .filter(({ codec_type }) => codec_type === 'audio')
      .map((stream) => ({
        ...trackOf(stream),
        channels: stream.channels ?? 0,
        preferred: stream.disposition?.default === 1,
      })),
    videos: streams.filter(isMoving).map(trackOf),
  }
}

function causeOf(complaint: string): string {
  if (complaint.startsWith('Format not on whitelist')) return 'it is a list of other files, or no recording'
  return complaint === 'moov atom not found' ? 'its index is missing' : complaint.replace(/\.$/, '')
}

function isMoving({ codec_type, disposition }: Stream): boolean {
  return codec_type === 'video' && !disposition?.attached_pic && !disposition?.timed_thumbnails
}

function durationOf({ duration }: Times): number | undefined {
  return Number(duration) > 0 ? Number(duration) : undefined
}
