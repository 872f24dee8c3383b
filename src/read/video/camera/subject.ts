// What keeps its place in the frame while the scene goes by: a subject that is followed, or writing over the picture.
import { connectedGroups, count, least } from '../../../marks/collections.ts'
import { heightOf, middleX, middleY, widthOf } from '../../../marks/geometry.ts'
import { quantile } from '../../../marks/pixels/planes.ts'
import type { Rect } from '../../../marks/types.ts'
import { acrossAt, downAt, norm, type Shape, speedOf, type Turn, type Vector } from './flow.ts'

/** In longer sides: points this near to each other may lie on one thing. */
const LINK = 0.11
/** A held point moves by less than this share of what the scene does behind it. */
const HELD_SHARE = 0.35
const FEWEST_HELD = 4
/** In shares of the frame: how far from its middle a subject's own may lie, and how wide it may be. */
const [OFF_CENTRE, WIDEST] = [0.27, 0.6]
/** Writing is this many times as wide as it is high, and does not stir. */
const WRITING_ASPECT = 2.5

export const areNear = (one: Vector, other: Vector, reach: number): boolean =>
  (one.x - other.x) ** 2 + (one.y - other.y) ** 2 < reach * reach

export const clustersOf = (vectors: Vector[]): Vector[][] =>
  connectedGroups(vectors, (one) => vectors.filter((other) => areNear(one, other, LINK)))

/** The area that they cover, but for a few stragglers. */
export function extentOf(vectors: Vector[]): Rect {
  const [xs, ys] = [vectors.map(({ x }) => x), vectors.map(({ y }) => y)]
  return { left: quantile(xs, 0.07), top: quantile(ys, 0.07), right: quantile(xs, 0.93), bottom: quantile(ys, 0.93) }
}

/** The points of a thing near the middle that stays there, with the scene moving by on both sides of it. */
export function findSubject(vectors: Vector[], scene: Turn, noise: number, shape: Shape): Vector[] {
  const isHeld = (vector: Vector) =>
    speedOf(vector) + noise < HELD_SHARE * norm(acrossAt(scene, vector), downAt(scene, vector))
  const held = vectors.filter(isHeld)
  const subjects = clustersOf(held).filter((cluster) => {
    if (cluster.length < FEWEST_HELD) return false
    const extent = extentOf(cluster)
    const isCentral =
      Math.abs(middleX(extent)) < OFF_CENTRE * shape.width && Math.abs(middleY(extent)) < OFF_CENTRE * shape.height
    const isWriting =
      widthOf(extent) > heightOf(extent) * WRITING_ASPECT &&
      count(cluster, (vector) => speedOf(vector) < noise) > cluster.length / 2
    // What shows far off between near things stays too, but nothing that moves is seen above it.
    const passes = (test: (vector: Vector) => boolean) =>
      count(vectors, (vector) => test(vector) && !isHeld(vector)) >= 2
    const isBefore =
      extent.bottom > shape.height * 0.15 ||
      passes(({ x, y }) => y < extent.top && x > extent.left - LINK / 2 && x < extent.right + LINK / 2)
    const isFlanked =
      passes(({ x, y }) => x < extent.left && y < extent.bottom) &&
      passes(({ x, y }) => x > extent.right && y < extent.bottom)
    return isCentral && !isWriting && isBefore && isFlanked && widthOf(extent) < WIDEST * shape.width
  })
  return least(subjects, (cluster) => -cluster.length) ?? []
}
