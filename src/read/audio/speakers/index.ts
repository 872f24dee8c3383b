// Where anyone speaks, and who. Each part gives pieces of one voice with their prints, and the assembly finds the speakers.
import { isUnavailable } from '../../../record/errors.ts'
import { lengthOf } from '../../../record/time.ts'
import type { Listener, Part, Transcript } from '../types.ts'
import { findSpeaking, fitEdges, levelsOf, withoutPauses } from './activity.ts'
import { around, NEAR } from './attribution.ts'
import { findSpeakers } from './cluster.ts'
import { chooseClips, embedClips, openEmbedder } from './embeddings.ts'
import { intervalOf } from './frames.ts'
import { nodesOf, type SpeechDraft } from './nodes.ts'
import { guessSpeech } from './periodicity.ts'
import { aloneIn, findPieces } from './pieces.ts'
import { takePrints } from './prints.ts'
import { type Sample, samplesOf } from './samples.ts'
import { findTurns } from './turns.ts'
import type { Activity, DescribedPiece, Voices } from './types.ts'
import { blend, hasSeveralVoices, hearCloser, hearWindows } from './windows.ts'

export type { Activity, Voices }

export async function findActivity(part: Part, listener: Listener): Promise<Activity> {
  const levels = levelsOf(part)
  const windows = await hearWindows(part, listener).catch((error) => {
    if (!isUnavailable(error)) throw error
    const message = `speech was found by its loudness and pitch, so music may pass for it, and speakers are less sure: ${error.message}`
    listener.report({ code: 'voice-activity-fallback', severity: 'degraded', message, anchors: [] })
    return []
  })
  const odds =
    windows.length > 0
      ? blend(windows, levels.length, ({ anyone }, frame) => anyone[frame]!)
      : guessSpeech(part.samples, levels)
  const speaking = findSpeaking(odds, levels)
  return { stretches: withoutPauses(speaking, levels).map((run) => intervalOf(run, part)), speaking, levels, windows }
}

export async function describeVoices(
  part: Part,
  { speaking, levels, windows }: Activity,
  transcript: Transcript,
  listener: Listener,
): Promise<Voices> {
  const isNeeded = speaking.length > 0 && listener.options.speakers !== 1
  const embed = isNeeded ? await openEmbedder(listener) : undefined
  // The time that the speaker model would take goes to more windows, where it cannot be had.
  const heard = isNeeded && !embed ? await hearCloser(windows, part, listener) : windows
  const { runs, links, crowd } = findPieces(
    heard,
    heard.length > 0 ? speaking : withoutPauses(speaking, levels),
    levels,
  )
  const clips = runs.map((run) => aloneIn(run, crowd))
  const { prints, scatter } = isNeeded ? takePrints(part.samples, clips) : {}
  const pieces = fitEdges(runs, levels).map(
    (run, index): DescribedPiece => ({
      time: intervalOf(run, part),
      overlapped: clips[index]!.length < lengthOf(runs[index]!),
      print: prints?.[index],
    }),
  )
  if (embed) {
    const chosen = chooseClips(
      samplesOf([{ pieces, links, scatter }])[0]!,
      windows.length === 0 || windows.some(hasSeveralVoices),
    )
    const embeddings = await embedClips(
      chosen.map((index) => clips[index]!),
      part,
      embed,
    )
    for (const [at, index] of chosen.entries()) pieces[index]!.embedding = embeddings[at]
  }
  return { transcript, pieces, links, scatter }
}

/** Who said what. The nodes are in time order, and get their ids later. */
export function assembleSpeech(parts: Voices[], { options, report }: Listener): SpeechDraft[] {
  const all = samplesOf(parts)
  // Where the speakers are counted, a dog must not take the place of one.
  const samples = options.speakers ? all.map((own, index) => nearWords(own, parts[index]!.transcript)) : all
  const speakerOf = findSpeakers(samples, options.speakers)
  const voiced = samples
    .flat()
    .map((sample) => ({ time: sample.time, overlapped: sample.overlapped, speaker: speakerOf.get(sample)! }))
  const engine = parts.find(({ transcript }) => transcript.engine)?.transcript.engine
  const words = engine ? parts.flatMap(({ transcript }) => transcript.words) : undefined
  const nodes = nodesOf(findTurns(voiced, words), engine)
  const found = new Set(nodes.map(({ speaker }) => speaker)).size
  if (found > 0 && found < (options.speakers ?? 0)) {
    const message = `fewer speakers were found than were asked for: ${found} of ${options.speakers}`
    report({ code: 'fewer-speakers', severity: 'degraded', message, anchors: [] })
  }
  return nodes
}

function nearWords(samples: Sample[], { words, engine }: Transcript): Sample[] {
  const near = around(
    samples.map(({ time }) => time),
    words,
    NEAR,
  )
  return samples.filter((_, index) => !engine || near[index]!.length > 0)
}
