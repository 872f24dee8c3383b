// Names one symbol by its shape, with a small network that was trained on badly printed type.
import { groupBy } from '../../../marks/collections.ts'
import { featuresOf } from '../../../marks/symbols/features.ts'
import type { Ink } from '../../../marks/symbols/ink.ts'
import { networkOf } from '../../../marks/symbols/network.ts'
import { KINDS, LAYERS, WEIGHTS } from './weights.ts'

const STYLES = { u: 'upright', i: 'italic', o: 'old-style', c: 'calligraphic', b: 'blackboard', f: 'fraction' } as const

export interface Kind {
  /** One character; or the two figures of a small fraction. */
  text: string
  style: (typeof STYLES)[keyof typeof STYLES]
  /** The usual edges of its ink, in ems down from the baseline. */
  top: number
  bottom: number
}

/** Every cost in this folder is the negative logarithm of a likelihood. */
export interface Guess {
  kind: Kind
  cost: number
}

const kinds = [...KINDS.matchAll(/(\S\d?)([a-z])(-?\d+),(-?\d+)/g)].map(
  ([, text, style, top, bottom]): Kind => ({
    text: text!,
    style: STYLES[style as keyof typeof STYLES],
    top: Number(top) / 100,
    bottom: Number(bottom) / 100,
  }),
)

/** The costs of symbols that the network has seen more often than pages show them. */
const RARITIES: [RegExp, number][] = [
  [/[ˆ†!?ϑΞ∓∧∨⟨⟩κ⊥∅⩽⩾≃≅÷↦←⊃∃∀Θ]/, 2],
  [/[∘ϵνoOιωχϱℓ∗⊕⊗∪∩ΛΨΠΓUJQ]/, 1],
]
const rarities = [undefined, ...kinds].map((kind) => {
  if (!kind) return 0
  const ofStyle = {
    calligraphic: 2.5,
    blackboard: 1,
    'old-style': 1.2,
    upright: /[a-z]/.test(kind.text) ? 0.7 : 0,
    italic: 0,
    fraction: 0,
  }
  return ofStyle[kind.style] + (RARITIES.find(([pattern]) => pattern.test(kind.text))?.[1] ?? 0)
})

const byText = groupBy(kinds, ({ text }) => text)
export const kindOf = (text: string): Kind => byText.get(text)![0]!

const scoresOf = networkOf(LAYERS, WEIGHTS)

/** A guess that costs more than this is not worth making. */
const HOPELESS = 11

/** The likeliest first. Where all cost much, the ink is several symbols, or part of one. */
export function classify(ink: Ink, em: number): Guess[] {
  const scores = scoresOf(featuresOf(ink, em))
  // The first score is for ink that is no symbol.
  let best = -Infinity
  for (let at = 1; at < scores.length; at++) {
    scores[at]! -= rarities[at]!
    if (scores[at]! > best) best = scores[at]!
  }
  let chances = 0
  for (const score of scores) if (score > best - HOPELESS) chances += Math.exp(score - best)
  const total = best + Math.log(chances)
  const limit = Math.min(total - HOPELESS, best)
  const guesses: Guess[] = []
  for (let at = 1; at < scores.length; at++)
    if (scores[at]! >= limit) guesses.push({ kind: kinds[at - 1]!, cost: total - scores[at]! })
  return guesses.sort((a, b) => a.cost - b.cost)
}
