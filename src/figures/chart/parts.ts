// Sorts a scene's marks by their form.

import { groupBy, least } from '../../marks/collections.ts'
import { areaOf, bounds, boundsOfPoints, grow, heightOf, holds, indexRects, widthOf } from '../../marks/geometry.ts'
import { areaWithin, distance, distanceToPath, headingOf, meanOf, middleOf, turnBetween } from '../../marks/plane.ts'
import type { Fill, Point, Rect, Shape, Stroke } from '../../marks/types.ts'
import type { Scene } from '../types.ts'
import { sortedBy } from './places.ts'
import type { Part, Parts, Spot } from './types.ts'

/** Ems. A marker or a legend's key is no larger. */
const LARGEST_SPOT = 1.7
const LARGEST_BUBBLE = 6
/** Ems. A straight stroke that is wider is a bar. */
const WIDEST_LINE = 0.55
/** Ems. A fill that is thinner may be a rule. */
const WIDEST_RULE = 0.16
/** A box covers this share of its bounds, even with rounded corners. A disc covers 0.79. */
const BOX_COVER = 0.88
/** Among more outlines than this, a fill's own is looked for only next to it in the order of drawing. */
const MOST_COMPARED = 600

const partOf = (marks: Shape[], { left, top, right, bottom }: Rect = bounds(marks)): Part => ({
  left,
  top,
  right,
  bottom,
  color: marks[0]!.color,
  marks,
})

export function partsOf({ fills, strokes, grain }: Scene, em: number, exact: boolean): Parts {
  const parts: Parts = { rules: [[], []], boxes: [], spots: [], lines: [], polygons: [] }
  const slack = Math.max(3 * grain, 0.02 * em)
  const isSpot = ({ points }: Shape) => {
    // The edge of a plot may cut a marker off.
    const rect = boundsOfPoints(points)
    const [short, long] = [widthOf(rect), heightOf(rect)].sort((a, b) => a - b) as [number, number]
    return long <= LARGEST_SPOT * em && short >= 0.6 * long && short > 2 * grain
  }
  const addRule = (mark: Shape, rect: Rect) =>
    parts.rules[widthOf(rect) > heightOf(rect) ? 1 : 0].push(partOf([mark], rect))
  const near = Math.max(slack, 0.08 * em)
  const closed = strokes.filter(
    (stroke) => stroke.points.length > 3 && distance(stroke.points[0]!, stroke.points.at(-1)!) <= slack,
  )
  const [outlinesIn, outlinesAt] = [indexRects(closed), groupBy(closed, ({ z }) => z)]
  const done = new Set<Shape>()

  const addArea = (marks: Shape[], isHollow: boolean) => {
    const mark = marks[0]!
    // A white face tells less than the colour of its outline.
    const part = {
      ...partOf(marks, mark),
      color: (mark.color === 0xffffff && isSpot(mark) ? marks.at(-1)! : mark).color,
    }
    const isSquare = isBox(mark, slack)
    if (isSpot(mark)) parts.spots.push(spotOf(part, mark.points, isHollow, exact))
    if (isSquare) parts.boxes.push(part)
    else if (!isSpot(mark)) parts.polygons.push({ ...part, points: mark.points })
    if (!isSpot(mark) && widthOf(mark) < LARGEST_BUBBLE * em && isDisc(mark))
      parts.spots.push(spotOf(part, mark.points, isHollow, exact))
    if (isSquare && !isHollow && !isSpot(mark) && Math.min(widthOf(mark), heightOf(mark)) <= WIDEST_RULE * em)
      addRule(mark, mark)
  }
  for (const fill of fills) {
    if (fill.points.length === 2 || (fill.points.length === 3 && areaOf(fill) === 0)) continue
    const alike = (
      closed.length > MOST_COMPARED
        ? [fill.z, fill.z + 1].flatMap((z) => outlinesAt.get(z)?.slice(0, 20) ?? [])
        : outlinesIn(fill)
    ).filter((stroke) => !done.has(stroke) && holds(stroke, fill, near) && holds(fill, stroke, near))
    const own = alike.length > 1 ? [least(alike, ({ z }) => Math.abs(z - fill.z - 0.4))!] : alike
    for (const outline of own) done.add(outline)
    addArea([fill, ...own], false)
  }
  for (const stroke of closed) {
    if (!done.has(stroke) && (isSpot(stroke) || isBox(stroke, slack))) {
      addArea([stroke], true)
      done.add(stroke)
    }
  }
  for (const cross of crossesIn(
    strokes.filter((stroke) => stroke.points.length === 2),
    em,
    slack,
  )) {
    const slants = cross.filter((arm) => Math.min(widthOf(arm), heightOf(arm)) > slack).length
    parts.spots.push({
      ...partOf(cross),
      center: meanOf(cross.flatMap(({ points }) => points)),
      marker: exact ? `cross ${cross.length} ${slants}` : undefined,
    })
    for (const arm of cross) done.add(arm)
  }
  for (const stroke of strokes) {
    const isStraight = Math.min(widthOf(stroke), heightOf(stroke)) <= slack
    if (done.has(stroke) && (isSpot(stroke) || stroke.points.length === 2)) continue
    if (isStraight && done.has(stroke)) continue
    if (isStraight && stroke.width > WIDEST_LINE * em) parts.boxes.push(partOf([stroke], thickened(stroke)))
    else if (isStraight) addRule(stroke, stroke)
    else {
      const sides = stroke.points.slice(1).map((point, at) => boundsOfPoints([stroke.points[at]!, point]))
      const isSquare = sides.length <= 6 && sides.every((side) => Math.min(widthOf(side), heightOf(side)) <= slack)
      if (isSquare && !isStairs(stroke)) for (const side of sides) addRule(stroke, side)
      else if (!done.has(stroke)) parts.lines.push({ ...partOf([stroke]), points: stroke.points })
    }
  }
  return parts
}

