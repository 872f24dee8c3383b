// Which frames of a segment, beside its keyframe, are read for their text.

import type { Size } from '../../../engines/sharp/types.ts'
import { sum } from '../../../marks/collections.ts'
import { mapRect, sharedArea } from '../../../marks/geometry.ts'
import { inverse } from '../../../marks/moving.ts'
import { levelAt } from '../../../marks/pixels/gray.ts'
import type { Gray } from '../../../marks/types.ts'
import { lengthOf, toMillisecond } from '../../../record/time.ts'
import { changesIn, FRAME, STILL } from './changes.ts'
import { unpacked } from './miniatures.ts'
import type { Overlay, Take, Viewing } from './types.ts'

/** Seconds at each end of an overlay in which it may be faint or gone. */
const FAINT = 0.25
/** A segment has one reading for each so many seconds at most. Captions change no faster. */
const SECONDS_PER_READING = 0.8
/** The whole frame is read again when this share of it is new, but once in so many seconds at most. */
const [NEW_GROUND, SECONDS_PER_SWEEP] = [0.7, 2]
/** Of both, this share is enough at the end of a take. */
const AT_END = 0.5
/** Behind credits, this share of the frame lies within so many levels. They have rolled when the third share has changed. */
const [PLAIN, PLAIN_LEVELS, ROLLED] = [0.6, 8, 0.005]

export interface Reading {
  moment: number
  overlays: Overlay[]
}

const standsAt = ({ time }: Overlay, moment: number): boolean => moment >= time[0] + FAINT && moment <= time[1] - FAINT

/** Few moments that, with the keyframe if that is read, show every overlay. */
export function planReadings({ overlays, moment: key, time, repeats, takes }: Viewing, size: Size): Reading[] {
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
    .flatMap((take) => sweepsOf(take, size))
    .map((moment): Reading => ({ moment, overlays: [{ time, area: FRAME, weight: 0 }] }))
  return [...readings.sort((a, b) => weightOf(b) - weightOf(a)).slice(0, most), ...sweeps]
}

/** The moments, outwards from the best frame, at which the camera has brought much into view; or credits have rolled on. */
function sweepsOf({ frames, best }: Take, size: Size): number[] {
  return [-1, 1].flatMap((way) => {
    const moments: number[] = []
    let [read, area] = [frames[best]!, FRAME]
    for (let at = best + way; frames[at]; at += way) {
      const frame = frames[at]!
      area = mapRect(way > 0 ? frame.step : inverse(frames[at + 1]!.step), area)
      const eased = frames[at + way] ? 1 : AT_END
      if (Math.abs(frame.time - read.time) < eased * SECONDS_PER_SWEEP) continue
      const isNew = 1 - sharedArea(area, FRAME) >= eased * NEW_GROUND
      if (!isNew && !hasRolled(unpacked(frame, size), unpacked(read, size))) continue
      ;[read, area] = [frame, FRAME]
      moments.push(frame.time)
    }
    return moments
  })
}

/** Whether it is a plain ground with something on it that was not there. */
function hasRolled(gray: Gray, before: Gray): boolean {
  const isPlain = levelAt(gray, (1 + PLAIN) / 2) - levelAt(gray, (1 - PLAIN) / 2) <= PLAIN_LEVELS
  return isPlain && changesIn(gray, [{ gray: before, back: STILL }]).changed >= ROLLED
}
