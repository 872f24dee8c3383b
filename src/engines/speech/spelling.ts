// The small decoders know little of a language, and spell what they half hear into words that do not exist.
import { isListed } from '../dictionary.ts'
import type { Tokens } from './tokens.ts'

/** Natural logarithms of odds. A term that is clearly spoken is far ahead of its rivals, and survives it. */
const UNLISTED_COST = 2.5
const RAREST_LIST = 70
/** No word has more. */
const TOKENS_LOOKED_AT = 10

/** What each next token adds to the score of a `line`, for the words that it makes. */
export function spellingAfter(line: number[], language: string, tokens: Tokens): (token: number) => number {
  const pieceOf = (token: number) => tokens.pieces[token] ?? '\n'
  const bytes = line.slice(-TOKENS_LOOKED_AT).map(pieceOf).join('')
  // Names are in no list.
  const [, word] = (language === 'en' && / ([a-z]{3,})$/.exec(bytes)) || []
  if (!word || tokens.ids.has(` ${word}`) || isListed(word, RAREST_LIST)) return () => 0
  return (token) => (/^[a-z'-]/.test(pieceOf(token)) ? 0 : -UNLISTED_COST)
}