/** It goes on rightwards through three level runs or more, as a frame or a pair of axes does not. */
const isStairs = ({ points }: Stroke): boolean =>
  points.length > 5 && points.every(([x], at) => at === 0 || x >= points[at - 1]![0])

const thickened = (stroke: Stroke): Rect =>
  widthOf(stroke) > heightOf(stroke) ? grow(stroke, 0, stroke.width / 2) : grow(stroke, stroke.width / 2, 0)

export const isDisc = (shape: Rect & { points: Point[] }): boolean =>
  Math.abs(widthOf(shape) / heightOf(shape) - 1) < 0.02 &&
  Math.abs(areaWithin(shape.points) / areaOf(shape) - Math.PI / 4) < 0.025 &&
  shape.points.every((point) => distance(point, middleOf(shape)) > 0.45 * widthOf(shape))

function isBox({ points }: Fill, slack: number): boolean {
  if (points.length === 0) return true
  const rect = boundsOfPoints(points)
  const isOnEdge = ([x, y]: Point) => Math.min(x - rect.left, rect.right - x, y - rect.top, rect.bottom - y) <= slack
  const cover = areaWithin(points) / areaOf(rect)
  const isThin = Math.min(widthOf(rect), heightOf(rect)) <= slack
  const slants = points.some((point, at) => {
    const before = points.at(at - 1)!
    return (
      Math.abs(point[0] - before[0]) > Math.max(4 * slack, widthOf(rect) / 20) &&
      Math.abs(point[1] - before[1]) > 2 * slack &&
      distance(point, before) > 20 * slack
    )
  })
  return isThin || (cover >= BOX_COVER && !slants && (points.length > 6 || points.every(isOnEdge)))
}

function spotOf(part: Part, points: Point[], isHollow: boolean, exact: boolean): Spot {
  if (points.length < 3) return { ...part, center: middleOf(part) }
  const rect = boundsOfPoints(points)
  const size = widthOf(rect)
  const [middle, mean] = [
    middleOf(rect),
    meanOf(distance(points[0]!, points.at(-1)!) < size / 50 ? points.slice(1) : points),
  ]
  const cover = areaWithin(points) / areaOf(rect)
  const leaning =
    exact && points.length <= 4 ? mean.map((place, at) => Math.round((6 * (place - middle[at]!)) / size) || 0) : ''
  const form = cover > BOX_COVER ? 'square' : cover > 0.66 ? 'round' : cover > 0.45 ? `pointed ${leaning}` : 'star'
  // A triangle is centred on its datum by its bounds if it fills a square, and else by its corners.
  const isSquare = Math.abs(size - heightOf(rect)) < 0.04 * size
  return { ...part, center: isSquare || !exact ? middle : mean, marker: `${isHollow ? 'hollow ' : ''}${form}` }
}

/** Short strokes of one colour, drawn one after another, that spread evenly from one point, as in + and ×. */
function crossesIn(strokes: Stroke[], em: number, slack: number): Stroke[][] {
  const arms = sortedBy(
    strokes.filter((stroke) => Math.max(widthOf(stroke), heightOf(stroke)) <= LARGEST_SPOT * em),
    ({ z }) => z,
  )
  const isCross = (group: Stroke[]) => {
    const box = boundsOfPoints(group.flatMap(({ points }) => points))
    const [center, size] = [middleOf(box), widthOf(box)]
    const near = Math.max(slack, size / 12)
    const headings = group.map(({ points }) => headingOf(points[0]!, points[1]!))
    return (
      size > 4 * slack &&
      Math.abs(size - heightOf(box)) < size / 4 &&
      group.every(({ color, points }) => color === group[0]!.color && distanceToPath(center, points) <= near) &&
      distance(center, meanOf(group.flatMap(({ points }) => points))) <= near &&
      headings.some((heading) => Math.abs(turnBetween(heading, headings[0]!) - 90) < 50)
    )
  }
  const crosses: Stroke[][] = []
  for (let at = 0; at < arms.length - 1; at++) {
    const cross = [8, 6, 4, 3, 2].map((length) => arms.slice(at, at + length)).find(isCross)
    if (!cross) continue
    crosses.push(cross)
    at += cross.length - 1
  }
  return crosses
}

/** The parts that have none of these marks. */
export function without(parts: Parts, marks: Shape[]): Parts {
  const gone = new Set(marks)
  const rest = <T extends Part>(items: T[]) => items.filter((item) => !gone.has(item.marks[0]!))
  const { rules, boxes, spots, lines, polygons } = parts
  return {
    rules: [rest(rules[0]), rest(rules[1])],
    boxes: rest(boxes),
    spots: rest(spots),
    lines: rest(lines),
    polygons: rest(polygons),
  }
}
