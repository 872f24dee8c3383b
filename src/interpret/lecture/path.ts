// The learning path: what to know first, which concepts build on which, what to practise, and what comes next.
import { isUnspaced } from '../../record/spoken.ts'
import { listed } from '../../write/plain.ts'
import { tokensIn } from '../audio/terms.ts'
import type { Statement } from '../draft.ts'
import type { Concept } from './concepts.ts'
import type { Course } from './course.ts'
import { evidenceOf, inMarks, partOf, type Quote } from './quotes.ts'
import { type Cues, stated } from './stated.ts'

const BEFORE: Cues = {
  purpose: 'prerequisite',
  most: 2,
  spoken:
    /\b(?:(?:I|we)(?:['’]ll| will|['’]m going to| am going to|['’]m)? assum(?:e|ing) (?:that )?(?:you|every(?:one|body))|you (?:should|need to|must|have to) (?:already )?(?:be (?:familiar|comfortable)|have (?:seen|taken|read|watched))|you (?:should|must) already know|you (?:don['’]t|do not|won['’]t|only) need (?:any |to know )|prerequisites?|last (?:time|week|lecture|class),? we (?:\w+ed|saw|went))|需要先|先修|预备知识|上[一]?[节次讲]课?我们/i,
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
/** A concept is said to build on so many others at most, the latest. */
const MOST_GROUNDS = 3

export function tellPath(course: Course, concepts: readonly Concept[], told: Set<Quote>): Statement[] {
  return [
    ...stated('prerequisite', BEFORE, course, told),
    ...concepts.flatMap((concept, at) => builtOn(concept, concepts.slice(0, at))),
    ...stated('exercise', PRACTICE, course, told),
    ...stated('next', NEXT, course, told),
  ]
}

/** A concept builds on the earlier ones that its definition uses. */
function builtOn({ term, quote }: Concept, earlier: Concept[]): Statement[] {
  const others = earlier.filter((it) => it.quote.text !== quote.text && !mentionOf(it.term, term))
  const grounds = others.flatMap((it) => mentionOf(it.term, quote) ?? []).slice(-MOST_GROUNDS)
  if (grounds.length === 0) return []
  const text = `${inMarks(term)} builds on ${listed(grounds.map(inMarks))}.`
  return [{ role: 'path', text, evidence: evidenceOf(term, ...grounds) }]
}

/** Where a quote uses a term, in any inflection. */
function mentionOf(term: Quote, quote: Quote): Quote | undefined {
  if (isUnspaced(term.text)) {
    const at = quote.text.indexOf(term.text)
    return at < 0 ? undefined : partOf(quote, at, at + term.text.length)
  }
  const [wanted, tokens] = [tokensIn(term.text), tokensIn(quote.text)]
  const at = tokens.findIndex((_, first) => wanted.every(({ stem }, index) => stem === tokens[first + index]?.stem))
  const isFound = at >= 0 && wanted.some(({ stem }) => stem)
  return isFound ? partOf(quote, tokens[at]!.start, tokens[at + wanted.length - 1]!.end) : undefined
}
