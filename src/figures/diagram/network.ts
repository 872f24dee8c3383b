// Where each end of a wire may stop, and where it may go on. Costs are in degrees of bending, or what is as unlikely.
import { connectedGroups, groupBy, least } from '../../marks/collections.ts'
import { indexRects } from '../../marks/geometry.ts'
import { distance, distanceToRect, headingOf, middleOf, rectAt, turnBetween } from '../../marks/plane.ts'
import { cutAtBranches, GAP, GAP_EM, type Link, linksAmong, SHARPEST_GAP, SHARPEST_LABEL, WIDEST_GAP } from './links.ts'
import { bendBetween, isStub } from './mend.ts'
import { offsetFrom } from './outline.ts'
import type { Stops } from './stops.ts'
import {
  AT_SHAPE,
  awayFrom,
  bareBoxOf,
  grazes,
  isFirm,
  MOST_ENDS,
  markTags,
  shapeFinder,
  TOWARDS_TEXT,
} from './stops.ts'
import type { Block, Box, End, Scale, Wire } from './types.ts'
import { otherEnd } from './wires.ts'

export interface Network {
  wires: Wire[]
  links: Map<End, Link[]>
  stops: Stops
}

/** Ems: how far from its label an interrupted connector may stop. */
const AT_LABEL = 1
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

  const stops: Stops = new Map()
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
