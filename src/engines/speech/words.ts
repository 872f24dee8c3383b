// From tokens to words.
import { splitWhere, sum } from '../../marks/collections.ts'
import { isUnspaced } from '../../record/spoken.ts'
import { momentsOf } from './align.ts'
import type { Choice } from './search.ts'
import { hasSound, type Tokens, textOf } from './tokens.ts'
import type { HeardWord, Span } from './types.ts'

/** Seconds from one character to the next in a token of several, at most: a slow syllable. */
const SYLLABLE = 0.25

interface Character {
  text: string
  /** The tokens that spell it. */
  choices: Choice[]
  /** Seconds. */
  moment: number
}

const isSpoken = ({ text }: Pick<Character, 'text'>): boolean => /[\p{L}\p{N}]/u.test(text)

/** `spans` are where the words may lie. */
export function wordsOf(choices: Choice[], tokens: Tokens, spans: Span[]): Omit<HeardWord, 'language'>[] {
  const sounded = choices.filter(({ token }) => hasSound(token, tokens))
  if (sounded.length === 0) return []
  const moments = momentsOf(
    sounded.map(({ focus }) => focus),
    spans,
  )
  const characters = charactersOf(choices, tokens, new Map(sounded.map((choice, index) => [choice, moments[index]!])))
  return splitWhere(characters, startsWord).flatMap((word) => {
    const spoken = word.filter(isSpoken)
    const own = [...new Set(spoken.flatMap(({ choices }) => choices))]
    if (own.length === 0) return []
    return {
      text: word.map(({ text }) => text).join(''),
      heart: [spoken[0]!.moment, spoken.at(-1)!.moment],
      confidence: Math.exp(sum(own, ({ odds }) => odds) / own.length),
    }
  })
}

/** A token may hold a part of a character, or several. */
function charactersOf(choices: Choice[], { pieces }: Tokens, moments: Map<Choice, number>): Character[] {
  const owners = choices.flatMap((choice) => [...(pieces[choice.token] ?? '')].map(() => choice))
  const bytes = choices.map(({ token }) => pieces[token] ?? '').join('')
  let moment: number = moments.values().next().value!
  const characters = [...bytes.matchAll(/[^\x80-\xbf][\x80-\xbf]*/g)].map(({ 0: own, index }) => {
    moment = moments.get(owners[index]!) ?? moment
    return { text: textOf(own), choices: owners.slice(index, index + own.length), moment }
  })
  return spreadOut(characters.filter(({ text }) => !text.includes('\ufffd')))
}

/** Where each character is a word, those of one token follow each other. */
function spreadOut(characters: Character[]): Character[] {
  const runs = splitWhere(characters, ({ moment }, [first]) => moment !== first!.moment)
  return runs.flatMap((run, index) => {
    const words = run.filter((character) => isSpoken(character) && isUnspaced(character.text))
    const step = Math.min(SYLLABLE, ((runs[index + 1]?.[0]?.moment ?? Infinity) - run[0]!.moment) / words.length)
    for (const [place, word] of words.entries()) word.moment += place * step
    return run
  })
}

/** Marks go with the word before them, unless a space parts them from it. */
function startsWord(character: Character, word: Character[]): boolean {
  const last = word.findLast(isSpoken)
  if (!last) return false
  if (/\s/.test(character.text)) return true
  return isSpoken(character) && (isUnspaced(character.text) || isUnspaced(last.text))
}
