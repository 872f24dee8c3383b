// What keeps its place in the frame while the scene goes by: a subject that is followed, or writing over the picture.
import { connectedGroups, count, groupBy, median, partition } from '../../../marks/collections.ts'
import { heightOf, middleX, middleY, widthOf } from '../../../marks/geometry.ts'
import { quantile } from '../../../marks/pixels/planes.ts'
import type { Point, Rect } from '../../../marks/types.ts'
import { norm, RADIUS, type Shape, speedAt, speedOf, type Turn, type Vector } from './flow.ts'

import { isFaint } from './points.ts'

/** In longer sides: points this near to each other may lie on one thing. */
const LINK = 0.11
/** A held point moves by less than this share of what the scene does behind it. */
const HELD_SHARE = 0.35
/** Points on a subject. More are needed ahead of a camera, where all is slow. */
const [FEWEST_HELD, FEWEST_AHEAD] = [3, 6]
/** The subject has this share of the held points, and as a whole moves by less than this share. */
const [OWN_SHARE, DRIFT_SHARE] = [0.55, 0.22]
/** In shares of the frame: how far from its middle a subject's own may lie, and how wide it may be. */
const [OFF_CENTRE, WIDEST] = [0.27, 0.6]
/** In heights of the frame below its middle: where the ground is clear of the horizon, and what stands on it reaches. */
const [BELOW_HORIZON, FOOT] = [0.05, 0.13]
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
  const [swayU, swayV] = swayOf(vectors, scene)
  const passingSpeedAt = passingSpeedsOf(vectors, scene, shape)
  const isHeld = (vector: Vector) =>
    norm(vector.u - swayU, vector.v - swayV) + noise < HELD_SHARE * passingSpeedAt(vector)
  const [held, passing] = partition(vectors, isHeld)
  const isSubject = (cluster: Vector[]) => {
    const extent = extentOf(cluster)
    const { left, top, right, bottom } = extent
    const drift = norm(median(cluster.map(({ u }) => u)) - swayU, median(cluster.map(({ v }) => v)) - swayV)
    if (drift > DRIFT_SHARE * median(cluster.map(passingSpeedAt))) return false
    const isCentral =
      Math.abs(middleX(extent)) < OFF_CENTRE * shape.width && Math.abs(middleY(extent)) < OFF_CENTRE * shape.height
    const isWriting =
      widthOf(extent) > heightOf(extent) * WRITING_ASPECT &&
      count(cluster, (vector) => speedOf(vector) < noise) > cluster.length / 2
    const passes = (test: (vector: Vector) => boolean) => count(passing, test) >= 2
    const isFlanked = passes(({ x, y }) => x < left && y < bottom) && passes(({ x, y }) => x > right && y < bottom)
    // What shows far off between near things stays too, but it reaches up to the top, or not down to the ground.
    const isAbove = ({ x, y }: Vector) => y < top && x > left - LINK / 2 && x < right + LINK / 2
    const stands =
      bottom > shape.height * FOOT &&
      count(held, (vector) => isAbove(vector) && vector.y < -shape.height / 3) <= count(passing, isAbove) &&
      top > -shape.height / 3
    const isBefore = isHeadOn(scene) ? stands && hasGround(passing, scene) : stands || passes(isAbove)
    return isCentral && !isWriting && isBefore && isFlanked && widthOf(extent) < WIDEST * shape.width
  }
  const subjectAmong = (among: Vector[]) => {
    const enough = Math.max(
      isHeadOn(scene) ? FEWEST_AHEAD : FEWEST_HELD,
      count(among, (vector) => speedOf(vector) > noise) * OWN_SHARE,
    )
    return clustersOf(among).find(
      (cluster) =>
        cluster.length >= enough && count(cluster, ({ id }) => !isFaint(id)) >= FEWEST_HELD && isSubject(cluster),
    )
  }
  // The horizon is slow too, and may run into the subject.
  return subjectAmong(held) ?? subjectAmong(held.filter(({ y }) => y > shape.height * BELOW_HORIZON)) ?? []
}

/** The frame is cut into so many rows. In each, this share of the points are taken to be slower than the scene. */
const [ROWS, SLOWER_SHARE] = [8, 0.6]

const paceOf = (vectors: Vector[], scene: Turn): number =>
  quantile(
    vectors.map((vector) => speedOf(vector) / speedAt(scene, vector)),
    SLOWER_SHARE,
  )

/** How fast the scene goes by at each place. The ground below the horizon is faster than a far backdrop. */
function passingSpeedsOf(vectors: Vector[], scene: Turn, { height }: Shape): (place: Vector) => number {
  const rowOf = ({ y }: Vector) => Math.floor((y / height) * ROWS)

  const factors = new Map(
    [...groupBy(vectors, rowOf)].map(([index, row]) => [index, index > 0 ? Math.max(1, paceOf(row, scene)) : 1]),
  )
  return (place) => speedAt(scene, place) * factors.get(rowOf(place))!
}

/** The lower half of the frame goes by so many times faster than the upper, where there is ground to walk on. */
const GROUND_PACE = 1.2

function hasGround(passing: Vector[], scene: Turn): boolean {
  const [lower, upper] = partition(passing, ({ y }) => y > 0).map((half) => paceOf(half, scene))
  return lower! > upper! * GROUND_PACE
}

/** Whether the camera goes mostly ahead or back. */
const isHeadOn = ({ across, down, growth }: Turn): boolean => norm(across, down) < (Math.abs(growth) * RADIUS) / 2

/** The scene hardly moves where a camera heads, so a subject there is told by keeping its size, though it sways a little. */
function swayOf(vectors: Vector[], scene: Turn): Point {
  const middle = isHeadOn(scene) ? vectors.filter(({ x, y }) => norm(x, y - LINK / 2) < LINK) : []
  const sway: Point = [median(middle.map(({ u }) => u)), median(middle.map(({ v }) => v))]
  return norm(...sway) < (Math.abs(scene.growth) * RADIUS) / 2 ? sway : [0, 0]
}
