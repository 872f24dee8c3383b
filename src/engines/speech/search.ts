// The likeliest text of a window. The search branches only where the decoder is in doubt, so clear speech costs little.
import { least } from '../../marks/collections.ts'
import { after, type Expectation, lineOf, type Shown } from './decoder.ts'
import type { Hearing } from './hearing.ts'
import { spellingAfter } from './spelling.ts'
import { type Step, stepsAfter } from './steps.ts'
import type { Rewards } from './terms.ts'
import { hasSound, soundsIn, type Tokens } from './tokens.ts'
import { costOfMove, type Place, placeOf, spokenIn } from './track.ts'
import type { Span } from './types.ts'

/** The most branches that are followed at once. */
const BRANCHES = 3
/** A branch that is this far behind the best, in natural logarithms of odds, hardly ever catches up. */
const BEHIND = 3
/** Branches that agree on this many last tokens will go on alike, so the lesser is dropped. */
const REJOINED = 3
/** Seconds. */
const SAME_PLACE = 0.3
/** The decoder's own limit. */
const MOST_PLACES = 448
/** Nobody speaks faster, in any script. */
const MOST_TOKENS_A_SECOND = 20
/** Every token costs some odds, so without this much back for each sound, the search would leave words out. */
const SOUND_REWARD = 0.5

export interface Choice extends Step, Place {
  before: Choice | undefined
  /** Its log odds and those of all before it, with their rewards and costs. */
  score: number
  /** What the decoder attended to as it chose this. */
  focus: Float32Array[]
  shown: Shown
  /** Whether a better line has come to the same words at the same place. */
  beaten?: boolean
}

export interface Search {
  hearing: Hearing
  tokens: Tokens
  /** Whisper's code. */
  language: string
  prompt: Shown
  /** The speech to be written. */
  stretches: Span[]
  /** What the decoder hears. */
  heeded: Span[]
  rewardsAfter(line: number[]): Rewards
}

/** The last is the mark of the end, unless the window's tokens ran out. */
export async function search(given: Search): Promise<Choice[]> {
  const { hearing, tokens, prompt, stretches, heeded } = given
  const seconds = spokenIn(stretches, [0, Infinity]) + 1
  const last = Math.min(MOST_PLACES - 1, prompt.place + seconds * MOST_TOKENS_A_SECOND)
  const isEnd = ({ token, shown }: Choice) => token === tokens.marks.end || shown.place >= last

  let branches: Choice[] = [
    { token: prompt.token, odds: 0, at: 0, heard: 1, before: undefined, score: 0, focus: [], shown: prompt },
  ]
  let expected = await hearing.show(lineOf(prompt), [heeded], [prompt])
  const leaders = new Map<string, Choice>()
  let best: Choice | undefined
  for (;;) {
    const options = prune(
      branches.flatMap((branch, index) => optionsAfter(branch, expected[index]!, given)),
      leaders,
    )
    best = least([...(best ? [best] : []), ...options.filter(isEnd)], ({ score }) => -score)
    branches = options.filter((choice) => !isEnd(choice) && choice.score > (best?.score ?? -Infinity) - SOUND_REWARD)
    if (branches.length === 0) return lineOf(best!).slice(1)
    expected = await hearing.show(
      branches.map(({ shown }) => shown),
      [heeded],
    )
  }
}

function optionsAfter(before: Choice, { odds, focus }: Expectation, given: Search): Choice[] {
  const { tokens, stretches } = given
  const line = lineOf(before.shown)
    .slice(given.prompt.place + 1)
    .map(({ token }) => token)
  const rewards = given.rewardsAfter(line)
  const spellingOf = spellingAfter(line, given.language, tokens)
  const looked = placeOf(focus, before.at, stretches)
  const placeFor = (token: number): Place => {
    if (hasSound(token, tokens)) return looked
    return { at: token === tokens.marks.end ? Infinity : before.at, heard: 1 }
  }
  return stepsAfter(line, odds, { ...given, count: BRANCHES, wanted: [...rewards.of.keys()] }).map((step) => {
    const place = placeFor(step.token)
    const reward = rewards.of.get(step.token) ?? rewards.otherwise
    const gain = reward + spellingOf(step.token) + SOUND_REWARD * soundsIn(step.token, tokens)
    const score = before.score + step.odds + gain - costOfMove(before.at, place, stretches)
    return { ...step, ...place, before, score, focus, shown: after(before.shown, step.token) }
  })
}

/** `leaders` holds the best choice so far with each ending, whatever the length of its line. */
function prune(options: Choice[], leaders: Map<string, Choice>): Choice[] {
  const sorted = options.toSorted((a, b) => b.score - a.score)
  const near = sorted.filter(({ score }) => score >= sorted[0]!.score - BEHIND)
  for (const choice of near) {
    const ending = endingOf(choice)
    const leader = leaders.get(ending)
    const isRival = leader && Math.abs(leader.at - choice.at) < SAME_PLACE && !lineOf(choice).includes(leader)
    if (isRival && leader.score >= choice.score) choice.beaten = true
    else {
      if (isRival) leader.beaten = true
      leaders.set(ending, choice)
    }
  }
  const open = near.filter((choice) => !lineOf(choice).some(({ beaten }) => beaten))
  return open.length > 0 ? open.slice(0, BRANCHES) : [revived(sorted[0]!)]
}

const endingOf = ({ shown }: Choice): string =>
  lineOf(shown)
    .slice(-REJOINED)
    .map(({ token }) => token)
    .join()

/** The line that beat it has since been dropped. */
function revived(choice: Choice): Choice {
  for (const link of lineOf(choice)) link.beaten = false
  return choice
}
