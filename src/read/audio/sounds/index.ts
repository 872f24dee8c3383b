// What is heard that is not speech: the passes over one part.
import { oddsOf } from '../../../engines/sounds/kinds.ts'
import { spectrogramOf } from '../../../engines/sounds/spectrogram.ts'
import type { Tagger } from '../../../engines/sounds/types.ts'
import { unite } from '../../../record/time.ts'
import { withPeaks } from '../loudness.ts'
import type { Run } from '../speakers/frames.ts'
import { type Interval, type Listener, type Part, RATE } from '../types.ts'
import type { Sighting, Sounds } from './assemble.ts'
import { findTrails, labelOf, type Trail } from './choose.ts'
import { contoursOf, peakOf, STEP_SECONDS, spanOf, stepsIn } from './contours.ts'
import { findRuns } from './edges.ts'
import { askerOf, checkBrief, joinAlike } from './listen.ts'
import { cutPieces } from './pieces.ts'
import { withTagger } from './taggers.ts'

export { assembleSounds, type Sounds } from './assemble.ts'
export { expectSounds } from './taggers.ts'

/** Decibels under the part's peak, and of full scale before the part was amplified. Below either there is silence. */
const [INAUDIBLE, SILENT] = [45, -80]
/** Seconds. A shorter pause does not end a stretch of talk. */
const PAUSE = 1.1

/** `spoken` is where words were made out; or, if none were sought, where someone speaks. */
export async function hearSounds(part: Part, spoken: Interval[], listener: Listener): Promise<Sounds> {
  const samples = withPeaks(part)
  const powers = spectrogramOf(samples)
  const contours = contoursOf(powers)
  const { level } = contours
  const talk = unite(spoken, PAUSE).map((time) => time.map((at) => stepsIn(at - part.start)) as Run)
  const quietest = Math.max(peakOf(level, [0, level.length]) - INAUDIBLE, SILENT + 20 * Math.log10(part.gain))
  const runs = cutPieces(contours, talk).filter((run) => peakOf(level, run) > quietest)
  if (runs.length === 0) return { sightings: [] }

  const recording = { samples, powers, spoken: talk.map((run) => spanOf(run, contours)) }
  return withTagger(listener, async (tagger) => {
    const ask = askerOf(tagger, recording, contours)
    const pieces = await checkBrief(await joinAlike(await Promise.all(runs.map(ask)), ask), contours, ask)
    const sightings: Sighting[] = []
    for (const trail of findTrails(pieces, contours, tagger.caution))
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
