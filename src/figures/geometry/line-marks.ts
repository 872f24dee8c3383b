// The marks on a figure's lines and circles: ticks for equal lengths, and arrows for parallels.
import { groupBy, least, median, splitWhere } from '../../marks/collections.ts'
import { distance, distanceToRect } from '../../marks/plane.ts'
import { areaOfDabs } from './angle-marks.ts'
import { headingOfLine, slantBetween } from './measures.ts'
import { offMiddle, type Span, type Track } from './spans.ts'
import type { Dab, Fact, Figure, Line, Scale } from './types.ts'

/** Ems: how far a mark reaches to either side of its line, and the widest gap within one mark. */
const REACH = 0.75
const SPACING = 0.45
/** Degrees. A tick is at least this steep to its line, and the barb of an arrow at least this. */
const STEEP = 62
const SLANTED = 15
/** Degrees. Lines that are marked as parallel are drawn about so. */
const PARALLEL = 8
/** Pens. Ticks that have run together are about this far apart. */
const TICK_PITCH = 1.6

interface Mark {
  kind: 'tick' | 'arrow'
  count: number
  track: Track
  span: Span
  dabs: Dab[]
}

type Placed = { dab: Dab; along: number; off: number; slant: number }

/** Takes the dabs of each mark. */
export function findLineMarks(figure: Figure, tracks: Track[], loose: Dab[]): Fact[] {
  // A fill at a point is an arrowhead, or ink that has run together.
  const { points, scale } = figure
  const clear = loose.filter(({ edge }) => !edge || points.every(({ at }) => distanceToRect(at, edge) > scale.near / 2))
  const marks = tracks.flatMap((track) => marksOn(track, clear, figure))
  const relationOf = ({ kind, span }: Mark) =>
    kind === 'arrow' ? 'parallel' : span.of.length === 2 ? 'equal-length' : 'equal-arc-measure'
  const headingOf = ({ track }: Mark) => headingOfLine(track.curve as Line)
  const alike = [...groupBy(marks, (mark) => `${relationOf(mark)} ${mark.count}`).values()]
  return alike
    .flatMap((group) => {
      const firstParallel = (mark: Mark) =>
        group.find((other) => slantBetween(headingOf(mark), headingOf(other)) < PARALLEL)
      return group[0]!.kind === 'arrow' ? [...groupBy(group, firstParallel).values()] : [group]
    })
    .map((group) => ({
      relation: relationOf(group[0]!),
      of: [...groupBy(group, (mark) => (mark.kind === 'arrow' ? mark.track : mark.span)).values()].map(
        ([mark]) => mark!.span.of,
      ),
      read: 'marked' as const,
      area: areaOfDabs(group.flatMap(({ dabs }) => dabs)),
    }))
    .filter(({ of }) => of.length > 1)
}

function marksOn(track: Track, loose: Dab[], { scale, points }: Figure): Mark[] {
  const placed = loose.flatMap((dab): Placed[] => {
    const [along, off] = track.place(dab.at)
    if (dab.taken || Math.abs(off) > scale.em * REACH) return []
    return [{ dab, along, off, slant: slantBetween(dab.heading, track.headingAt(dab.at)) }]
  })
  placed.sort((a, b) => a.along - b.along)
  return splitWhere(placed, ({ along }, group) => along - group.at(-1)!.along > scale.em * SPACING).flatMap((group) => {
    const close = group.filter(({ off }) => Math.abs(off) < scale.pen * 1.5 + scale.slack * 2 + scale.em * 0.1)
    if (!close.some(({ off }) => off > 0) || !close.some(({ off }) => off < 0)) return []
    const edges = group.filter(({ dab }) => dab.edge)
    const solid = edges.length > 0 ? solidShape(edges, scale) : undefined
    const shape = solid?.kind === 'arrow' ? solid : (openShape(group, scale) ?? solid)
    if (!shape || (shape.kind === 'arrow' && 'radius' in track.curve)) return []
    const middle = median(group.map(({ along }) => along))
    // What lies at a point is its dot, an arrowhead, or ink that has run together.
    const isAtPoint = ({ at }: { at: [number, number] }) => {
      const [along, off] = track.place(at)
      const clearance = shape.kind === 'arrow' ? scale.near / 2 : scale.near
      return (
        Math.abs(off) < scale.near && along > group[0]!.along - clearance && along < group.at(-1)!.along + clearance
      )
    }
    if (points.some((point) => (point.kind !== 'crossing' || point.name) && isAtPoint(point))) return []
    const spans = shape.kind === 'arrow' ? [wholeOf(track)] : track.spans
    const span = least(spans, (each) => offMiddle(track, each, middle) + each.skipped)
    if (!span || offMiddle(track, span, middle) > 1) return []
    const dabs = group.map(({ dab }) => dab)
    for (const dab of dabs) dab.taken = true
    return [{ ...shape, track, span, dabs }]
  })
}

