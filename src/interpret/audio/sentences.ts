// Talk as sentences.
import { splitWhere } from '../../marks/collections.ts'
import { endingOf, textOfSaid } from '../../record/spoken.ts'
import { speakerOf, type Uttered } from '../../write/video/words.ts'
import { termsIn } from './terms.ts'

/** Words. A longer sentence is no summary. */
const LONGEST_SENTENCE = 50
/** Words. Up to here a sentence is read with ease. */
export const EASY_LENGTH = 18
/** Seconds of pause that end a sentence whose mark is missing. */
const SENTENCE_PAUSE = 2

export interface Sentence {
  words: Uttered[]
  text: string
  terms: string[]
  /** How many words come before it. */
  offset: number
}

export function sentencesOf(words: readonly Uttered[]): Sentence[] {
  const marked = splitWhere(words, (word, sentence) => {
    const last = sentence.at(-1)!
    const isOver = endingOf(last.text, word.text) === 'sentence' || word.time[0] - last.time[1] >= SENTENCE_PAUSE
    return isOver || speakerOf(word) !== speakerOf(last)
  })
  let offset = 0
  return marked.flatMap(cutRunOn).map((own) => {
    const text = textOfSaid(own)
    offset += own.length
    return { words: own, text, terms: termsIn(text), offset: offset - own.length }
  })
}

/** Talk with no full stops is cut where it has a comma or a break. */
function cutRunOn(words: Uttered[]): Uttered[][] {
  if (words.length <= LONGEST_SENTENCE) return [words]
  return splitWhere(words, (word, piece) => {
    const last = piece.at(-1)!
    const isBreak = word.node !== last.node || endingOf(last.text) !== undefined
    return piece.length >= (isBreak ? EASY_LENGTH : LONGEST_SENTENCE)
  })
}
