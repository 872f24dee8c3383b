// The words on slides that a recogniser is likely not to know.
import { isListed } from '../../../engines/dictionary.ts'
import { commonest, groupBy } from '../../../marks/collections.ts'
import type { Slide } from '../../../record/types.ts'
import { walk } from '../../../record/walk.ts'
import { lettersOf, soundOf } from './sound.ts'

/** Sizes of word list: of the words that any recogniser knows, and of all that are English. */
export const [COMMON, ENGLISH] = [35, 70]
/** Shorter terms sound like too many other words, and a common word is misheard only if it is long. */
const [FEWEST_LETTERS, FEWEST_IF_COMMON] = [5, 9]
const WORD = /(?<![\p{L}\p{N}_])\p{Script=Latin}+(?![\p{L}\p{N}_])/gu

export interface Term {
  /** As it is to be written. */
  text: string
  letters: string
  sound: string
}

export interface Vocabulary {
  /** For each slide. */
  terms: Term[][]
  /** The letters of every word on any slide. */
  written: Set<string>
}

export function vocabularyOf(slides: Slide[]): Vocabulary {
  const byId = new Map(slides.map((slide) => [slide.id, slide]))
  const words = slides.map((slide) =>
    [...walk(byId.get(slide.repeats ?? slide.id)?.children ?? [])].flatMap((node) =>
      'text' in node && node.type !== 'formula' ? (node.text?.match(WORD) ?? []) : [],
    ),
  )
  const spellings = groupBy(words.flat(), lettersOf)
  const terms = new Map<string, Term>()
  for (const [letters, all] of spellings) {
    if (letters.length < (isListed(letters, COMMON) ? FEWEST_IF_COMMON : FEWEST_LETTERS)) continue
    terms.set(letters, { text: spellingOf(letters, all), letters, sound: soundOf(letters) })
  }
  return {
    terms: words.map((own) => [...new Set(own.map(lettersOf))].flatMap((letters) => terms.get(letters) ?? [])),
    written: new Set(spellings.keys()),
  }
}

/** A title's capitals are not the word's own. */
function spellingOf(letters: string, all: string[]): string {
  const text = commonest(all, (spelling) => spelling)!
  return isListed(letters, ENGLISH) || all.includes(text.toLowerCase()) ? text.toLowerCase() : text
}
