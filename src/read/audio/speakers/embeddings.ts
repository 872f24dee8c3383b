// The speaker model is sure, but too slow to hear everything. The prints choose pieces for it that stand for the rest.
import { CAMPPLUS, CLIP, type Embedder, openCampplus } from '../../../engines/voices/campplus.ts'
import { FRAME } from '../../../engines/voices/segmentation.ts'
import { least } from '../../../marks/collections.ts'
import { isUnavailable } from '../../../record/errors.ts'
import type { Listener, Part } from '../types.ts'
import { closeness } from './affinity.ts'
import { LEAD } from './frames.ts'
import { groupsOf, join } from './groups.ts'
import type { Sample } from './samples.ts'
import { directionOf } from './vectors.ts'

/** Clips for a part in which several voices were heard, and for one in which only a break in time could hide another. */
const CLIPS_OF_MANY = 24
const CLIPS_OF_ONE = 10
/** Seconds of print under which the model says little. */
const SHORTEST = 0.4

/** Nothing, with a problem, if the model cannot be had. */
export async function openEmbedder({ services, models, report }: Listener): Promise<Embedder | undefined> {
  try {
    const embed = await openCampplus(services)
    models.add(CAMPPLUS)
    return embed
  } catch (error) {
    if (!isUnavailable(error)) throw error
    const message = `speakers were told apart by their spectra alone, so similar voices may pass for one: ${error.message}`
    report({ code: 'speaker-fallback', severity: 'degraded', message, anchors: [] })
    return undefined
  }
}

/** The indexes of the pieces to embed: the longest of each group of close ones. */
export function chooseClips(samples: Sample[], severalVoices: boolean): number[] {
  const most = severalVoices ? CLIPS_OF_MANY : CLIPS_OF_ONE
  const singles = samples.filter(({ seconds }) => seconds >= SHORTEST).map((sample) => [sample])
  return join(groupsOf(singles), closeness, [most, most]).map(({ members }) =>
    samples.indexOf(least(members, ({ seconds }) => -seconds)!),
  )
}

/** Each clip is a list of frames. */
export async function embedClips(clips: number[][], { samples }: Part, embed: Embedder): Promise<Float32Array[]> {
  const sounds = clips.map((all) => {
    // The middle of a piece is the least likely to hold a neighbour's voice.
    const spare = Math.max(0, all.length - Math.ceil(CLIP / FRAME)) >> 1
    const frames = all.slice(spare, all.length - spare)
    const sound = new Float32Array(frames.length * FRAME)
    for (const [index, frame] of frames.entries())
      sound.set(samples.subarray(LEAD + frame * FRAME, LEAD + (frame + 1) * FRAME), index * FRAME)
    return sound
  })
  return (await embed(sounds)).map((embedding) => directionOf(embedding, new Float32Array(embedding.length)))
}
