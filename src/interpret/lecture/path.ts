// The learning path: what to know first, which concepts build on which, what to practise, and what comes next.
import { groupBy } from '../../marks/collections.ts'
import { listed } from '../../write/plain.ts'
import type { Statement } from '../draft.ts'
import type { Concept } from './concepts.ts'
import type { Course } from './course.ts'
import { mentionOf } from './phrases.ts'
import { evidenceOf, inMarks, type Quote } from './quotes.ts'
import { type Cues, stated } from './stated.ts'

const BEFORE: Cues = {
  purpose: 'prerequisite',
  most: 2,
  spoken:
    /\b(?:(?:I|we)(?:['’]ll| will|['’]m going to| am going to|['’]m)? assum(?:e|ing) (?:that )?(?:you|every(?:one|body))|you (?:should|need to|must|have to) (?:already )?(?:be (?:familiar|comfortable)|have (?:seen|taken|read|watched))|you (?:should|must) already know|you (?:don['’]t|do not|won['’]t) need (?:any |to know )|prerequisites?|last (?:time|week|lecture|class),? we (?:\w+ed|saw|went))|需要先|先修|预备知识|上[一]?[节次讲]课?我们/i,
}
const PRACTICE: Cues = {
  purpose: 'exercise',
  most: 3,
  spoken:
    /\b(?:for (?:your |the )?homework|(?:your|the) (?:homework|assignment|exercise) (?:\w+ ){0,3}is to|as an exercise|try (?:\w+ing|to \w+|it|this) .*\b(?:at home|yourself|yourselves|(?:on|at) your own)|I(?:['’]d| would)? (?:like|want|encourage) you to (?:try|practi[sc]e|work|write|solve))|作业是|课后(?:请|大家|完成)|留[一个道]+(?:作业|练习)/i,
}
const NEXT: Cues = {
  purpose: 'next',
  most: 2,
  spoken:
    /\b(?:next (?:time|week)|in the next (?:lecture|class|video|lesson|segment|session|module|episode)),? (?:we|I|you)\b|\b(?:we|I)(?:['’]ll| will) .{8,} (?:next (?:time|week)|in the next (?:lecture|class|video|lesson))|下[一]?[节次讲]课?[，,]?(?:我们|咱们|将|会)/i,
}
/** Of the concepts that build on one, so many are named. */
const MOST_BUILT = 5

export function tellPath(course: Course, concepts: readonly Concept[], told: Set<Quote>): Statement[] {
  return [
    ...stated('prerequisite', BEFORE, course, told),
    ...orderOf(concepts),
    ...stated('exercise', PRACTICE, course, told),
    ...stated('next', NEXT, course, told),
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
