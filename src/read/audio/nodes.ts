import type { Node, Sound, Speech } from '../../record/types.ts'

/** Gives the nodes their ids, adds the segments, and puts all in time order. */
export function arrangeNodes(_speech: Omit<Speech, 'id'>[], _sounds: Omit<Sound, 'id'>[]): Node[] {
  return []
}
