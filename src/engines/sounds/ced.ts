// CED tiny, a tagger of AudioSet's classes.
import { KedgeError } from '../../record/errors.ts'
import type { Services } from '../services.ts'
import { PATCH } from './graph.ts'
import { LABELS, type Odds } from './kinds.ts'
import { BANDS, decibels, HOP, type Span, spectrogramOf } from './spectrogram.ts'
import type { Recording, Tagger } from './types.ts'

const MODEL = 'ced-tiny'
/** Patches. A shorter span is filled up with quiet, as a lone sound is in the clips that the model learned from. */
const FEWEST_PATCHES = 6
/** Decibels of a band in that quiet. */
const QUIET = -60
/**
 * Classes that fill so much of AudioSet that the model leans to them for any noise that it does not know, and what
 * their odds are multiplied by for that: 'vehicle' and 'animal' with the like, and then the commonest vehicles.
 */
const LEANINGS = new Map([
  ...[72, 73, 86, 108, 300, 301, 306].map((index) => [index, 0.25] as const),
  ...[307, 316, 326, 328, 329, 332, 343].map((index) => [index, 0.5] as const),
])

/** Throws a `KedgeError` if the model cannot be had, or does not work. */
export async function openCed(services: Services): Promise<Tagger> {
  const found = await services.findModel(MODEL)
  const path = found.files.model!
  const doubting = async (error: unknown): Promise<never> => {
    if (error instanceof KedgeError && error.code === 'model-damaged') await services.judgeModels([found], false)
    throw error
  }
  const tagger: Tagger = {
    name: MODEL,
    models: [MODEL],
    tag: ({ powers }, span) => tag(powers, span, path, services).catch(doubting),
  }
  if (!found.verified) {
    await passSample(tagger, path).catch(doubting)
    await services.judgeModels([found], true)
  }
  return tagger
}

async function tag(powers: Float32Array, [first, end]: Span, path: string, services: Services): Promise<Odds> {
  const patches = Math.max(FEWEST_PATCHES, Math.round((end - first) / PATCH))
  const levels = new Float32Array(patches * PATCH * BANDS).fill(QUIET)
  const known = Math.min(levels.length, (end - first) * BANDS)
  for (let at = 0; at < known; at++) levels[at] = decibels(powers[first * BANDS + at]!)
  // A steady sound that fell silent for the last few frames would seem to be cut off.
  if (patches > FEWEST_PATCHES) levels.copyWithin(known, 2 * known - levels.length, known)
  const inputs = [
    { shape: [1, 1, patches * PATCH, BANDS], data: levels },
    { shape: [patches], data: Int32Array.from({ length: patches }, (_, place) => place) },
  ]
  const odds = (await services.infer({ path, built: 'sound-tagger', inputs }))[0]!.data as Float32Array
  const weighed = (index: number) => {
    const corrected = odds[index]! * (LEANINGS.get(index) ?? 1)
    return corrected / (corrected + 1 - odds[index]!)
  }
  return Float32Array.from(LABELS, ({ classes }) => Math.max(...classes.map(weighed)))
}

/** Three seconds of a tone that swings between 600 and 1,400 Hz, which any tagger takes for a siren. */
function sample(): Recording {
  const samples = Float32Array.from({ length: 300 * HOP }, (_, at) => {
    const seconds = at / (100 * HOP)
    const phase = 2 * Math.PI * 1000 * seconds + 400 * Math.sin(2 * Math.PI * seconds)
    return 0.1 * Math.sin(phase) + 0.03 * Math.sin(3 * phase)
  })
  return { samples, powers: spectrogramOf(samples) }
}

async function passSample(tagger: Tagger, path: string): Promise<void> {
  const recording = sample()
  const odds = await tagger.tag(recording, [0, recording.powers.length / BANDS])
  if (LABELS[odds.indexOf(Math.max(...odds))]?.name === 'siren') return
  throw new KedgeError('model-damaged', `${path} misheard a built-in sample, so it is not CED; replace it`)
}
