// From tokens to timed words.
import { splitWhere, sum } from '../../marks/collections.ts'
import { isUnspaced } from '../../record/spoken.ts'
import { firstFrames, strengthsOf } from './align.ts'
import type { Choice } from './search.ts'
import { type Tokens, textOf } from './tokens.ts'
import { FRAME_SECONDS, type HeardWord } from './types.ts'

/** One character, and the tokens that spell it. */
interface Character {
  text: string
  /** Places in the list of tokens; a token of several characters is shared out evenly. */
  from: number
  to: number
}

const SPOKEN = /[\p{L}\p{N}]/u

export function wordsOf(choices: Choice[], tokens: Tokens, frames: number): Omit<HeardWord, 'language'>[] {
  const pieces = choices.map(({ token }) => tokens.pieces[token] ?? '')
  const words = splitWhere(charactersOf(pieces), startsWord).filter((word) => word.some(isSpoken))
  if (words.length === 0) return []
  const strengths = strengthsOf(choices, frames)
  const edges = [...firstFrames(strengths), frames]
  const secondsAt = (place: number) => {
    const [from, to] = [edges[Math.floor(place)]!, edges[Math.ceil(place)]!]
    return (from + (to - from) * (place % 1)) * FRAME_SECONDS
  }
  return words.map((word) => {
    const [from, to] = [word.find(isSpoken)!.from, word.findLast(isSpoken)!.to]
    const own = choices.slice(Math.floor(from), Math.ceil(to))
    const centreOf = (index: number) => {
      const span = strengths[index]!.subarray(edges[index], edges[index + 1])
      return (edges[index]! + Math.max(0, span.indexOf(Math.max(...span))) + 0.5) * FRAME_SECONDS
    }
    return {
      text: word.map(({ text }) => text).join(''),
      time: [secondsAt(from), secondsAt(to)],
      heart: [centreOf(Math.floor(from)), centreOf(Math.ceil(to) - 1)],
      confidence: Math.exp(sum(own, ({ odds }) => odds) / own.length),
    }
  })
}

const isSpoken = ({ text }: Character): boolean => SPOKEN.test(text)

/** A token may hold a part of a character, or several. */
function charactersOf(pieces: string[]): Character[] {
  const places = pieces.flatMap((piece, index) => [...piece].map((_, byte) => index + byte / piece.length))
  const characters = [...pieces.join('').matchAll(/[^\x80-\xbf][\x80-\xbf]*/g)].map(({ 0: bytes, index }) => ({
    text: textOf(bytes),
    from: places[index]!,
    to: places[index + bytes.length] ?? Math.floor(places.at(-1)!) + 1,
  }))
  return characters.filter(({ text }) => !text.includes('\ufffd'))
}

/** Marks that stand alone go with the word before them, and those that open go with the word after. */
function startsWord(character: Character, word: Character[]): boolean {
  const last = word.findLast(isSpoken)
  if (!last) return false
  if (/\s/.test(character.text)) return true
  return isSpoken(character) && (isUnspaced(character.text) || isUnspaced(last.text))
}
