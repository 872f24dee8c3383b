// From a mask of ink to strokes and fills.
import { median } from '../../collections.ts'
import { meanOf, shapeOf } from '../../plane.ts'
import type { Color, Fill, Gray, Point, Stroke } from '../../types.ts'
import { cornersOf } from './corners.ts'
import { type Branch, skeletonOf } from './skeleton.ts'
import { solidsOf } from './solids.ts'
import { depthsOf, fieldOf } from './thinning.ts'

/** A line from one free end or joint to the next. Its `points` are its corners, and `branch` has each of its pixels. */
export interface TracedStroke extends Stroke {
  branch: Branch
}

export interface LineArt {
  /** They run on through the fills. Strokes that meet end on the very same point. */
  strokes: TracedStroke[]
  fills: Fill[]
  /** The width of most of the lines, in pixels. */
  pen: number
}

export interface LineArtOptions {
  colorAt?(x: number, y: number): Color
  /** For a pen, how far a stroke may stray from the centre of its ink, in pixels. */
  slack?(pen: number): number
  /** For a pen, the width in pixels from which ink is a fill. */
  solid?(pen: number): number
}

export function traceLineArt(mask: Gray, options: LineArtOptions = {}): LineArt {
  const { colorAt = () => 0, slack = (pen) => 1 + pen * 0.15, solid = (pen) => pen * 1.6 + 1.5 } = options
  const field = fieldOf(mask)
  const depths = depthsOf(field)
  const branches = skeletonOf(field, depths)
  const pen = median(branches.flatMap((branch) => branch.widths)) || 1
  const strokes = [...cornersOf(branches, pen, slack(pen))].map(([branch, points]) => ({
    ...shapeOf(points, colorAlong(branch.path, colorAt)),
    width: median(branch.widths),
    branch,
  }))
  const fills = solidsOf(field, depths, solid(pen)).map((outline) => shapeOf(outline, colorAt(...meanOf(outline))))
  return { strokes, fills, pen }
}

/** So many pixels of a path are asked for its colour. */
const SAMPLES = 15

/** The middle of each channel, which a line that crosses does not sway. */
export function colorAlong(path: Point[], colorAt: (x: number, y: number) => Color): Color {
  const every = Math.ceil(path.length / SAMPLES)
  const colors = path.filter((_, index) => index % every === 0).map(([x, y]) => colorAt(x, y))
  return [16, 8, 0].reduce((color, shift) => color | (median(colors.map((own) => (own >> shift) & 255)) << shift), 0)
}
