// The constructions that draw a line.
import { clockwise } from '../../../figures/geometry/measures.ts'
import { least, pairsOf } from '../../../marks/collections.ts'
import { between, crossingOf, distance, distanceToSegment, headingOf, turnBetween } from '../../../marks/plane.ts'
import { raysOf } from '../marks.ts'
import type { Round, Spot, Straight, Stretch } from '../types.ts'
import { type Board, endsOf, type Finding, type Given, lengthOf, type Step } from './board.ts'
import { COSTS } from './costs.ts'

/** Degrees: the narrowest angle that is bisected, the widest, and how far the two halves' shared ray may be marked off. */
const [NARROWEST, WIDEST, SAME_RAY] = [10, 175, 4]

/** Every way in which a new stretch may have come about. */
export function stepsForLine(stretch: Stretch, board: Board): Step[] {
  const ways = [
    joins,
    perpendiculars,
    perpendicularBisectors,
    medians,
    angleBisectors,
    continuations,
    parallels,
    inCircles,
    plainLines,
  ]
  return (stretch.isExtension ? [extensions] : ways).flatMap((way) => way(stretch, board))
}

/** A step that draws a stretch, with the new points where it ends or meets what is there, and with what it prolongs. */
function drawing(name: keyof typeof COSTS, stretch: Stretch, board: Board, of: Given[], shows?: Finding[]): Step {
  const isAwaited = (point: Spot) =>
    [...board.newStretches, ...board.newRounds].some((each) => each !== stretch && each.points.includes(point))
  const points = stretch.points
    .filter((point) => board.waiting.has(point))
    .map((point) => ({ point, on: board.curvesThrough(point).find((curve) => curve !== stretch.line) }))
    .filter(({ point, on }) => on || isEnd(point, stretch, board) || !isAwaited(point))
  const prolonged = board.newStretches.filter(
    (each) => each.isExtension && stretch.points.some((point) => !board.has(point) && each.points.includes(point)),
  )
  const parts = [stretch, ...points.map(({ point }) => point), ...prolonged]
  return { name, cost: COSTS[name], of, draws: stretch, points, parts, shows }
}

const isEnd = ({ at }: Spot, { ends }: Stretch, { scale }: Board): boolean =>
  ends.some((end) => distance(end, at) < scale.near)

/** The points at its two ends, if it has both. */
function tipsOf(stretch: Stretch, board: Board): [Spot, Spot] | undefined {
  const [first, last] = [stretch.points[0], stretch.points.at(-1)]
  return first && last && first !== last && isEnd(first, stretch, board) && isEnd(last, stretch, board)
    ? [first, last]
    : undefined
}

function joins(stretch: Stretch, board: Board): Step[] {
  const tips = tipsOf(stretch, board)
  if (!tips?.every(board.has)) return []
  const round = board.rounds.find((each) => tips.every((tip) => each.points.includes(tip) || each.center === tip))
  if (isDiagonal(tips, board)) {
    const own = drawing('diagonal', stretch, board, [tips])
    const both = board.newStretches.flatMap((other): Step[] => {
      const others = other === stretch ? undefined : tipsOf(other, board)
      if (!others?.every((end) => board.has(end) && tips.every((tip) => board.lineThrough(tip, end)))) return []
      const crossings = board.newPoints.filter((point) =>
        [stretch, other].every(({ points }) => points.includes(point)),
      )
      const [points, parts] = [crossings.map((point) => ({ point })), [stretch, other, ...crossings]]
      return [
        {
          name: 'diagonals',
          cost: COSTS.diagonals,
          of: [tips, others].sort((a, b) => board.points.indexOf(a[0]) - board.points.indexOf(b[0])),
          points,
          parts,
        },
      ]
    })
    return [own, ...both]
  }
  if (!round) return [drawing('join', stretch, board, tips)]
  const name = tips.includes(round.center) ? 'radius' : stretch.points.includes(round.center) ? 'diameter' : 'chord'
  return [{ ...drawing(name, stretch, board, [round]), cost: COSTS.join }]
}

/** Whether both are corners of one polygon, with other corners to either side. */
function isDiagonal(tips: [Spot, Spot], board: Board): boolean {
  const beside = board.points.filter(
    (point) => !tips.includes(point) && tips.every((tip) => board.lineThrough(tip, point)),
  )
  const isCorner = (point: Spot) =>
    board.lines.every(({ points }) => !points.filter(board.has).slice(1, -1).includes(point))
  const isLeft = ({ at }: Spot) => clockwise(headingOf(...endsOf(tips)), headingOf(tips[0].at, at)) > 180
  return tips.every(isCorner) && new Set(beside.filter(isCorner).map(isLeft)).size > 1
}

