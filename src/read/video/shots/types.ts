import type { Time } from '../../../record/time.ts'
import type { Shot } from '../../../record/types.ts'

export interface Transition {
  kind: NonNullable<Shot['transition']>
  /** From the first frame that it touches to the first that is clear of it. A cut's has no length. */
  time: Time
  /** Seconds: where the next shot starts. */
  at: number
}

export const overlaps = (a: Time, b: Time): boolean => a[0] <= b[1] && b[0] <= a[1]
