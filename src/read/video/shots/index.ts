// Finds the shots.
import type { Time } from '../../../record/time.ts'
import type { FoundShot, Pulse, Thumb } from '../types.ts'

export interface ShotWatcher {
  see(thumb: Thumb): void
  /** The shots cover `span`, with no gap. */
  finish(span: Time): { shots: FoundShot[]; pulse: Pulse }
}

export function watchShots(): ShotWatcher {
  const pulse: Pulse = { times: [], changes: [] }
  return {
    see({ time }) {
      pulse.times.push(time)
      pulse.changes.push(0)
    },
    finish: (span) => ({ shots: [{ time: span, clear: span }], pulse }),
  }
}
