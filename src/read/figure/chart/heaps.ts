// Markers that overlap. One that stands alone is the stamp with which the heap is made again.
import { least } from '../../../marks/collections.ts'

/** Shares of a stamp: what must be inked under it, and what it must add. Stamps explain the third share of a heap. */
const [FITS, ADDS, EXPLAINED] = [0.8, 0.22, 0.7]
/** Pixels: the smallest stamp, and the most that are compared for one heap. */
const [SMALLEST, MOST_WORK] = [16, 1.5e6]

/**
 * The steps by which copies of `stamp` are moved to make up `heap`, if they do. Both are lists of places. `inked` marks
 * all ink, since another colour may cover a part of a marker.
 */
export function shiftsInto(heap: number[], stamp: number[], inked: Uint8Array, width: number): number[] | undefined {
  if (heap.length * stamp.length > MOST_WORK || stamp.length < SMALLEST) return undefined
  const open = new Set(heap)
  const tried = new Set<number>()
  for (const anchor of [stamp[0]!, stamp[stamp.length >> 1]!, stamp.at(-1)!])
    for (const at of heap)
      tried
        .add(at - anchor)
        .add(at - anchor - 1)
        .add(at - anchor - width)
  const mostMissing = stamp.length * (1 - FITS)
  const missingAt = (shift: number) => {
    let missing = 0
    for (let index = 0; index < stamp.length && missing <= mostMissing; index++)
      if (inked[stamp[index]! + shift] !== 1) missing++
    return missing
  }
  const gainAt = (shift: number) => stamp.reduce((gain, at) => gain + Number(open.has(at + shift)), 0)
  let options = [...tried]
    .filter((shift) => missingAt(shift) <= mostMissing)
    .map((shift) => ({ shift, missing: missingAt(shift), gain: gainAt(shift) }))
  const shifts: number[] = []
  const reach = Math.max(...stamp) - Math.min(...stamp)
  for (;;) {
    options = options.filter(({ gain }) => gain >= stamp.length * ADDS)
    const best = least(options, ({ gain, missing }) => missing - gain)
    if (!best) return open.size <= heap.length * (1 - EXPLAINED) ? shifts : undefined
    shifts.push(best.shift)
    for (const at of stamp) open.delete(at + best.shift)
    for (const option of options) if (Math.abs(option.shift - best.shift) <= reach) option.gain = gainAt(option.shift)
  }
}
