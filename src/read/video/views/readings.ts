// Which frames of a segment, beside its keyframe, are read for their text.
import { sum } from '../../../marks/collections.ts'
import { mapRect, sharedArea } from '../../../marks/geometry.ts'
import { inverse } from '../../../marks/moving.ts'
import { lengthOf, toMillisecond } from '../../../record/time.ts'
import { FRAME } from './changes.ts'
import type { Overlay, Take, Viewing } from './types.ts'

/** Seconds at each end of an overlay in which it may be faint or gone. */
const FAINT = 0.25
/** A segment has one reading for each so many seconds at most. Captions change no faster. */
const SECONDS_PER_READING = 0.8
/** The whole frame is read again when this share of it is new, or half of that at the end, but once in so many seconds at most. */
const [NEW_GROUND, SECONDS_PER_SWEEP] = [0.7, 2]

export interface Reading {
  moment: number
  overlays: Overlay[]
}

const standsAt = ({ time }: Overlay, moment: number): boolean => moment >= time[0] + FAINT && moment <= time[1] - FAINT

/** Few moments that, with the keyframe if that is read, show every overlay. */
export function planReadings({ overlays, moment: key, time, repeats, takes }: Viewing): Reading[] {
  let unread = overlays
    .filter((overlay) => lengthOf(overlay.time) >= 2 * FAINT && (repeats !== undefined || !standsAt(overlay, key)))
    .sort((a, b) => a.time[1] - b.time[1])
  const readings: Reading[] = []
  while (unread[0]) {
    const last = unread[0].time[1] - FAINT
    const own = unread.filter((overlay, index) => index === 0 || standsAt(overlay, last))
    const first = Math.max(...own.map(({ time }) => time[0])) + FAINT
    readings.push({ moment: toMillisecond((first + last) / 2), overlays: own })
    unread = unread.filter((overlay) => !own.includes(overlay))
  }
  const weightOf = ({ overlays }: Reading) => sum(overlays, ({ weight }) => weight)
  const most = Math.ceil(lengthOf(time) / SECONDS_PER_READING)
  const sweeps = takes
    .flatMap(sweepsOf)
    .map((moment): Reading => ({ moment, overlays: [{ time, area: FRAME, weight: 0 }] }))
  return [...readings.sort((a, b) => weightOf(b) - weightOf(a)).slice(0, most), ...sweeps]
}

/** The moments, outwards from the best frame, at which the camera has brought much into view; or credits have rolled on. */
function sweepsOf({ frames, best }: Take): number[] {
  return [-1, 1].flatMap((way) => {
    const moments: number[] = []
    let [read, area] = [frames[best]!.time, FRAME]
    for (let at = best + way; frames[at]; at += way) {
      area = mapRect(way > 0 ? frames[at]!.step : inverse(frames[at + 1]!.step), area)
      const [fresh, waited] = [1 - sharedArea(area, FRAME), Math.abs(frames[at]!.time - read)]
      if (frames[at + way] ? fresh < NEW_GROUND || waited < SECONDS_PER_SWEEP : fresh < NEW_GROUND / 2) continue
      ;[read, area] = [frames[at]!.time, FRAME]
      moments.push(read)
    }
    return moments
  })
}
