// Finds the steps that draw what one figure has and the other lacks.
import { least } from '../../../marks/collections.ts'
import type { Construction } from '../../../record/types.ts'
import { isRound, type Part, type Plan, type Scale, type Spot } from '../types.ts'
import { Board, type Curve, type Finding, type Given, type Step } from './board.ts'
import { COSTS } from './costs.ts'
import { stepsForLine } from './lines.ts'
import { stepsForPoint } from './points.ts'
import { stepsForRound } from './rounds.ts'

/** With more new parts than this, the figure was drawn anew, and no steps are looked for. */
const MOST_PARTS = 40

export interface Explained {
  construction?: Omit<Construction, 'step'>
  parts: Part[]
  /** The relations that the step rests on, of points and circles. */
  shows: { relation: string; of: (Spot | Curve)[][] }[]
}

/** In order. Each step builds on the figure and on the steps before it. */
export function explain(plan: Plan, scale: Scale, parts: Part[]): Explained[] {
  if (parts.length > MOST_PARTS) return [{ parts, shows: [] }]
  const board = new Board(plan, scale, parts)
  const steps: Explained[] = []
  while (board.waiting.size > 0) {
    const step = least(
      [
        ...board.newStretches.flatMap((stretch) => stepsForLine(stretch, board)),
        ...board.newRounds.flatMap((round) => stepsForRound(round, board)),
        ...board.newPoints.flatMap((point) => stepsForPoint(point, board)),
        ...board.newMarks.map((mark): Step => ({ name: 'mark', cost: COSTS.mark, of: [], parts: [mark] })),
      ],
      ({ cost }) => cost,
    )!
    const [construction, shows] = [constructionOf(step, board), findingsOf(step, board)]
    steps.push({ construction, shows, parts: step.parts.filter((part) => board.waiting.delete(part)) })
  }
  return steps
}

/** A line goes by its outermost points that were there, with labels if it has two. */
function pointsOf(given: Given, board: Board): (Spot | Curve)[] {
  if (Array.isArray(given) || !('ends' in given)) return [given].flat()
  const labelled = given.points.filter(({ label }) => label)
  const points = [labelled.filter(board.has), labelled].find(({ length }) => length > 1) ?? given.points
  return [points[0]!, points.at(-1)!]
}

function nameOf(given: Given, board: Board): string | undefined {
  if (!Array.isArray(given) && !('at' in given) && isRound(given))
    return given.center.label && !board.waiting.has(given.center)
      ? `circle ${given.center.label}`
      : `the ${given.node.type}`
  const labels = (pointsOf(given, board) as Spot[]).map(({ label }) => label)
  if (labels.every(Boolean)) return labels.join('')
  return 'ends' in given && given.node.label ? `line ${given.node.label}` : undefined
}

function constructionOf({ name, of, draws, points = [] }: Step, board: Board): Explained['construction'] {
  const names = of.map((given) => nameOf(given, board))
  const labelled = draws?.points.filter(({ label }) => label) ?? []
  const ends = labelled.length > 1 ? [labelled[0]!, labelled.at(-1)!] : []
  // A segment is read from the point that it starts at.
  if (ends[1] && board.has(ends[1]) && !board.has(ends[0]!)) ends.reverse()
  const made = points.flatMap(({ point: { label }, on }) => {
    const place = on && nameOf(on, board)
    return label ? [{ label, ...(place && { on: place }) }] : []
  })
  return {
    name,
    ...(names.every((each) => each !== undefined) && { of: names }),
    ...(ends.length > 0 && { line: ends.map(({ label }) => label).join('') }),
    ...(made.length > 0 && { points: made }),
  }
}

/** Where each new point lies, and what the step shows that is not marked. */
function findingsOf({ points = [], shows = [], parts }: Step, board: Board): Explained['shows'] {
  const incidences = points.flatMap(({ point }) =>
    board
      .curvesThrough(point)
      .map((curve): Finding => ({ relation: isRound(curve) ? 'on-circle' : 'on-line', of: [point, curve] })),
  )
  const onNewRound = parts
    .filter(isRound)
    .flatMap((round) => round.points.map((point): Finding => ({ relation: 'on-circle', of: [point, round] })))
  const isMarked = ({ relation }: Finding) => parts.some((part) => 'of' in part && part.node.relation === relation)
  const isPast = ({ relation, of: [point, curve] }: Finding) =>
    relation === 'on-line' &&
    board.newStretches.some(({ line, points }) => line === curve && points.includes(point as Spot))
  return [...incidences, ...onNewRound, ...shows]
    .filter((finding) => !isMarked(finding) && !isPast(finding))
    .map(({ relation, of }) => ({ relation, of: of.map((given) => pointsOf(given, board)) }))
    .filter(({ of }) => of.flat().every((part) => !('at' in part) || part.label))
}
