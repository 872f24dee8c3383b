import type { Speech } from '../../../record/types.ts'
import type { Interval, Listener, Part, Transcript } from '../types.ts'

export interface Activity {
  /** Where anyone speaks: in time order, never overlapping, and parted at every pause that was found. */
  stretches: Interval[]
}

/** All that the assembly needs of one part's speech. It is small: a day of them stays in memory. */
export interface Voices {
  transcript: Transcript
}

export async function findActivity(_part: Part, _listener: Listener): Promise<Activity> {
  return { stretches: [] }
}

export async function describeVoices(
  _part: Part,
  _activity: Activity,
  transcript: Transcript,
  _listener: Listener,
): Promise<Voices> {
  return { transcript }
}

/** Who said what. The nodes are in time order, and get their ids later. */
export function assembleSpeech(_parts: Voices[], _listener: Listener): Omit<Speech, 'id'>[] {
  return []
}
