// One window of sound to words.
import { groupBy } from '../../marks/collections.ts'
import { type Phrase, survey } from './languages.ts'
import { after, Hearing, type Shown, type Whisper } from './networks.ts'
import { search } from './search.ts'
import { rewardsFor } from './terms.ts'
import { type Tokens, tokenize } from './tokens.ts'
import { FRAME_SECONDS, type HeardWord, type Passage, RATE, WINDOW_SECONDS } from './types.ts'
import { wordsOf } from './words.ts'

const X = process.env

/** Text that seems to have gone before, whose manner the decoder keeps to. Left alone, it writes Chinese bare of marks. */
const LEADS: Record<string, string> = { zh: X.ZH ?? '大家好，这里说的是普通话。' }
/** Tokens. The lead shares the decoder's places with the transcript. */
const LONGEST_LEAD = 120

export async function recognize(whisper: Whisper, passage: Passage): Promise<HeardWord[]> {
  const hearing = await hear(whisper, passage.samples)
  const { phrases, silence } = await survey(hearing, whisper.tokens, passage)
  const byLanguage = groupBy(phrases, ({ language }) => language)
  const words: HeardWord[] = []
  for (const language of byLanguage.keys()) {
    // The decoder would translate the rest, or pass over it.
    const own = byLanguage.size > 1 ? await hear(whisper, silencedBut(language, phrases, passage.samples)) : hearing
    words.push(...(await write(own, whisper.tokens, language, passage)))
  }
  if (X.LID) console.log('silence', silence)
  return words.sort((a, b) => a.heart[0] - b.heart[0])
}

const framesOf = (samples: Float32Array): number => Math.ceil(samples.length / RATE / FRAME_SECONDS)

const hear = (whisper: Whisper, samples: Float32Array): Promise<Hearing> =>
  Hearing.of(whisper, samples, Math.min(WINDOW_SECONDS / FRAME_SECONDS, framesOf(samples) + Number(X.PAD ?? 1500)))

function silencedBut(language: string, phrases: Phrase[], samples: Float32Array): Float32Array {
  const middles = phrases
    .slice(1)
    .map(({ time }, index) => Math.round(((phrases[index]!.time[1] + time[0]) / 2) * RATE))
  const kept = samples.slice()
  for (const [index, phrase] of phrases.entries()) {
    if (phrase.language !== language) kept.fill(0, middles[index - 1] ?? 0, middles[index])
  }
  return kept
}

async function write(
  hearing: Hearing,
  tokens: Tokens,
  language: string,
  { samples, terms }: Passage,
): Promise<HeardWord[]> {
  const prompt = promptOf(tokens, language, terms)
  const rewardsAfter = rewardsFor(terms, tokens)
  const choices = await search({ hearing, tokens, prompt, seconds: samples.length / RATE, rewardsAfter })
  return wordsOf(choices, tokens, framesOf(samples)).map((word) => ({ ...word, language }))
}

function promptOf(tokens: Tokens, language: string, terms: string[]): Shown {
  const { earlier, start, transcribe, noTimes } = tokens.marks
  const named = terms.length > 0 && !X.NOLEAD ? ` ${terms.join(', ')}.` : ''
  const lead = tokenize(named + (X.LEAD ?? LEADS[language] ?? ''), tokens).slice(-LONGEST_LEAD)
  const task = [start, tokens.languages.get(language)!, transcribe, X.TS ? noTimes + 1 : noTimes]
  return [...(lead.length > 0 ? [earlier, ...lead] : []), ...task].reduce<Shown | undefined>(after, undefined)!
}
