// A made-up voice, by which a file that was not measured shows that it is the model it stands for.
import { seededRandom } from '../../marks/random.ts'
import { RATE } from '../speech/types.ts'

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
