import { pairBestFirst } from '../../marks/matching.ts'
import type { Sameness } from '../parts/names.ts'
import type { Difference } from '../types.ts'

const isEdgeLabel = ({ label, change }: Difference): boolean => label === 'edge' && change === 'altered'

/**
 * One reading may take for an edge's label what the other takes for a bare vertex, or for a group's title.
 * The text then seems to have gone from one and come to the other, and neither is so.
 */
export function withoutStrays(found: Difference[], isSame: Sameness): Difference[] {
  const ofText = found.filter(({ aspect }) => !aspect)
  const strays = pairBestFirst(
    ofText.filter(({ before, after }) => before && !after),
    ofText.filter(({ before, after }) => after && !before),
    (gone, come) => Number(isEdgeLabel(gone) !== isEdgeLabel(come) && isSame(gone.before!, come.after!)),
  )
  const dropped = new Set(strays.flatMap((pair) => [pair.wanted, pair.found]))
  return found.filter((difference) => !dropped.has(difference))
}