/** The points that it may have been drawn through: those that are there, or else, at a cost, one of its own. */
function startsOf(stretch: Stretch, board: Board): { start: Spot; extra: number }[] {
  const known = stretch.points.filter(board.has)
  if (known.length > 0) return known.map((start) => ({ start, extra: 0 }))
  return stretch.points.filter(({ label }) => label).map((start) => ({ start, extra: COSTS.newStart }))
}

function perpendiculars(stretch: Stretch, board: Board): Step[] {
  return board.lines.flatMap((line) => {
    const foot = crossingOf(...stretch.ends, ...line.ends)
    if (!foot || distanceToSegment(foot, ...stretch.ends) > board.scale.near) return []
    const shows = [{ relation: 'perpendicular', of: [stretch.line, line] }]
    return startsOf(stretch, board).flatMap(({ start, extra }) => {
      const [base] = isEnd(start, stretch, board) ? board.basesFor(start, line) : []
      const name = line.points.includes(start) ? 'perpendicular-at' : base ? 'altitude' : 'perpendicular'
      const step = drawing(name, stretch, board, [start, base ?? line], shows)
      const marks = board.marksBetween('perpendicular', stretch.line, line)
      return board.weigh({ ...step, cost: step.cost + extra }, board.misfitOfSlant(stretch.ends, line.ends, 90), marks)
    })
  })
}

function perpendicularBisectors(stretch: Stretch, board: Board): Step[] {
  return board.segments.flatMap((ends) => {
    const [line, middle] = [board.lineThrough(...ends)!, between(...endsOf(ends))]
    const off = board.misfitOf(distanceToSegment(middle, ...stretch.ends))
    // From the apex of an isosceles triangle to its base, it is called an altitude.
    if (off > 2 || tipsOf(stretch, board)?.some((tip) => board.has(tip) && !line.points.includes(tip))) return []
    const foot = least(line.points, ({ at }) => distance(at, middle))!
    const marks = [
      ...board.marksBetween('perpendicular', stretch.line, line),
      ...board.marksOfEqualLengths(...ends.map((end) => [end, foot])),
    ]
    const shows = [{ relation: 'perpendicular', of: [stretch.line, ends] }]
    const step = drawing('perpendicular-bisector', stretch, board, [ends], shows)
    return board.weigh(step, Math.max(off, board.misfitOfSlant(stretch.ends, endsOf(ends), 90)), marks)
  })
}

/** The ways in which a point halves a segment, with the misfit and the marks of each. */
export function halvings(point: Spot, segments: Spot[][], board: Board) {
  return segments
    .filter((ends) => !ends.includes(point))
    .map((ends) => ({
      ends,
      misfit: board.misfitOf(distance(point.at, between(...endsOf(ends)))),
      marks: board.lineThrough(point, ...ends) ? board.marksOfEqualLengths(...ends.map((end) => [end, point])) : [],
    }))
}

/** A median, or the segment between two midpoints. */
function medians(stretch: Stretch, board: Board): Step[] {
  const tips = tipsOf(stretch, board)
  if (!tips || tips.every(board.has)) return []
  const apex = tips.find(board.has)
  if (apex) {
    const bases = board.lines.flatMap((line) => board.basesFor(apex, line))
    return halvings(tips.find((tip) => tip !== apex)!, bases, board).flatMap(({ ends, misfit, marks }) =>
      board.weigh(drawing('median', stretch, board, [apex, ends]), misfit, marks),
    )
  }
  const [one, other] = tips.map((tip) => least(halvings(tip, board.segments, board), ({ misfit }) => misfit))
  if (!one || !other) return []
  const marks = [...one.marks, ...other.marks]
  const step = drawing('midsegment', stretch, board, [one.ends, other.ends])
  const isMarked = one.marks.length > 0 && other.marks.length > 0
  const misfit = Math.max(one.misfit, other.misfit)
  return isMarked || misfit < 1 ? board.weigh(step, misfit, marks) : []
}

function angleBisectors(stretch: Stretch, board: Board): Step[] {
  return stretch.points.filter(board.has).flatMap((vertex) => {
    const far = least(stretch.ends, (end) => -distance(end, vertex.at))!
    const [heading, length] = [headingOf(vertex.at, far), distance(vertex.at, far)]
    return pairsOf(board.points.filter((point) => armsFrom(vertex, board).includes(point))).flatMap((arms) => {
      const angle = [arms[0], vertex, arms[1]]
      const rays = raysOf(angle)
      const [one, other] = rays.map((ray) => turnBetween(ray, heading)) as [number, number]
      if (one + other < NARROWEST || one + other > WIDEST || turnBetween(rays[0]!, rays[1]!) < Math.max(one, other))
        return []
      const isHalf = (ray: number) => (own: Spot[]) =>
        own[1] === vertex &&
        [ray, heading].every((way) => raysOf(own).some((each) => turnBetween(each, way) < SAME_RAY))
      const shortest = Math.min(length, ...arms.map((arm) => lengthOf([vertex, arm])))
      return board.weigh(
        drawing('angle-bisector', stretch, board, [angle]),
        board.misfitOfAngle((one - other) / 2, shortest),
        board.marksOfEquals('angle', rays.map(isHalf)),
      )
    })
  })
}

