// What a block of a photo's text is for, and its language, as far as its words, size and place tell.

import type { Box } from '../../../record/types.ts'
import { languageOfText } from '../../language.ts'
import { isKnown } from './words.ts'

/** What is known of a block. `size` is the height of its lines, as a share of the picture's shorter side. */
export interface Setting {
  text: string
  box: Box
  angle: number
  size: number
  rows: number
}

/** Text that was laid over a picture is level to within so many degrees. */
const LEVEL_DEGREES = 1
/** Shares of the picture: how near to an edge a stamp or a credit is, and how near to the top or foot a caption. */
const [EDGE, BAND] = [0.08, 0.22]
/** The middle of a caption is within this share of the picture's, and it has at least so many words. */
const [CENTRED, CAPTION_WORDS] = [0.05, 3]
/** A title spans this share of the width, is as large as the second, and so many times as large as any other text. */
const [TITLE_SPAN, TITLE_SIZE, TITLE_LEAD] = [0.35, 0.06, 1.3]
/** Running text has so many words. */
const BODY_WORDS = 12
/** Lines that are lower than this are a label. */
const SIGN_SIZE = 0.03

const DATE = String.raw`'?\d{2,4}[-/.: ]\d{1,2}[-/.: ]'?\d{1,4}|\d{1,2}[-/. ]\d{1,2}[-/. ]'?\d{2,4}`
const TIME = String.raw`\d{1,2}:\d\d(?::\d\d)?(?: ?[AP]M)?`
const STAMP = new RegExp(`^(?:${DATE})(?: ?(?:[a-z]{3} )?${TIME})?$|^${TIME} ?(?:${DATE})$`, 'i')
const CREDIT = /©|\(c\) |\bcopyright\b|\bphoto(?:graph)?(?: by\b|:)|^@\w+$/i
const ADDRESS = /^(?:https?:\/\/|www\.)\S+$|^[\w-]+\.(?:com|org|net)\S*$/i

export function roleOf(own: Setting, all: Setting[]): string {
  const {
    text,
    box: [left, top, right, bottom],
    angle,
    size,
    rows,
  } = own
  const words = text.split(' ').length
  const isLevel = Math.abs(angle) <= LEVEL_DEGREES
  const isByEdge = Math.min(left, top, 1 - right, 1 - bottom) < EDGE
  if (isLevel && isByEdge && STAMP.test(text)) return 'timestamp'
  if (isByEdge && words < BODY_WORDS && (CREDIT.test(text) || (isLevel && ADDRESS.test(text)))) return 'watermark'
  const others = all.filter((other) => other !== own)
  const leads = others.length > 0 && others.every((other) => size > other.size * TITLE_LEAD)
  if (isLevel && leads && size >= TITLE_SIZE && right - left >= TITLE_SPAN) return 'title'
  const isCentred = Math.abs((left + right) / 2 - 0.5) < CENTRED
  if (isLevel && isCentred && words >= CAPTION_WORDS && rows <= 2 && (bottom < BAND || top > 1 - BAND)) return 'caption'
  if (words >= BODY_WORDS && rows > 1) return 'body'
  return size >= SIGN_SIZE ? 'sign' : 'label'
}

/** Words are English when this share of them are in its dictionary, with at least so many letters. Fewer may be a loan. */
const [KNOWN_SHARE, FEWEST_KNOWN] = [0.7, 8]
/** Ideographs without kana are Chinese from this many on. Fewer may as well be Japanese. */
const FEWEST_IDEOGRAPHS = 4

/** `named` is the one language that the user gave, if any. */
export function languageOfWriting(text: string, named: string | undefined): string | undefined {
  const words = text.match(/\p{L}{3,}/gu) ?? []
  const told = languageOfText(text)
  if (told && (told !== 'zh' || (!named && text.length >= FEWEST_IDEOGRAPHS))) return told
  const known = words.filter(isKnown)
  if (!named && known.join('').length >= FEWEST_KNOWN && known.length >= words.length * KNOWN_SHARE) return 'en'
  return /\p{L}{2}/u.test(text) ? named : undefined
}
