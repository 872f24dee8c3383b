// The outline of each shape, as lines and cubic curves.
import svgpath from 'svgpath'
import { curveFrom } from '../../marks/curves.ts'
import { mapPoint } from '../../marks/geometry.ts'
import { between } from '../../marks/plane.ts'
import type { Matrix, Point } from '../../marks/types.ts'
import { numbersIn } from './style/lengths.ts'
import type { Segment } from './types.ts'

/** An attribute as a length along one axis, or along neither. */
export type Measure = (name: string, axis?: 'x' | 'y') => number | undefined

type Attributes = Record<string, string | undefined>

/** The path data of each kind of shape. */
export const SHAPES = new Map<string, (attributes: Attributes, length: Measure) => string>(
  Object.entries({
    path: ({ d = '' }: Attributes) => d,
    polyline: ({ points }: Attributes) => through(points),
    polygon: ({ points }: Attributes) => `${through(points)}Z`,
    line: (_: Attributes, length: Measure) => `M${pair(length, 'x1', 'y1')}L${pair(length, 'x2', 'y2')}`,
    circle: (_: Attributes, length: Measure) => ellipse(pair(length, 'cx', 'cy'), [length('r') ?? 0, length('r') ?? 0]),
    ellipse: (_: Attributes, length: Measure) => ellipse(pair(length, 'cx', 'cy'), radii(length)),
    rect: (_: Attributes, length: Measure) => rectangle(length),
  }),
)

export const pair = (length: Measure, x: string, y: string): Point => [length(x, 'x') ?? 0, length(y, 'y') ?? 0]

/** One that is missing is the same as the other. */
function radii(length: Measure): Point {
  const [x, y] = [length('rx', 'x'), length('ry', 'y')]
  return [x ?? y ?? 0, y ?? x ?? 0]
}

function through(points: string | undefined): string {
  const numbers = numbersIn(points)
  return `M${numbers.slice(0, numbers.length & ~1).join(' ')}`
}

function ellipse([x, y]: Point, [rx, ry]: Point): string {
  if (!(rx > 0 && ry > 0)) return ''
  const to = (dx: number, dy: number) => `A${rx} ${ry} 0 0 1 ${x + dx} ${y + dy}`
  return `M${x + rx} ${y}${to(0, ry)}${to(-rx, 0)}${to(0, -ry)}${to(rx, 0)}Z`
}

function rectangle(length: Measure): string {
  const [[left, top], [width, height]] = [pair(length, 'x', 'y'), pair(length, 'width', 'height')]
  if (!(width > 0 && height > 0)) return ''
  const [right, bottom] = [left + width, top + height]
  const [rx, ry] = radii(length).map((radius, axis) => Math.min(radius, (axis ? height : width) / 2)) as Point
  if (!(rx > 0 && ry > 0)) return `M${left} ${top}H${right}V${bottom}H${left}Z`
  const to = (x: number, y: number) => `A${rx} ${ry} 0 0 1 ${x} ${y}`
  const upper = `M${left + rx} ${top}H${right - rx}${to(right, top + ry)}V${bottom - ry}${to(right - rx, bottom)}`
  return `${upper}H${left + rx}${to(left, bottom - ry)}V${top + ry}${to(left + rx, top)}Z`
}

/** The control points of a cubic curve lie this far towards that of the quadratic one that it equals. */
const TO_CONTROL = 2 / 3

/** Data with a fault in it gives what comes before the fault. */
export function outlineOf(data: string): Segment[] {
  const outline: Segment[] = []
  svgpath(data)
    .abs()
    .unshort()
    .unarc()
    .iterate((segment, _, x, y) => {
      if (segment[0] === 'H') outline.push(['L', segment[1], y])
      else if (segment[0] === 'V') outline.push(['L', x, segment[1]])
      else if (segment[0] === 'Q') {
        const control: Point = [segment[1], segment[2]]
        const end: Point = [segment[3], segment[4]]
        outline.push(['C', ...between([x, y], control, TO_CONTROL), ...between(end, control, TO_CONTROL), ...end])
      } else outline.push(segment as Segment)
    })
  return outline
}

export interface Subpath {
  points: Point[]
  curved: boolean
}

/** The connected runs of an outline, flattened. A closed one ends where it starts. */
export function subpathsOf(outline: Segment[], matrix: Matrix): Subpath[] {
  const subpaths: Subpath[] = []
  let isClosed = false
  for (const segment of outline) {
    const at = (index: number) => mapPoint(matrix, segment[index] as number, segment[index + 1] as number)
    if (segment[0] === 'M') subpaths.push({ points: [at(1)], curved: false })
    else if (isClosed) subpaths.push({ points: [subpaths.at(-1)!.points[0]!], curved: false })
    const subpath = subpaths.at(-1)!
    const [first, last] = [subpath.points[0]!, subpath.points.at(-1)!]
    isClosed = segment[0] === 'Z'
    if (segment[0] === 'L') subpath.points.push(at(1))
    else if (segment[0] === 'C') {
      subpath.points.push(...curveFrom(last, at(1), at(3), at(5)))
      subpath.curved = true
    } else if (isClosed && (first[0] !== last[0] || first[1] !== last[1])) subpath.points.push(first)
  }
  return subpaths.filter(({ points }) => points.length > 1)
}