/** The farthest point along each ray from a vertex, with a label if there is one. */
function armsFrom(vertex: Spot, board: Board): Spot[] {
  return board.lines.flatMap(({ points }) => {
    const index = points.indexOf(vertex)
    const sides = index < 0 ? [] : [points.slice(0, index), points.slice(index + 1).reverse()]
    return sides.flatMap((side) => side.find((point) => board.has(point) && point.label) ?? side.find(board.has) ?? [])
  })
}

/** A line in another pen may have been read apart from the one that it continues. */
function continuations(stretch: Stretch, board: Board): Step[] {
  const root = tipsOf(stretch, board)?.find(board.has)
  return (root ? armsFrom(root, board) : []).flatMap((start) => {
    const turn = turnBetween(headingOf(start.at, root!.at), headingOf(root!.at, between(...stretch.ends)))
    const step = drawing('extension', stretch, board, [[start, root!]])
    return turn < SAME_RAY / 2 ? [{ ...step, cost: COSTS.parallel }] : []
  })
}

function parallels(stretch: Stretch, board: Board): Step[] {
  const starts = startsOf(stretch, board)
  return board.lines.flatMap((line) => {
    const misfit = board.misfitOfSlant(stretch.ends, line.ends, 0)
    const marks = board.marksBetween('parallel', stretch.line, line)
    const shows = [{ relation: 'parallel', of: [stretch.line, line] }]
    return (starts.length > 0 ? starts : [{ start: undefined, extra: COSTS.newStart }]).flatMap(({ start, extra }) => {
      const step = drawing('parallel', stretch, board, start ? [line, start] : [line], shows)
      return board.weigh({ ...step, cost: step.cost + extra }, misfit, marks)
    })
  })
}

/** A tangent, a radius, a diameter or a chord. */
function inCircles(stretch: Stretch, board: Board): Step[] {
  const tips = tipsOf(stretch, board)
  return board.rounds.flatMap((round) => {
    const on = tips?.filter((tip) => round.points.includes(tip)) ?? []
    if (on.length === 2)
      return drawing(stretch.points.includes(round.center) ? 'diameter' : 'chord', stretch, board, [round])
    if (on.length === 1 && tips!.includes(round.center)) return drawing('radius', stretch, board, [round])
    return tangents(stretch, round, board)
  })
}

function tangents(stretch: Stretch, round: Round, board: Board): Step[] {
  const touch = stretch.points.find((point) => round.points.includes(point))
  const from = stretch.points.find((point) => board.has(point) && point !== touch)
  const radius: Straight | undefined =
    touch && board.plan.lines.find(({ points }) => points.includes(touch) && points.includes(round.center))
  const marks = radius ? board.marksBetween('perpendicular', stretch.line, radius) : []
  const shows = [{ relation: 'tangent', of: [stretch.line, round, ...(touch?.label ? [touch] : [])] }]
  const step =
    from && !(touch && board.has(touch))
      ? drawing('tangent-from', stretch, board, [round, from], shows)
      : drawing('tangent', stretch, board, touch?.label ? [round, touch] : [round], shows)
  return board.weigh(step, board.misfitOfTouch(stretch.ends, round), marks)
}

function plainLines(stretch: Stretch, board: Board): Step[] {
  const known = stretch.points.filter(board.has)
  const name = tipsOf(stretch, board)
    ? 'segment'
    : stretch.ends.some((end) => known.some(({ at }) => distance(at, end) < board.scale.near))
      ? 'ray'
      : 'line'
  const step = drawing(name, stretch, board, known.slice(0, 1))
  return [known.length > 1 ? { ...step, cost: COSTS.throughTwo } : step]
}

function extensions(stretch: Stretch, board: Board): Step[] {
  const { line } = stretch
  const old = line.points.filter((point) => board.has(point) && (point.twin || !stretch.points.includes(point)))
  const root = old.find((point) => stretch.points.includes(point))
  const start =
    root &&
    least(
      old.filter((point) => !stretch.points.includes(point)),
      (point) => -lengthOf([root, point]),
    )
  const tips = tipsOf(stretch, board)
  if (tips?.every(board.has)) return [drawing('join', stretch, board, tips)]
  const step = drawing('extension', stretch, board, [root && start ? [start, root] : line])
  const tip = tips?.find((point) => point !== root)
  if (!root || !start || !tip || step.points?.some(({ on }) => on)) return [step]
  const misfit = board.misfitOf(lengthOf([start, root]) - lengthOf([root, tip])) / 2
  const doubling = drawing('doubling', stretch, board, [[start, root]])
  return [step, ...board.weigh(doubling, misfit, board.marksOfEqualLengths([start, root], [root, tip]))]
}
