// Reads slides as pages.

import { nestLists } from '../../../layout/assemble/lists.ts'
import { partition } from '../../../marks/collections.ts'
import type { Node, Problem } from '../../../record/types.ts'
import type { FoundSlide } from '../slides/types.ts'
import type { Film, NextId } from '../types.ts'
import { inTime } from './anchors.ts'
import { markFurniture } from './furniture.ts'
import { joinLeaves } from './join.ts'
import type { SlideDraft } from './types.ts'

export type { SlideDraft }

export async function readSlide(slide: FoundSlide, film: Film): Promise<SlideDraft> {
  const ofSlide = (problem: Omit<Problem, 'anchors'>): Problem => ({
    ...problem,
    message: problem.message.replace(/\bpage \d+/, 'a slide'),
    anchors: [{ time: slide.time }],
  })
  const draft: SlideDraft = { leaves: [], models: [], problems: [] }
  if (film.options.ocr === 'never') {
    const message = 'slides are pictures, so the words on them were not read; leave out --ocr never to read them'
    return { ...draft, problems: [ofSlide({ code: 'no-text-layer', severity: 'lost', message })] }
  }
  const [{ viewsOf }, { readLeaf }] = await Promise.all([import('./frames.ts'), import('./leaf.ts')])
  for await (const view of viewsOf(slide, film)) {
    const { models, problems, ...leaf } = await readLeaf(view, film)
    draft.leaves.push(leaf)
    draft.models.push(...models)
    draft.problems.push(...problems.map(ofSlide))
  }
  return draft
}

/** Does all that crosses slides, and gives the children of each, anchored by its time and their boxes. */
export function assembleSlides(read: { slide: FoundSlide; draft: SlideDraft }[], nextId: NextId): Node[][] {
  markFurniture(read.flatMap(({ draft }) => draft.leaves.slice(0, 1)))
  return read.map(({ slide, draft: { leaves } }) => {
    const timed = leaves.map(({ blocks, rim, bands }) =>
      inTime([...nestLists(blocks), ...rim.map(({ node }) => node)], bands, () => nextId(slide.time[0])),
    )
    const [furniture, body] = partition(joinLeaves(leaves, timed), ({ layer }) => layer !== undefined)
    return [...body, ...furniture]
  })
}
