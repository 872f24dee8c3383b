// An engine reads a raised or lowered figure, as in m² or H₂O or a footnote's mark, like any other. Its ink tells.
import { median, splitWhere } from '../../marks/collections.ts'
import { heightOf } from '../../marks/geometry.ts'
import type { Letter } from './fit.ts'
import type { Phrase } from './type.ts'

/** Ems: the height of a script's ink, and how far its foot is over or under those of the letters before it. */
const [LOWEST, HIGHEST] = [0.3, 0.62]
const [RAISED, LOWERED] = [0.22, 0.09]
const MOST_FIGURES = 3
/** So many letters give the baseline beside it. */
const NEIGHBOURS = 3
const ON_BASELINE = /^[a-eh-ik-or-xzA-IK-PR-Z]$/
/** What a subscript follows. After a small letter, a low figure may be an old-style one. */
const ELEMENT = /^[A-Z)]$/

const isFigure = ({ text }: Letter): boolean => /^\d$/.test(text)
const feetOf = (letters: Letter[]): number[] =>
  letters.flatMap(({ inked, text, bottom }) => (inked && ON_BASELINE.test(text) ? bottom : []))

/** For each figure of a phrase that is a script, how far its baseline lies under the phrase's, in pixels. */
export function findScripts({ letters, size }: Phrase): Map<Letter, number> {
  const isSmall = (figure: Letter) => heightOf(figure) > size * LOWEST && heightOf(figure) < size * HIGHEST
  const shifts = new Map<Letter, number>()
  // Only a whole number counts, since a faint figure inside one may have lost its foot.
  for (const run of splitWhere(letters, (letter, [first]) => letter.spaced || !isFigure(letter) || !isFigure(first!))) {
    if (run.length > MOST_FIGURES || !run.every((letter) => isFigure(letter) && isSmall(letter))) continue
    const before = letters.slice(0, letters.indexOf(run[0]!))
    // A footnote opens with its mark.
    const feet = before.length > 0 ? feetOf(before).slice(-NEIGHBOURS) : feetOf(letters).slice(0, NEIGHBOURS)
    if (feet.length === 0) continue
    const shift = Math.max(...run.map(({ bottom }) => bottom)) - median(feet)
    const isLowered = shift > size * LOWERED && !run[0]!.spaced && ELEMENT.test(before.at(-1)?.text ?? '')
    if (isLowered || shift < -size * RAISED) for (const figure of run) shifts.set(figure, shift)
  }
  return shifts
}
