// The learning path: what to know first, which concepts build on which, what to practise, and what comes next.
import { groupBy } from '../../marks/collections.ts'
import { listed } from '../../write/plain.ts'
import type { Statement } from '../draft.ts'
import type { Concept } from './concepts.ts'
import type { Course } from './course.ts'
import { EXERCISE, NEXT, PREREQUISITE } from './cues.ts'
import { mentionOf } from './phrases.ts'
import { evidenceOf, inMarks, type Quote } from './quotes.ts'
import { type Cues, stated } from './stated.ts'

const BEFORE: Cues = { purpose: 'prerequisite', spoken: PREREQUISITE, most: 2 }
const PRACTICE: Cues = { purpose: 'exercise', spoken: EXERCISE, most: 3 }
const AFTER: Cues = { purpose: 'next', spoken: NEXT, most: 2, isLate: true }
/** Of the concepts that build on one, so many are named. */
const MOST_BUILT = 5

export function tellPath(course: Course, concepts: readonly Concept[], told: Set<Quote>): Statement[] {
  return [
    ...stated('prerequisite', BEFORE, course, told),
    ...orderOf(concepts),
    ...stated('exercise', PRACTICE, course, told),
    ...stated('next', AFTER, course, told),
  ]
}

/** A concept builds on the earlier ones that its definition uses, less those that these build on. */
function orderOf(concepts: readonly Concept[]): Statement[] {
  const beneath = new Map<Concept, Set<Concept>>()
  const steps = concepts.flatMap((concept, at) => {
    const { term, quote } = concept
    const used = concepts.slice(0, at).flatMap((ground) => {
      const mention = ground.quote.text !== quote.text && !mentionOf(ground.term, term) && mentionOf(ground.term, quote)
      return mention ? [{ ground, term, mention }] : []
    })
    const deeper = new Set(used.flatMap(({ ground }) => [...beneath.get(ground)!]))
    beneath.set(concept, new Set([...deeper, ...used.map(({ ground }) => ground)]))
    return used.filter(({ ground }) => !deeper.has(ground))
  })
  const byGround = groupBy(steps, ({ ground }) => ground)
  return concepts.flatMap((ground) => {
    const own = byGround.get(ground)?.slice(0, MOST_BUILT) ?? []
    if (own.length === 0) return []
    const text = `${inMarks(ground.term)} is needed for ${listed(own.map(({ term }) => inMarks(term)))}.`
    return { role: 'path', text, evidence: evidenceOf(ground.term, ...own.flatMap((it) => [it.term, it.mention])) }
  })
}
