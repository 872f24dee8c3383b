import type { Content, Fraction, NodeBase } from '../types.ts'

/** A figure of plane geometry. Its children are its points, then its lines, circles, arcs, polygons and relations. */
export interface Geometry extends NodeBase {
  type: 'geometry'
}

export interface GeometryPoint extends NodeBase {
  type: 'point'
  /** As printed, such as 'A′'. Absent where the figure gives none. */
  label?: string
  /** In a box's units. */
  at: [x: Fraction, y: Fraction]
}

export interface GeometryLine extends NodeBase {
  type: 'line'
  /** The ids of all the points on it, in order. A ray starts at its first. */
  points: string[]
  extent: 'segment' | 'ray' | 'line'
  dashed?: boolean
  /** Its printed name, such as 'm'. */
  label?: string
}

export interface Circle extends NodeBase {
  type: 'circle'
  /** The id of its centre, which has no label if the figure gives it none. */
  center: string
  /** A fraction of the page's width. */
  radius: number
  /** The ids of the points on it, clockwise. */
  points: string[]
}

/** It runs clockwise from its first point to its last. */
export interface Arc extends Omit<Circle, 'type'> {
  type: 'arc'
}

export interface Polygon extends NodeBase {
  type: 'polygon'
  /** The ids of its corners, in order. */
  points: string[]
}

/** Its text is the label printed for it, such as '3x + 1' or '46°', and is empty for a relation that has none. */
export interface Relation extends NodeBase, Content {
  type: 'relation'
  /**
   * What each one is `of`:
   * - `length`: a segment. `angle`: an angle. `arc-measure`, `arc-length`: an arc. `angle-name`: an angle, such as '1'.
   * - `equal-length`, `equal-angle`, `equal-arc-measure`, `parallel`, `perpendicular`: two or more of these.
   * - `on-line`: a point and a segment. `on-circle`: a point and a circle. `collinear`: one list of points.
   * - `tangent`: a segment and a circle, and the point where they touch.
   * - `coordinates`: a point. `shaded`: the points around a region, in order, or a circle; then any holes in it.
   */
  relation: string
  /** Lists of ids: a point or a circle alone, a segment's two ends, or an angle's or an arc's three points, with its
   * vertex or its centre in the middle. */
  of: string[][]
  /** Figures are not to scale, so only what is `marked`, by a sign or a label, is a given. */
  read: 'marked' | 'measured'
  /** The number that the text shows, where it shows one. */
  value?: number
}
