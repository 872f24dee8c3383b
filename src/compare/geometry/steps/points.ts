// The constructions that place a point.
import { pairsOf } from '../../../marks/collections.ts'
import { between, distance, meanOf, shareAlong } from '../../../marks/plane.ts'
import type { Point } from '../../../marks/types.ts'
import type { Spot, Straight } from '../types.ts'
import { type Board, endsOf, type Given, type Step } from './board.ts'
import { COSTS } from './costs.ts'
import { halvings } from './lines.ts'

/** What the midpoint of two points costs besides, where no line joins them. */
const UNJOINED = 0.6

const footOf = ({ at }: Spot, { ends }: Straight): Point => between(...ends, shareAlong(at, ...ends))

function placing(name: keyof typeof COSTS, point: Spot, of: Given[]): Step {
  return { name, cost: COSTS[name], of, points: [{ point }], parts: [point] }
}

/** Every way in which a new point may have come about. */
export function stepsForPoint(point: Spot, board: Board): Step[] {
  const curves = board.curvesThrough(point)
  const centred = board.rounds.find(({ center }) => center === point)
  const at = (step: Step, place: Point) => board.weigh(step, board.misfitOf(distance(place, point.at)))
  const midpoints = halvings(point, pairsOf(board.points), board).flatMap(({ ends, misfit, marks }) => {
    const step = placing('midpoint', point, [ends])
    return board.weigh({ ...step, cost: step.cost + (board.lineThrough(...ends) ? 0 : UNJOINED) }, misfit, marks)
  })
  const feet = board.lines
    .filter((line) => curves.includes(line))
    .flatMap((line) => board.points.flatMap((from) => at(placing('foot', point, [from, line]), footOf(from, line))))
  const centroids = board.triangles.flatMap((corners) =>
    at(placing('centroid', point, [corners]), meanOf(corners.map((corner) => corner.at))),
  )
  return [
    ...(centred ? [placing('centre', point, [centred])] : []),
    ...(curves.length > 1 ? [placing('intersection', point, curves.slice(0, 2))] : []),
    ...midpoints,
    ...trisections(point, board),
    ...feet,
    ...centroids,
    ...reflections(point, board),
    curves[0] ? placing('point-on', point, [curves[0]]) : placing('point', point, []),
  ]
}

function trisections(point: Spot, board: Board): Step[] {
  return board.segments.flatMap((ends) =>
    board.newPoints.flatMap((other) => {
      const gaps = [point, other].map(({ at }, index) => distance(at, between(...endsOf(ends), (index + 1) / 3)))
      const step = {
        ...placing('trisection', point, [ends]),
        points: [{ point }, { point: other }],
        parts: [point, other],
      }
      const marks = board.newMarks.filter(
        ({ node, of }) => node.relation === 'equal-length' && [point, other].every((own) => of.flat().includes(own)),
      )
      return board.weigh({ ...step, parts: [...step.parts, ...marks] }, board.misfitOf(Math.max(...gaps)))
    }),
  )
}

/** In a line or in a point. A point on a line or a circle has a simpler origin, unless its label says otherwise. */
function reflections(point: Spot, board: Board): Step[] {
  const isFree = board.curvesThrough(point).length === 0
  return board.points.flatMap((original) => {
    const isPrimed = point.label === `${original.label}′`
    if (!isFree && !isPrimed) return []
    const mirrors = [
      ...board.lines.map((line) => ({ mirror: line, middle: footOf(original, line) })),
      ...board.points.map((centre) => ({ mirror: centre, middle: centre.at })),
    ]
    // The segment to the image, and the foot on it, belong to the step.
    const guides = board.newStretches.filter(({ line }) => [original, point].every((end) => line.points.includes(end)))
    return mirrors.flatMap(({ mirror, middle }) => {
      const feet = guides.flatMap(({ points }) => points.filter(({ at }) => distance(at, middle) < board.scale.near))
      const marks = [
        ...guides.flatMap(({ line }) => ('ends' in mirror ? board.marksBetween('perpendicular', line, mirror) : [])),
        ...feet.flatMap((foot) => board.marksOfEqualLengths([original, foot], [foot, point])),
      ]
      const misfit = board.misfitOf(distance(between(original.at, point.at), middle))
      const step = placing('reflection', point, [original, mirror])
      const points = [
        { point },
        ...feet
          .filter((foot) => board.waiting.has(foot))
          .map((foot) => ({ point: foot, on: 'ends' in mirror ? mirror : undefined })),
      ]
      const parts = [point, ...guides, ...feet, ...marks]
      return board.weigh({ ...step, cost: isPrimed ? COSTS.primed : step.cost, points, parts }, misfit)
    })
  })
}
