import type { Parsed } from '../../record/types.ts'
import { escapeHtml } from '../inline/escape.ts'
import { type Cue, cuesOf } from './cues.ts'

/** The places in a line where a player of SRT would see a tag, a style, a line break, an entity or a cue's times. */
const SRT_MARKUP = /<(?=\s*[\w/!])|\{(?=\\|\w:)|\\(?=[nNh])|&(?=#?\w+;)|--(?=>)/g
/** SRT has no escapes. This character has no width, and keeps markup from being recognised. */
const WORD_JOINER = '\u2060'

/** A recording's words and sounds as SubRip subtitles. */
export function toSrt(record: Parsed): string {
  return cuesOf(record)
    .map((cue, at) => `${at + 1}\n${timing(cue, ',')}\n${textOf(cue).replace(SRT_MARKUP, `$&${WORD_JOINER}`)}\n\n`)
    .join('')
}

/** A recording's words and sounds as WebVTT subtitles, with each speaker in a voice tag. */
export function toVtt(record: Parsed): string {
  const blocks = cuesOf(record).map((cue) => {
    const voice = cue.speaker ? `<v ${escapeHtml(inOneLine(cue.speaker))}>` : ''
    return `${timing(cue, '.')}\n${voice}${escapeHtml(textOf(cue))}\n\n`
  })
  return `WEBVTT\n\n${blocks.join('')}`
}

export const inOneLine = (text: string): string => text.replace(/[\s\p{Cc}]+/gu, ' ')

const textOf = ({ lines }: Cue): string => lines.map(inOneLine).join('\n')

export const timing = ({ time }: Pick<Cue, 'time'>, decimalSign: string): string =>
  time.map((seconds) => timestamp(seconds, decimalSign)).join(' --> ')

function timestamp(seconds: number, decimalSign: string): string {
  const milliseconds = Math.round(seconds * 1000)
  const digits = (count: number, length = 2) => String(Math.floor(count)).padStart(length, '0')
  const clock = [milliseconds / 3_600_000, (milliseconds / 60_000) % 60, (milliseconds / 1000) % 60]
  return clock.map((count) => digits(count)).join(':') + decimalSign + digits(milliseconds % 1000, 3)
}
