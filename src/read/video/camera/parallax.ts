// Whether near things shift against far ones, and what that says of the camera's way.
import { count, median, partition, sum } from '../../../marks/collections.ts'
import { heightOf, widthOf } from '../../../marks/geometry.ts'
import { quantile } from '../../../marks/pixels/planes.ts'
import { FEWEST } from './backdrop.ts'
import { missOf, norm, RADIUS, type Shape, speedAt, speedOf, type Turn, type Vector, without } from './flow.ts'
import { type Motion, motionOf } from './motion.ts'
import { doubtOf, isFaint } from './points.ts'
import { areNear, clustersOf, extentOf } from './subject.ts'
import { fitTravel, type Travel } from './travel.ts'

/** A point at another depth misses the backdrop's motion by this share of the usual motion. Lenses distort by less. */
const LEAST_PARALLAX = 0.1
/** So large a share of the points must do so. */
const LEAST_SHARE = 0.05
/** And by so many times the scatter of the points, of which the travel must explain this share. */
const [BEYOND_SCATTER, EXPLAINED] = [6, 0.35]
/** In longer sides: a point that is followed rightly has another this near that moves alike. */
const NEIGHBOURHOOD = 0.12
/** One thing that moves has this share of such points. It moves as one if they agree to within the second share. */
const [THING_SHARE, RIGID] = [0.75, 0.15]
/** In widths of the frame: a thing is narrower than the first, or than the second if it moves as one. */
const [NARROW_THING, WIDE_THING] = [0.28, 0.62]

/** Where more than this share of the points miss the backdrop, it is no flat scene with a thing before it. */
const MOSTLY_OFF = 0.55

/** Nothing where one turn explains the scene, but for a thing that moves by itself. */
export function travelIn(vectors: Vector[], backdrop: Turn, noise: number, shape: Shape): Travel | undefined {
  const leastMiss = noise + LEAST_PARALLAX * median(vectors.map(speedOf))
  const enough = Math.max(FEWEST, vectors.length * LEAST_SHARE)
  const lags = (vector: Vector) => isFaint(vector.id) && speedOf(vector) < speedAt(backdrop, vector)
  const off = vectors.filter((vector) => missOf(backdrop, vector) > leastMiss * doubtOf(vector.id) && !lags(vector))
  if (off.length < enough) return undefined
  const rests = off.map((vector) => without(backdrop, vector))
  const isAlike = (one: Vector, other: Vector) =>
    one !== other && areNear(one, other, NEIGHBOURHOOD) && norm(one.u - other.u, one.v - other.v) < speedOf(one) / 2
  const coherent = new Set(off.filter((_, at) => rests.some((other) => isAlike(rests[at]!, other))))
  if (coherent.size < enough) return undefined
  const travel = fitTravel(vectors, noise)
  const witnesses = travel.members
    .map(({ vector }) => vector)
    .filter(
      (vector) =>
        coherent.has(vector) && missOf(backdrop, vector) > travel.scatter * BEYOND_SCATTER * doubtOf(vector.id),
    )
  if (witnesses.length < enough || travel.members.length < vectors.length * EXPLAINED) return undefined
  const isStraightAhead = Math.abs(travel.line[2]) > AHEAD && travel.turn.spin === 0
  if (isStraightAhead || off.length > vectors.length * MOSTLY_OFF) return travel
  // Things may cross both ways.
  const [x, y] = travel.line
  const sides = partition(
    witnesses.map((vector) => without(backdrop, vector)),
    ({ u, v }) => u * x + v * y > 0,
  ).filter((side) => side.length >= FEWEST)
  // They seldom rise or fall just as the scene does, but faster.
  const isLayer = (side: Vector[]) =>
    Math.abs(y) > Math.abs(x) &&
    norm(x, y) > AHEAD &&
    Math.abs(travel.turn.across) < noise * 2 &&
    median(side.map(({ v }) => v)) * backdrop.down > 0
  return sides.some((side) => isLayer(side) || !isOneThing(side, backdrop, shape)) ? travel : undefined
}

