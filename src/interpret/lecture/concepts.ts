// The concepts: terms that are defined.

import { groupBy, least } from '../../marks/collections.ts'
import { isUnspaced } from '../../record/spoken.ts'
import { wholeStyles } from '../../write/type-style.ts'
import type { Statement } from '../draft.ts'
import { type Course, isProse, type Line, type Spoken, sentencesIn, startOf, type Timed, wordCount } from './course.ts'
import { DESCRIBES, type Definition, definitionIn, opensWith } from './definitions.ts'
import { isTerm, stressedIn } from './names.ts'
import { mentionOf, type Phrases, stemsOf } from './phrases.ts'
import { LABEL, purposeLabelled } from './purposes.ts'
import { after, evidenceOf, inMarks, matchIn, type Quote, quoteOfWords, quoting, without, worded } from './quotes.ts'
import { hasAddress, isWork } from './resources.ts'

export interface Concept extends Definition {
  /** The line or the sentence that it is from. */
  source: Timed
}

/** More are not read. */
const MOST_CONCEPTS = 40
/** How often a term must occur, where its definition is only a likely one. */
const FEWEST_USES = 2
/** A sentence that names what the one before it has described. */
const POINTS_BACK =
  /^(?:(?:this|that|it|these|they)(?: is| are|['’]s) (?:\w+ )?(?:called|known|what we)|we call (?:this|that|it|these|them)\b|这(?:就|也)?(?:叫|称|被))/i
/** A kind of thing, and what sets it apart. */
const DESCRIBES_KIND =
  /^(?:an? (?:[\p{L}-]+ ){1,3}(?:that|which|who|whose|where|in which|used)|the (?:process|study|ability|tendency|measure|rate) (?:of|by|to|at))\b/iu
const FEWEST_GLOSS_WORDS = 4
const NAMED_IN_BRACKETS = /[(（]([^()（）]+)[)）]/d
const ASKED_TERM = /^(?:what(?: is|['’]s| are) (?:(?:an?|the) )?|什么是)([^?？]+)/di
const TITLED_TERM = /^(?:definition(?::| of)|what (?:is|are)|定义：|什么是)? ?(?:(?:an?|the) )?([^?？]+)/di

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
  const isBorneOut = ({ term, isSure }: Concept) => isSure || usesOf(term) >= FEWEST_USES
  // One gloss that holds makes a glossary of its slide.
  const shown = [...groupBy(lines, ({ page }) => page).values()].flatMap((own) => {
    const all = own.flatMap(shownIn)
    const isGlossary = all.some((it) => it.isGloss && isBorneOut(it))
    return all.filter((it) => isBorneOut(it) || (isGlossary && it.isGloss))
  })
  const found = [...shown, ...sentences.flatMap(spokenIn).filter(isBorneOut)]
  const best = [...groupBy(found, ({ term }) => termKey(term)).values()].map(
    (own) => least(own, ({ source, isSure }) => ('page' in source ? 0 : 2) + (isSure ? 0 : 1))!,
  )
  const worth = new Map(best.map((it) => [it, usesOf(it.term) * (it.isSure ? 2 : 1)]))
  const kept = new Set(best.sort((a, b) => worth.get(b)! - worth.get(a)!).slice(0, MOST_CONCEPTS))
  return found.filter((it) => kept.has(it)).sort((a, b) => startOf(a.source) - startOf(b.source))
}

function shownIn(line: Line): Concept[] {
  const { purpose, page } = line
  if (line.isLabel || (purpose && purpose !== 'definition')) return []
  if (!isProse(line) && (isWork(line) || hasAddress(line))) return []
  const headed = termAbove(line)
  if (headed) return [headed]
  const body = purposeLabelled(line) ? after(line, LABEL) : line
  const found = sentencesIn(body).flatMap((sentence) => definitionIn(sentence, true) ?? [])
  const asked = line === page.lines[0] && page.title && matchIn(page.title, ASKED_TERM)
  const subject = asked && isTerm(asked) && mentionOf(asked, line)
  if (subject && opensWith(line, subject)) return [{ term: subject, quote: line, isSure: true, source: line }]
  const label = body === line ? page.lines[page.lines.indexOf(line) - 1] : matchIn(line, LABEL)
  const isAnnounced = purpose && (body !== line || (label as Line | undefined)?.isLabel !== false)
  if (!isAnnounced) return found.map((it) => ({ ...it, source: line }))
  // Under "Definition", the term may stand in that label, in the line or in the slide's title.
  const named = label && matchIn(label, NAMED_IN_BRACKETS)
  if (!named && found.length > 0) return found.map((it) => ({ ...it, isSure: true, source: line }))
  const term = named ?? stressedIn(body)[0] ?? (page.title && matchIn(page.title, TITLED_TERM))
  return term && isTerm(term) ? [{ term, quote: body, isSure: true, source: line }] : []
}

/** A term that is an item with this line alone under it, or the slide's title over a first line that describes a kind. */
function termAbove(line: Line): Concept | undefined {
  const { page, parent } = line
  const isAlone = parent !== undefined && page.lines.filter((it) => it.parent === parent).length === 1
  const above = isAlone ? parent : line === page.lines[0] && !parent ? page.title : undefined
  const term = above && without(above, /[:：]$/)
  if (!term || !isTerm(term) || wordCount(line) < FEWEST_GLOSS_WORDS || mentionOf(term, line)) return undefined
  if (!(isAlone ? DESCRIBES : DESCRIBES_KIND).test(line.text) || definitionIn(line, true)) return undefined
  return { term, quote: line, isSure: !isAlone || wholeStyles(parent.node).length > 0, isGloss: true, source: line }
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
