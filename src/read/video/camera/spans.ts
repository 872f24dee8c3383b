// Explains the motion over a few strides, which is long enough for parallax to show.
import { count } from '../../../marks/collections.ts'
import { findBackdrop, fits } from './backdrop.ts'
import { type Shape, sizeOf, speedAt, speedOf, totalOf, type Vector, vectorsBetween } from './flow.ts'
import { type Motion, motionOf } from './motion.ts'
import { motionOfTravel, travelIn } from './parallax.ts'
import type { Stride } from './strides.ts'
import { areNear, findSubject } from './subject.ts'

export interface Span {
  strides: Stride[]
  /** As if the camera stayed in its place. */
  flat: Motion
  /** Where parallax shows that it did not. */
  deep?: Motion
  /** Whether a subject keeps its place in the frame, while it moves through the scene. */
  follows: boolean
  /** That of the backdrop's turn. */
  bend: number
}

/** A span moves the picture by about so many longer sides, unless that takes more than so many strides. */
const [TRAVEL, LONGEST] = [0.07, 15]
/** In longer sides: how far a point may seem to stray over a span. */
const NOISE = 0.0012
/** In longer sides: a point this near to something that stays is dragged by both it and the scene. */
const FRINGE = 0.035
/** High or low in the frame, what moves by less than this share of the scene's motion is a logo or a subtitle. */
const CAPTION_SHARE = 0.06
/** The trust in points that moved with the strides' backdrop, and in the others. */
const [TRUSTED, DOUBTED] = [1, 0.5]

/** Every stride must have its turn. */
export function spansOf(strides: Stride[], shape: Shape): Span[] {
  const travel = sizeOf(totalOf(strides.map(({ turn }) => turn!)))
  const spans = Math.min(strides.length, Math.max(Math.ceil(strides.length / LONGEST), Math.round(travel / TRAVEL)))
  const edge = (index: number) => Math.round((index * strides.length) / spans)
  return Array.from({ length: spans }, (_, index) => explain(strides.slice(edge(index), edge(index + 1)), shape))
}

function explain(strides: Stride[], shape: Shape): Span {
  const guess = totalOf(strides.map(({ turn }) => turn!))
  const backdropOf = (among: Vector[]) =>
    findBackdrop(
      among,
      NOISE,
      guess,
      among.map((vector) => (fits(guess, vector, NOISE * 2) ? TRUSTED : DOUBTED)),
    )?.turn
  const vectors = vectorsBetween(strides[0]!.from.points, strides.at(-1)!.to.points)
  const backdrop = backdropOf(vectors)
  const span = { strides, flat: motionOf(backdrop ?? guess), follows: false, bend: backdrop?.bend ?? guess.bend }
  if (!backdrop) return span
  const isStill = sizeOf(backdrop) < NOISE
  const fixed = vectors.filter((vector) => speedOf(vector) < NOISE / 2)
  if (isStill && !couldBeSky(fixed, vectors, shape)) return span
  const subject = findSubject(vectors, backdrop, NOISE, shape)
  const isCaption = (vector: Vector) =>
    Math.abs(vector.y) > shape.height / 4 && speedOf(vector) < CAPTION_SHARE * speedAt(backdrop, vector)
  const staying = [...fixed, ...subject, ...vectors.filter(isCaption)]
  const scenery = vectors.filter((vector) => !staying.some((other) => areNear(vector, other, FRINGE)))
  const scene = isStill ? backdropOf(scenery) : backdrop
  const travel = scene && travelIn(scenery, scene, NOISE, shape)
  const deep = travel && motionOfTravel(travel, subject.length > 0, shape)
  return { ...span, deep, follows: subject.length > 0 && !deep?.arc }
}

/** Of the points in the lowest third of the frame, fewer than this share stay when the camera travels. */
const STAYING_GROUND = 0.15

/** What is very far off stays even when the camera travels. The ground does not. */
function couldBeSky(fixed: Vector[], vectors: Vector[], { height }: Shape): boolean {
  const isLow = ({ y }: Vector) => y > height / 6
  return count(fixed, isLow) < count(vectors, isLow) * STAYING_GROUND
}
