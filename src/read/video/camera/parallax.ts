// Whether near things shift against far ones, and what that says of the camera's way.
import { median, partition, sum } from '../../../marks/collections.ts'
import { heightOf, widthOf } from '../../../marks/geometry.ts'
import { quantile } from '../../../marks/pixels/planes.ts'
import { FEWEST } from './backdrop.ts'
import { missOf, norm, RADIUS, type Shape, speedOf, type Turn, type Vector, without } from './flow.ts'
import { type Motion, motionOf } from './motion.ts'
import { areNear, clustersOf, extentOf } from './subject.ts'
import { fitTravel, type Travel } from './travel.ts'

/** A point at another depth misses the backdrop's motion by this share of the usual motion. Lenses distort by less. */
const LEAST_PARALLAX = 0.1
/** So large a share of the points must do so. */
const LEAST_SHARE = 0.08
/** In longer sides: a point that is followed rightly has another this near that moves alike. */
const NEIGHBOURHOOD = 0.12
/** One thing that moves has this share of such points, and is narrower than this share of the frame. */
const [THING_SHARE, THING_WIDTH] = [0.75, 0.55]

/** Nothing where one turn explains the scene, but for a thing that moves by itself. */
export function travelIn(vectors: Vector[], backdrop: Turn, noise: number, shape: Shape): Travel | undefined {
  const leastMiss = noise + LEAST_PARALLAX * median(vectors.map(speedOf))
  const enough = Math.max(FEWEST, vectors.length * LEAST_SHARE)
  const off = vectors.filter((vector) => missOf(backdrop, vector) > leastMiss)
  if (off.length < enough) return undefined
  const rests = off.map((vector) => without(backdrop, vector))
  const isAlike = (one: Vector, other: Vector) =>
    one !== other && areNear(one, other, NEIGHBOURHOOD) && norm(one.u - other.u, one.v - other.v) < speedOf(one) / 2
  const coherent = new Set(off.filter((_, at) => rests.some((other) => isAlike(rests[at]!, other))))
  if (coherent.size < enough) return undefined
  const travel = fitTravel(vectors, noise)
  const witnesses = travel.members.map(({ vector }) => vector).filter((vector) => coherent.has(vector))
  if (witnesses.length < enough || travel.members.length < vectors.length / 2) return undefined
  const isThing = (cluster: Vector[]) =>
    cluster.length >= witnesses.length * THING_SHARE && widthOf(extentOf(cluster)) < THING_WIDTH * shape.width
  const isStraightAhead = Math.abs(travel.line[2]) > AHEAD && travel.turn.spin === 0
  return isStraightAhead || !clustersOf(witnesses).some(isThing) ? travel : undefined
}

/** The part of a line that points ahead: from the first on there is no sideways move, and below the second no dolly. */
const [AHEAD, SIDEWAYS] = [0.93, 0.35]
/** Two depths move against each other when the slower has this share of the faster's speed. */
const OPPOSED = 0.12
/** By how much what moves faster must seem the farther, for the camera to be going around what is slower. */
const CLEARLY_FARTHER = 0.12

/** `isHolding` says that a subject, whose points were left out, keeps its place. */
export function motionOfTravel({ line, turn, members }: Travel, isHolding: boolean, shape: Shape): Motion {
  const all = members.map(({ nearness }) => nearness)
  const ends = [quantile(all, 0.04), quantile(all, 0.96)] as const
  const sign = Math.abs(ends[0]) > Math.abs(ends[1]) ? -1 : 1
  const [slowest, fastest] = sign > 0 ? ends : [-ends[1], -ends[0]]
  const [x, y, z] = line.map((part) => part * sign) as Travel['line']
  const isOpposed = slowest < -OPPOSED * fastest
  const [fast, slow] = partition(members, ({ nearness }) => nearness * sign > (isOpposed ? 0 : (slowest + fastest) / 2))
  const lead = farnessOf(fast, members.length, shape) - farnessOf(slow, members.length, shape)
  const motion = motionOf(turn)
  const isLevel = Math.abs(z) < AHEAD && Math.abs(x) > Math.abs(y)
  if (isLevel && (isOpposed || ((isHolding || slowest < fastest / 4) && lead > CLEARLY_FARTHER))) {
    // The far side goes the way of the camera.
    return { ...motionOf({ ...turn, across: 0, down: 0 }), arc: (lead > 0 ? -x : x) * (fastest - Math.min(0, slowest)) }
  }
  const usual = (sum(all, (nearness) => nearness) / all.length) * sign
  if (Math.abs(z) < AHEAD) Object.assign(motion, { truck: x * usual, pedestal: y * usual })
  if (Math.abs(z) > SIDEWAYS) motion.dolly = z * usual * RADIUS
  return motion
}

/** The ground and what stands on it are low in the frame. The far side is high, wide, and much of it. */
function farnessOf(members: Travel['members'], total: number, { width, height }: Shape): number {
  if (members.length === 0) return 0
  const extent = extentOf(members.map(({ vector }) => vector))
  const level = sum(members, ({ vector }) => vector.y) / members.length / height
  return -level + (widthOf(extent) / width + heightOf(extent) / height + members.length / total) / 6
}
