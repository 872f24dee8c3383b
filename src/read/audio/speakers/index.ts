// Where anyone speaks, and who. Each part gives pieces of one voice with their prints, and the assembly finds the speakers.
import { isUnavailable } from '../../../record/errors.ts'
import { lengthOf } from '../../../record/time.ts'
import type { Interval, Listener, Part, Transcript } from '../types.ts'
import { findSpeaking, fitEdges, levelsOf, withoutPauses } from './activity.ts'
import { around, NEAR, type Voiced } from './attribution.ts'
import { findSpeakers } from './cluster.ts'
import { intervalOf, type Run } from './frames.ts'
import type { Sample } from './groups.ts'
import { nodesOf, type SpeechDraft } from './nodes.ts'
import { guessSpeech } from './periodicity.ts'
import { findPieces, type Link } from './pieces.ts'
import { AXES, discounter, type Print, type Scatter, takePrints } from './prints.ts'
import { findTurns } from './turns.ts'
import { blend, hearCloser, hearWindows, type Window } from './windows.ts'

export interface Activity {
  /** Where anyone speaks: in time order, never overlapping, and parted at every pause that was found. */
  stretches: Interval[]
  /** The same with the short pauses left in. */
  speaking: Run[]
  levels: Float32Array
  /** None, if the model cannot be had. */
  windows: Window[]
}

/** All that the assembly needs of one part's speech. It is small: a day of them stays in memory. */
export interface Voices {
  transcript: Transcript
  /** In the order of their starts. */
  pieces: { time: Interval; overlapped: boolean; print?: Print }[]
  links: Link[]
  scatter?: Scatter
}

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
  const alone = listener.options.speakers === 1
  const { pieces, links, crowd } = findPieces(
    alone ? windows : await hearCloser(windows, part, listener),
    speaking,
    levels,
  )
  const clips = pieces.map(({ run }) =>
    Array.from({ length: lengthOf(run) }, (_, at) => run[0] + at).filter((frame) => crowd[frame] === 1),
  )
  const { prints, scatter } = alone || pieces.length === 0 ? {} : takePrints(part.samples, clips)
  const fitted = fitEdges(
    pieces.map(({ run }) => run),
    levels,
  )
  return {
    transcript,
    pieces: pieces.map(({ run }, index) => ({
      time: intervalOf(fitted[index]!, part),
      overlapped: clips[index]!.length < lengthOf(run),
      print: prints?.[index],
    })),
    links,
    scatter,
  }
}

/** Who said what. The nodes are in time order, and get their ids later. */
export function assembleSpeech(parts: Voices[], { options }: Listener): SpeechDraft[] {
  const discount = discounter(parts.flatMap(({ scatter }) => scatter ?? []))
  const samples = parts.map((part) => samplesOf(part, discount, options.speakers !== undefined))
  const speakerOf = findSpeakers(samples, options.speakers)
  const voiced = samples
    .flat()
    .map((sample): Voiced => ({ time: sample.time, overlapped: sample.overlapped, speaker: speakerOf.get(sample)! }))
  const engine = parts.find(({ transcript }) => transcript.engine)?.transcript.engine
  const words = engine ? parts.flatMap(({ transcript }) => transcript.words) : undefined
  return nodesOf(findTurns(voiced, words), engine)
}

/** Where the speakers are `counted`, a voice far from all words is left out: a dog must not take a speaker's place. */
function samplesOf(
  { pieces, links, transcript }: Voices,
  discount: (vector: Float32Array) => Float32Array,
  counted: boolean,
) {
  const nothing = new Float32Array(AXES)
  const samples = pieces.map(({ time, overlapped, print }) => ({
    time,
    overlapped,
    vector: print ? discount(print.vector) : nothing,
    seconds: print?.seconds ?? 0,
    ties: new Map() as Sample['ties'],
  }))
  for (const { between, ...tie } of links) {
    const [a, b] = between.map((index) => samples[index]!)
    a!.ties.set(b!, tie)
    b!.ties.set(a!, tie)
  }
  if (!counted || !transcript.engine) return samples
  const near = around(
    pieces.map(({ time }) => time),
    transcript.words,
    NEAR,
  )
  return samples.filter((_, index) => near[index]!.length > 0)
}
