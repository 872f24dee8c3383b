// The shapes of a diagram: convex areas of one colour, with text in them.
import { offsetFrom } from '../../../figures/diagram/outline.ts'
import { sampled } from '../../../figures/diagram/wires.ts'
import { count, least, partition } from '../../../marks/collections.ts'
import {
  areaOf,
  bounds,
  grow,
  heightOf,
  holds,
  indexRects,
  middleX,
  middleY,
  widthOf,
} from '../../../marks/geometry.ts'
import { contrast, type Paint } from '../../../marks/trace/colors/paint.ts'
import type { Patchwork } from '../../../marks/trace/colors/patches.ts'
import type { Color } from '../../../marks/types.ts'
import { type Area, areasOf, NEAT, ROUGH, SMALLEST_PART, WIDEST_LINE } from './areas.ts'

export interface Shapes {
  shapes: Area[]
  /** The tinted grounds of groups. */
  tints: Area[]
  paper: Color
  /** Pixels: the size of the text in the shapes. */
  em: number
}

/** About this share of letters are lower than a capital, which is so many ems high, with its blurred edge. */
const [LOWER_SHARE, CAPITAL] = [0.8, 0.76]
/** A letter has this many runs of ink for each row. */
const LETTER_RUNS = 1.15
/** A picture with more parts than this is no drawing of shapes. */
const MOST_PARTS = 4000

/** How unlike a shape with its text in the middle an area is. */
function oddnessOf(area: Area): number {
  const text = bounds(area.print)
  const shift =
    Math.abs(middleX(text) - middleX(area)) / widthOf(area) +
    Math.abs(middleY(text) - middleY(area)) / heightOf(area) / 2
  return area.misfit + shift / 8
}

/** Leaves out the paper that connectors enclose around a label. It runs along the border of a true shape. */
function withoutFaces(areas: Area[], frames: Area[], isGround: (area: Area) => boolean): Area[] {
  const areasIn = indexRects([...areas, ...frames])
  const kept = new Set([...areas, ...frames])
  for (const area of areas.filter(isGround).sort((a, b) => oddnessOf(b) - oddnessOf(a))) {
    const rim = sampled(area.outline, 4)
    const abuts = (other: Area) =>
      other !== area &&
      kept.has(other) &&
      !holds(other, area) &&
      count(rim, (point) => offsetFrom(other.outline, point) < WIDEST_LINE) > 2
    const cuts = (other: Area) =>
      areaOf(other) < areaOf(area) && rim.some((point) => offsetFrom(other.outline, point) < -WIDEST_LINE)
    if (areasIn(area).some(cuts)) kept.delete(area)
    const neighbours = count(areasIn(grow(area, WIDEST_LINE)), abuts)
    if (oddnessOf(area) > (neighbours > 0 ? ROUGH : ROUGH * 3) || neighbours > (oddnessOf(area) > NEAT * 1.5 ? 0 : 1))
      kept.delete(area)
  }
  return areas.filter((area) => kept.has(area))
}

function emOf(areas: Area[]): number {
  const heights = areas.flatMap(({ print }) => print.map(heightOf)).sort((a, b) => a - b)
  return (heights[Math.floor(heights.length * LOWER_SHARE)] ?? 0) / CAPITAL
}

/** `plainEm` is the size of the text if it lies in no shapes. */
export function findShapes(paint: Paint, patchwork: Patchwork, plainEm: number): Shapes | undefined {
  const { width, height } = paint
  const [outer, inner] = partition(
    patchwork.patches.filter(({ area }) => area >= SMALLEST_PART),
    ({ left, top, right, bottom }) => left <= 1 || top <= 1 || right >= width - 1 || bottom >= height - 1,
  )
  const paper = least(outer.length > 0 ? outer : inner, (patch) => -areaOf(patch))?.color
  if (paper === undefined || inner.length > MOST_PARTS) return undefined
  const isPaper = ({ color }: { color: Color }) => contrast(color, paper) <= patchwork.noise
  const parts = [...inner, ...outer.filter((patch) => !isPaper(patch))]
  const areas = areasOf(parts, paper, paint, patchwork).filter(({ print }) => print.length > 0)
  const areasIn = indexRects(areas)
  const holdsOther = (area: Area, lowest: number) =>
    areasIn(area).some(
      (other) =>
        other !== area &&
        heightOf(other) >= lowest &&
        holds(area, other) &&
        offsetFrom(area.outline, [middleX(other), middleY(other)]) < 0,
    )
  const em = emOf(areas.filter((area) => !holdsOther(area, 0)))
  const [frames, leaves] = partition(
    areas.filter((area) => heightOf(area) >= em * 1.1 && widthOf(area) >= em),
    (area) => holdsOther(area, em * 1.3),
  )
  const tints = frames.filter((area) => !isPaper(area) && area.misfit < NEAT)
  const isGround = (area: Area) =>
    isPaper(area) || tints.some((tint) => holds(tint, area) && contrast(tint.color, area.color) <= patchwork.noise)
  const outermost = leaves.filter(
    (area) => !leaves.some((other) => other !== area && holds(other, area) && !isGround(other)),
  )
  const shapes = withoutFaces(outermost, tints, isGround)
  // The double bonds in a molecule's rings are single strokes, and most letters are not.
  const lettered = count(shapes, ({ print }) => print.some((blob) => blob.runs > heightOf(blob) * LETTER_RUNS))
  return lettered >= shapes.length / 3 ? { shapes, tints, paper, em: emOf(shapes) || plainEm } : undefined
}
