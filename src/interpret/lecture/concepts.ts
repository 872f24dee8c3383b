// The concepts: terms that are defined, and terms that are only stressed or often used.

import { isListed } from '../../engines/dictionary.ts'
import { groupBy, least } from '../../marks/collections.ts'
import { isUnspaced } from '../../record/spoken.ts'
import { tokensIn } from '../audio/terms.ts'
import type { Statement } from '../draft.ts'
import { type Course, type Line, type Spoken, startOf, type Timed } from './course.ts'
import { type Definition, definitionIn, isTerm, stressedIn } from './definitions.ts'
import { choose, isTelling, type Phrases, quoteOfPhrase, stemsOf } from './phrases.ts'
import { LABEL, purposeLabelled } from './purposes.ts'
import {
  after,
  distinct,
  evidenceOf,
  inMarks,
  keyOf,
  matchIn,
  partOf,
  type Quote,
  quoteOfWords,
  quoting,
  worded,
} from './quotes.ts'

export interface Concept extends Definition {
  /** The line or the sentence that it is from. */
  source: Timed
}

/** More are not read. */
const [MOST_CONCEPTS, MOST_TERMS] = [40, 8]
/** How often a term must occur: beside a likely definition on a slide and aloud, and with no definition. */
const FEWEST_USES = { shown: 2, spoken: 3, alone: 3 }
const SLIDE_SENTENCE = /(?:[^.!?。！？]|[.!?](?! \p{Lu})|(?<=\b(?:\p{Lu}|e\.g|i\.e|vs))\.)+[.!?。！？]?/gu
/** A sentence that names what the one before it has described. */
const POINTS_BACK =
  /^(?:(?:this|that|it|these|they)(?: is| are|['’]s) (?:\w+ )?(?:called|known|what we)|we call (?:this|that|it|these|them)\b|这(?:就|也)?(?:叫|称|被))/i
const NAMED_IN_BRACKETS = /[(（]([^()（）]+)[)）]/d
const TITLED_TERM = /^(?:definition(?::| of)|what (?:is|are)|定义：|什么是)? ?(?:(?:an?|the) )?([^?？]+)/di
/** SCOWL's list that is the size of a desk dictionary, and the share of a lecture's words that it has if that is in English. */
const [DESK_DICTIONARY, ENGLISH_SHARE] = [50, 0.6]
const SAMPLE_WORDS = 200

export const termKey = ({ text }: Quote): string => (isUnspaced(text) ? text : stemsOf(text) || text.toLowerCase())

/** In the order of the lecture. A slide's definition is taken before a spoken one. */
export function conceptsOf({ lines, sentences }: Course, phrases: Phrases): Concept[] {
  // A term with grammar in it, such as "law of demand", is counted by its end.
  const usesOf = ({ text }: Quote) =>
    phrases.get(
      stemsOf(text.replace(/^.* of /, ''))
        .split(' ')
        .slice(-3)
        .join(' '),
    )?.count ?? 0
  const found = [
    ...lines.flatMap(shownIn).filter(({ term, isSure }) => isSure || usesOf(term) >= FEWEST_USES.shown),
    ...sentences.flatMap(spokenIn).filter(({ term, isSure }) => isSure || usesOf(term) >= FEWEST_USES.spoken),
  ]
  return [...groupBy(found, ({ term }) => termKey(term)).values()]
    .map((own) => least(own, ({ source, isSure }) => ('page' in source ? 0 : 2) + (isSure ? 0 : 1))!)
    .map((concept) => ({ concept, worth: usesOf(concept.term) * (concept.isSure ? 2 : 1) }))
    .sort((a, b) => b.worth - a.worth)
    .slice(0, MOST_CONCEPTS)
    .map(({ concept }) => concept)
    .sort((a, b) => startOf(a.source) - startOf(b.source))
}

function shownIn(line: Line): Concept[] {
  const { purpose, page } = line
  if (line.isLabel || (purpose && purpose !== 'definition')) return []
  const body = purposeLabelled(line) ? after(line, LABEL) : line
  const found = [...body.text.matchAll(SLIDE_SENTENCE)].flatMap(({ 0: text, index }) => {
    const sentence = partOf(body, index, index + text.length)
    return (sentence.text && definitionIn(sentence, true)) || []
  })
  const label = body === line ? page.lines[page.lines.indexOf(line) - 1] : matchIn(line, LABEL)
  const isAnnounced = purpose && (body !== line || (label as Line | undefined)?.isLabel !== false)
  if (!isAnnounced) return found.map((it) => ({ ...it, source: line }))
  // Under "Definition", the term may stand in that label, in the line or in the slide's title.
  const named = label && matchIn(label, NAMED_IN_BRACKETS)
  if (!named && found.length > 0) return found.map((it) => ({ ...it, isSure: true, source: line }))
  const term = named ?? stressedIn(body)[0] ?? (page.title && matchIn(page.title, TITLED_TERM))
  return term && isTerm(term) ? [{ term, quote: body, isSure: true, source: line }] : []
}

function spokenIn(sentence: Spoken, index: number, sentences: Spoken[]): Concept[] {
  const found = definitionIn(sentence, false)
  const before = sentences[index - 1]
  if (!found) return []
  if (!POINTS_BACK.test(found.quote.text)) return [{ ...found, source: sentence }]
  if (!before || before.speaker !== sentence.speaker) return []
  return [{ ...found, quote: quoteOfWords([...before.words, ...sentence.words]), source: sentence }]
}

/** Its first evidence is the term. */
export function tellConcept({ term, quote }: Concept): Statement {
  const evidence = evidenceOf(term, quote)
  if (quote.text.includes(term.text)) return { ...quoting('concept', quote), evidence }
  return { role: 'concept', text: `${worded(term)}: ${inMarks(quote)}`, evidence }
}

/** Those that no concept names. Which words recur tells nothing in a language whose grammar is not known. */
export function tellTerms(course: Course, phrases: Phrases, concepts: readonly Concept[]): Statement[] {
  const defined = concepts.map(({ term }) => term)
  const isNew = (term: Quote) => !defined.some((it) => termKey(it).includes(termKey(term)))
  const content = course.lines.filter(({ purpose, isLabel }) => !purpose && !isLabel)
  const stressed = distinct(content.flatMap(stressedIn), termKey).filter(isNew).slice(0, MOST_TERMS)
  const candidates = [...(isKnownLanguage(course) ? phrases.values() : [])].filter(
    (it) => it.count >= FEWEST_USES.alone && isTelling(it) && isTerm(quoteOfPhrase(it)),
  )
  const taken = [...defined, ...stressed].map(({ text }) => stemsOf(text))
  const recurring = choose(candidates, ({ count, words }) => count * words, MOST_TERMS - stressed.length, taken)
  const terms = [...stressed, ...recurring.map(quoteOfPhrase).filter(isNew)]
  return distinct(terms, keyOf).map((term) => quoting('term', term))
}

function isKnownLanguage({ lines, sentences }: Course): boolean {
  const words = [...sentences.slice(0, SAMPLE_WORDS), ...lines.slice(0, SAMPLE_WORDS)]
    .flatMap(({ text }) => tokensIn(text).map(({ start, end }) => text.slice(start, end).toLowerCase()))
    .filter((word) => /\p{L}/u.test(word))
    .slice(0, SAMPLE_WORDS)
  const known = words.filter((word) => /^\p{sc=Han}+$/u.test(word) || isListed(word, DESK_DICTIONARY))
  return known.length >= ENGLISH_SHARE * words.length
}
