import type { Point } from '../../../marks/types.ts'

/** A relation as the record has it, but with a circle named by its centre and an arc by its two ends. */
export interface Statement {
  relation: string
  of: string[][]
  text?: string
}

/** A figure, true or found. Everything refers to points by their names. */
export interface Drawing {
  /** `at` is in pixels. A point that the figure does not label has no `label`. */
  points: { name: string; label?: string; at: Point }[]
  segments: string[][]
  statements: Statement[]
}
