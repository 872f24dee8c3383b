// pyannote's segmentation model: which of up to three voices sound in each frame of ten seconds. It numbers the voices
// anew in each window.

import { findChecked } from '../models/checks.ts'
import type { Services } from '../services.ts'
import { sampleVoice } from './sample.ts'

export const SEGMENTATION = 'pyannote-segmentation-3.0'
/** Samples from one frame to the next. */
export const FRAME = 270
/** Samples that one frame is made from. */
export const FIELD = 991
/** Frames in the ten seconds that the model was trained on. */
export const WINDOW = 589
export const VOICES = 3
/** The voices that sound in each of the model's classes. */
const CLASSES = [[], [0], [1], [2], [0, 1], [0, 2], [1, 2]]
/** Windows in one run. More are no faster, and each takes 10 MB. */
const BATCH = 4

/** Probabilities, for each frame of a window. */
export interface Segmented {
  /** That anyone speaks. */
  anyone: Float32Array
  /** That each voice does. */
  voices: Float32Array[]
}

export const samplesFor = (frames: number): number => (frames - 1) * FRAME + FIELD

/** The model's file. One that is unknown must hear a voice in the first half of a window, and none in the second. */
export const findSegmenter = (services: Services): Promise<string> =>
  findChecked(SEGMENTATION, services, async (path) => {
    const [{ anyone }] = (await segment([sampleVoice(samplesFor(WINDOW >> 1))], WINDOW, path, services)) as [Segmented]
    return anyone[WINDOW >> 2]! > 0.5 && anyone[3 * (WINDOW >> 2)]! < 0.5
  })

/** Each window is filled up with silence to `frames` frames. */
export async function segment(
  windows: Float32Array[],
  frames: number,
  path: string,
  services: Services,
): Promise<Segmented[]> {
  const length = samplesFor(frames)
  const segmented: Segmented[] = []
  for (let first = 0; first < windows.length; first += BATCH) {
    const batch = windows.slice(first, first + BATCH)
    const data = new Float32Array(batch.length * length)
    for (const [index, window] of batch.entries()) data.set(window.subarray(0, length), index * length)
    const [logs] = await services.infer({ path, inputs: [{ shape: [batch.length, 1, length], data }] })
    const size = frames * CLASSES.length
    for (let index = 0; index < batch.length; index++)
      segmented.push(oddsOf((logs!.data as Float32Array).subarray(index * size, (index + 1) * size)))
  }
  return segmented
}

function oddsOf(logs: Float32Array): Segmented {
  const frames = logs.length / CLASSES.length
  const anyone = new Float32Array(frames)
  const voices = Array.from({ length: VOICES }, () => new Float32Array(frames))
  for (let frame = 0; frame < frames; frame++) {
    for (let kind = 1; kind < CLASSES.length; kind++) {
      const odds = Math.exp(logs[frame * CLASSES.length + kind]!)
      anyone[frame]! += odds
      for (const voice of CLASSES[kind]!) voices[voice]![frame]! += odds
    }
  }
  return { anyone, voices }
}
