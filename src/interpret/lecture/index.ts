// The course report of a lecture: title; abstract; outline; concepts, questions and resources; learning path.
import { sum } from '../../marks/collections.ts'
import { isMainlyLecture } from '../../record/genre.ts'
import { lengthOf } from '../../record/time.ts'
import type { Node } from '../../record/types.ts'
import type { Statement } from '../draft.ts'
import { tellAbstract, tellSize, tellTitle } from './abstract.ts'
import { conceptsOf, tellConcept } from './concepts.ts'
import { courseOf } from './course.ts'
import { outlineOf, tellOutline } from './outline.ts'
import { tellPath } from './path.ts'
import { phrasesIn } from './phrases.ts'
import { exchangesOf, tellExchange } from './questions.ts'
import type { Quote } from './quotes.ts'
import { tellResources } from './resources.ts'
import { coverOf } from './sections.ts'
import { tellTerms } from './terms.ts'

/** In a video that is mainly something else, fewer slides or seconds are title cards, and no lecture. */
const [FEWEST_SLIDES, FEWEST_SECONDS] = [3, 30]

/** `nodes` are the top ones. */
export function reportLecture(nodes: readonly Node[]): Statement[] {
  const course = courseOf(nodes)
  const { pages, lines, sentences } = course
  const isWhole = isMainlyLecture(nodes)
  const isSlight = pages.length < FEWEST_SLIDES || sum(pages, ({ time }) => lengthOf(time)) < FEWEST_SECONDS
  if (!isWhole && isSlight) return []
  const cover = coverOf(pages)
  const parts = outlineOf(course, cover)
  const phrases = phrasesIn([...pages.flatMap(({ title }) => title ?? []), ...lines, ...sentences])
  const concepts = conceptsOf(course, phrases)
  const exchanges = exchangesOf(course, cover, concepts)
  const told = new Set<Quote>([
    ...concepts.map(({ source }) => source),
    ...exchanges.flatMap(({ answer, said }) => said ?? answer ?? []),
  ])
  const path = tellPath(course, concepts, told)
  return [
    // The title and the key sentences of any other video are those of its whole.
    ...(isWhole ? tellTitle(course, cover) : []),
    ...tellSize(course, parts),
    ...tellAbstract(course, told, isWhole),
    ...tellOutline(parts),
    ...concepts.map(tellConcept),
    ...tellTerms(course, phrases, concepts),
    ...exchanges.flatMap(tellExchange),
    ...tellResources(course),
    ...path,
  ]
}
