// Which language each stretch of a window is in.
import { least } from '../../marks/collections.ts'
import { lengthOf, unite } from '../../record/time.ts'
import { after, type Hearing } from './networks.ts'
import type { Tokens } from './tokens.ts'
import { RATE, type Passage, type Span } from './types.ts'

const X = process.env

/** Seconds. The language does not change at a shorter pause. */
const PHRASE_PAUSE = 0.25
/** Seconds of speech from which a guess is as good as it gets. A shorter phrase counts for less. */
const TELLING_SECONDS = 3
/** What a change of language costs, in natural logarithms of odds. */
const CHANGE_COST = Number(X.CHANGE ?? 2.5)

export interface Phrase {
  time: Span
  language: string
}

export interface Survey {
  phrases: Phrase[]
  /** The odds that the window holds no speech at all. */
  silence: number
}

export async function survey(hearing: Hearing, tokens: Tokens, passage: Passage): Promise<Survey> {
  const { stretches, languages } = passage
  const allowed = languages.length > 0 ? languages : [...tokens.languages.keys()]
  const times = unite(stretches, PHRASE_PAUSE)
  const apart = times.length > 1 && allowed.length > 1 ? times : []
  const heeded = [[[0, Infinity] as Span], ...apart.map((time) => heededFor([time], passage))]
  const rows = heeded.map(() => after(undefined, tokens.marks.start))
  const expected = await hearing.show(rows, rows, heeded)
  const [whole, ...each] = expected.map(({ odds }) => allowed.map((code) => odds[tokens.languages.get(code)!]!))
  if (X.LID)
    for (const [i, o] of [whole!, ...each].entries())
      console.log(
        i ? times[i - 1]!.map((t) => t.toFixed(1)).join('-') : 'whole',
        o
          .map((v, k) => [v, allowed[k]] as const)
          .sort((a, b) => b[0] - a[0])
          .slice(0, 3)
          .map(([v, k]) => k + v.toFixed(1))
          .join(' '),
        'ns',
        Math.exp(expected[i]!.odds[tokens.marks.noSpeech]!).toFixed(2),
      )
  const path = likeliestPath(each.map((odds, index) => weighed(odds, times[index]!)))
  const chosen = new Set(path).size > 1 ? path : times.map(() => whole!.indexOf(Math.max(...whole!)))
  return {
    phrases: times.map((time, index) => ({ time, language: allowed[chosen[index]!]! })),
    silence: Math.exp(expected[0]!.odds[tokens.marks.noSpeech]!),
  }
}

const weighed = (odds: number[], time: Span): number[] =>
  odds.map((own) => own * Math.min(1, lengthOf(time) / TELLING_SECONDS))

/** The language of each phrase, by its place in the phrase's odds. */
function likeliestPath(phrases: number[][]): number[] {
  let paths = phrases[0]?.map(() => ({ score: 0, steps: [] as number[] })) ?? []
  const best = () => least(paths, ({ score }) => -score)
  for (const odds of phrases) {
    const leader = best()!
    paths = paths.map((own, language) => {
      const { score, steps } =
        own.score >= leader.score - CHANGE_COST ? own : { ...leader, score: leader.score - CHANGE_COST }
      return { score: score + odds[language]!, steps: [...steps, language] }
    })
  }
  return best()?.steps ?? []
}

/** Seconds. */
const BESIDE = 0.2
/** Some speech, and the silence after the window's sound, on which idle heads rest. Without that the decoder babbles. */
export const heededFor = (stretches: Span[], { samples }: Passage): Span[] => [
  ...stretches.map(([start, end]): Span => [start - BESIDE, end + BESIDE]),
  [samples.length / RATE, Infinity],
]
