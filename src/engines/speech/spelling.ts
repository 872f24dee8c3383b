// The small decoders know little of a language, and spell what they half hear into words that do not exist.
import { segmentWords } from '../../record/spoken.ts'
import { isListed } from '../dictionary.ts'
import { type Tokens, textOf } from './tokens.ts'
const X = process.env

/** Natural logarithms of odds. A term that is clearly spoken is far ahead of its rivals, and survives it. */
const UNLISTED_COST = 2.5
/** The same, for a Chinese character that goes on with a word, where others of its sound would stand alone. */
const JOINING_REWARD = Number(X.JOIN ?? 1)
const RAREST_LIST = 70
/** No word has more. */
const TOKENS_LOOKED_AT = 10

/** What each next token adds to the score of a `line`, for the words that it makes. */
export function spellingAfter(line: number[], language: string, tokens: Tokens): (token: number) => number {
  const pieceOf = (token: number) => tokens.pieces[token] ?? '\n'
  const bytes = line.slice(-TOKENS_LOOKED_AT).map(pieceOf).join('')
  if (language === 'zh') return (token) => JOINING_REWARD * (joinsIn(bytes + pieceOf(token)) - joinsIn(bytes))
  // Names are in no list.
  const [, word] = (language === 'en' && / ([a-z]{3,})$/.exec(bytes)) || []
  if (!word || tokens.ids.has(` ${word}`) || isListed(word, RAREST_LIST)) return () => 0
  return (token) => (/^[a-z'-]/.test(pieceOf(token)) ? 0 : -UNLISTED_COST)
}

/** How many characters are not the first of their word. */
function joinsIn(bytes: string): number {
  const characters = textOf(bytes).replace(/\P{sc=Han}/gu, ' ')
  return characters.replaceAll(' ', '').length - segmentWords(characters).length
}
