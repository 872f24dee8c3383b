import type { Color, Point, Rect } from '../../marks/types.ts'
import type { Label } from '../types.ts'

/** The lengths by which a scene is judged. */
export interface Scale {
  /** The size of most of its text. */
  em: number
  /** Points that are nearer than this are one. */
  touch: number
}

/** Lines of text that are read as one. */
export interface Block extends Rect {
  labels: Label[]
  /** The em of its first line. */
  size: number
}

/** What a connector may end at: a shape, a group's frame, or bare text. A `tag` is the box of a connector's label. */
export interface Box extends Rect {
  role: 'shape' | 'group' | 'bare' | 'tag'
  /** Closed. */
  outline: Point[]
  /** It is a picture, and its outline is only its bounds. */
  isPicture?: boolean
  /** Its text, or a group's title. */
  block?: Block
  /** The group that it lies in. */
  parent?: Box
}

/** A connector, or a piece of one. */
export interface Wire {
  points: Point[]
  length: number
  width: number
  color: Color
  dashed: boolean
  /** At its first point and at its last. */
  ends: [End, End]
}

export type Arrowhead = false | 'faint' | 'firm'

export interface End {
  wire: Wire
  at: Point
  /** The way in which the wire runs out here, in degrees. */
  heading: number
  /** It is the tip of an arrowhead. A faint one counts only on a connector that has no other. */
  head: Arrowhead
}

/** A connector from box to box. */
export interface Route {
  from: Box
  to: Box
  /** The end by which it enters each of its wires, in turn. */
  entries: End[]
  points: Point[]
  directed: boolean
  mutual: boolean
  label?: Block
}

/** What was made of a scene. */
export interface Graph {
  /** Its vertices and groups. */
  boxes: Box[]
  routes: Route[]
  /** The wires that no route takes, and the closed outlines that hold nothing. */
  strays: Wire[]
  blanks: Box[]
}
