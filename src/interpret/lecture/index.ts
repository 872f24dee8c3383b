// The course report of a lecture.
import type { Node } from '../../record/types.ts'
import { quoteKeySentences } from '../audio/key-sentences.ts'
import type { Statement } from '../draft.ts'

/** `nodes` are the top ones. */
export function reportLecture(nodes: readonly Node[]): Statement[] {
  return quoteKeySentences(nodes.filter((node) => node.type === 'speech'))
}
