import type { Odds } from './kinds.ts'
import type { Span } from './spectrogram.ts'

/** A sound in the two forms that taggers read. */
export interface Recording {
  samples: Float32Array
  /** As `spectrogramOf` gives them. */
  powers: Float32Array
  /** Where words were made out, in order. */
  spoken: Span[]
}

export interface Tagger {
  /** For a node's `engine`. */
  name: string
  /** The ids of the models that it has run. */
  models: Set<string>
  /** By how much its odds must be higher than those of a good tagger, to be believed as well. */
  caution: number
  /** What is heard anywhere in a span of at most `LONGEST_SPAN`. */
  tag(recording: Recording, span: Span): Promise<Odds>
}

/** Frames. AudioSet's clips are ten seconds long. */
export const LONGEST_SPAN = 1000
