// A recording is heard in parts, each without its neighbours, and one assembly then does all that crosses them.
import type { Services } from '../../engines/services.ts'
import type { Problem } from '../../record/types.ts'

/** Every model here was trained at the recogniser's rate. */
export { RATE } from '../../engines/speech/types.ts'

/** Seconds from the start of the recording. */
export type Interval = [start: number, end: number]

/** A few minutes of a recording, in one channel, cut where it is quietest. */
export interface Part {
  /** Seconds from the start of the recording. */
  start: number
  /** Brought to a common loudness. */
  samples: Float32Array
  /** What the samples were multiplied by for that, except around peaks that would then be far over full scale. */
  gain: number
  /** If the gain dipped around some peak: what it was, every 20 ms. */
  dips?: Float64Array
}

export interface AudioOptions {
  /** BCP 47 tags of the languages that may be spoken, parted by commas. */
  language?: string
  speechModel?: 'tiny' | 'base' | 'small'
  /** Names and terms, parted by commas. */
  vocabulary?: string
  speakers?: number
  sounds?: 'all' | 'none'
  /** At `detect` nothing is transcribed, so every transcript is empty. */
  level?: 'detect' | 'recognize' | 'interpret'
}

/** What every pass over a recording is given. */
export interface Listener {
  options: AudioOptions
  services: Services
  /** The passes add the ids of the models that they ran. */
  models: Set<string>
  /** One that is reported again with the same code and message is kept once, with all its anchors. */
  report(problem: Problem): void
}

export interface SpokenWord {
  /** With its punctuation, and with the space that comes before it, if one does. In Chinese it is one character. */
  text: string
  time: Interval
  confidence: number
  /** BCP 47. */
  language: string
}

export interface Transcript {
  /** In time order, and never overlapping. */
  words: SpokenWord[]
  /** The model that heard them, if one could be had. */
  engine?: string
}
