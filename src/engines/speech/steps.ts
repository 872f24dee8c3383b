// What may come next in a transcript. Whisper writes segments, each between two marks of time. Left alone, it passes
// over whole sentences and stops early, so its marks are held to where the voice detector heard speech.
import type { Tokens } from './tokens.ts'
import { FRAME_SECONDS, type Span } from './types.ts'
const X = process.env

/** Times that a run of tokens may stand in a row: "no, no, no, no" is speech, and more is a loop. */
const MOST_REPEATS = 4
/** A run of this many tokens may stand twice at most. */
const LONG_RUN = 8

export interface Step {
  token: number
  /** Natural logarithm. */
  odds: number
}

export interface Rules {
  tokens: Tokens
  stretches: Span[]
  frames: number
}

/** The likeliest steps after `line`, with up to `count` of text. It spoils `odds`. */
export function stepsAfter(line: number[], odds: Float32Array, count: number, { tokens, stretches, frames }: Rules): Step[] {
  const { end, firstTime } = tokens.marks
  const times = line.filter((token) => token >= firstTime).map((token) => token - firstTime)
  const now = times.at(-1) ?? 0
  const timeStep = (from: number, to: number): Step => {
    const own = odds.subarray(firstTime + from, firstTime + Math.max(from, to) + 1)
    let [best, total] = [0, 0]
    for (let frame = 0; frame < own.length; frame++) {
      total += Math.exp(own[frame]!)
      if (own[frame]! > own[best]!) best = frame
    }
    return { token: firstTime + from + best, odds: Math.log(total) }
  }

  if (line.length === 0) {
    const onset = Math.round(stretches[0]![0] / FRAME_SECONDS)
    return [{ ...timeStep(X.T0 ? 0 : Math.max(0, onset - 25), onset + 10), odds: 0 }]
  }
  if (times.length % 2 === 0) return [timeStep(now, frames), { token: end, odds: odds[end]! }]

  const text = line.filter((token) => token < end)
  for (const token of [...tokens.unspoken, ...loopingTokens(text)]) odds[token] = -Infinity
  const steps = likeliest(odds.subarray(0, end), count).map((token) => ({ token, odds: odds[token]! }))
  if (line.at(-1)! >= firstTime) return [...steps, { token: end, odds: odds[end]! }]
  const closing = timeStep(now + 1, 1500)
  return [...steps, { token: Math.min(closing.token, firstTime + frames), odds: Math.log(Math.exp(closing.odds) + Math.exp(odds[end]!)) }]
}

function likeliest(odds: Float32Array, count: number): number[] {
  const found: number[] = []
  let least = -Infinity
  for (let token = 0; token < odds.length; token++) {
    if (odds[token]! <= least) continue
    found.push(token)
    found.sort((a, b) => odds[b]! - odds[a]!)
    if (found.length > count) found.pop()
    if (found.length === count) least = odds[found.at(-1)!]!
  }
  return found
}

/** The tokens that would start one repeat too many. */
function loopingTokens(text: number[]): number[] {
  const looping: number[] = []
  for (let run = 1; 2 * run <= text.length; run++) {
    let repeated = 0
    while (repeated + run < text.length && text.at(-1 - repeated) === text.at(-1 - repeated - run)) repeated++
    if (repeated >= run * (run < LONG_RUN ? MOST_REPEATS - 1 : 1)) looping.push(text.at(-run)!)
  }
  return looping
}
