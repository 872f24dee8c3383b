import type { NodeBase } from '../types.ts'

/**
 * Its children are the `text` printed in it, each with its `role`, and one `table`: series names in row 0, and
 * categories, or the x of each point, in column 0.
 */
export interface Chart extends NodeBase {
  type: 'chart'
  /** `mixed` has series of more than one type, such as bars and a line. */
  chartType: 'bar' | 'line' | 'area' | 'scatter' | 'pie' | 'ring' | 'mixed'
  /** Its bars run sideways. */
  horizontal?: boolean
  /** Its series lie on one another. Each value is that of its own part. */
  stacked?: boolean
  axes?: Axis[]
}

export interface Axis {
  /** The `category` axis is that of column 0. A `second` axis has the values of its `columns`. */
  role: 'category' | 'value' | 'second'
  scale: 'category' | 'linear' | 'log' | 'date'
  /** The id of the `text` that is its title. */
  title?: string
  columns?: number[]
}
