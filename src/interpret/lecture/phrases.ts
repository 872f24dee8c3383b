// The words and short phrases that a lecture keeps using.
import { isListed } from '../../engines/dictionary.ts'
import { isUnspaced } from '../../record/spoken.ts'
import { type Token, tokensIn } from '../audio/terms.ts'
import { partOf, type Quote, without } from './quotes.ts'

export interface Phrase {
  /** Its stems, with spaces between them. */
  key: string
  words: number
  count: number
  /** How often it stands as a noun does. */
  asNoun: number
  /** Where it first does so, or else first occurs. */
  first: [quote: Quote, start: number, end: number]
}

export type Phrases = Map<string, Phrase>

const MOST_WORDS = 3
const BEFORE_NOUN = new Set('a an the of its their our each every with for in on about called by no any'.split(' '))
const NO_NOUN = /(?:[^e]ed|[^p]ly)$|^(?:new|same|specific|nice|simple|whole|big|small|different)\b/
/** SCOWL's list of the commonest words, which name no subject by themselves. */
const COMMONEST = 10
/** A phrase that is mostly a part of a longer one is told by that. */
const MOSTLY = 0.6

export const quoteOfPhrase = ({ first }: Phrase): Quote => without(partOf(...first), /['’]\p{L}+$/u)

export const stemsOf = (text: string): string =>
  tokensIn(text)
    .flatMap(({ stem }) => stem || [])
    .join(' ')

/** Each run of up to three words with content. */
export function phrasesIn(quotes: readonly Quote[]): Phrases {
  const phrases: Phrases = new Map()
  for (const quote of quotes) {
    const { text } = quote
    const tokens = tokensIn(text)
    const joins = (at: number) => tokens[at]?.stem && areJoined(text, tokens[at - 1]!, tokens[at]!)
    tokens.forEach(({ stem, start }, at) => {
      if (!stem) return
      const isNoun = standsAsNoun(text, tokens[at - 1], start)
      for (let words = 1, key = stem; ; key += ` ${tokens[at + words++]!.stem}`) {
        const first: Phrase['first'] = [quote, start, tokens[at + words - 1]!.end]
        const phrase = phrases.get(key) ?? phrases.set(key, { key, words, count: 0, asNoun: 0, first }).get(key)!
        if (isNoun && phrase.asNoun++ === 0) phrase.first = first
        phrase.count++
        if (words === MOST_WORDS || !joins(at + words)) break
      }
    })
  }
  return phrases
}

const areJoined = (text: string, { end }: Token, { start }: Token): boolean =>
  (start === end || (start === end + 1 && ' -'.includes(text[end]!))) && !`'’`.includes(text[end - 2]!)

/** Chinese has no articles to go by. */
const standsAsNoun = (text: string, before: Token | undefined, start: number): boolean =>
  isUnspaced(text[start]!) ||
  (before !== undefined &&
    BEFORE_NOUN.has(text.slice(before.start, start - 1).replace(/^\p{Lu}/u, (it) => it.toLowerCase())))

/** Whether it could name a subject. One Chinese word seldom does, unless it is long. */
export function isTelling(phrase: Phrase): boolean {
  if (phrase.asNoun === 0) return false
  const text = quoteOfPhrase(phrase).text.toLowerCase()
  if (NO_NOUN.test(text)) return false
  return phrase.words > 1 || (isUnspaced(text) ? text.length > 2 : !isListed(text, COMMONEST))
}

/** The best few, of which none is a part of another or of one that is `taken`. */
export function choose(phrases: Phrase[], scoreOf: (phrase: Phrase) => number, most: number, taken: string[] = []) {
  const ranked = phrases.toSorted((a, b) => scoreOf(b) - scoreOf(a))
  const has = (whole: string, part: string) => ` ${whole} `.includes(` ${part} `)
  const chosen: Phrase[] = []
  for (const phrase of ranked) {
    const isKnown = (key: string) => has(key, phrase.key) || has(phrase.key, key)
    if (chosen.length === most) break
    if (taken.some((key) => has(key, phrase.key)) || chosen.some(({ key }) => isKnown(key))) continue
    const longer = phrases.filter(({ key, count }) => count >= MOSTLY * phrase.count && has(key, phrase.key))
    const whole = longer.reduce((a, b) => (b.words > a.words ? b : a))
    if (taken.includes(whole.key)) continue
    chosen.push(chosen.some(({ key }) => has(whole.key, key)) ? phrase : whole)
  }
  return chosen
}

/** Where a quote uses a term, in any inflection. */
export function mentionOf(term: Quote, quote: Quote): Quote | undefined {
  if (isUnspaced(term.text)) {
    const at = quote.text.indexOf(term.text)
    return at < 0 ? undefined : partOf(quote, at, at + term.text.length)
  }
  const [wanted, tokens] = [tokensIn(term.text), tokensIn(quote.text)]
  const at = tokens.findIndex((_, first) => wanted.every(({ stem }, index) => stem === tokens[first + index]?.stem))
  const isFound = at >= 0 && wanted.some(({ stem }) => stem)
  return isFound ? partOf(quote, tokens[at]!.start, tokens[at + wanted.length - 1]!.end) : undefined
}
