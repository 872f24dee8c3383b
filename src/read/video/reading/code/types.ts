import type { Rect } from '../../../../marks/types.ts'

/** The cells of monospaced type, in pixels. */
export interface Grid {
  /** Where its first column starts, and the width of each. */
  left: number
  pitch: number
  columns: number
  /** The size of its type, and the distance between its rows. */
  size: number
  leading: number
  /** Of each row, blank ones too. */
  baselines: number[]
}

/** A character on the grid. */
export interface Sign {
  column: number
  text: string
  confidence: number
}

export interface Listing extends Grid {
  /** The signs of each row, from the left. */
  rows: Sign[][]
  /** Its place with its gutter, in which no other text is read. */
  taken: Rect
}

/** Ems that a row reaches over and under its baseline. */
export const [ASCENT, DESCENT] = [0.86, 0.28]

/** The place of some columns of a row. */
export function placeOf({ left, pitch, size, baselines }: Grid, row: number, from: number, to: number): Rect {
  const baseline = baselines[row]!
  return {
    left: left + from * pitch,
    right: left + to * pitch,
    top: baseline - size * ASCENT,
    bottom: baseline + size * DESCENT,
  }
}
