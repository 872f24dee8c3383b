// A made-up voice, by which a file that was not measured shows that it is the model it stands for.
import { seededRandom } from '../../marks/random.ts'
import { KedgeError } from '../../record/errors.ts'
import type { ModelId } from '../models/index.ts'
import type { Services } from '../services.ts'

/** Samples a second. */
export const RATE = 16_000

/** The signs of the first axes of its embedding by CAM++. */
export const SAMPLE_SIGNS =
  '+-+-+-+++-+++--++-++---+-+---+----+--+++++-++---+++++--++--+-+--+++-+-++++-+++--+-+++++---+-+--+'

/** Four syllables a second, with a pitch and two formants that wander, over a faint hiss. */
export function sampleVoice(length: number): Float32Array {
  const random = seededRandom(1)
  let phase = 0
  return Float32Array.from({ length }, (_, at) => {
    const swing = (hertz: number) => Math.sin((2 * Math.PI * hertz * at) / RATE)
    const pitch = 130 + 25 * swing(0.9)
    const formants = [520 + 200 * swing(1.7), 1500 + 500 * swing(1.1), 2600]
    phase += (2 * Math.PI * pitch) / RATE
    let wave = 0
    for (let harmonic = 1; harmonic <= 24; harmonic++) {
      const resonance = formants.reduce(
        (total, formant) => total + 1 / (1 + ((harmonic * pitch - formant) / 90) ** 2),
        0,
      )
      wave += (resonance * Math.sin(harmonic * phase)) / harmonic
    }
    return 0.3 * wave * swing(2) ** 2 + 0.004 * (random() - 0.5)
  })
}

/** The model's file. Throws a `KedgeError` if it cannot be had, or is unknown and does not pass. */
export async function findChecked(
  id: ModelId,
  services: Services,
  passes: (path: string) => Promise<boolean>,
): Promise<string> {
  const found = await services.findModel(id)
  const path = found.files.model!
  if (found.verified) return path
  const works = await passes(path)
  await services.judgeModels([found], works)
  if (works) return path
  throw new KedgeError('model-damaged', `${path} misheard a built-in sample, so it is not ${id}; replace it`)
}
