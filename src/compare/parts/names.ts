// Whether two texts in two figures are the same words.
import { isListed } from '../../engines/dictionary.ts'
import { editDistance } from '../../marks/edit-distance.ts'
import type { Node } from '../../record/types.ts'
import { walk } from '../../record/walk.ts'

/** Letters. In a shorter word, one wrong letter cannot be told from another name. */
const SHORTEST_SLIPPED = 4
/** A text may have one slip in so many letters, and always one. */
const LETTERS_PER_SLIP = 10
/** The size of dictionary that holds the words people put in figures. */
const EVERYDAY_WORDS = 35

const LOOKALIKES: [RegExp, string][] = [
  [/[il1|!]/g, 'l'],
  [/0/g, 'o'],
  [/rn/g, 'm'],
  [/vv/g, 'w'],
]
/** OCR drops and invents these. Between digits they are part of a number. */
const SPECKS = /(?<!\d)[.,:;_-](?!\d)|[.,:;_-](?=\D|$)|['"`?()[\]]/g

export type Sameness = (a: string, b: string) => boolean

/** Only OCR gives a text a confidence. */
export const isFromPixels = (figure: Node): boolean =>
  [...walk([figure])].some(({ confidence }) => confidence !== undefined)

/** Where a line wraps cannot be told from a space, so spaces do not count. */
export const evened = (text: string): string =>
  text
    .normalize('NFKC')
    .replace(/[−–—‐]/g, '-')
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/\s+/g, '')

/** For texts of these figures: equal, or as near as OCR leaves them, if it read either. */
export function samenessIn(figures: Node[]): Sameness {
  const forgives = figures.some(isFromPixels)
  return (a, b) => a === b || evened(a) === evened(b) || (forgives && isSlip(a, b))
}

const folded = (text: string): string =>
  LOOKALIKES.reduce((so, [from, to]) => so.replace(from, to), evened(text).toLowerCase().replace(SPECKS, ''))

/** Other digits, or one real word for another, are an edit and no slip. */
function isSlip(a: string, b: string): boolean {
  const [first, second] = [folded(a), folded(b)]
  if (first === second) return true
  const length = Math.max(first.length, second.length)
  if (length < SHORTEST_SLIPPED || editDistance(first, second) > Math.max(1, length / LETTERS_PER_SLIP)) return false
  return !(isSound(wordsOnlyIn(a, b)) && isSound(wordsOnlyIn(b, a)))
}

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\d]+|[<>=≤≥+]/gu) ?? []

const wordsOnlyIn = (text: string, other: string): string[] =>
  wordsOf(text).filter((word) => !wordsOf(other).includes(word))

/** Whether each could have been meant: a number, a code such as Q3, a sign, a word, or a script that we cannot judge. */
const isSound = (words: string[]): boolean =>
  words.every((word) => /^(?:[a-z]?\d*|[^a-z]+)$/.test(word) || isListed(word, EVERYDAY_WORDS))