/** Whether what moves against the backdrop lies together, and is narrow or else moves as one. */
function isOneThing(rests: Vector[], backdrop: Turn, { width, height }: Shape): boolean {
  const thing = clustersOf(rests).find((cluster) => cluster.length >= rests.length * THING_SHARE)
  if (!thing) return false
  const extent = extentOf(thing)

  const [u, v] = [median(thing.map(({ u }) => u)), median(thing.map(({ v }) => v))]
  // What is seen only at the top, and goes the same way but slower, is the far side of the scene.
  const pace = 1 + (u * backdrop.across + v * backdrop.down) / norm(backdrop.across, backdrop.down) ** 2
  if (extent.bottom < 0 && extent.top < -height / 3 && pace > 0 && pace < 1) return false
  const alike = count(thing, (rest) => norm(rest.u - u, rest.v - v) < norm(u, v) * RIGID)
  return widthOf(extent) < width * (alike >= rests.length * THING_SHARE ? WIDE_THING : NARROW_THING)
}

/** The part of a line that points ahead: from the first on there is no sideways move, and below the second no dolly. */
const [AHEAD, SIDEWAYS] = [0.93, 0.35]
/** Two depths move against each other when the slower has this share of the faster's speed. */
const OPPOSED = 0.12
/** In heights of the frame: what moves faster must lie so much higher, to be taken for the far side. */
const CLEARLY_HIGHER = 0.12
/** A turn shows where its bend is this share of the sweep, as with a lens of 20 degrees, and so many times the scatter. */
const [LEAST_BEND, BEND_SCATTER] = [0.12, 12]

/** `isHolding` says that a subject, whose points were left out, keeps its place. */
export function motionOfTravel(travel: Travel, isHolding: boolean, shape: Shape): Motion {
  const { line, turn, members } = travel
  const usual = sum(members, ({ nearness }) => nearness) / members.length
  const [truck, pedestal, ahead] = line.map((part) => part * usual) as Travel['line']
  const motion = { ...motionOf(turn), dolly: Math.abs(line[2]) > SIDEWAYS ? ahead * RADIUS : 0 }
  if (Math.abs(line[2]) > AHEAD) return motion
  const arc = Math.abs(line[0]) > Math.abs(line[1]) ? arcOf(travel, isHolding, shape) : 0
  return arc ? { ...motion, pan: 0, tilt: 0, arc } : { ...motion, truck, pedestal }
}

/** A camera that goes around something turns against its way. The far side then moves as the camera does, and fastest. */
function arcOf(travel: Travel, isHolding: boolean, shape: Shape): number {
  const { line, turn, members } = travel
  const sweepOf = ({ nearness }: Travel['members'][number]) => turn.across - line[0] * nearness
  const [leftmost, rightmost] = [0.04, 0.96].map((share) => quantile(members.map(sweepOf), share)) as [number, number]
  const [sign, slowest, fastest] = rightmost > -leftmost ? [1, leftmost, rightmost] : [-1, -rightmost, -leftmost]
  const isOpposed = slowest < -OPPOSED * fastest
  const [fast, slow] = partition(
    members,
    (member) => sweepOf(member) * sign > (isOpposed ? 0 : (slowest + fastest) / 2),
  )
  const range = fastest - Math.min(0, slowest)
  const hasPivot = isHolding || slowest < fastest / 4
  if (!hasPivot) return 0
  const bend = travel.bend()
  if (Math.abs(bend) > range * LEAST_BEND + travel.scatter * BEND_SCATTER)
    return isOpposed || bend * sign > 0 ? Math.sign(bend) * range : 0
  // A long lens shows no bend. Then the far side is told by where it lies.
  const higher = levelOf(slow, shape) - levelOf(fast, shape)
  if (!isOpposed) return isHolding && higher > CLEARLY_HIGHER ? sign * range : 0
  if (
    [fast, slow].some((part) => widthOf(extentOf(part.map(({ vector }) => vector))) < shape.width * NARROW_THING * 1.5)
  )
    return 0
  const wider = breadthOf(fast, members.length, shape) - breadthOf(slow, members.length, shape)
  return (higher + wider > 0 ? sign : -sign) * range
}

/** In heights of the frame, from its middle down. The ground, and what stands on it, are low where they are near. */
const levelOf = (members: Travel['members'], { height }: Shape): number =>
  sum(members, ({ vector }) => vector.y) / (members.length || 1) / height

/** From 0 to a half. The far side is seen all over the frame. */
function breadthOf(members: Travel['members'], total: number, { width, height }: Shape): number {
  const extent = extentOf(members.map(({ vector }) => vector))
  return (widthOf(extent) / width + heightOf(extent) / height + members.length / total) / 6
}
