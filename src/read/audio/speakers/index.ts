import type { Interval, Listener, Part, Transcript } from '../types.ts'
import { findSpeaking, levelsOf, withoutPauses } from './activity.ts'
import { bridged, intervalOf } from './frames.ts'
import { groupWords, LONG_PAUSE, type SpeechDraft, speechOf } from './nodes.ts'
import { blend, hearWindows } from './windows.ts'

export interface Activity {
  /** Where anyone speaks: in time order, never overlapping, and parted at every pause that was found. */
  stretches: Interval[]
}

/** All that the assembly needs of one part's speech. It is small: a day of them stays in memory. */
export interface Voices {
  transcript: Transcript
  stretches: Interval[]
}

export async function findActivity(part: Part, listener: Listener): Promise<Activity> {
  const levels = levelsOf(part)
  const odds = blend(await hearWindows(part, listener), levels.length, ({ anyone }, frame) => anyone[frame]!)
  return { stretches: withoutPauses(findSpeaking(odds, levels), levels).map((run) => intervalOf(run, part)) }
}

export async function describeVoices(
  _part: Part,
  { stretches }: Activity,
  transcript: Transcript,
  _listener: Listener,
): Promise<Voices> {
  return { transcript, stretches }
}

/** Who said what. The nodes are in time order, and get their ids later. */
export function assembleSpeech(parts: Voices[], _listener: Listener): SpeechDraft[] {
  const engine = parts.find(({ transcript }) => transcript.engine)?.transcript.engine
  if (!engine) {
    const stretches = parts.flatMap((part) => part.stretches)
    return bridged(stretches, LONG_PAUSE).map((time) => speechOf([], time, 'S1'))
  }
  const words = parts.flatMap(({ transcript }) => transcript.words)
  if (words.length === 0) return []
  return groupWords(words).map((own) => speechOf(own, [own[0]!.time[0], own.at(-1)!.time[1]], 'S1', engine))
}
