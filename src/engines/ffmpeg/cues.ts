// The text of a track of subtitles, whatever its format.
import { text } from 'node:stream/consumers'
import { KedgeError } from '../../record/errors.ts'
import { inputArguments } from './input.ts'
import { isError, start } from './programs.ts'
import type { Cue, Media } from './types.ts'

/** The number and the times with which SubRip opens a cue. */
const OPENING = /(?:^|\n\n)\d+\n(\d+:\d\d:\d\d,\d+) --> (\d+:\d\d:\d\d,\d+).*\n/

export async function readCues(path: string, media: Media, track: number, signal: AbortSignal): Promise<Cue[]> {
  let complaint: string | undefined
  const args = [
    ...['-nostdin', '-nostats', '-loglevel', 'level+error', ...inputArguments(path, media.demuxer)],
    ...['-map', `0:${track}`, '-c:s', 'text', '-f', 'srt', 'pipe:1'],
  ]
  const { output, ended } = start('ffmpeg', args, signal, (remark) => {
    if (isError(remark)) complaint ??= remark.text
  })
  const [written, succeeded] = await Promise.all([text(output), ended])
  const [, ...fields] = written.replaceAll('\r', '').split(OPENING)
  if (fields.length === 0 && (complaint || !succeeded)) {
    throw new KedgeError('damaged-file', `ffmpeg cannot decode them (${complaint ?? 'it stopped'})`)
  }
  return Array.from({ length: fields.length / 3 }, (_, index) => {
    const [from, to, text] = fields.slice(3 * index, 3 * index + 3) as [string, string, string]
    return { time: [secondsOf(from), secondsOf(to)], text }
  })
}

const secondsOf = (stamp: string): number =>
  stamp
    .replace(',', '.')
    .split(':')
    .reduce((seconds, field) => seconds * 60 + Number(field), 0)
