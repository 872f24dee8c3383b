// What a piece of ink may be: by its shape, by what the engine read there, and by the habits of its page.
import { groupBy, sum } from '../../../marks/collections.ts'
import { heightOf, indexRects, overlapX, overlapY, widthOf } from '../../../marks/geometry.ts'
import type { Ink } from '../../../marks/symbols/ink.ts'
import { classify, type Guess, kindOf } from './classify.ts'
import { type Hint, isBar, isDot, type Sign } from './items.ts'

export interface Reader {
  em: number
  read(ink: Ink): Sign
}

/** Costs: of each symbol, so that fewer are preferred; and the most doubt that ink can raise. */
export const EACH = 0.8
export const MOST_DOUBT = 7
/** Ink with less doubt than this is left whole. */
export const SOUND = 0.5
/** What a sure hint takes off the cost of its guess, and off that of a way to part the ink. */
const HINTED = 3
const AGREED = 0.7
/** The cost of reading twice what the engine read once. */
const DOUBLED = 2
/** A hint is for ink that it covers by this share, and that covers this share of it. */
const [INK_COVERED, HINT_COVERED] = [0.5, 0.3]
/** A symbol's likelihood is shared among up to so many look-alikes, as o, O and 0 are. */
const LOOK_ALIKES = 3
const MOST_GUESSES = 9
/** Costs: of a round dot being a stop, and more for its being anything else; and of a nought beyond that of an O. */
const [STOP, NO_STOP, NOUGHT] = [0.3, 1.5, 1.5]
/** A comma is higher than this for its width. */
const ROUND = 1.25
/** What engines write for a symbol. */
const SPELLINGS = new Map(`-− –− —− 一− 二= 十+ '′ ’′ ·. *∗ ∆Δ`.split(' ').map((pair) => [pair[0]!, pair[1]!]))

export function readerOf(hints: Hint[], em: number): Reader {
  const hintsAt = indexRects(hints)
  const read = (ink: Ink): Sign => {
    const { left, top, right, bottom, runs, area } = ink
    const { guesses, hint } = isBar(ink, em)
      ? { guesses: [{ kind: kindOf('−'), cost: 0 }], hint: undefined }
      : withHints(
          byShape(ink, em),
          hintsAt(ink).filter((one) => isAbout(one, ink)),
        )
    const doubt = Math.min(MOST_DOUBT, -Math.log(sum(guesses.slice(0, LOOK_ALIKES), ({ cost }) => Math.exp(-cost))))
    return { is: 'sign', left, top, right, bottom, runs, area, guesses, doubt, hint }
  }
  return { em, read }
}

/** The cost of parting some ink into these signs. The engine's agreement counts once, however many claim it. */
export const costOf = (signs: Sign[]): number =>
  sum([...groupBy(signs, ({ hint }) => hint)], ([hint, own]) => {
    const agreement = (hint?.confidence ?? 0) ** 2
    return sum(own, ({ doubt }) => doubt + EACH) + agreement * ((own.length - 1) * DOUBLED - AGREED)
  })

function byShape(ink: Ink, em: number): Guess[] {
  const guesses = classify(ink, em)
  const offering = (text: string, cost: number, more = 0) => [
    ...guesses.flatMap((guess) => (guess.kind === kindOf(text) ? [] : { ...guess, cost: guess.cost + more })),
    { kind: kindOf(text), cost: Math.min(cost, guesses.find(({ kind }) => kind === kindOf(text))?.cost ?? cost) },
  ]
  // A few pixels have no shape to speak of, and in many faces only its neighbours tell a nought from the letter.
  if (isDot(ink, em) && heightOf(ink) < widthOf(ink) * ROUND) return offering('.', STOP, NO_STOP)
  const letter = guesses.find(({ kind }) => kind.text === 'O')
  return letter ? offering('0', letter.cost + NOUGHT) : guesses
}

const isAbout = (hint: Hint, ink: Ink): boolean =>
  overlapX(hint, ink) >= Math.max(widthOf(ink) * INK_COVERED, widthOf(hint) * HINT_COVERED) &&
  overlapY(hint, ink) >= heightOf(ink) * INK_COVERED

function withHints(guesses: Guess[], hints: Hint[]): Pick<Sign, 'guesses' | 'hint'> {
  let agreeing: Hint | undefined
  let added = 0
  for (const hint of hints) {
    const [text, gain] = [SPELLINGS.get(hint.text) ?? hint.text.normalize('NFKC'), HINTED * hint.confidence ** 2]
    for (const guess of guesses) {
      if (guess.kind.text !== text) continue
      added += Math.exp(-guess.cost) * Math.expm1(gain)
      guess.cost -= gain
      if (guess.cost < 0) agreeing = hint
    }
  }
  // What the hints add is taken from all the others, and from the chance that this is no symbol.
  for (const guess of guesses) guess.cost += Math.log1p(added)
  return { guesses: guesses.sort((a, b) => a.cost - b.cost).slice(0, MOST_GUESSES), hint: agreeing }
}
