// A row of a table that a page break has cut in two.
import type { Cell } from '../../record/types.ts'
import { ENDS_SENTENCE, STARTS_LOWERCASE } from '../text/characters.ts'
import { runOn } from './edit.ts'

/** Characters: enough for the several lines that a break can fall between. */
const LONG_CELL = 80

/**
 * Adds the cells of the row that opens a page to those that ended the last, if they are the rest of them: none is a
 * number, there is no new label, and a sentence runs on in one, or else the table `isLabelled` in every row and
 * the cells are long. Returns whether they were.
 */
export function mendCutRow(ending: Cell[], opening: Cell[], isLabelled: boolean): boolean {
  const pairs = opening
    .filter(({ text }) => text !== '')
    .map((rest) => ({ rest, start: ending.find(({ column }) => column === rest.column) }))
  const runsOn = ({ start, rest }: (typeof pairs)[number]) =>
    STARTS_LOWERCASE.test(rest.text) && !STARTS_LOWERCASE.test(start!.text) && !ENDS_SENTENCE.test(start!.text)
  const fits = ({ start, rest }: (typeof pairs)[number]) =>
    start?.text && start.colSpan === rest.colSpan && !rest.rowSpan && (start.value ?? rest.value) === undefined
  if (pairs.length === 0 || !pairs.every(fits)) return false
  if (!pairs.some((pair) => runsOn(pair) || (isLabelled && pair.start!.text.length > LONG_CELL))) return false
  if (pairs.some((pair) => pair.rest.column === 0 && !runsOn(pair))) return false
  for (const { start, rest } of pairs) runOn(start!, rest)
  return true
}
