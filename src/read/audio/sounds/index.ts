// What is heard that is not speech: the passes over one part.
import { oddsOf } from '../../../engines/sounds/kinds.ts'
import { spectrogramOf } from '../../../engines/sounds/spectrogram.ts'
import type { Tagger } from '../../../engines/sounds/types.ts'
import { unite } from '../../../record/time.ts'
import type { Run } from '../speakers/frames.ts'
import { type Interval, type Listener, type Part, RATE } from '../types.ts'
import type { Sighting, Sounds } from './assemble.ts'
import { findTrails, labelOf, type Trail } from './choose.ts'
import { contoursOf, peakOf, STEP_SECONDS, spanOf, stepsIn } from './contours.ts'
import { findRuns } from './edges.ts'
import { type Ask, checkBrief, joinAlike, type Piece, withHush } from './listen.ts'
import { cutPieces } from './pieces.ts'
import { withTagger } from './taggers.ts'

export { assembleSounds, type Sounds } from './assemble.ts'

/** Decibels under the part's peak, and of full scale before the part was amplified. Below either there is silence. */
const [INAUDIBLE, SILENT] = [45, -80]
/** Seconds. A shorter pause does not end a stretch of talk. */
const PAUSE = 1.1

/** `voiced` is where the voice detector heard someone. */
export async function hearSounds(part: Part, voiced: Interval[], listener: Listener): Promise<Sounds> {
  const recording = { samples: part.samples, powers: spectrogramOf(part.samples) }
  const contours = contoursOf(recording.powers)
  const { level } = contours
  const talk = unite(voiced, PAUSE).map((time) => time.map((at) => stepsIn(at - part.start)) as Run)
  const quietest = Math.max(peakOf(level, [0, level.length]) - INAUDIBLE, SILENT + 20 * Math.log10(part.gain))
  const runs = cutPieces(contours, talk).filter((run) => peakOf(level, run) > quietest)
  if (runs.length === 0) return { sightings: [] }

  return withTagger(listener, async (tagger: Tagger) => {
    const asked = new Map<string, Promise<Piece>>()
    const ask: Ask = (run) => {
      const key = run.join()
      if (!asked.has(key))
        asked.set(
          key,
          tagger.tag(recording, spanOf(withHush(run, contours), contours)).then((odds) => ({ run, odds })),
        )
      return asked.get(key)!
    }
    const pieces = await checkBrief(await joinAlike(await Promise.all(runs.map(ask)), ask), contours, ask)
    const sightings: Sighting[] = []
    for (const trail of findTrails(pieces, contours))
      for (const run of await findRuns(trail, contours, ask)) sightings.push(...sightingsOf(trail, run, part, tagger))
    return { sightings }
  })
}

/** One for each piece that the run crosses. */
function sightingsOf({ kind, pieces }: Trail, [first, end]: Run, { start, samples }: Part, tagger: Tagger): Sighting[] {
  const timeOf = (step: number) => start + Math.min(samples.length / RATE, step * STEP_SECONDS)
  return pieces
    .filter(({ run }) => run[0] < end && run[1] > first)
    .map(({ run, odds }, index, { length }) => ({
      kind: kind.name,
      label: labelOf(kind, odds).name,
      confidence: oddsOf(kind, odds),
      time: [timeOf(index === 0 ? first : run[0]), timeOf(index === length - 1 ? end : run[1])],
      engine: tagger.name,
    }))
}
