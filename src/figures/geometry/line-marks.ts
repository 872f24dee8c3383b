// The marks on a figure's lines and circles: ticks for equal lengths, and arrows for parallels.
import { groupBy, least, median, partition, splitWhere, sum } from '../../marks/collections.ts'
import { distance, distanceToRect, distanceToSegment } from '../../marks/plane.ts'
import { areaOfDabs } from './ink.ts'
import { slantBetween } from './measures.ts'
import { offMiddle, type Span, type Track } from './spans.ts'
import type { Dab, Fact, Figure, Scale, Vertex } from './types.ts'

/** Ems: how far a mark reaches to either side of its line, the widest gap within one, and between it and the line. */
const REACH = 0.75
const SPACING = 0.45
const LOOSEST = 0.25
/** Degrees from its line: the barb of an arrow lies between the first two, and a tick that leans past the third. */
const [FLATTEST_BARB, STEEPEST_BARB, FLATTEST_TICK] = [15, 62, 42]
/** Degrees. Lines that are marked as parallel are drawn about so. */
const PARALLEL = 8
/** Ticks that have run together are about this many pens apart, and at least this many ems. */
const [PITCH_PENS, PITCH_EMS] = [1.6, 0.19]
/** In half widths: a solid arrow's widest part lies this much nearer to one end, and between two it narrows to this. */
const TAPER = 0.35
const NOTCH = 0.7
/** For a tick at the end of its segment, in place of its middle. */
const OFF_MIDDLE_COST = 2.5

interface Shape {
  kind: 'tick' | 'arrow'
  count: number
}

interface Mark extends Shape {
  track: Track
  span: Span
  dabs: Dab[]
}

/** A dab, with its place on a track and its angle to it. */
type Placed = { dab: Dab; along: number; off: number; slant: number }

/** Takes the dabs of each mark. */
export function findLineMarks(figure: Figure, tracks: Track[], loose: Dab[]): Fact[] {
  // A fill at a point is an arrowhead, or ink that has run together.
  const { points, scale } = figure
  const clear = loose.filter(({ edge }) => !edge || points.every(({ at }) => distanceToRect(at, edge) > scale.near / 2))
  const marks = tracks.flatMap((track) => marksOn(track, clear, figure))
  const relationOf = ({ kind, span }: Mark) =>
    kind === 'arrow' ? 'parallel' : span.of.length === 2 ? 'equal-length' : 'equal-arc-measure'
  const headingOf = ({ track, dabs }: Mark) => track.headingAt(dabs[0]!.at)
  return [...groupBy(marks, (mark) => `${relationOf(mark)} ${mark.count}`).values()]
    .flatMap((group) => {
      const firstParallel = (mark: Mark) =>
        group.find((other) => slantBetween(headingOf(mark), headingOf(other)) < PARALLEL)
      return group[0]!.kind === 'arrow' ? [...groupBy(group, firstParallel).values()] : [group]
    })
    .map((group): Fact => {
      const distinct = groupBy(group, (mark) => (mark.kind === 'arrow' ? mark.track : mark.span))
      const of = [...distinct.values()].map(([mark]) => mark!.span.of)
      return {
        relation: relationOf(group[0]!),
        of,
        read: 'marked',
        area: areaOfDabs(group.flatMap(({ dabs }) => dabs)),
      }
    })
    .filter(({ of }) => of.length > 1)
}

function marksOn(track: Track, loose: Dab[], figure: Figure): Mark[] {
  const { scale, points } = figure
  const placed = loose.flatMap((dab): Placed[] => {
    const [along, off] = track.place(dab.at)
    const isBeside =
      !dab.taken && Math.abs(off) < scale.em * REACH && Math.abs(off) > (scale.pen + scale.slack) / 2 + scale.slack / 4
    return isBeside ? [{ dab, along, off, slant: slantBetween(dab.heading, track.headingAt(dab.at)) }] : []
  })
  placed.sort((a, b) => a.along - b.along)
  return splitWhere(placed, ({ along }, group) => along - group.at(-1)!.along > scale.em * SPACING).flatMap((group) => {
    const sides = partition(group, ({ off }) => off > 0)
    const touches = (side: Placed[]) =>
      side.some(({ off }) => Math.abs(off) < scale.pen + scale.slack + scale.em * LOOSEST)
    const shape = sides.every(touches) && sides.some((side) => endsFree(side, figure)) && shapeOf(group, scale)
    if (!shape || (shape.kind === 'arrow' && 'radius' in track.curve)) return []
    const isAmongIt = ({ at, kind, name }: Vertex) => {
      const [along, off] = track.place(at)
      const isNear =
        Math.abs(off) < scale.near &&
        along > group[0]!.along - scale.near / 2 &&
        along < group.at(-1)!.along + scale.near / 2
      return isNear && (kind !== 'crossing' || name)
    }
    const middle = (group[0]!.along + group.at(-1)!.along) / 2
    const span = least(
      shape.kind === 'arrow' ? wholeOf(track) : track.spans,
      (each) => offMiddle(track, each, middle) * OFF_MIDDLE_COST + each.skipped,
    )
    if (!span || offMiddle(track, span, middle) > 1 || points.some(isAmongIt)) return []
    const dabs = group.map(({ dab }) => dab)
    for (const dab of dabs) dab.taken = true
    return [{ ...shape, track, span, dabs }]
  })
}

