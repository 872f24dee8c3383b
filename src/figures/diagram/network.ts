// Where each end of a wire may stop, and where it may go on. Costs are in degrees of bending, or what is as unlikely.
import { connectedGroups, count, groupBy, least, pairsOf, partition } from '../../marks/collections.ts'
import { grow, heightOf, indexRects } from '../../marks/geometry.ts'
import {
  between,
  distance,
  distanceToPath,
  distanceToRect,
  distanceToSegment,
  headingOf,
  middleOf,
  rectAt,
  shareAlong,
  turnBetween,
} from '../../marks/plane.ts'
import type { Point, Rect } from '../../marks/types.ts'
import { paddingOf } from './blocks.ts'
import { bendBetween, isStub } from './mend.ts'
import { formOf, offsetFrom, outlineOfRect } from './outline.ts'
import type { Block, Box, End, Scale, Wire } from './types.ts'
import { ahead, indexEnds, indexWires, otherEnd, wireOf } from './wires.ts'

export interface Link {
  to: End
  cost: number
  /** The label that interrupts the connector here. */
  label?: Block
  /** It leads over a label or a frame. */
  isBridge?: boolean
}

export interface Network {
  wires: Wire[]
  links: Map<End, Link[]>
  stops: Map<End, { box: Box; cost: number }>
}

/** Ems: how far from a shape a wire ends at it, whichever way it points; and how far if it points at it. */
const [AT_SHAPE, TOWARDS_SHAPE] = [0.45, 1.3]
/** Ems: how far from bare text a wire may end. Graphviz keeps a wide margin around a short word. */
const TOWARDS_TEXT = 3
/** Ems: how far from its label an interrupted connector may stop. */
const AT_LABEL = 1
/** Ems: the widest gap where a line passes under another, or loses a dash. */
const WIDEST_GAP = 1.6
/** Degrees: the most that a connector bends at a fork, over a gap, and behind a label. */
const [SHARPEST_FORK, SHARPEST_GAP, SHARPEST_LABEL] = [115, 70, 200]
/** The cost of a gap, and of each em of it. */
const [GAP, GAP_EM] = [5, 20]
/** The cost of stopping at a fork that lies near a shape, and not on it. */
const FORK_STOP = 25
/** A label's box has at most so many ems of room around its text, and at most this share of what a shape has. */
const [TAG_PADDING, TAG_SHARE] = [1.45, 0.9]
/** A connector that grazes a shape goes at most so many ems into it, and bends by at most so many degrees. */
const [GRAZE_DEPTH, GRAZE_BEND] = [0.4, 20]
/** A shape or a label with more ends than this is not searched for pairs. */
const MOST_ENDS = 30
/** An end goes on to at most this many others. */
const MOST_LINKS = 6
const POINTED = ['diamond', 'parallelogram', 'trapezoid']

const isFirm = ({ head }: End): boolean => head === 'firm'

/** How far an end must go on to reach an area. */
function lengthTo(end: End, reach: number, step: number, isReached: (point: Point) => boolean): number {
  for (let length = 0; length <= reach; length += step) if (isReached(ahead(end, length))) return length
  return Infinity
}

function shapeFinder(shapes: Box[], { em, touch }: Scale) {
  const shapesIn = indexRects(shapes)
  return (end: End, mayFallShort: boolean) => {
    const stops = shapesIn(rectAt(end.at, em * TOWARDS_SHAPE)).map((box) => {
      const offset = Math.max(0, offsetFrom(box.outline, end.at))
      const onward = lengthTo(end, em * TOWARDS_SHAPE, em / 8, (point) => offsetFrom(box.outline, point) <= touch)
      const isNear = offset <= em * AT_SHAPE + touch || (mayFallShort && onward < Infinity)
      const doubt = mayFallShort || offset <= touch * 1.5 ? 0 : FORK_STOP
      return { box, cost: isNear ? ((offset + Math.min(onward, em)) / em) * GAP_EM + doubt : Infinity }
    })
    return least(stops, ({ cost }) => cost)
  }
}

/** Cuts wires where a loose end runs into their side, as at the branches of a trunk. */
function cutAtBranches(wires: Wire[], isLoose: (end: End) => boolean, scale: Scale): Wire[] {
  const { em, touch } = scale
  const wiresIn = indexWires(wires)
  const cuts = wires
    .flatMap(({ ends }) => ends.filter(isLoose))
    .flatMap((end) => {
      const reach = end.wire.dashed || end.head ? em / 2 : touch * 2
      const near = wiresIn(rectAt(end.at, reach)).filter((wire) => wire !== end.wire)
      const wire = least(near, ({ points }) => distanceToPath(end.at, points))
      if (!wire || distanceToPath(end.at, wire.points) > reach + wire.width) return []
      const { points } = wire
      const place = least([...points.keys()].slice(1), (at) => distanceToSegment(end.at, points[at - 1]!, points[at]!))!
      const share = Math.min(1, Math.max(0, shareAlong(end.at, points[place - 1]!, points[place]!)))
      const at = between(points[place - 1]!, points[place]!, share)
      return wire.ends.some((own) => distance(own.at, at) <= touch) ? [] : { wire, place, share, at }
    })
  const byWire = groupBy(cuts, ({ wire }) => wire)
  return wires.flatMap((wire) => {
    const own = byWire.get(wire)?.sort((a, b) => a.place + a.share - b.place - b.share)
    if (!own) return wire
    const kept = own.filter(({ at }, index) => index === 0 || distance(at, own[index - 1]!.at) > touch)
    return [...kept, undefined].map((cut, index) => {
      const before = kept[index - 1]
      const points = [
        ...(before ? [before.at] : []),
        ...wire.points.slice(before?.place, cut?.place),
        ...(cut ? [cut.at] : []),
      ]
      return wireOf(points, wire, scale, [!before && wire.ends[0].head, !cut && wire.ends[1].head])
    })
  })
}

