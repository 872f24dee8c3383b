// The user's names and terms. A decoder that is told of them finds them, but also grows careless of the rest. So a window
// is written with and without them, and only the terms are taken over.
import { count, sum } from '../../marks/collections.ts'
import { isUnspaced } from '../../record/spoken.ts'
import { lettersOf } from './guesses.ts'
import { type Tokens, tokenize } from './tokens.ts'
import type { HeardWord } from './types.ts'

/** Natural logarithms of odds, for each token of a term. What a term has earned is taken back if it is not finished. */
const REWARD = 2
/** Seconds by which the two transcripts may differ on when a word was said. */
const SAME_TIME = 0.1
/** A term replaces words when its confidence is this share of theirs. The least is for words spelt much like it. */
const LEAST_SHARE = 0.02
const MOST_SHARE = 0.9
const SAME_SYLLABLES = 0.5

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

/** `plain`, with each term that was found in `favoured`, as the user spells it. */
export function withTerms(plain: HeardWord[], favoured: HeardWord[], terms: string[]): HeardWord[] {
  let words = plain
  const longestFirst = terms.toSorted((a, b) => b.length - a.length)
  for (let first = 0; first < favoured.length; first++) {
    const [found] = longestFirst.map((term) => termAt(favoured, first, term)).filter(({ length }) => length > 0)
    if (!found) continue
    const next = favoured.find(({ heart }) => heart[0] > found.at(-1)!.heart[1])
    const [from, to] = [found[0]!.heart[0] - SAME_TIME, (next?.heart[0] ?? Infinity) - SAME_TIME]
    const replaced = words.filter(({ heart }) => heart[0] >= from && heart[0] < to)
    if (replaced.length > 0 && isBelievable(found, replaced)) {
      words = words.toSpliced(words.indexOf(replaced[0]!), replaced.length, ...found)
    }
    first += found.length - 1
  }
  return words
}

/** The words from `first` on that spell the term, if any do, with its own capitals, hyphens and spaces. */
function termAt(words: HeardWord[], first: number, term: string): HeardWord[] {
  const wanted = lettersOf({ text: term })
  let [end, letters] = [first, '']
  while (end < words.length && letters.length < wanted.length) letters += lettersOf(words[end++]!)
  const own = words.slice(first, end)
  const [, opening, closing] = /^([^\p{L}\p{N}]*).*?((?:['’]s)?[^\p{L}\p{N}]*)$/su.exec(textOf(own))!
  const isPossessive = /^['’]s/.test(closing!) && letters === `${wanted}s`
  if (own.length === 0 || (letters !== wanted && !isPossessive)) return []
  const parts = term.split(/(?= )/)
  // A capital may open a sentence.
  if (isUnspaced(term) || (term === term.toLowerCase() && parts.length === own.length)) return own
  const marks = isPossessive ? closing : closing!.replace(/^['’]s/, '')
  return parts.map((part, index) => {
    const word = own[Math.min(index, own.length - 1)]!
    const isLast = index === parts.length - 1
    const text = `${index === 0 ? opening : ''}${part}${isLast && !term.endsWith(marks!) ? marks : ''}`
    return { ...word, text, heart: [word.heart[0], isLast ? own.at(-1)!.heart[1] : word.heart[1]] }
  })
}

const textOf = (words: HeardWord[]): string => words.map(({ text }) => text).join('')
const confidenceOf = (words: HeardWord[]): number => sum(words, ({ confidence }) => confidence) / words.length

function isBelievable(found: HeardWord[], replaced: HeardWord[]): boolean {
  const likeness = likenessOf(lettersOf({ text: textOf(found) }), lettersOf({ text: textOf(replaced) }))
  return confidenceOf(found) >= confidenceOf(replaced) * MOST_SHARE * (LEAST_SHARE / MOST_SHARE) ** likeness
}

/** From 0 to 1. Chinese is misheard as other characters of the same sound, so there only their number tells. */
function likenessOf(term: string, other: string): number {
  if (isUnspaced(term)) return term.length === other.length ? SAME_SYLLABLES : 0
  const pairs = [...`^${term}`].map((letter, index) => letter + (term[index] ?? '$'))
  return count(pairs, (pair) => `^${other}$`.includes(pair)) / (Math.max(term.length, other.length) + 1)
}
