// Outlines that are drawn, or traced, in pieces.
import { least } from '../../marks/collections.ts'
import { distance } from '../../marks/plane.ts'
import { contrast } from '../../marks/trace/colors/paint.ts'
import type { Point } from '../../marks/types.ts'
import { bendBetween, CORNER, STRAIGHT_ON } from './mend.ts'
import { closed, formOf } from './outline.ts'
import type { End, Scale, Wire } from './types.ts'
import { headsOf, indexEnds, otherEnd, pointsFrom } from './wires.ts'

/** Levels by which the pieces of one line may differ in colour. A thin line's colour varies with its slope. */
const SAME_COLOR = 110
/** A frame is made of at most this many pieces. */
const MOST_PIECES = 60

/** Takes out the wires that close on themselves in a known shape, whatever crosses them: frames and dashed borders. */
export function findFrames(wires: Wire[], scale: Scale): { frames: Point[][]; rest: Wire[] } {
  const { em, touch } = scale
  const endsNear = indexEnds(wires)
  const nextOf = (end: End, look: Wire): End | undefined => {
    const near = endsNear(end.at, em).filter((other) => other !== end && !other.head)
    const isCorner = near.every((other) => other.wire === end.wire || distance(other.at, end.at) > touch)
    const costOf = (other: End) =>
      bendBetween(end, other, scale) +
      (distance(end.at, other.at) / em) * 10 +
      contrast(look.color, other.wire.color) / 10
    const suits = (other: End) =>
      bendBetween(end, other, scale) < (isCorner ? CORNER : STRAIGHT_ON) &&
      (other.wire.length < em || contrast(look.color, other.wire.color) < SAME_COLOR)
    return least(near.filter(suits), costOf)
  }
  const spent = new Set<Wire>()
  const frames: Point[][] = []
  for (const wire of wires.filter(({ length }) => length > em * 2)) {
    const entries = [wire.ends[0]]
    let next = spent.has(wire) || headsOf(wire).some(Boolean) ? undefined : nextOf(wire.ends[1], wire)
    for (; next && next !== entries[0] && entries.length < MOST_PIECES; next = nextOf(otherEnd(next), wire)) {
      if (otherEnd(next).head || entries.some((entry) => entry.wire === next!.wire)) break
      entries.push(next)
    }
    const outline = closed(entries.flatMap(pointsFrom))
    if (next !== entries[0] || formOf(outline).name === 'other') continue
    frames.push(outline)
    for (const entry of entries) spent.add(entry.wire)
  }
  return { frames, rest: wires.filter((wire) => !spent.has(wire)) }
}
