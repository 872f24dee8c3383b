// Recordings that are assembled, so that their truth is exact.
import type { Half } from '../../src/evaluate/scope.ts'
import { groupBy } from '../../src/marks/collections.ts'
import { deal } from '../support.ts'
import { between, type Random, shuffled } from './chance.ts'
import { degrade, type Fault } from './degrade.ts'
import { type Said, transcriptOf } from './labels.ts'
import { atLevel, gainOf, inTurn, mix, type Placed, RATE, secondsOf, timeOf, trim } from './samples.ts'
import { SENTENCES } from './sentences.ts'
import type { Clip, Sources, Utterance } from './sources.ts'
import { PIPER_VOICES, SPEECH_LEVEL, speak } from './voices.ts'

export interface Recording {
  name: string
  samples: Float32Array
  /** Its entry in `labels.json`. */
  label: object
  /** For an RTTM file. */
  turns?: Said[]
}

/** Seconds of silence at each end. */
const MARGIN = 0.5

/** Piper's third voice babbles when it is given a short word alone. */
const WORD_VOICES = [PIPER_VOICES.linda, PIPER_VOICES.john, 'en-us', 'en-gb']
/** Seconds between words. Each voice has a recording for each range. */
const WORD_GAPS = { tight: [0, 0.1], loose: [0, 0.5] } as const
const SENTENCE_GAP = 0.5

const SPEAKER_COUNTS = [2, 3, 4, 5, 6]
/** Seconds between turns; below 0 they overlap. A brisk conversation also has its voices equally loud. */
const TURN_GAPS = { calm: [0.2, 1], brisk: [-0.3, 0.5] } as const

const SOUNDS_IN_A_SCENE = 4
/** Seconds. */
const LONGEST_SOUND = 8
const SOUND_GAPS = [1, 3] as const
/** Decibels by which a sound lies under the speech that covers it. */
const SOUND_UNDER = 6

const LANGUAGE_GAPS = [0.2, 1] as const

function lay<Kind extends { samples: Float32Array }>(pieces: Kind[], gapBefore?: (index: number) => number) {
  const placed = inTurn(
    pieces.map(({ samples }) => samples),
    gapBefore,
  )
  return pieces.map((piece, index): Kind & Placed => ({ ...piece, ...placed[index]! }))
}

const levelled = <Kind extends Clip>(clip: Kind): Kind => ({ ...clip, samples: atLevel(clip.samples, SPEECH_LEVEL) })
const trimmed = <Kind extends Clip>(clip: Kind): Kind => ({ ...clip, samples: trim(clip.samples) })
const gapsIn = (range: readonly [number, number], random: Random) => (index: number) =>
  index === 0 ? MARGIN : between(random, range)

/** End to end, as they are. */
export function joined(utterances: Utterance[], gapBefore?: (index: number) => number): Recording {
  const said = lay(utterances, gapBefore)
  return { name: 'joined', samples: mix(said), label: transcriptOf(said, 'utterances') }
}

export function degraded(utterances: Utterance[], faults: Fault[], random: Random): Recording {
  const { samples, ...recording } = joined(utterances.map(levelled))
  return { ...recording, samples: degrade(samples, faults, random) }
}

/** One, two or three utterances of each language in turn, until either runs out. */
export function bilingual({ english, mandarin }: Sources, random: Random): Recording {
  const stocks = [english, mandarin].map((utterances) => shuffled(random, utterances))
  const chosen: Utterance[] = []
  while (stocks.every(({ length }) => length > 0))
    for (const stock of stocks) chosen.push(...stock.splice(0, 1 + Math.floor(3 * random())))
  return joined(chosen.map(trimmed).map(levelled), gapsIn(LANGUAGE_GAPS, random))
}

/** Each word is synthesised alone. */
export async function wordByWord(half: Half, random: Random): Promise<Recording[]> {
  const recordings: Recording[] = []
  const sentencesOf = deal(SENTENCES[half], Object.keys(WORD_GAPS).length)
  for (const voice of WORD_VOICES) {
    for (const [at, [pace, range]] of Object.entries(WORD_GAPS).entries()) {
      const texts = sentencesOf[at]!.join(' ').split(' ')
      const words = (await speak(voice, texts)).map((samples, index) => ({ samples, text: texts[index]! }))
      const gap = gapsIn(range, random)
      const said = lay(words, (index) => (texts[index - 1]?.endsWith('.') ? SENTENCE_GAP : gap(index)))
      recordings.push({ name: `${voice}-${pace}`, samples: mix(said, MARGIN), label: transcriptOf(said, 'words') })
    }
  }
  return recordings
}

/** A turn is an utterance without the silence at its ends. Pauses within it count as speech. */
export function conversations({ english }: Sources, random: Random): Recording[] {
  const voices = [...groupBy(english.map(trimmed), ({ speaker }) => speaker).values()]
  return SPEAKER_COUNTS.flatMap((speakers) =>
    Object.entries(TURN_GAPS).map(([manner, range]) => {
      const utterances = shuffled(random, shuffled(random, voices).slice(0, speakers).flat())
      const turns = lay(manner === 'brisk' ? utterances.map(levelled) : utterances, gapsIn(range, random))
      const label = transcriptOf(turns, 'utterances')
      return { name: `${speakers}-voices-${manner}`, samples: mix(turns, MARGIN), label, turns }
    }),
  )
}

/** Every other sound lies under speech. An event lasts from its clip's first sound to its last. */
export function scenes({ english, sounds }: Sources, random: Random): Recording[] {
  const utterances = shuffled(random, english).map(trimmed).map(levelled)
  const hands = deal(shuffled(random, sounds), Math.ceil(sounds.length / SOUNDS_IN_A_SCENE))
  return hands.map((hand, scene) => {
    const clips = hand.map((clip) => ({ ...clip, samples: trim(trim(clip.samples).subarray(0, LONGEST_SOUND * RATE)) }))
    const events: (Placed & { label: string; groups: string[] })[] = []
    let end = 0
    for (const [at, clip] of clips.entries()) {
      const start = end + between(random, SOUND_GAPS)
      const speech = at % 2 === 1 ? utterances.pop() : undefined
      const own = [{ ...clip, samples: atLevel(clip.samples, SPEECH_LEVEL / gainOf(speech ? SOUND_UNDER : 0)), start }]
      if (speech) own.push({ ...speech, start, label: 'speech', groups: ['Human Voice'] })
      events.push(...own)
      end = start + Math.max(...own.map(({ samples }) => secondsOf(samples)))
    }
    const labels = events.map((event) => ({ time: timeOf(event), label: event.label, groups: event.groups }))
    return { name: `scene-${scene + 1}`, samples: mix(events, MARGIN), label: { events: labels } }
  })
}
