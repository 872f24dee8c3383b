import type { Services } from '../../engines/services.ts'
import { groupBy } from '../../marks/collections.ts'
import type { Problem } from '../../record/types.ts'
import type { AudioOptions, Listener } from './types.ts'

/** A listener that keeps what is reported to it. */
export function newListener(options: AudioOptions, services: Services): Listener & { problems: Problem[] } {
  const problems: Problem[] = []
  return { options, services, models: new Set(), problems, report: (problem) => void problems.push(problem) }
}

/** Those with the same code and message become one, with all their anchors. */
export function mergeProblems(problems: Problem[]): Problem[] {
  const alike = groupBy(problems, ({ code, message }) => `${code} ${message}`)
  return [...alike.values()].map((group) => ({ ...group[0]!, anchors: group.flatMap(({ anchors }) => anchors) }))
}
