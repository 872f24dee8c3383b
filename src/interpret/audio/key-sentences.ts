// The sentences that say most of what a recording is about: one from each part of it, and no two alike.
import { groupBy, least, splitWhere, sum } from '../../marks/collections.ts'
import { endingOf, type Said, saidIn, textOfSaid } from '../../record/spoken.ts'
import type { Speech } from '../../record/types.ts'
import type { Statement } from '../draft.ts'
import { termsIn } from './terms.ts'

/** Words: about a minute of talk. Less is read as quickly as its summary. */
const SHORTEST_TRANSCRIPT = 150
/** There is a key sentence for each so much of the square root of the words: 3 for six minutes, 9 for an hour. */
const ROOT_WORDS_EACH = 10
const FEWEST = 2
const MOST = 15
/** Words. A shorter sentence leans on its neighbours, and a longer one is no summary. */
const SHORTEST_SENTENCE = 6
const LONGEST_SENTENCE = 50
/** Words. Up to here a sentence gains by each term; beyond, it has to be denser to win. */
const EASY_LENGTH = 18
const FEWEST_TERMS = 3
/** Seconds of pause that end a sentence whose mark is missing. */
const SENTENCE_PAUSE = 2
/** What is left of a term's weight once it has been quoted. */
const ONCE_QUOTED = 0.4
/** What is left of the score of a question, a fragment, or a sentence that points back to another. */
const DEPENDENT = 0.6
const LEANS_ON_OTHERS =
  /^(?:\p{Ll}|(?:(?:And|But|So|Now),? )?(?:[Ii]t|[Tt]hat|[Tt]hey|[Hh]e|[Ss]he|[Tt]hose|[Bb]ecause|[Ww]hich|Or)\b|[它他她]|但|而且|因为)|[^.!。！"”]$/u

interface Sentence {
  words: Said[]
  text: string
  terms: string[]
  /** How many words come before it. */
  offset: number
}

export function quoteKeySentences(speech: readonly Speech[]): Statement[] {
  const words = speech.flatMap(saidIn)
  if (words.length < SHORTEST_TRANSCRIPT) return []
  const sentences = sentencesOf(words)
  const count = Math.min(MOST, Math.max(FEWEST, Math.round(Math.sqrt(words.length) / ROOT_WORDS_EACH)))
  const overall = sentenceCounts(sentences)
  const quoted = new Map<string, number>()
  const texts = new Set<string>()
  const parts = groupBy(sentences, ({ offset }) => Math.floor((count * offset) / words.length))
  return [...parts.values()].flatMap((part) => {
    const near = sentenceCounts(part)
    // A term counts by how often it comes back, here and in the whole, unless it is in nearly every sentence.
    const weightOf = (term: string) =>
      (Math.log(overall.get(term)!) + Math.log(near.get(term)!)) *
      Math.log(1 + sentences.length / overall.get(term)!) *
      ONCE_QUOTED ** (quoted.get(term) ?? 0)
    const candidates = part.filter((sentence) => canStandAlone(sentence) && !texts.has(sentence.text))
    const best = least(candidates, (sentence) => -scoreOf(sentence, weightOf))
    if (!best || scoreOf(best, weightOf) === 0) return []
    for (const term of best.terms) quoted.set(term, (quoted.get(term) ?? 0) + 1)
    texts.add(best.text)
    return quote(best)
  })
}

function sentencesOf(words: Said[]): Sentence[] {
  const marked = splitWhere(words, (word, sentence) => {
    const last = sentence.at(-1)!
    const isOver = endingOf(last.text, word.text) === 'sentence' || word.time[0] - last.time[1] >= SENTENCE_PAUSE
    return isOver || word.node.speaker !== last.node.speaker
  })
  let offset = 0
  return marked.flatMap(cutRunOn).map((own) => {
    const text = textOfSaid(own)
    offset += own.length
    return { words: own, text, terms: termsIn(text), offset: offset - own.length }
  })
}

/** Talk with no full stops is cut where it has a comma or a break. */
function cutRunOn(words: Said[]): Said[][] {
  if (words.length <= LONGEST_SENTENCE) return [words]
  return splitWhere(words, (word, piece) => {
    const last = piece.at(-1)!
    const isBreak = word.node !== last.node || endingOf(last.text) !== undefined
    return piece.length >= (isBreak ? EASY_LENGTH : LONGEST_SENTENCE)
  })
}

/** In how many sentences each term is. */
function sentenceCounts(sentences: Sentence[]): Map<string, number> {
  const counts = new Map<string, number>()
  for (const { terms } of sentences) for (const term of terms) counts.set(term, (counts.get(term) ?? 0) + 1)
  return counts
}

const canStandAlone = ({ words, terms }: Sentence): boolean =>
  words.length >= SHORTEST_SENTENCE && terms.length >= FEWEST_TERMS

/** A sentence that the recogniser was unsure of is likely to be garbled. */
function scoreOf({ words, text, terms }: Sentence, weightOf: (term: string) => number): number {
  const confidence = sum(words, (word) => word.confidence ?? 1) / words.length
  const standing = LEANS_ON_OTHERS.test(text) ? DEPENDENT : 1
  return (sum(terms, weightOf) / Math.max(EASY_LENGTH, words.length)) * confidence * standing
}

function quote({ words, text }: Sentence): Statement {
  const evidence = [...groupBy(words, ({ node }) => node)].map(([node, own]): Statement['evidence'][number] => ({
    node: node.id,
    range: [own[0]!.range[0], own.at(-1)!.range[1]],
  }))
  return { role: 'summary', text, evidence, basis: 'quoted' }
}
