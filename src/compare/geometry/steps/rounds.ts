// The constructions that draw a circle or an arc.
import { pairsOf } from '../../../marks/collections.ts'
import { between, distance } from '../../../marks/plane.ts'
import type { Round } from '../types.ts'
import { type Board, endsOf, type Given, type Step } from './board.ts'
import { COSTS } from './costs.ts'

/** Every way in which a new circle or arc may have come about. */
export function stepsForRound(round: Round, board: Board): Step[] {
  const { center, middle, node } = round
  const known = round.points.filter(board.has)
  const points = [
    ...(board.waiting.has(center) ? [{ point: center }] : []),
    ...round.points
      .filter((point) => board.waiting.has(point))
      .flatMap((point) =>
        board
          .curvesThrough(point)
          .slice(0, 1)
          .map((on) => ({ point, on })),
      ),
  ]
  const drawing = (name: keyof typeof COSTS, of: Given[]): Step => ({
    name,
    cost: COSTS[name],
    of,
    points,
    parts: [round, ...points.map(({ point }) => point)],
  })
  if (node.type === 'arc') return [drawing('arc', center.label ? [center] : [])]

  const incircles = board.triangles.flatMap((corners) => {
    const sides = pairsOf(corners)
    const misfit = Math.max(...sides.map((side) => board.misfitOfTouch(endsOf(side), round)))
    const shows = sides.map((side) => ({ relation: 'tangent', of: [side, round] }))
    return board.weigh({ ...drawing('incircle', [corners]), shows }, misfit)
  })
  const inscribed = board.triangles.find((corners) => corners.every((corner) => known.includes(corner)))
  const isCentred = board.has(center) && center.label !== undefined
  const diameter = pairsOf(known).find((ends) => distance(between(...endsOf(ends)), middle) < board.scale.near)
  return [
    ...incircles,
    ...(known.length > 2 ? [drawing('circumcircle', [inscribed ?? known])] : []),
    ...(isCentred && known[0] ? [drawing('circle-through', [center, known[0]])] : []),
    ...(diameter ? [drawing('circle-on-diameter', [diameter])] : []),
    drawing('circle', isCentred ? [center] : []),
  ]
}