/** A line from end to end, named by its outermost names if it has two. */
function wholeOf({ curve: { points }, place }: Track): Span {
  const named = points.filter(({ name }) => name)
  const own = named.length > 1 ? named : points
  const [first, last] = [points[0]!.at, points.at(-1)!.at]
  return { of: [own[0]!, own.at(-1)!], from: place(first)[0], length: distance(first, last), skipped: 0 }
}

type Shape = Pick<Mark, 'kind' | 'count'> | undefined

/** Strokes: ticks go straight across the line, and the barbs of an arrow lean the same way on both sides. */
function openShape(group: Placed[], { slack, step }: Scale): Shape {
  const sides = [-1, 1].map((way) =>
    group.filter(({ off, slant, dab }) => off * way > 0 && slant > SLANTED && !dab.edge),
  )
  if (sides.some((side) => side.length === 0)) return undefined
  const [left, right] = sides.map((side) => {
    const offs = side.map(({ off }) => Math.abs(off))
    const level = median(offs)
    const crossing = side.filter(({ off }) => Math.abs(Math.abs(off) - level) <= step * 0.6)
    const alongAt = (isWanted: (off: number) => boolean) => {
      const own = side.filter(({ off }) => isWanted(Math.abs(off)))
      return own.reduce((total, { along }) => total + along, 0) / own.length
    }
    return {
      count: splitWhere(crossing, ({ along }, stroke) => along - stroke.at(-1)!.along > Math.max(slack, step * 1.3))
        .length,
      lean: alongAt((off) => off >= level) - alongAt((off) => off <= level),
      middle: alongAt(() => true),
      reach: Math.max(...offs),
    }
  })
  const slant = median(sides.flat().map((each) => each.slant))
  const isArrow = slant < STEEP && left!.lean * right!.lean > 0
  if (!isArrow && (slant < STEEP - 20 || Math.abs(left!.middle - right!.middle) > left!.reach + right!.reach))
    return undefined
  return { kind: isArrow ? 'arrow' : 'tick', count: Math.max(left!.count, right!.count) }
}

/** Fills: an arrow is widest at one end, and ticks that have run together are a block. */
function solidShape(group: Placed[], { pen, step, slack }: Scale): Shape {
  const start = group[0]!.along
  const slices = groupBy(group, ({ along }) => Math.floor((along - start) / (step * 1.5)))
  const widths = [...slices.values()].map((slice) => Math.max(...slice.map(({ off }) => Math.abs(off))))
  const widest = Math.max(...widths)
  if (widest < pen + slack / 2) return undefined
  // Each arrow is one rise from narrow to wide.
  let [peaks, isWide] = [0, false]
  for (const width of widths) {
    if (!isWide && width > widest * 0.8) peaks++
    isWide = width > widest * (isWide ? 0.62 : 0.8)
  }
  const length = group.at(-1)!.along - start
  const peak = widths.indexOf(widest) / (widths.length - 1)
  const isLopsided = peaks > 1 || Math.abs(peak - 0.5) > 0.17
  const narrow = widths.filter((width) => width < widest * 0.7).length
  if (narrow > widths.length * 0.3 && length > widest * peaks * 0.9 && isLopsided)
    return { kind: 'arrow', count: peaks }
  return { kind: 'tick', count: Math.max(peaks, Math.round((length + pen * (TICK_PITCH - 1)) / (pen * TICK_PITCH))) }
}
