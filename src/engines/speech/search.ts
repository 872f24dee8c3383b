// The likeliest text of a window. The search branches only where the decoder is in doubt, so clear speech costs little.
import { after, type Expectation, type Hearing, lineOf, type Shown } from './networks.ts'
import type { Rewards } from './terms.ts'
import { costOfMove, type Place, placeOf, spokenIn } from './track.ts'
import { type Rules, stepsAfter } from './steps.ts'

import type { Span } from './types.ts'
const X = process.env

/** The most branches that are followed at once. */
const BRANCHES = Number(X.K ?? 4)
/** A branch that is this far behind the best, in natural logarithms, hardly ever catches up. */
const BEHIND = Number(X.BEHIND ?? 2)
/** Branches that agree on this many last tokens will go on alike, so the lesser is dropped. */
const REJOINED = Number(X.REJOIN ?? 3)
/** The decoder's own limit. */
const MOST_PLACES = 448
/** Nobody speaks faster, in any script. */
const MOST_TOKENS_A_SECOND = 16

export interface Choice extends Shown, Place {
  before: Choice | undefined
  /** Its own log odds. */
  odds: number
  /** Of it and all before it, with what they were favoured by. */
  score: number
  focus: Float32Array[]
}

export interface Search extends Rules {
  hearing: Hearing
  prompt: Shown
  heeded: Span[]
  rewardsAfter(line: number[]): Rewards
}

/** The last is the mark of the end, unless the window's tokens ran out. */
export async function search(rules: Search): Promise<Choice[]> {
  const { hearing, tokens, prompt } = rules
  const seconds = rules.frames * 0.02
  const root: Choice = { ...prompt, before: undefined, odds: 0, score: 0, focus: [], at: 0, heard: 1 }
  const last = Math.min(MOST_PLACES - 1, prompt.place + Math.ceil((seconds + 1) * MOST_TOKENS_A_SECOND))
  const shown = new Map<Choice, Shown>([[root, prompt]])
  let expected = await hearing.show(lineOf(prompt), [prompt], [rules.heeded])
  let branches = [root]
  let best: Choice | undefined
  for (;;) {
    const options = branches.flatMap((branch, index) => optionsAfter(branch, expected[index]!, rules))
    const kept = prune(options)
    const ended = kept.filter(({ token, place }) => token === tokens.marks.end || place >= last)
    for (const end of ended) if (!best || worthOf(end) > worthOf(best)) best = end
    branches = kept.filter((choice) => !ended.includes(choice) && (!best || worthOf(choice) > worthOf(best) - BEHIND))
    if (branches.length === 0) return lineOf(best!).slice(1)
    for (const branch of branches) shown.set(branch, after(shown.get(branch.before!), branch.token))
    expected = await hearing.show(branches.map((branch) => shown.get(branch)!), undefined, X.BAND ? branches.map(({ at }) => { let to = at; while (to < 30 && spokenIn(rules.stretches, [at, to]) < Number(X.BAND)) to += 0.5; return rules.heeded.map((s, i, a) => i === a.length - 1 ? s : [Math.max(s[0], at - Number(X.BACK ?? 30)), Math.min(s[1], to)] as Span) }) : [rules.heeded])
  }
}

const TOKEN_WORTH = Number(X.WORTH ?? 0.3)
/** Every token costs something, so without a reward for each the search would rather stop early. */
const worthOf = ({ score, place }: Choice): number => score + TOKEN_WORTH * place

function optionsAfter(before: Choice, { odds, focus }: Expectation, rules: Search): Choice[] {
  const line = lineOf(before).slice(1).map(({ token }) => token)
  const rewards = rules.rewardsAfter(line)
  const steps = stepsAfter(line, odds, BRANCHES, rules)
  const inText = steps.some(({ token }) => token < rules.tokens.marks.end)
  const wanted = inText ? [...rewards.of.keys()].map((token) => ({ token, odds: odds[token]! })) : []
  const looked = placeOf(focus, before.at, rules.stretches)
  const placeFor = (token: number): Place => {
    if (token === rules.tokens.marks.end) return { at: Infinity, heard: 1 }
    return OPENS_SOUND.test(rules.tokens.pieces[token] ?? '') ? looked : { at: before.at, heard: 1 }
  }
  return [...steps, ...wanted].map((step) => {
    const place = placeFor(step.token)
    const gain = step.odds + (rewards.of.get(step.token) ?? rewards.otherwise) - costOfMove(before.at, place, rules.stretches)
    return { ...step, ...place, before, place: before.place + 1, score: before.score + gain, focus }
  })
}

/** The bytes of a token that starts a letter, a digit or an ideograph. Marks, and the later bytes of a character, have no sound. */
const OPENS_SOUND = /[A-Za-z0-9\xc3-\xe1\xe4-\xed]|\xe3[\x81-\x83]/

function prune(options: Choice[]): Choice[] {
  const sorted = options.toSorted((a, b) => b.score - a.score)
  const endings = sorted.map((choice) =>
    lineOf(choice)
      .slice(-REJOINED)
      .map(({ token }) => token)
      .join(),
  )
  return sorted
    .filter(({ score }, index) => score >= sorted[0]!.score - BEHIND && endings.indexOf(endings[index]!) === index)
    .slice(0, BRANCHES)
}
