// Where a path's markers stand, such as its arrowheads.
import type { Element } from 'domhandler'
import { turning } from '../../layout/frame.ts'
import { compose, mapPoint } from '../../marks/geometry.ts'
import { distance, headingOf } from '../../marks/plane.ts'
import type { Matrix, Point } from '../../marks/types.ts'
import { fitting, IDENTITY, shift, viewBoxOf } from './style/lengths.ts'
import type { Segment } from './types.ts'

/** In the marker's units, where it gives no size. */
const USUAL_SIZE = 3

export interface Corner {
  at: Point
  /** The directions in which the path arrives and leaves, in degrees clockwise from rightwards. */
  arriving?: number
  leaving?: number
}

export function cornersOf(outline: Segment[]): Corner[] {
  const corners: Corner[] = []
  let start: Point = [0, 0]
  for (const [command, ...numbers] of outline) {
    const points = command === 'Z' ? [start] : [0, 2, 4].flatMap((at) => pointAt(numbers, at))
    const [end, last] = [points.at(-1)!, corners.at(-1)!]
    if (command === 'M') {
      start = end
      corners.push({ at: end })
      continue
    }
    // A control point may lie on its end, and a segment may have no length.
    const next = points.find((point) => distance(point, last.at) > 0)
    const before = [last.at, ...points].findLast((point) => distance(point, end) > 0)
    last.leaving = next && headingOf(last.at, next)
    corners.push({ at: end, arriving: before ? headingOf(before, end) : last.arriving })
  }
  return corners
}

const pointAt = (numbers: number[], at: number): Point[] =>
  at < numbers.length ? [[numbers[at]!, numbers[at + 1]!]] : []

/** From the marker's own units to those of the path. */
export function markerMatrix({ attribs }: Element, corner: Corner, isStart: boolean, strokeWidth: number): Matrix {
  const number = (name: string, usual = 0) => Number.parseFloat(attribs[name] ?? '') || usual
  const { orient = '', markerUnits, viewBox, preserveAspectRatio } = attribs
  const port = { left: 0, top: 0, right: number('markerWidth', USUAL_SIZE), bottom: number('markerHeight', USUAL_SIZE) }
  const view = viewBoxOf(viewBox)
  const inner = view ? fitting(view, port, preserveAspectRatio) : IDENTITY
  const [x, y] = mapPoint(inner, number('refX'), number('refY'))
  const scale = markerUnits === 'userSpaceOnUse' ? 1 : strokeWidth
  const { arriving = corner.leaving ?? 0, leaving = arriving } = corner
  const halfway = arriving + (((leaving - arriving + 540) % 360) - 180) / 2
  const reversed = isStart && orient === 'auto-start-reverse' ? 180 : 0
  const angle = orient.startsWith('auto') ? halfway + reversed : number('orient')
  const steps: Matrix[] = [inner, shift(-x, -y), [scale, 0, 0, scale, 0, 0], turning(-angle), shift(...corner.at)]
  return steps.reduce(compose)
}
