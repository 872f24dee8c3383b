// Favouring the user's names and terms in the search.

import { isUnspaced } from '../../record/spoken.ts'
import { type Tokens, tokenize } from './tokens.ts'

const X = process.env

/** Natural logarithms of odds, for each token of a term. What a term has earned is taken back if it is not finished. */
const REWARD = Number(X.REWARD ?? 1.5)

/** What a token adds to a branch's score. */
export interface Rewards {
  of: Map<number, number>
  otherwise: number
}

export function rewardsFor(terms: string[], tokens: Tokens): (line: number[]) => Rewards {
  const spellings = terms.flatMap((term) => [term, term[0]!.toUpperCase() + term.slice(1)])
  const wanted = spellings.map((term) => tokenize(isUnspaced(term[0]!) ? term : ` ${term}`, tokens))
  return (line) => {
    const begun = wanted.map((term) => lengthBegun(line, term))
    const earned = REWARD * Math.max(0, ...begun)
    const of = new Map<number, number>()
    for (const [index, term] of wanted.entries()) {
      const next = term[begun[index]!]!
      of.set(next, Math.max(of.get(next) ?? -Infinity, REWARD * (begun[index]! + 1) - earned))
    }
    return { of, otherwise: -earned }
  }
}

/** How many of a term's tokens, short of all, the line ends with. */
function lengthBegun(line: number[], term: number[]): number {
  let length = Math.min(line.length, term.length - 1)
  while (length > 0 && !line.slice(-length).every((token, index) => token === term[index])) length--
  return length
}
