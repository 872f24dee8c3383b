import type { Point, Rect } from '../../marks/types.ts'
import type { Arc, Circle, Geometry, GeometryLine, GeometryPoint, Relation } from '../../record/types.ts'
import type { ReadSide, Side } from '../types.ts'

export type GeometrySide = ReadSide<Geometry> & Pick<Side, 'render'>

export type Ends = [Point, Point]

export interface Spot {
  node: GeometryPoint
  at: Point
  /** Its own, or its twin's where only that was read. */
  label?: string
  /** The same point in the other figure. */
  twin?: Spot
}

export interface Straight {
  node: GeometryLine
  points: Spot[]
  /** Where its ink ends, which may be past its first and last point. */
  ends: Ends
}

export interface Round {
  node: Circle | Arc
  center: Spot
  /** Its centre as measured, which a dot may miss a little. */
  middle: Point
  radius: number
  points: Spot[]
}

/** A relation that is marked. */
export interface Mark {
  node: Relation
  /** The points among what it is of. */
  of: Spot[][]
  area: Rect
}

/** A figure as it was read, in a frame that it shares with the other. */
export interface Plan {
  side: GeometrySide
  /** Between that frame and its own page, in pixels or points. */
  toPage(at: Point): Point
  fromPage(at: Point): Point
  points: Spot[]
  lines: Straight[]
  rounds: Round[]
  marks: Mark[]
}

/** Lengths in the shared frame. */
export interface Scale {
  /** The diagonal of the larger drawing. */
  size: number
  /** Places that are closer than this are one. */
  near: number
  /** How well a place is measured. */
  exact: number
}

/** A line, or the part of one, that the other figure lacks. */
export interface Stretch {
  line: Straight
  ends: Ends
  points: Spot[]
  /** The rest of its line is in both figures. */
  isExtension: boolean
}

export type Part = Spot | Stretch | Round | Mark

export const isSpot = (part: Part): part is Spot => 'at' in part
export const isStretch = (part: Part): part is Stretch => 'line' in part
export const isRound = (part: Part | Straight): part is Round => 'radius' in part
export const isMark = (part: Part): part is Mark => 'of' in part
