// The text that comes and goes within a segment: titles, lower thirds and burnt-in captions.
import { least, median, sum } from '../../../marks/collections.ts'
import { areaOf, bounds, boxOfRect, heightOf, mapRect, rectOfBox, sharedArea } from '../../../marks/geometry.ts'
import type { Bitmap, Matrix } from '../../../marks/types.ts'
import { lengthOf, spanOf, type Time, toMillisecond } from '../../../record/time.ts'
import type { Box } from '../../../record/types.ts'
import { pictureOf } from '../../photo/picture.ts'
import { findWritings } from '../../photo/text/index.ts'
import { roleOf } from '../../photo/text/roles.ts'
import type { Seen, Writing } from '../../photo/types.ts'
import type { Film } from '../types.ts'
import { isAlike } from './alike.ts'
import type { Reading } from './readings.ts'
import type { Overlay, TimedWriting } from './types.ts'

/** Of the frame's height: what is read above and below an overlay. */
const MARGIN = 0.04
/** Of the frame's height. A line so near to its edge is rolling in or out, and half of it is missing. */
const BY_EDGE = 0.003
/** The share of a text's box that its overlay covers at least. */
const COVERED = 0.4
/** A reading is fuller than another that has less than this share of its length. */
const FULLER = 0.9
/** Seconds between two readings of one text at most. */
const LONGEST_GAP = 0.5
/** A text that is up for under so many seconds adds nothing, if this share of its letters is in words already read. */
const [FIRM, TOLD] = [1, 0.75]
/** Outside the keyframe, a reading with lower odds is of leaves or railings. */
const LEAST_CONFIDENCE = 0.8

/** It reads the band of the frame that holds the overlays, and keeps what lies on them. */
export async function readOverlays(frame: Bitmap, { overlays }: Reading, film: Film): Promise<Seen<Writing>> {
  const all = bounds(overlays.map(({ area }) => area))
  const band = { left: 0, top: Math.max(0, all.top - MARGIN), right: 1, bottom: Math.min(1, all.bottom + MARGIN) }
  const part = await pictureOf(frame).renderBox(boxOfRect(band), Infinity)
  const seen = await findWritings(pictureOf(part), film.options, film.services)
  const toFrame: Matrix = [1, 0, 0, heightOf(band), 0, band.top]
  const placed = <Boxed extends { box: Box }>(it: Boxed) => ({
    ...it,
    box: boxOfRect(mapRect(toFrame, rectOfBox(it.box))),
  })
  const kept = seen.found
    .map((writing) => ({ ...placed(writing), words: writing.words.map(placed) }))
    .filter(({ box: [, top, , bottom] }) => Math.min(top, 1 - bottom) > BY_EDGE)
    .filter(
      ({ box, confidence = 1 }) => confidence >= LEAST_CONFIDENCE && overlays.some((own) => coverOf(box, own) > 0),
    )
  // A role goes by the place in the whole frame.
  const settings = kept.map(({ text, box, angle = 0, words }) => {
    const line = median(words.map((word) => heightOf(rectOfBox(word.box)))) || heightOf(rectOfBox(box))
    const size = (line * frame.height) / Math.min(frame.width, frame.height)
    return { text, box, angle, size, rows: Math.floor(heightOf(rectOfBox(box)) / line) }
  })
  return { ...seen, found: kept.map((writing, index) => ({ ...writing, role: roleOf(settings[index]!, settings) })) }
}

const coverOf = (box: Box, { area }: Overlay): number => sharedArea(rectOfBox(box), area) / areaOf(rectOfBox(box))

/** For how long a text that was read at a moment is up, as far as the overlays tell. */
export function timed(writing: Writing, moment: number, overlays: Overlay[]): TimedWriting {
  const own = overlays.filter(
    (overlay) => overlay.time[0] <= moment && overlay.time[1] >= moment && coverOf(writing.box, overlay) >= COVERED,
  )
  const densest = least(own, ({ weight, area }) => -weight * (sharedArea(rectOfBox(writing.box), area) / areaOf(area)))
  return { ...writing, time: (densest?.time.map(toMillisecond) as Time | undefined) ?? [moment, moment] }
}

/** A text that is read twice while it is up is one, and so is one that is typed out. Each reading is of one frame. */
export function withoutRepeats(readings: TimedWriting[][]): TimedWriting[] {
  const kept: TimedWriting[] = []
  for (const reading of readings) {
    const earlier = [...kept]
    for (const writing of reading) {
      const same = earlier.find((other) => isSame(other, writing))
      const isFuller = same && writing.text.length * FULLER > same.text.length
      if (same) Object.assign(same, isFuller ? writing : {}, { time: spanOf([same.time, writing.time]) })
      else if (!isTold(writing, earlier)) kept.push({ ...writing })
    }
  }
  return kept
}

/** Text in the scene is parted into other blocks in each frame, so it goes by its words. One that stands for long is a title. */
function isTold({ text, time }: TimedWriting, others: TimedWriting[]): boolean {
  if (lengthOf(time) >= FIRM || others.length === 0) return false
  const known = others.map((other) => other.text.toLowerCase()).join(' ')
  const words = text.toLowerCase().split(' ')
  return sum(words, (word) => (known.includes(word) ? word.length : 0)) >= TOLD * sum(words, ({ length }) => length)
}

function isSame(one: TimedWriting, other: TimedWriting): boolean {
  const gap = Math.max(one.time[0], other.time[0]) - Math.min(one.time[1], other.time[1])
  const isTimed = lengthOf(one.time) > 0 && lengthOf(other.time) > 0
  // One with no overlay moves, with the camera or with what bears it.
  if (!isTimed) return isAlike(one, other)
  if (gap > LONGEST_GAP || sharedArea(rectOfBox(one.box), rectOfBox(other.box)) === 0) return false
  const [earlier, later] = one.time[0] <= other.time[0] ? [one, other] : [other, one]
  return isAlike(one, other) || later.text.startsWith(earlier.text)
}
