import { evened } from '../../../src/compare/parts/names.ts'
import { pairBestFirst } from '../../../src/marks/matching.ts'
import type { Change } from '../../../src/record/types.ts'
import type { Made } from './types.ts'

type Reported = Omit<Change, 'id' | 'type' | 'anchors'>

const reports = ({ change, label, aspect, about }: Made, found: Reported): boolean =>
  change === found.change &&
  label === found.label &&
  aspect === found.aspect &&
  [found.subject, found.before, found.after].some((text = '') => evened(text).includes(evened(about)))

/** How many of the changes that were made are among those that were found. */
export const hitsOf = (made: Made[], found: Reported[]): number =>
  pairBestFirst(made, found, (one, other) => Number(reports(one, other))).length
