// A thin bar prints badly: it breaks, and stretches of it are too faint to count as ink.
import { connectedGroups, least } from '../../../marks/collections.ts'
import {
  boundsOfPoints,
  grow,
  heightOf,
  holds,
  indexRects,
  intersection,
  middleX,
  widthOf,
} from '../../../marks/geometry.ts'
import { between, type Ink, inkFrom, levelAt, type Run } from '../../../marks/symbols/ink.ts'
import type { Gray, Rect } from '../../../marks/types.ts'
import { isDot, likeliest, type Sign } from './items.ts'

/** A bar may have a gap of this many ems that leaves no trace. */
const BREAK = 0.17
/** Ink lower than this many ems may be all that is left of a bar. */
const FLECK = 0.085
/** The paper is looked at this many ems beside a bar. */
const BESIDE = 0.04
/** A trace is darker than the paper on both its sides by this many levels. */
const FAINTEST = 12

/** Joins the pieces of each bar, with the crumbs among `others` that lie on it. */
export function mendBars(pieces: Ink[], others: Sign[], gray: Gray, em: number): { bars: Ink[]; others: Sign[] } {
  const flecks = others.filter((ink) => isDot(ink, em) && heightOf(ink) < em * FLECK)
  const faint = flecks.map((fleck) => withTraces(fleck, gray, em)).filter((ink) => !isDot(ink, em))
  const traced = [...pieces.map((piece) => withTraces(piece, gray, em)), ...faint]
  traced.push(...unprintedBars(others, traced, gray, em), ...unprintedRoofs(others, traced, gray, em))
  const near = indexRects(traced)
  const carriesOn = (bar: Ink, other: Ink) => {
    const x = Math.max(bar.left, other.left)
    return Math.abs(levelOf(bar, x) - levelOf(other, x)) <= Math.max(thicknessOf(bar), thicknessOf(other)) / 2 + 1
  }
  const follows = (bar: Ink) => near(grow(bar, em * BREAK, 1)).filter((other) => carriesOn(bar, other))
  const bars = connectedGroups(traced, follows).map(withoutOverlaps)
  const barsAt = indexRects(bars)
  const isCrumb = (ink: Ink) => isDot(ink, em) && barsAt(ink).some((bar) => holds(bar, ink, 1))
  return { bars, others: others.filter((ink) => !isCrumb(ink)) }
}

/** In ems: the most white space between the parts of a fraction, and its shortest bar. */
const [WIDEST_GAP, SHORTEST_BAR] = [1.3, 0.3]
/** A bar covers this share of the narrower part. */
const COVER = 0.9

/** The bars of which no ink is left at all, between symbols that stand one over the other. */
function unprintedBars(signs: Ink[], known: Ink[], gray: Gray, em: number): Ink[] {
  const solid = signs.filter((sign) => !isDot(sign, em))
  const [signsAt, barsAt] = [indexRects(solid), indexRects(known)]
  return solid.flatMap((upper) => {
    const under = signsAt({ ...upper, top: upper.bottom + 1, bottom: upper.bottom + em * WIDEST_GAP })
    const lower = least(under, ({ top }) => top)
    if (!lower || lower.top <= upper.bottom + em * BREAK) return []
    const gap = { ...intersection(upper, lower), top: upper.bottom + 1, bottom: lower.top - 1 }
    const bar = barsAt(gap).length === 0 && faintBarIn(gap, gray, em)
    return bar && widthOf(bar) > Math.min(widthOf(upper), widthOf(lower)) * COVER ? bar : []
  })
}

/** The same for the bars of roots. */
function unprintedRoofs(signs: Sign[], known: Ink[], gray: Gray, em: number): Ink[] {
  const barsAt = indexRects(known)
  return signs.flatMap((sign) => {
    const corner = grow(boundsOfPoints([[sign.right + em * SHORTEST_BAR, sign.top]]), Math.round(em * BREAK))
    return (likeliest(sign) === '√' && barsAt(corner).length === 0 && faintBarIn(corner, gray, em)) || []
  })
}

/** The bar whose trace crosses the middle of an area. */
function faintBarIn(area: Rect, gray: Gray, em: number): Ink | undefined {
  const [x, side] = [Math.floor(middleX(area)), Math.ceil(em * BESIDE) + 2]
  const rows = Array.from({ length: heightOf(area) }, (_, row) => area.top + row)
  const y = least(rows, (row) => -depthAt(gray, x, row, side))
  if (y === undefined || depthAt(gray, x, y, side) <= FAINTEST) return undefined
  const bar = withTraces(inkFrom([{ y, from: x - 1, to: x + 2 }]), gray, em)
  return widthOf(bar) > em * SHORTEST_BAR ? bar : undefined
}

/** How many levels darker a place is than the paper at `side` pixels over and under it. */
function depthAt({ width, pixels }: Gray, x: number, y: number, side: number): number {
  const at = (down: number) => pixels[(y + down) * width + x] ?? 0
  return Math.min(at(-side), at(side)) - Math.min(at(-1), at(0), at(1))
}

/** The traces of one piece run over the next, a little higher or lower. They must not thicken the bar. */
function withoutOverlaps(pieces: Ink[]): Ink {
  let end = -Infinity
  const runs = pieces
    .toSorted((a, b) => a.left - b.left)
    .flatMap((piece) => {
      const start = end
      end = Math.max(end, piece.right)
      return between(
        piece,
        () => start,
        () => Infinity,
      )
    })
  return inkFrom(runs)
}

const thicknessOf = (bar: Ink): number => Math.max(1, Math.round(bar.area / widthOf(bar)))

/** The level of a bar at a column, or near its end. Few are quite level. */
const levelOf = (bar: Ink, x: number): number => levelAt(bar, Math.min(Math.max(x, bar.left + 1), bar.right - 2))

function withTraces(bar: Ink, gray: Gray, em: number): Ink {
  const thickness = thicknessOf(bar)
  const side = Math.ceil(thickness / 2 + em * BESIDE) + 1
  const traceFrom = (end: number, step: 1 | -1): Run[] => {
    const y = Math.floor(levelOf(bar, end))
    const isTrace = (x: number) => depthAt(gray, x, y, side) > FAINTEST
    let last = end
    for (let x = end + step; x > 1 && x < gray.width - 2 && Math.abs(x - last) < em * BREAK; x += step)
      if (isTrace(x) && isTrace(x - step) && isTrace(x - step * 2)) last = x
    const [from, to] = step < 0 ? [last, end] : [end + 1, last + 1]
    return to - from > em * FLECK
      ? Array.from({ length: thickness }, (_, row) => ({ y: y - (thickness >> 1) + row, from, to }))
      : []
  }
  return inkFrom([...bar.runs, ...traceFrom(bar.left, -1), ...traceFrom(bar.right - 1, 1)])
}