/** An angle's arc that crosses a line goes on, or ends on another. */
function endsFree(side: Placed[], { lines, scale }: Figure): boolean {
  const { dab, off } = least(side, (each) => -Math.abs(each.off))!
  const gap = Math.min(Math.abs(off) * 0.9, scale.pen + scale.slack * 2 + scale.step)
  return (
    Boolean(dab.edge) ||
    (Math.abs(off) < scale.em * REACH - scale.step &&
      lines.every(({ limits }) => distanceToSegment(dab.at, ...limits) > gap))
  )
}

/** A line from end to end, named by its outermost names if it has two. */
function wholeOf({ curve: { points }, place }: Track): Span[] {
  const named = points.filter(({ name }) => name)
  const own = named.length > 1 ? named : points
  const [first, last] = [points[0]!.at, points.at(-1)!.at]
  return [{ of: [own[0]!, own.at(-1)!], from: place(first)[0], length: distance(first, last), skipped: 0 }]
}

function shapeOf(group: Placed[], scale: Scale): Shape | undefined {
  const [edges, strokes] = partition(group, ({ dab }) => Boolean(dab.edge))
  const reachOf = (own: Placed[]) => Math.max(0, ...own.map(({ off }) => Math.abs(off)))
  const isSolid = reachOf(edges) > reachOf(strokes) - scale.slack
  const [solid, open] = [isSolid ? solidShape(edges, scale) : undefined, openShape(strokes, scale)]
  return solid && !(solid.kind === open?.kind && open.count > solid.count) ? solid : open
}

const meanOf = (own: Placed[], amountOf: (each: Placed) => number): number => sum(own, amountOf) / own.length

/** Strokes: ticks go straight across the line, and the barbs of an arrow lean the same way on both sides. */
function openShape(strokes: Placed[], { slack, step }: Scale): Shape | undefined {
  const sides = partition(
    strokes.filter(({ slant }) => slant > FLATTEST_BARB),
    ({ off }) => off > 0,
  )
  if (sides.some((side) => side.length === 0)) return undefined
  const [left, right] = sides.map((side) => {
    const level = median(side.map(({ off }) => Math.abs(off)))
    const crossing = side.filter(({ off }) => Math.abs(Math.abs(off) - level) <= step * 0.6)
    const middle = meanOf(side, ({ along }) => along)
    return {
      count: splitWhere(crossing, ({ along }, stroke) => along - stroke.at(-1)!.along > Math.max(slack, step * 1.3))
        .length,
      lean: meanOf(side, ({ along, off }) => (along - middle) * Math.abs(off)),
      middle,
      level,
    }
  }) as [Side, Side]
  const slant = median(sides.flat().map((each) => each.slant))
  const count = Math.max(left.count, right.count)
  if (slant < STEEPEST_BARB && left.lean * right.lean > 0) return { kind: 'arrow', count }
  const isAcross = slant > FLATTEST_TICK && Math.abs(left.middle - right.middle) < (left.level + right.level) * 1.5
  return isAcross ? { kind: 'tick', count } : undefined
}

type Side = Record<'count' | 'lean' | 'middle' | 'level', number>

/** Fills: an arrow tapers, and a heavy tick, or several that have run together, is a block. */
function solidShape(edges: Placed[], { em, pen, step, slack }: Scale): Shape | undefined {
  const widest = Math.max(0, ...edges.map(({ off }) => Math.abs(off)))
  const isTwoSided = [-1, 1].every((way) => edges.some(({ off }) => off * way > widest / 2))
  if (!isTwoSided || widest < pen + slack / 2) return undefined
  const wings = edges.filter(({ off }) => Math.abs(off) > widest * NOTCH)
  const peaks = splitWhere(wings, ({ along }, peak) => along - peak.at(-1)!.along > Math.max(step * 1.6, slack))
  const [start, end] = [edges[0]!.along, edges.at(-1)!.along]
  const [before, after] = [wings[0]!.along - start, end - wings.at(-1)!.along]
  const flanks = partition(
    edges.filter(({ slant }) => slant < FLATTEST_TICK),
    ({ along }) => along < (start + end) / 2,
  )
  const [first, second] = flanks.map((half) => meanOf(half, ({ off }) => Math.abs(off))) as [number, number]
  const isTapered =
    (Math.abs(before - after) > widest * TAPER || Math.abs(first - second) > (widest * TAPER) / 2) &&
    end - start > widest * peaks.length * 0.9
  if (isTapered) return { kind: 'arrow', count: peaks.length }
  const pitch = Math.max(pen * PITCH_PENS, em * PITCH_EMS)
  const blocks = [
    ...groupBy(
      edges.filter(({ off }) => Math.abs(off) > widest / 2),
      ({ dab }) => dab.edge,
    ).values(),
  ]
  const run = sum(blocks, (block) => Math.max(1, Math.round((block.at(-1)!.along - block[0]!.along) / pitch)))
  return {
    kind: 'tick',
    count: blocks.length <= peaks.length ? Math.max(run, peaks.length) : peaks.length,
  }
}
