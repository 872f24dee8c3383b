// What the painting of one element needs to know.
import type { Element } from 'domhandler'
import type { Matrix, Rect } from '../../marks/types.ts'
import type { Measure } from './outlines.ts'
import type { Tree } from './parse.ts'
import type { Cascade, Style } from './style/cascade.ts'
import { lengthOf } from './style/lengths.ts'
import type { Palette } from './style/paints.ts'
import type { Item } from './types.ts'

/** One for a file. */
export interface Painter {
  tree: Tree
  cascade: Cascade
  palette: Palette
  items: Item[]
  /** Throws once the file has asked for too much work. */
  spend(units: number): void
  paint(element: Element, outer: Context): void
}

/** One for each element, and for each use of it. */
export interface Context {
  style: Style
  /** From its own units to the page. */
  matrix: Matrix
  /** On the page. */
  clip: Rect
  /** Its own, times that of all around it. 0 under `display: none`, so that such text can be reported as hidden. */
  opacity: number
  /** What percentages are of. */
  viewport: { width: number; height: number }
}

export function measureOf({ attribs }: Element, { style, viewport: { width, height } }: Context): Measure {
  return (name, axis) => {
    const whole = axis === 'x' ? width : axis === 'y' ? height : Math.hypot(width, height) / Math.SQRT2
    return lengthOf(attribs[name], style.fontSize, whole)
  }
}

export const isVisible = ({ passed }: Style): boolean => (passed.visibility ?? 'visible') === 'visible'
