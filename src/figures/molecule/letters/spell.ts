// The ways in which a label's letters may be read. Shapes that differ only in size are told apart by their row.
import { least } from '../../../marks/collections.ts'
import { heightOf, middleY } from '../../../marks/geometry.ts'
import type { Letter } from '../../types.ts'
import type { Tag } from '../tags.ts'
import type { Guess, Guessed } from './classify.ts'

/** One text for each letter, which may be empty. */
export interface Spelling {
  texts: string[]
  cost: number
}

/** What else a shape may be, and what that costs. */
const ALIKE: Record<string, string> = {
  C: 'c',
  O: 'o0',
  S: 's',
  P: 'p',
  X: 'x',
  Z: '2',
  l: 'I1i',
  I: 'l1',
  1: 'lI',
  i: 'l',
}
const ALIKE_COST: Record<string, number> = { 0: 1, 1: 1.5, i: 1.5, l: 0.7, I: 0.7 }
/** What the engine for lines of text mistakes for what, at this cost. */
const MISREAD: Record<string, string> = { 0: 'O', o: 'O', c: 'C', s: 'S', 5: 'S', 8: 'B', '|': 'l', z: '2' }
const MISREAD_COST = 1
/** What a letter may have been before bad print took a part of it, at this cost. */
const WORN: Record<string, string[]> = { C: ['O'], H: ['H2', 'H3'] }
const WORN_COST = 3.2
/** What a letter costs that is too large, too small or too low for its row; and one that is left out as a speck. */
const [MISFIT, SPECK] = [3.5, 2.5]
/** In capitals: a small letter is lower than this, a script's foot is so far off the line, and a speck is no larger. */
const [SMALL, SHIFTED, LARGEST_SPECK] = [0.86, 0.13, 0.35]
/** So many spellings are kept. */
const BEAM = 40
const RAISED_DIGITS = '⁰¹²³⁴⁵⁶⁷⁸⁹'

/** The cheapest first. */
export function spellingsOf({ letters, stacked }: Tag, capital: number): Spelling[] {
  let spellings: Spelling[] = [{ texts: [], cost: 0 }]
  for (const letter of letters) {
    const row = letters.filter((own) => stacked.includes(own) === stacked.includes(letter))
    const base = least(row, (own) => (/[A-Z]/.test(own.text) ? -heightOf(own) : 0))!
    const guesses = guessesFor(letter, base, Math.max(heightOf(base), capital * 0.8))
    spellings = spellings
      .flatMap(({ texts, cost }) =>
        guesses.map((guess) => ({ texts: [...texts, guess.text], cost: cost + guess.cost })),
      )
      .sort((a, b) => a.cost - b.cost)
      .slice(0, BEAM)
  }
  return spellings
}

function guessesFor(letter: Letter | Guessed, base: Letter, capital: number): Guess[] {
  const isRaised = middleY(letter) < base.top + capital * 0.33 && heightOf(letter) < capital * SMALL
  const written = ({ text, cost }: Guess): Guess[] => {
    if (/[+⊕]/.test(text)) return [{ text: '⁺', cost }]
    if (text === '⊖') return [{ text: '⁻', cost }]
    if (/[-−–]/.test(text))
      return [
        { text: '⁻', cost: cost + (isRaised ? 0 : 1) },
        { text: '', cost: cost + (isRaised ? 1 : 0) },
      ]
    if (/[=≡—*.,·•]/.test(text)) return [{ text: '', cost }]
    const plain = { text: text.normalize('NFKC'), cost }
    // An isotope's number is raised, as is that of R1.
    return isRaised && /^\d$/.test(text)
      ? [
          { text: RAISED_DIGITS[+text]!, cost },
          { ...plain, cost: cost + 0.5 },
        ]
      : [plain]
  }
  if (!('guesses' in letter) && letter.confidence === undefined) return written({ text: letter.text, cost: 0 })

  const misread = MISREAD[letter.text]
  const seen =
    'guesses' in letter
      ? letter.guesses
      : [{ text: letter.text, cost: 0 }, ...(misread ? [{ text: misread, cost: MISREAD_COST }] : [])]
  const isSmall = heightOf(letter) < capital * SMALL
  const isLow = letter.bottom > base.bottom + capital * SHIFTED
  const misfits = (text: string) => {
    if (!('guesses' in letter)) return false
    if (/[A-Zbdfhkl]/.test(text)) return isSmall || (isLow && letter.top > base.top + capital * SHIFTED * 2)
    if (/[acemnorsux]/.test(text)) return !isSmall || isLow || isRaised
    return /[gpy]/.test(text) ? !isLow : /\d/.test(text) && !isLow && !isSmall
  }
  const costs = new Map<string, number>()
  for (const { text, cost } of seen) {
    for (const own of text + (ALIKE[text] ?? '')) {
      const whole = cost + (own === text ? 0 : (ALIKE_COST[own] ?? 0)) + (misfits(own) ? MISFIT : 0)
      costs.set(own, Math.min(whole, costs.get(own) ?? Infinity))
    }
  }

  const worn =
    'guesses' in letter
      ? (WORN[letter.text] ?? []).map((text) => ({ text, cost: letter.guesses[0]!.cost + WORN_COST }))
      : []
  const isSpeck = Math.max(heightOf(letter), letter.right - letter.left) < capital * LARGEST_SPECK
  return [
    ...[...costs].flatMap(([text, cost]) => written({ text, cost })),
    ...worn,
    ...(isSpeck ? [{ text: '', cost: SPECK }] : []),
  ]
}
