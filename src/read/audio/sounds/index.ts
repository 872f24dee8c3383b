import type { Sound } from '../../../record/types.ts'
import type { Interval, Listener, Part } from '../types.ts'

/** All that the assembly needs of one part's sounds. */
export interface Sounds {
  events: Omit<Sound, 'id'>[]
}

/** `voiced` is where the voice detector heard someone. */
export async function hearSounds(_part: Part, _voiced: Interval[], _listener: Listener): Promise<Sounds> {
  return { events: [] }
}

/** `spoken` is where words were made out. The nodes are in time order, and get their ids later. */
export function assembleSounds(parts: Sounds[], _spoken: Interval[]): Omit<Sound, 'id'>[] {
  return parts.flatMap(({ events }) => events)
}
