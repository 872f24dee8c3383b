// One window of sound to words.
import { groupBy } from '../../marks/collections.ts'
import { heededFor, survey } from './languages.ts'
import { after, Hearing, type Shown, type Whisper } from './networks.ts'
import { search } from './search.ts'
import { rewardsFor } from './terms.ts'
import { type Tokens, tokenize } from './tokens.ts'
import { FRAME_SECONDS, type HeardWord, type Passage, RATE, type Span, WINDOW_SECONDS } from './types.ts'
import { wordsOf } from './words.ts'

import { clip, lengthOf } from '../../record/time.ts'
import { LONGEST_STEP, spokenIn } from './track.ts'
import { textOf } from './tokens.ts'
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
  for (const [language, own] of byLanguage) {
    const stretches = passage.stretches.filter(([start]) => own.some(({ time }) => start >= time[0] && start < time[1]))
    words.push(...(await write(hearing, whisper.tokens, language, stretches, passage, Number(X.TRIES ?? 2))))
  }
  if (X.LID) console.log('silence', silence)
  return words.sort((a, b) => a.heart[0] - b.heart[0])
}

const framesOf = (samples: Float32Array): number => Math.ceil(samples.length / RATE / FRAME_SECONDS)

const hear = (whisper: Whisper, samples: Float32Array): Promise<Hearing> =>
  Hearing.of(whisper, samples, Math.min(WINDOW_SECONDS / FRAME_SECONDS, framesOf(samples) + Number(X.PAD ?? 1500)))

async function write(hearing: Hearing, tokens: Tokens, language: string, stretches: Span[], passage: Passage, tries: number): Promise<HeardWord[]> {
  const { samples, terms } = passage
  const frames = framesOf(samples)
  const heeded = stretches.length === passage.stretches.length && tries === Number(X.TRIES ?? 2) ? [[0, samples.length / RATE], [samples.length / RATE, Infinity]] as Span[] : heededFor(stretches, passage)
  const prompt = promptOf(tokens, language, terms)
  const choices = await search({ hearing, tokens, prompt, stretches, heeded, frames, rewardsAfter: rewardsFor(terms, tokens) })
  if (X.T) console.log(tries, language, stretches.map(s => s.map(t => t.toFixed(1)).join('-')).join(' '), '\n   ', choices.map((c: any) => c.token >= tokens.marks.firstTime ? `<${((c.token - tokens.marks.firstTime) / 50).toFixed(1)}>` : textOf(tokens.pieces[c.token] ?? '$') + (c.share < 0.3 ? `@${c.at.toFixed(1)}/${c.share.toFixed(2)}` : '')).join(''))
  const words = wordsOf(choices, tokens, frames).map((word) => ({ ...word, language }))
  const missed = choices.flatMap(({ at }, index) => {
    const from = choices[index - 1]?.at ?? 0
    const gap: Span = [from > 0 ? from + 0.5 : 0, at - 0.1]
    const inside = stretches.map((stretch) => clip(stretch, gap)).filter((span) => lengthOf(span) > 0.2)
    return spokenIn(stretches, [from, at]) > LONGEST_STEP + 0.3 && inside.length > 0 ? [inside] : []
  })
  for (const spans of tries > 0 ? missed : []) words.push(...(await write(hearing, tokens, language, spans, passage, tries - 1)))
  return words
}

function promptOf(tokens: Tokens, language: string, terms: string[]): Shown {
  const { earlier, start, transcribe } = tokens.marks
  const named = terms.length > 0 && !X.NOLEAD ? ` ${terms.join(', ')}.` : ''
  const lead = tokenize(named + (X.LEAD ?? LEADS[language] ?? ''), tokens).slice(-LONGEST_LEAD)
  const task = [start, tokens.languages.get(language)!, transcribe]
  return [...(lead.length > 0 ? [earlier, ...lead] : []), ...task].reduce<Shown | undefined>(after, undefined)!
}
