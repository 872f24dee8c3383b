// The likeliest text of a window. The search branches only where the decoder is in doubt, so clear speech costs little.
import { after, type Expectation, type Hearing, lineOf, type Shown } from './networks.ts'
import type { Rewards } from './terms.ts'
import type { Tokens } from './tokens.ts'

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
/** Times that a run of tokens may stand in a row: "no, no, no, no" is speech, and more is a loop. */
const MOST_REPEATS = 4
/** A run of this many tokens may stand twice at most. */
const LONG_RUN = 8

export interface Choice extends Shown {
  before: Choice | undefined
  /** Its own log odds. */
  odds: number
  /** Of it and all before it, with what they were favoured by. */
  score: number
  focus: Float32Array[]
}

export interface Search {
  hearing: Hearing
  tokens: Tokens
  prompt: Shown
  seconds: number
  rewardsAfter(line: number[]): Rewards
}

/** The last is the mark of the end, unless the window's tokens ran out. */
export async function search({ hearing, tokens, prompt, seconds, rewardsAfter }: Search): Promise<Choice[]> {
  const root: Choice = { ...prompt, before: undefined, odds: 0, score: 0, focus: [] }
  const last = Math.min(MOST_PLACES - 1, prompt.place + Math.ceil((seconds + 1) * MOST_TOKENS_A_SECOND))
  const shown = new Map<Choice, Shown>([[root, prompt]])
  let expected = await hearing.show(lineOf(prompt), [prompt])
  let branches = [root]
  let best: Choice | undefined
  for (;;) {
    const options = branches.flatMap((branch, index) => optionsAfter(branch, expected[index]!, tokens, rewardsAfter))
    const kept = prune(options)
    const ended = kept.filter(({ token, place }) => token === tokens.marks.end || place >= last)
    for (const end of ended) if (!best || worthOf(end) > worthOf(best)) best = end
    branches = kept.filter((choice) => !ended.includes(choice) && (!best || worthOf(choice) > worthOf(best) - BEHIND))
    if (branches.length === 0) return lineOf(best!).slice(1)
    for (const branch of branches) shown.set(branch, after(shown.get(branch.before!), branch.token))
    expected = await hearing.show(branches.map((branch) => shown.get(branch)!))
  }
}

const TOKEN_WORTH = Number(X.WORTH ?? 0.3)
/** Every token costs something, so without a reward for each the search would rather stop early. */
const worthOf = ({ score, place }: Choice): number => score + TOKEN_WORTH * place

function optionsAfter(
  before: Choice,
  { odds, focus }: Expectation,
  tokens: Tokens,
  rewardsAfter: Search['rewardsAfter'],
): Choice[] {
  const line = lineOf(before).slice(1)
  for (const token of [...tokens.unspoken, ...loopingTokens(line)]) odds[token] = -Infinity
  const rewards = rewardsAfter(line.map(({ token }) => token))
  const likely = new Set([...likeliest(odds.subarray(0, tokens.marks.end + 1)), ...rewards.of.keys()])
  return [...likely].map((token) => ({
    token,
    before,
    place: before.place + 1,
    odds: odds[token]!,
    score: before.score + odds[token]! + (rewards.of.get(token) ?? rewards.otherwise),
    focus,
  }))
}

function likeliest(odds: Float32Array): number[] {
  const found: number[] = []
  let least = -Infinity
  for (let token = 0; token < odds.length; token++) {
    if (odds[token]! <= least) continue
    found.push(token)
    found.sort((a, b) => odds[b]! - odds[a]!)
    if (found.length > BRANCHES) found.pop()
    if (found.length === BRANCHES) least = odds[found.at(-1)!]!
  }
  return found
}

/** The tokens that would start one repeat too many. */
function loopingTokens(line: Choice[]): number[] {
  const looping: number[] = []
  for (let run = 1; 2 * run <= line.length; run++) {
    let repeated = 0
    while (repeated + run < line.length && line.at(-1 - repeated)!.token === line.at(-1 - repeated - run)!.token)
      repeated++
    if (repeated >= run * (run < LONG_RUN ? MOST_REPEATS - 1 : 1)) looping.push(line.at(-run)!.token)
  }
  return looping
}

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
