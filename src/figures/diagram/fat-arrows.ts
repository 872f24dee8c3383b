// Arrows that are drawn as one outline, shaft and head together.
import { least } from '../../marks/collections.ts'
import { areaWithin, between, distance, distanceToLine, hullOf, shareAlong } from '../../marks/plane.ts'
import { simplify } from '../../marks/trace/outlines.ts'
import type { Point, Shape } from '../../marks/types.ts'
import { closed } from './outline.ts'
import type { Scale, Wire } from './types.ts'
import { wireOf } from './wires.ts'

/** A tip, two barbs, two necks, and the two corners of the tail. */
const CORNERS = 7
/** An arrow covers at most this share of its hull, and its halves differ by at most this share of its length. */
const [CONCAVE, UNEVEN] = [0.97, 0.06]

export function fatArrowOf(mark: Shape, scale: Scale): Wire | undefined {
  if (mark.points.length < CORNERS || mark.points.length > CORNERS * 2) return undefined
  const corners = simplify(closed(mark.points), scale.touch / 2).slice(1)
  if (corners.length !== CORNERS || areaWithin(corners) > areaWithin(hullOf(corners)) * CONCAVE) return undefined
  const at = (index: number): Point => corners[(index + CORNERS) % CORNERS]!
  const tailOf = (tip: number) => between(at(tip + 3), at(tip - 3))
  const unevennessOf = (tip: number) => {
    const [front, back] = [at(tip), tailOf(tip)]
    const skews = [1, 2, 3].map((step) => {
      const [one, other] = [at(tip + step), at(tip - step)]
      const along = Math.abs(shareAlong(one, front, back) - shareAlong(other, front, back))
      return along + distanceToLine(between(one, other), front, back) / distance(front, back)
    })
    return Math.max(...skews)
  }
  const tip = least([...corners.keys()], unevennessOf)
  if (tip === undefined || unevennessOf(tip) > UNEVEN) return undefined
  const look = { width: scale.touch, color: mark.color, dashed: false }
  return wireOf([tailOf(tip), at(tip)], look, scale, [false, 'firm'])
}