/** The links of each end to those that it meets, and to those that it faces over a gap. */
function linksAmong(wires: Wire[], scale: Scale) {
  const { em, touch } = scale
  const endsNear = indexEnds(wires)
  const all = wires.flatMap(({ ends }) => ends)
  const othersNear = (end: End, reach: number) => endsNear(end.at, reach).filter(({ wire }) => wire !== end.wire)
  const forks = new Set(all.filter((end) => othersNear(end, touch).length > 0))
  const linksOf = (end: End): Link[] =>
    othersNear(end, em * WIDEST_GAP).flatMap((to) => {
      const [gap, bend] = [distance(end.at, to.at), bendBetween(end, to, scale)]
      if (gap <= touch) return bend <= SHARPEST_FORK ? { to, cost: bend } : []
      if (forks.has(end) && forks.has(to) && gap > em / 2) return []
      const isBranch = gap < em * 0.6 && forks.has(end) !== forks.has(to)
      return bend <= (isBranch ? SHARPEST_FORK : SHARPEST_GAP) ? { to, cost: bend + GAP + (gap / em) * GAP_EM } : []
    })
  return {
    links: new Map(
      all.map((end) => [
        end,
        linksOf(end)
          .sort((a, b) => a.cost - b.cost)
          .slice(0, MOST_LINKS),
      ]),
    ),
    forks,
  }
}

/** The pairs of ends that are one connector, which cuts across the corner of a shape. */
function grazes(stops: Network['stops'], scale: Scale): [End, End][] {
  const tails = groupBy(
    [...stops.keys()].filter(({ head }) => !head),
    (end) => stops.get(end)!.box,
  )
  return [...tails].flatMap(([box, ends]) =>
    ends.length > MOST_ENDS
      ? []
      : pairsOf(ends).filter(([one, other]) => {
          const isShallow =
            offsetFrom(box.outline, between(one.at, other.at)) > -Math.min(scale.em * GRAZE_DEPTH, heightOf(box) / 4)
          const isOneLine = !otherEnd(one).head !== !otherEnd(other).head || (one.wire.dashed && other.wire.dashed)
          return (
            one.wire !== other.wire &&
            isShallow &&
            isOneLine &&
            distance(one.at, other.at) > scale.em / 2 &&
            bendBetween(one, other, scale) < GRAZE_BEND
          )
        }),
  )
}

/** Marks the boxes that hold a connector's label and are no vertex: snug ones, which a connector runs through. */
function markTags(shapes: Box[], wires: Wire[], stops: Network['stops'], { em }: Scale): void {
  const arrivals = groupBy([...stops.keys()], (end) => stops.get(end)!.box)
  const endsAt = (box: Box) => arrivals.get(box) ?? []
  const roomOf = (box: Box) => (box.block ? paddingOf(box, box.block, em) : Infinity)
  const [plain, doubtful] = partition(shapes, (box) => endsAt(box).length === 1 || endsAt(box).some(isFirm))
  const targets = plain.filter((box) => endsAt(box).some(isFirm))
  const smallOf = (amounts: number[]) => amounts.sort((a, b) => a - b)[amounts.length >> 3] ?? Infinity
  const [lowest, tightest] = [heightOf, roomOf].map((amountOf) =>
    smallOf((targets.length > 0 ? targets : plain).map(amountOf)),
  ) as [number, number]
  const wiresIn = indexWires(wires)
  for (const box of doubtful.filter(
    (own) => roomOf(own) < TAG_PADDING && (targets.length > 0 || endsAt(own).length <= 2),
  )) {
    const ends = endsAt(box)
    const isCrossed =
      ends.length > 0
        ? (ends.length === 2 || count(ends, (end) => isFirm(otherEnd(end))) < 2) &&
          ends.some((end) => turnBetween(end.heading, ends[0]!.heading) > 60)
        : wiresIn(box).some(({ points }) => distanceToPath(middleOf(box), points) < heightOf(box) / 2)
    const heads = count(ends, (end) => Boolean(otherEnd(end).head))
    const isOnArrow = ends.length === 0 || (heads > 0 && heads < ends.length)
    const isSmall = heightOf(box) < lowest * TAG_SHARE || (isOnArrow && roomOf(box) < tightest * TAG_SHARE)
    if (isCrossed && isSmall && !POINTED.includes(formOf(box.outline).name)) box.role = 'tag'
  }
}

