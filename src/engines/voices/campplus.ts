// CAM++, which gives two seconds of a voice as a direction: those of one speaker lie close together.

import { findChecked } from '../models/checks.ts'
import type { Services } from '../services.ts'
import { bandPowers, hann, melBands } from '../spectra/index.ts'
import { RATE } from '../speech/types.ts'
import { SAMPLE_SIGNS, sampleVoice } from './sample.ts'

export const CAMPPLUS = 'campplus-zh-en'
/** Kaldi's filter bank, as the model was trained on. */
const FRAMING = { window: hann(400).map((weight) => weight ** 0.85), hop: 160, size: 512 }
const BANDS = 80
const EMPHASIS = 0.97
const LEAST_POWER = 1.2e-7
const FRAMES = 200
/** Samples. A longer clip is cut, and a shorter one is repeated. */
export const CLIP = (FRAMES - 1) * FRAMING.hop + FRAMING.window.length
/** Clips in one run. More are no faster. */
const BATCH = 2
/** The share of the sample's signs that must be as they were. Another model has half of them so. */
const AGREEING = 0.8

export type Embedder = (clips: Float32Array[]) => Promise<Float32Array[]>

/** Throws a `KedgeError` if the model cannot be had, or does not work. */
export async function openCampplus(services: Services): Promise<Embedder> {
  const path = await findChecked(CAMPPLUS, services, async (unknown) => {
    const [embedding] = await embed([sampleVoice(CLIP)], unknown, services)
    const agreeing = [...SAMPLE_SIGNS].filter((sign, axis) => embedding![axis]! * (sign === '+' ? 1 : -1) > 0)
    return agreeing.length >= AGREEING * SAMPLE_SIGNS.length
  })
  return (clips) => embed(clips, path, services)
}

async function embed(clips: Float32Array[], path: string, services: Services): Promise<Float32Array[]> {
  const embeddings: Float32Array[] = []
  for (let first = 0; first < clips.length; first += BATCH) {
    const batch = clips.slice(first, first + BATCH)
    const data = new Float32Array(batch.length * FRAMES * BANDS)
    for (const [index, clip] of batch.entries()) data.set(featuresOf(clip), index * FRAMES * BANDS)
    const [output] = await services.infer({ path, inputs: [{ shape: [batch.length, FRAMES, BANDS], data }] })
    const size = output!.data.length / batch.length
    for (let index = 0; index < batch.length; index++)
      embeddings.push((output!.data as Float32Array).slice(index * size, (index + 1) * size))
  }
  return embeddings
}

/** The logarithms of the bands' powers, less each band's mean. */
function featuresOf(clip: Float32Array): Float32Array {
  const sound = new Float32Array(CLIP)
  for (let at = 1; at < CLIP; at++) sound[at] = clip[at % clip.length]! - EMPHASIS * clip[(at - 1) % clip.length]!
  const features = bandPowers(sound, FRAMING, melBands(BANDS, [20, RATE / 2], FRAMING.size, RATE))
  const means = new Float32Array(BANDS)
  for (let at = 0; at < features.length; at++) {
    features[at] = Math.log(Math.max(LEAST_POWER, features[at]!))
    means[at % BANDS]! += features[at]! / FRAMES
  }
  for (let at = 0; at < features.length; at++) features[at]! -= means[at % BANDS]!
  return features
}
