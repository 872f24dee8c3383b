import type { Fraction, NodeBase } from './types.ts'

/** The first node of a diff. Its anchors are the parts of the two sources that were compared. */
export interface Comparison extends NodeBase {
  type: 'comparison'
  verdict: 'same' | 'changed' | 'unrelated'
  /** What was compared: what was read in two figures of one kind, or else the pixels. */
  by: 'pixels' | 'geometry' | 'chart' | 'diagram'
}

/** One difference. Its first anchor is in the first source and its second in the other, also where nothing is there. */
export interface Change extends NodeBase {
  type: 'change'
  change: 'added' | 'removed' | 'altered' | 'moved'
  /** What it is: an entity's label, 'text', or 'region' where unknown; in a figure, 'value' or the type of its node. */
  label: string
  /** What a thing was replaced by, where that is another kind of thing. */
  replacedBy?: string
  /** The label of the thing that it was put on or taken from. */
  on?: string
  /** The basic English name of the main colour of a thing that came, went or moved. */
  color?: string
  /** The basic English names of its colour before and after, where that is what changed. */
  colors?: [before: string, after: string]
  /** The text there, or in a figure what stood there. Absent where there is none. */
  before?: string
  after?: string
  /** Which one it is, where `before` and `after` do not say: 'North, 2019', 'Pay → Ship', or the head of a number's row. */
  subject?: string
  /** What was altered, where that is not its text or value: 'type', 'shape', 'group', 'direction', 'ends' or 'line'. */
  aspect?: string

  /** In a geometric figure: the label of a point, or those on a line or a circle, in order. */
  points?: string[]
  /** The place of a point, of a line's two ends or of a centre: in the second source, unless it was removed. */
  at?: [x: Fraction, y: Fraction][]
  /** These are as on the node of a line, a circle or a relation, but that `of` has names in place of ids. */
  extent?: 'segment' | 'ray' | 'line'
  dashed?: boolean
  radius?: number
  relation?: string
  of?: string[][]
  read?: 'marked' | 'measured'
  construction?: Construction
}

/** A step that draws or alters something in a geometric figure. For what was removed, it is the step that drew it. */
export interface Construction {
  /** From 1. The changes of one step share it. */
  step: number
  /** Such as 'angle-bisector' or 'midpoint'. */
  name: string
  /** What it starts from, such as ['ABC'] or ['A', 'BC']. Absent where the figure has no labels for those. */
  of?: string[]
  /** The line that it draws, if that has two labelled points: 'BD'. */
  line?: string
  /** Its new points. `on` is the line or circle that was there, such as 'AC'. */
  points?: { label: string; on?: string }[]
}
