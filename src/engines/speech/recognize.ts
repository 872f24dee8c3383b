// One window of sound to words.
import { groupBy, splitWhere, sum } from '../../marks/collections.ts'
import { clip, lengthOf, unite } from '../../record/time.ts'
import { type Phrase, surveyPhrases } from './languages.ts'
import { after, Hearing, type Shown, type Whisper } from './networks.ts'
import { type Choice, search } from './search.ts'
import { rewardsFor } from './terms.ts'
import { hasSound, type Tokens, textOf, tokenize } from './tokens.ts'
import { FRINGE, passedOver } from './track.ts'
import type { HeardWord, Passage, Span } from './types.ts'
import { wordsOf } from './words.ts'

const X = process.env

/** Text that seems to have gone before, whose manner the decoder keeps to. Left alone, it writes Chinese without marks. */
const LEADS: Record<string, string> = { zh: X.ZH ?? '大家好，这里说的是普通话。' }
/** Tokens. The lead shares the decoder's places with the transcript. */
const LONGEST_LEAD = 120
/** How many times speech that was passed over is tried again, with nothing else to be heard. */
const RETRIES = 2
/** Mean log odds of a segment's tokens. Under these it is a guess, and is kept only if the sound is surely speech. */
const GUESS = Number(X.GUESS ?? -1)
/** The same for what was passed over at first, which is often a murmur or a voice in the background. */
const RETRIED_GUESS = Number(X.RGUESS ?? -0.7)
/** The odds of no speech, above which the sound is not surely speech. */
const DOUBTFUL_SPEECH = Number(X.NS ?? 0.5)

interface Task {
  hearing: Hearing
  tokens: Tokens
  terms: string[]
  /** All of one language. */
  phrases: Phrase[]
}

export async function recognize(whisper: Whisper, passage: Passage): Promise<HeardWord[]> {
  const hearing = await Hearing.of(whisper, passage.samples)
  const { tokens } = whisper
  const byLanguage = groupBy(await surveyPhrases(hearing, tokens, passage), ({ language }) => language)
  const words: HeardWord[] = []
  for (const phrases of byLanguage.values()) {
    const stretches = phrases.flatMap(({ stretches }) => stretches)
    // The decoder would translate the other languages, so it is kept from hearing them.
    const heeded = byLanguage.size > 1 ? hearing.only(stretches) : hearing.all
    words.push(...(await write({ hearing, tokens, terms: passage.terms, phrases }, stretches, heeded)))
  }
  return words.sort((a, b) => a.heart[0] - b.heart[0])
}

async function write(task: Task, stretches: Span[], heeded: Span[], retry = 0): Promise<HeardWord[]> {
  const { hearing, tokens, terms, phrases } = task
  const { language } = phrases[0]!
  const prompt = promptOf(tokens, language, terms)
  const choices = await search({ hearing, tokens, prompt, stretches, heeded, rewardsAfter: rewardsFor(terms, tokens) })
  const segments = splitWhere(choices, ({ token }) => token >= tokens.marks.end)
  if (X.T)
    console.log(
      retry,
      language,
      phrases
        .map(
          (p) => p.stretches[0]![0].toFixed(1) + '-' + p.stretches.at(-1)![1].toFixed(1) + '/' + p.silence.toFixed(2),
        )
        .join(' '),
      '\n   ',
      segments
        .filter((s) => s.length > 1)
        .map(
          (s) =>
            `${isHeard(s, task, retry) ? '' : 'DROP'}<${(sum(s.slice(1), (c) => c.odds) / (s.length - 1)).toFixed(2)} ${(sum(s.slice(1), (c) => c.heard) / (s.length - 1)).toFixed(2)}>` +
            textOf(s.map((c) => tokens.pieces[c.token] ?? '').join('')),
        )
        .join(' '),
    )
  const kept = segments.filter((segment) => isHeard(segment, task, retry)).flat()
  const spans = unite(stretches.map(([start, end]) => clip([start - FRINGE, end + FRINGE], [0, hearing.seconds])))
  const words = wordsOf(kept, tokens, spans).map((word) => ({ ...word, language }))
  for (const missed of retry < RETRIES ? passedOver(choices, stretches) : []) {
    // The same sound would be passed over again.
    if (sum(missed, lengthOf) === sum(stretches, lengthOf)) continue
    words.push(...(await write(task, missed, hearing.only(missed), retry + 1)))
  }
  return words
}

/** Whether a segment was written from speech, and not from habit or from some other sound. */
function isHeard(segment: Choice[], { tokens, phrases }: Task, retry: number): boolean {
  const text = segment.filter(({ token }) => token < tokens.marks.end)
  const sounded = text.filter(({ token }) => hasSound(token, tokens))
  if (sum(sounded, ({ heard }) => heard) <= sounded.length / 2) return false
  const odds = sum(text, (choice) => choice.odds) / text.length
  if (retry > 0) return odds > RETRIED_GUESS
  const { at } = sounded[sounded.length >> 1]!
  const { silence } = phrases.findLast(({ stretches }) => stretches[0]![0] - FRINGE <= at) ?? phrases[0]!
  return odds > GUESS || silence < DOUBTFUL_SPEECH
}

function promptOf(tokens: Tokens, language: string, terms: string[]): Shown {
  const { earlier, start, transcribe } = tokens.marks
  const named = terms.length > 0 && !X.NOLEAD ? ` ${terms.join(', ')}.` : ''
  const lead = tokenize(named + (X.LEAD ?? LEADS[language] ?? ''), tokens).slice(-LONGEST_LEAD)
  const task = [start, tokens.languages.get(language)!, transcribe]
  return [...(lead.length > 0 ? [earlier, ...lead] : []), ...task].reduce<Shown | undefined>(after, undefined)!
}
