// The key terms: those that are stressed or often used, and never defined.
import { isListed } from '../../engines/dictionary.ts'
import { tokensIn } from '../audio/terms.ts'
import type { Statement } from '../draft.ts'
import { type Concept, termKey } from './concepts.ts'
import type { Course } from './course.ts'
import { isTerm, stressedIn } from './names.ts'
import { choose, isTelling, type Phrase, type Phrases, quoteOfPhrase, stemsOf } from './phrases.ts'
import { distinct, keyOf, type Quote, quoting } from './quotes.ts'

/** More are not read. */
const MOST_TERMS = 8
/** How often one that is not stressed must occur. */
const FEWEST_USES = 3
/** SCOWL's list that is the size of a desk dictionary, and the share of a lecture's words that it has if that is in English. */
const [DESK_DICTIONARY, ENGLISH_SHARE] = [50, 0.6]
const SAMPLE_WORDS = 200

/** Those that no concept names. Which words recur tells nothing in a language whose grammar is not known. */
export function tellTerms(course: Course, phrases: Phrases, concepts: readonly Concept[]): Statement[] {
  const defined = concepts.map(({ term }) => term)
  const isNew = (term: Quote) => !defined.some((it) => termKey(it).includes(termKey(term)))
  const content = course.lines.filter(({ purpose, isLabel }) => !purpose && !isLabel)
  const stressed = distinct(content.flatMap(stressedIn), termKey).filter(isNew).slice(0, MOST_TERMS)
  const candidates = [...(isKnownLanguage(course) ? phrases.values() : [])].filter(
    (it) => it.count >= FEWEST_USES && isTelling(it) && isTerm(quoteOfPhrase(it)) && isWord(it),
  )
  const taken = [...defined, ...stressed].map(({ text }) => stemsOf(text))
  const recurring = choose(candidates, ({ count, words }) => count * words, MOST_TERMS - stressed.length, taken)
  const terms = [...stressed, ...recurring.map(quoteOfPhrase).filter(isNew)]
  return distinct(terms, keyOf).map((term) => quoting('term', term))
}

/** Small letters on a slide that spell no word are a part of a formula, or were misread. */
function isWord(phrase: Phrase): boolean {
  const { text, pieces } = quoteOfPhrase(phrase)
  return !/^[a-z]+$/.test(text) || pieces[0]!.node.type === 'speech' || isListed(text, DESK_DICTIONARY)
}

function isKnownLanguage({ lines, sentences }: Course): boolean {
  const words = [...sentences.slice(0, SAMPLE_WORDS), ...lines.slice(0, SAMPLE_WORDS)]
    .flatMap(({ text }) => tokensIn(text).map(({ start, end }) => text.slice(start, end).toLowerCase()))
    .filter((word) => /\p{L}/u.test(word))
    .slice(0, SAMPLE_WORDS)
  const known = words.filter((word) => /^\p{sc=Han}+$/u.test(word) || isListed(word, DESK_DICTIONARY))
  return known.length >= ENGLISH_SHARE * words.length
}
