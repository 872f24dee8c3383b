// The text in a photo: on its signs and things, or laid over it.
import { parseLanguages } from '../../../engines/ocr/languages.ts'
import type { OcrEngine, Spot } from '../../../engines/ocr/types.ts'
import type { Services } from '../../../engines/services.ts'
import type { Strip } from '../../../marks/pixels/strip.ts'
import { isUnavailable } from '../../../record/errors.ts'
import type { Problem } from '../../../record/types.ts'
import type { ReadOptions } from '../../reader.ts'
import { withEngine } from '../../scan/engines.ts'
import type { Picture, Seen, Writing } from '../types.ts'
import { findBlocks } from './blocks.ts'
import { readLines } from './reading.ts'
import { lookCloser, survey } from './survey.ts'
import { writingsOf } from './writings.ts'

/** A first look at a picture's text, which is enough to tell a page. */
export interface Glimpse {
  /** Those that are all but sure to be text, in the picture's pixels. */
  lines: Strip[]
  /** In reading order. */
  read(): Promise<Seen<Writing>>
}

/** In reading order. */
export async function findWritings(picture: Picture, options: ReadOptions, services: Services): Promise<Seen<Writing>> {
  return (await glimpseWritings(picture, options, services)).read()
}

export async function glimpseWritings(picture: Picture, options: ReadOptions, services: Services): Promise<Glimpse> {
  if (options.ocr === 'never') return unread(LEFT_OUT)
  try {
    const { result: spots, engine, problems } = await withEngine(options, services, (own) => survey(picture, own))
    const read = async () => ({
      found: await readSpots(spots, picture, engine, options),
      models: engine.models,
      problems,
    })
    return { lines: spots.filter(isLikely), read }
  } catch (error) {
    if (!isUnavailable(error)) throw error
    return unread({
      code: error.code,
      severity: 'lost',
      message: `the photo's text was not read: ${error.message}`,
      anchors: [],
    })
  }
}

async function readSpots(
  spots: Spot[],
  picture: Picture,
  engine: OcrEngine,
  { language }: ReadOptions,
): Promise<Writing[]> {
  const lines = await readLines(await lookCloser(spots, picture, engine), picture, engine)
  const named = (language && parseLanguages(language)) || []
  return writingsOf(
    findBlocks(lines),
    picture,
    engine.name,
    named.length === 1 ? named[0]!.locale.minimize().toString() : undefined,
  )
}

/** An engine may take a whole thing for one letter. A word has these odds, and is so many times as long as it is high. */
const [LIKELY, WORD_SHAPE] = [0.7, 1.5]

const isLikely = ({ odds, length, height }: Spot): boolean => odds >= LIKELY && length >= height * WORD_SHAPE

const LEFT_OUT: Problem = {
  code: 'no-text-layer',
  severity: 'lost',
  message: 'any words in the photo were not read; leave out --ocr never to read them',
  anchors: [],
}

const unread = (problem: Problem): Glimpse => ({
  lines: [],
  read: async () => ({ found: [], models: [], problems: [problem] }),
})
