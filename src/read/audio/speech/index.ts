import type { Interval, Listener, Part, Transcript } from '../types.ts'

/** The words in `stretches`, which are in time order and do not overlap. */
export async function transcribe(_part: Part, _stretches: Interval[], _listener: Listener): Promise<Transcript> {
  return { words: [] }
}
