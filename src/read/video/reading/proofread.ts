// A line with a word that English lacks is read a second time, at ease, and each such word may give way to a known one.
import { DESK, isListed } from '../../../engines/dictionary.ts'
import { type Character, confidenceOf, type OcrEngine, type ReadLine, spelt } from '../../../engines/ocr/types.ts'
import { splitWhere } from '../../../marks/collections.ts'
import { normalizedDistance } from '../../../marks/edit-distance.ts'
import { partOf } from '../../../marks/pixels/strip.ts'
import type { Gray } from '../../../marks/types.ts'

const WORD = /^\P{L}?(\p{L}[\p{Ll}I\d]{2,})\P{L}*$/u
/** A second reading differs from the first by at most this share. */
const MISREAD = 0.45
/** Shares of a line's height by which the second look is grown on each side. */
const GROWTH = 0.1

const wordsOf = (characters: Character[]) => splitWhere(characters, ({ spaced }) => spaced)
const coreOf = (word: Character[]) => WORD.exec(spelt(word).trim())?.[1]?.toLowerCase()
const isKnown = (word: Character[]) => isListed(coreOf(word) ?? '', DESK)
const isSuspect = (word: Character[]) => coreOf(word) !== undefined && !isKnown(word)

export async function proofread(lines: ReadLine[], gray: Gray, engine: OcrEngine): Promise<ReadLine[]> {
  const doubtful = lines.filter(({ characters }) => wordsOf(characters).some(isSuspect))
  const strips = doubtful.map((line) =>
    partOf(line, { left: 0, right: line.length, top: -line.height * GROWTH, bottom: line.height * (1 + GROWTH) }),
  )
  const seconds = (await engine.readStrips(gray, strips)).map(wordsOf)
  return lines.map((line) => {
    const second = seconds[doubtful.indexOf(line)]
    if (!second) return { ...line, characters: wordsOf(line.characters).flatMap(withCapitalIs) }
    const characters = wordsOf(line.characters).flatMap((word) => {
      const middle = (word[0]!.from + word.at(-1)!.to) / 2
      const other = second.find((own) => own[0]!.from <= middle && own.at(-1)!.to >= middle)
      const isBetter =
        other &&
        isSuspect(word) &&
        isKnown(other) &&
        confidenceOf(other) > confidenceOf(word) - 0.1 &&
        normalizedDistance(spelt(word).trim(), spelt(other).trim()) <= MISREAD
      return isBetter ? [{ ...other[0]!, spaced: word[0]!.spaced }, ...other.slice(1)] : withCapitalIs(word)
    })
    return { ...line, characters }
  })
}

/** In a face without serifs, an I is an l. These have the capital: AI, UI, I/O, Roman numerals and other acronyms. */
const HAS_CAPITAL_I =
  /^\P{L}?(?:[AU]l|l\/O|[lI]{2,3}|V[lI]{1,3}|l[VX]|(?=(?:l*[A-Z]){2})[A-Zl]{3,5}(?<![A-Z]{2}Cl|HCl|KCl))\P{L}*$/u

const withCapitalIs = (word: Character[]): Character[] =>
  HAS_CAPITAL_I.test(spelt(word).trim()) ? word.map((own) => (own.text === 'l' ? { ...own, text: 'I' } : own)) : word