/** `blocks` are the texts outside all shapes. */
export function networkOf(given: Wire[], boxes: Box[], blocks: Block[], scale: Scale): Network {
  const { em, touch } = scale
  const shapes = boxes.filter(({ role }) => role === 'shape')
  const shapeAt = shapeFinder(shapes, scale)
  const first = linksAmong(given, scale)
  const goesOn = (links: Link[]) => links.some(({ cost }) => cost < SHARPEST_GAP * 0.7)
  const isLoose = (end: End) => !first.forks.has(end) && !goesOn(first.links.get(end)!) && !shapeAt(end, true)
  const wires = cutAtBranches(given, isLoose, scale)
  const { links, forks } = linksAmong(wires, scale)

  const stops: Network['stops'] = new Map()
  for (const end of links.keys()) {
    const stop = shapeAt(end, Boolean(end.head) || !forks.has(end) || links.get(end)!.length === 0)
    // The back of a head that comes in aslant is near its shape too.
    if (isStub(end.wire, scale) && !end.head && stop?.box === shapeAt(otherEnd(end), true)?.box) continue
    if (stop) stops.set(end, stop)
    if (stop && (end.head || (stop.cost < GAP_EM / 2 && !forks.has(end)))) links.set(end, [])
  }
  for (const [end, own] of links)
    links.set(
      end,
      own.filter(({ to }) => links.get(to)!.length > 0),
    )

  for (const [one, other] of grazes(stops, scale)) {
    for (const end of [one, other]) stops.delete(end)
    links.set(one, [{ to: other, cost: GAP }]).set(other, [{ to: one, cost: GAP }])
  }

  const bridge = (ends: End[], label?: Block) => {
    if (ends.length > MOST_ENDS) return
    for (const end of ends) {
      end.head = false
      for (const to of ends.filter(({ wire }) => wire !== end.wire)) {
        const bend = bendBetween(end, to, scale)
        if (bend <= SHARPEST_LABEL) links.get(end)!.push({ to, cost: bend / 3, label, isBridge: true })
      }
    }
  }
  markTags(shapes, wires, stops, scale)
  for (const [box, own] of groupBy([...stops], ([, { box }]) => box)) {
    if (box.role !== 'tag') continue
    bridge(
      own.map(([end]) => end),
      box.block!,
    )
    for (const [end] of own) stops.delete(end)
  }

  const loose = [...links.keys()].filter(
    (end) => !stops.has(end) && !forks.has(end) && (end.head || !goesOn(links.get(end)!)),
  )
  const blocksIn = indexRects(blocks)
  const groups = boxes.filter(({ role }) => role === 'group')
  const textAt = (end: End) =>
    least(blocksIn(rectAt(end.at, em * TOWARDS_TEXT)), (block) => awayFrom(block, end, scale))
  const frameAt = (end: End) =>
    groups.find(({ outline }) => Math.abs(offsetFrom(outline, end.at)) <= em * AT_SHAPE + touch)
  const atFrames = loose.filter((end) => !end.head && frameAt(end))
  // A connector may be broken where it crosses a frame.
  for (const ends of connectedGroups(atFrames, (end) =>
    atFrames.filter((other) => distance(end.at, other.at) < em * WIDEST_GAP),
  ))
    bridge(ends)
  const unbridged = loose.filter((end) => !links.get(end)!.some(({ isBridge }) => isBridge))
  for (const [block, ends] of groupBy(unbridged, textAt)) {
    // An arrow keeps its distance from its text, so a head that touches text is one of its letters.
    const isArrow = (end: End) => isFirm(end) && distanceToRect(end.at, block!) > touch
    const close = ends.filter((end) => block && !isArrow(end) && distanceToRect(end.at, block) <= em * AT_LABEL)
    const isInterruption =
      block &&
      !ends.some(isArrow) &&
      close.some((one) =>
        close.some(
          (other) => turnBetween(headingOf(middleOf(block!), one.at), headingOf(middleOf(block!), other.at)) > 60,
        ),
      )

    if (block && isInterruption) {
      bridge(close, block)
      continue
    }
    const bare = block && bareBoxOf(block)
    for (const end of ends) {
      const box = frameAt(end) ?? bare
      if (box) stops.set(end, { box, cost: GAP_EM * 2 })
    }
  }
  return { wires, links, stops }
}

/** How unlikely it is that a wire ends at this text; Infinity if it points past it. */
function awayFrom(block: Rect, end: End, { em }: Scale): number {
  const gap = distanceToRect(end.at, block)
  const onward = lengthTo(
    end,
    em * TOWARDS_TEXT,
    em / 4,
    (point) => distanceToRect(point, grow(block, em / 2)) < em / 2,
  )
  const isAhead = gap < em / 2 || turnBetween(end.heading, headingOf(end.at, middleOf(block))) < 100
  return isAhead && (onward < Infinity || gap < em * 1.5) ? gap + Math.min(onward, em * 2) : Infinity
}

const bareBoxOf = (block: Block): Box => ({ ...grow(block, 0), role: 'bare', outline: outlineOfRect(block), block })
