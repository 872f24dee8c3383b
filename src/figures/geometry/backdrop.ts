// What lies behind a figure and is no part of it: a frame, and squared paper with its axes.
import { count, groupBy, median } from '../../marks/collections.ts'
import { bounds, boundsOfPoints, grow, heightOf, holds, widthOf } from '../../marks/geometry.ts'
import { between, distance, lengthOf } from '../../marks/plane.ts'
import type { Rect, Stroke } from '../../marks/types.ts'
import type { Label, Scene } from '../types.ts'
import { gapTo, headingOfLine, slantBetween } from './measures.ts'
import type { Line, Scale } from './types.ts'

/** Grains. What runs this near to the edge of a picture was left there when it was cut out. */
const EDGE = 5
/** A frame, whose corners may be round, is at least this share as long as its box. */
const BOXY = 0.9

export function withoutFrames(scene: Scene): Stroke[] {
  const { strokes, labels, grain } = scene
  const inner = grow(scene, -grain * EDGE)
  const isAtEdge = ({ left, top, right, bottom }: Rect) =>
    right < inner.left || left > inner.right || bottom < inner.top || top > inner.bottom
  const isFrame = (stroke: Stroke) =>
    Math.abs(lengthOf(stroke.points) / (2 * (widthOf(stroke) + heightOf(stroke))) - 1) < 1 - BOXY &&
    strokes.length > 1 &&
    holds(grow(stroke, -stroke.width), bounds([...labels, ...strokes.filter((other) => other !== stroke)]))
  const largest = strokes.reduce((one, other) => (widthOf(other) > widthOf(one) ? other : one))
  return strokes.filter((stroke) => !isAtEdge(stroke) && !(stroke === largest && isFrame(stroke)))
}

/** Squared paper has at least this many lines each way, and this share of their gaps is its pitch. */
const FEWEST_RULINGS = 5
const EVEN = 0.6
/** Each of its lines, and an axis, crosses this share of it, within this many degrees of level or upright. */
const ACROSS = 0.85
const SQUARE = 1.5

/** The lines of the squared paper and of the axes, if the figure lies on such. */
export function gridAmong(lines: Line[], { slack }: Scale): Line[] {
  const runs = (heading: number) => (line: Line) => slantBetween(headingOfLine(line), heading) < SQUARE
  const rulingsAmong = (own: Line[], axis: number): Line[] => {
    const places = own.map(({ ends }) => between(...ends)[axis]!).sort((a, b) => a - b)
    const gaps = places
      .slice(1)
      .map((place, index) => place - places[index]!)
      .filter((gap) => gap > slack * 2)
    const isEven =
      count(gaps, (gap) => Math.abs(gap - median(gaps)) < slack * 2) >= Math.max(FEWEST_RULINGS - 1, gaps.length * EVEN)
    return isEven ? own : []
  }
  for (const own of groupBy(lines, ({ color }) => color).values()) {
    const [level, upright] = [rulingsAmong(own.filter(runs(0)), 1), rulingsAmong(own.filter(runs(90)), 0)]
    if (level.length === 0 || upright.length === 0) continue
    const area = boundsOfPoints([...level, ...upright].flatMap(({ ends }) => ends))
    const isAcross = (line: Line) =>
      (runs(0)(line) && distance(...line.ends) > widthOf(area) * ACROSS) ||
      (runs(90)(line) && distance(...line.ends) > heightOf(area) * ACROSS)
    return lines.filter((line) => isAcross(line) || level.includes(line) || upright.includes(line))
  }
  return []
}

/** Ems. */
const AXIS_GAP = 1.2

/** The x and the y at the ends of the axes, and the O at their origin. */
export const isAxisName = (label: Label, grid: Line[]): boolean =>
  /^[xyO0]$/.test(label.text) && grid.some(({ limits }) => gapTo(label, ...limits) < label.size * AXIS_GAP)
