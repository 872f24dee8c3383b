// The one claim that sums a diff up.
import { groupBy } from '../../marks/collections.ts'
import type { Change, Comparison } from '../../record/types.ts'
import { clauseOf, subjectsOf, verdictOf } from '../../write/diff/words.ts'
import { capitalised, listed } from '../../write/plain.ts'
import { type Draft, type Statement, state } from '../draft.ts'

/** More changes than this, or more characters than the second, are counted and not told. */
const [MOST_TOLD, LONGEST_TOLD] = [3, 300]

export function sumUp(comparison: Comparison, changes: Change[]): Statement[] {
  return state('summary', (draft) => {
    if (changes.length === 0) {
      draft.cite([comparison])
      return verdictOf(comparison)
    }
    draft.cite(changes)
    const told = listed(changes.map((change) => clauseOf(change, comparison.by === 'pixels')))
    if (changes.length === 1 || (changes.length <= MOST_TOLD && told.length <= LONGEST_TOLD))
      return `${capitalised(told)}.`
    return `The ${subjectsOf(comparison)} have ${draft.count(changes, 'change')}: ${tallyOf(changes, draft)}.`
  })
}

/** Such as '2 added (text and dog) and 1 moved (chair)'. */
function tallyOf(changes: Change[], draft: Draft): string {
  const tallies = [...groupBy(changes, ({ change }) => change)].map(([kind, own]) => {
    const labels = [...new Set(own.map(({ label }) => label))].filter((label) => label !== 'region')
    return `${draft.derive('count', own)} ${kind}${labels.length > 0 ? ` (${labels.join(', ')})` : ''}`
  })
  return listed(tallies)
}
