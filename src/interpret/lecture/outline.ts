// The outline: a lecture's parts and their topics, each with the time that it covers.
import { count, groupBy, splitWhere } from '../../marks/collections.ts'
import { lengthOf, spanOf, timeOf } from '../../record/time.ts'
import type { Node } from '../../record/types.ts'
import { listed } from '../../write/plain.ts'
import { type Statement, state } from '../draft.ts'
import { type Course, type Page, type Spoken, startOf } from './course.ts'
import { gather } from './parts.ts'
import { choose, isTelling, phrasesIn, quoteOfPhrase } from './phrases.ts'
import { evidenceOf, inMarks, worded } from './quotes.ts'
import { type Section, sectionsOf } from './sections.ts'

/** Seconds. A stretch with no titles is cut into parts of this times the root of its minutes: 8 in an hour. */
const ROOT_MINUTES_EACH = 55
const NAMING_TERMS = 3

export function outlineOf(course: Course, cover: Page | undefined): Section[] {
  const sections = sectionsOf(course.pages, cover).flatMap((it) => (it.title ? it : namedByTerms(it, course)))
  const parts = gather(sections)
  // The terms of the whole are given with the concepts.
  return parts.length === 1 && !parts[0]!.title ? [] : parts
}

export const tellOutline = (parts: readonly Section[]): Statement[] =>
  parts.flatMap((part) => [...entry('outline', part), ...part.topics.flatMap((topic) => entry('topic', topic))])

/** Its derivations are the seconds at which it starts and ends. */
function entry(role: string, { title, terms = [], extent }: Section): Statement[] {
  return state(role, (draft) => {
    draft.derive('start', extent.slice(0, 1))
    draft.derive('end', extent.slice(-1))
    return title ? worded(title) : `On ${listed(terms.map(inMarks))}`
  }).map((it) => {
    // An item of an agenda lies outside the time of its part, so a writer goes by the derivations.
    const evidence = [...it.evidence, ...evidenceOf(...(title ? [title] : terms))]
    return title ? { ...it, evidence, basis: 'quoted' } : { ...it, evidence }
  })
}

/** It is cut where slides change, or between stretches of speech if they change too seldom. */
function namedByTerms({ pages }: Section, { sentences }: Course): Section[] {
  const [start, end] = spanOf(pages.map(({ time }) => time))
  const wanted = ROOT_MINUTES_EACH * Math.sqrt(Math.max(1, (end - start) / 60))
  const said = sentences.filter(({ time }) => time[0] >= start && time[0] < end)
  const areFew = said.length > 0 && pages.some(({ time }) => lengthOf(time) > 2 * wanted)
  const nodeOf = ({ pieces }: Spoken): Node => pieces[0]!.node
  const units = areFew ? [...new Set(said.map(nodeOf))] : pages.map(({ slide }): Node => slide)
  const extents = splitWhere(units, (unit, [first]) => {
    const [from, to] = timeOf(unit)
    return (from + to) / 2 - timeOf(first!)[0] >= wanted && end - from >= wanted / 2
  })
  const starts = extents.map(([first]) => timeOf(first!)[0])
  const partAt = (time: number) =>
    Math.max(
      0,
      starts.findLastIndex((it) => it <= time),
    )
  const quotes = groupBy([...pages.flatMap(({ lines }) => lines), ...said], (quote) => partAt(startOf(quote)))
  const used = extents.map((_, at) => phrasesIn(quotes.get(at) ?? []))
  return extents.flatMap((extent, at): Section[] => {
    const rarity = (key: string) => Math.log((used.length + 1) / count(used, (phrases) => phrases.has(key)))
    const candidates = [...used[at]!.values()].filter((phrase) => phrase.count > 1 && isTelling(phrase))
    const best = choose(candidates, (it) => Math.sqrt(it.count) * it.words * rarity(it.key), NAMING_TERMS)
    return best.length > 0 ? [{ terms: best.map(quoteOfPhrase), pages, extent, topics: [] }] : []
  })
}
