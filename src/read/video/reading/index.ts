// Reads slides as pages.
import type { Node } from '../../../record/types.ts'
import type { FoundSlide } from '../slides/types.ts'
import type { Film, NextId, Remarks } from '../types.ts'

/** It crosses threads, so it is plain data. */
export interface SlideDraft extends Remarks {}

export async function readSlide(_slide: FoundSlide, _film: Film): Promise<SlideDraft> {
  return { models: [], problems: [] }
}

/** Does all that crosses slides, and gives the children of each, anchored by its time and their boxes. */
export function assembleSlides(read: { slide: FoundSlide; draft: SlideDraft }[], _nextId: NextId): Node[][] {
  return read.map(() => [])
}
