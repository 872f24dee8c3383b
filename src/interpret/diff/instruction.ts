// The instruction that turns one geometric figure into another, from the constructions that its changes belong to.
import { groupBy } from '../../marks/collections.ts'
import type { Change, Construction } from '../../record/types.ts'
import { listed, withArticle } from '../../write/plain.ts'
import { type Statement, state } from '../draft.ts'
import { WORDINGS, type Wording } from './wordings.ts'

/** The steps that are told by what stood there before and after. */
const EDITS: Record<string, (change: Change, of: string[]) => string> = {
  mark: ({ before, after }) => (after ? `Mark that ${after}` : `Remove the mark that ${before}`),
  measure: ({ before, after }) => `Change ${before} to ${after}`,
  resize: ({ label, after }) => `Change the radius of ${after ? `${label} ${after}` : `the ${label}`}`,
  rename: (_, [old, label]) => `Rename point ${old} to ${label}`,
  label: (_, [label]) => `Label the point ${label}`,
  unlabel: (_, [label]) => `Remove the label ${label}`,
  move: ({ after }) => `Move point ${after}`,
}

const LABEL = /\p{Lu}[′″₀-₉]*(?!\p{Ll})/gu

/** Nothing for changes that are not those of a geometric figure. */
export function describeConstructions(changes: readonly Change[]): Statement[] {
  const own = changes.filter(({ construction }) => construction)
  return state('instruction', (draft) => {
    draft.cite(own)
    const steps = [...groupBy(own, ({ construction }) => construction!.step).values()]
    return steps.map(([first]) => `${sentenceOf(first!, first!.construction!)}.`).join(' ')
  })
}

function sentenceOf(change: Change, construction: Construction): string {
  const { name, of, line, points = [] } = construction
  const wording = WORDINGS[name]
  if (!wording) return EDITS[name]!(change, of ?? [])
  const isRemoved = change.change === 'removed'
  const verb = isRemoved ? 'Remove' : (wording.verb ?? 'Draw')
  const labels = points.map(({ label }) => label)
  if (!of) return `${verb} ${withArticle(wording.noun)}${line ? `, ${line}` : andPoints(', with', labels)}`

  const spaced = (words = '') => words && ` ${words}`
  const names = { line: spaced(line), point: spaced(labels[0]), points: spaced(listed(labels)) }
  if (!isRemoved)
    return withPoints(wording.order?.(of, names) ?? `${verb} ${wording.phrase(of, names)}`, construction, wording)
  // A point that is all that was placed has been named by the phrase.
  const unsaid = labels.filter((label) => !wording.verb || !wording.phrase(of, names).match(LABEL)?.includes(label))
  return `${verb} ${wording.phrase(of, names)}${andPoints(', and', unsaid)}`
}

const andPoints = (joint: string, labels: string[]): string =>
  labels.length > 0 ? `${joint} the point${labels.length > 1 ? 's' : ''} ${listed(labels)}` : ''

/** Goes on to say where the new points are: ', meeting AC at D'. */
function withPoints(opening: string, { of = [], points = [] }: Construction, wording: Wording): string {
  const { meeting = ', meeting', others = ', through', saysWhere } = wording
  const named: string[] = opening.match(LABEL) ?? []
  const free = points.flatMap(({ label, on }) => (on || named.includes(label) ? [] : label))
  const met = points.flatMap(({ label, on }) =>
    !on || (saysWhere && named.includes(label) && of.includes(on)) ? [] : `${on} at ${label}`,
  )
  const clause = (words: string, items: string[]) => (items.length > 0 ? `${words} ${listed(items)}` : '')
  return opening + clause(others, free) + clause(meeting, met)
}
