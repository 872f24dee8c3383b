// Reads one segment of a scene.
import { DETECTOR } from '../../../engines/objects/detector.ts'
import type { Problem } from '../../../record/types.ts'
import { pictureOf } from '../../photo/picture.ts'
import { findWritings } from '../../photo/text/index.ts'
import { findThings, type Things } from '../../photo/things.ts'
import type { Seen, Writing } from '../../photo/types.ts'
import type { Film, Remarks } from '../types.ts'
import { miniatureSize } from './miniatures.ts'
import { planReadings, type Reading } from './readings.ts'
import { followThings } from './things.ts'
import { readOverlays, timed, withoutRepeats } from './titles.ts'
import type { TimedWriting, View, Viewing } from './types.ts'

/** Pixels along the longer side at most. What a video means to be read is legible at this size, and more costs time. */
const LONGEST_SIDE = 1280

export async function viewSegment(viewing: Viewing, film: Film): Promise<View> {
  const { moment, repeats, overlays, time } = viewing
  const { options, services } = film
  const remarks: Remarks = { models: [], problems: [] }
  const noted = <Result extends Seen<unknown>>(seen: Result): Result => {
    remarks.models.push(...seen.models)
    remarks.problems.push(...seen.problems)
    return seen
  }
  const key: Reading[] = repeats === undefined ? [{ moment, overlays: [] }] : []
  const readings = [...key, ...(options.ocr === 'never' ? [] : planReadings(viewing, miniatureSize(film)))].sort(
    (a, b) => a.moment - b.moment,
  )
  const frames = film.framesAt(
    readings.map(({ moment }) => moment),
    Math.min(LONGEST_SIDE, Math.max(film.width, film.height)),
  )
  const writings: TimedWriting[][] = []
  let things: Things | undefined
  for await (const frame of frames) {
    const reading = readings.shift()!
    const timesOf = (seen: Seen<Writing>) => noted(seen).found.map((it) => timed(it, reading.moment, overlays))
    if (reading !== key[0]) writings.push(timesOf(await readOverlays(frame, reading, film)))
    else {
      things = noted(await findThings(pictureOf(frame), services))
      if (options.ocr !== 'never') writings.unshift(timesOf(await findWritings(pictureOf(frame), options, services)))
    }
  }
  const lacksDetector = things?.problems.length && !things.models.includes(DETECTOR)
  const followed = await followThings(
    things?.found ?? [],
    lacksDetector ? { ...viewing, takes: [] } : viewing,
    film,
    remarks,
  )
  const distinct = new Map(remarks.problems.map((problem) => [problem.message, problem]))
  return {
    moment,
    repeats,
    setting: things?.setting,
    things: followed,
    writings: withoutRepeats(writings),
    words: options.words,
    models: remarks.models,
    problems: [...distinct.values()].map((problem): Problem => ({ ...problem, anchors: [{ time }] })),
  }
}
