import type { Interval, Transcript } from '../types.ts'
import type { Run } from './frames.ts'
import type { Link } from './pieces.ts'
import type { Print, Scatter } from './prints.ts'
import type { Window } from './windows.ts'

export interface Activity {
  /** Where anyone speaks: in time order, never overlapping, and parted at every pause that was found. */
  stretches: Interval[]
  /** The same with the short pauses left in. */
  speaking: Run[]
  levels: Float32Array
  /** None, if the model cannot be had. */
  windows: Window[]
}

export interface DescribedPiece {
  time: Interval
  /** Whether another voice sounds with it. */
  overlapped: boolean
  print?: Print
  /** Of length 1. Only some pieces have one. */
  embedding?: Float32Array
}

/** All that the assembly needs of one part's speech. It is small: a day of them stays in memory. */
export interface Voices {
  transcript: Transcript
  /** In the order of their starts. */
  pieces: DescribedPiece[]
  links: Link[]
  scatter?: Scatter
}
