// What stands in when the tagger cannot be had: two small networks that learned from it, and tell only the groups apart.
import { sum } from '../../marks/collections.ts'
import { networkOf } from '../../marks/symbols/network.ts'
import { clip, lengthOf } from '../../record/time.ts'
import type { SoundGroup } from '../../record/types.ts'
import type { Services } from '../services.ts'
import { firstKindOf, LABELS, type Odds, SPEECH } from './kinds.ts'
import { divided, type Span } from './spectrogram.ts'
import { statesOf } from './states.ts'
import { textureOf } from './texture.ts'
import type { Recording, Tagger } from './types.ts'
import { OF_STATES, OF_TEXTURE, OUTPUTS } from './weights.ts'

const WHISPER = 'whisper-base'
const MUSIC = 'Instrumental Music'
const GROUPS = OUTPUTS.flatMap(([group]) => (group === 'speech' ? [] : group))
/** Deviations at which a feature is cut off, as in scripts/sounds/train.py. */
const REACH = 4
/** The share of a span that words cover, at which it is speech. */
const MOSTLY = 0.5
/** The odds of speech that fewer words give it: these networks cannot say that a word is none. */
const SOME_SPEECH = 0.1
/** Odds of music under speech, by texture, at which Whisper is asked too. Plain speech has less, and so costs no run. */
const MAYBE_MUSIC = 0.15
/** Odds of music, by texture alone, at which it is believed. Cries and crackles reach less. */
const SURELY_MUSIC = 0.8
/** Frames. The networks learned from spans of about this length, so a longer one is heard in as many as it holds. */
const USUAL_SPAN = 300
/** Frames that are left off each end of such a span: a steady sound that is switched on would pass for a bang. */
const MARGIN = 10

/** They sum to 1. */
type Shares = Map<SoundGroup | 'speech', number>
type Judge = (recording: Recording, span: Span) => Promise<Shares>

const [byTexture, byStates] = [judgeOf(OF_TEXTURE), judgeOf(OF_STATES)]
const ofTexture: Judge = async ({ powers }, span) => byTexture(textureOf(powers, span))

/** Needs no model. */
export const pupilOfTexture = (): Tagger => ({
  name: 'sound-texture',
  models: new Set(),
  caution: 0.4,
  async tag(recording, span) {
    const spoken = spokenShareOf(recording, span)
    const shares = await overAll(ofTexture, recording, span)
    if (shares.get(MUSIC)! < SURELY_MUSIC) shares.delete(MUSIC)
    return oddsFrom(shares, spoken, [MUSIC, 'Environmental Noise'])
  },
})

/** Its `tag` throws a `KedgeError` if Whisper is needed and cannot be had. */
export function pupilOfWhisper(services: Services): Tagger {
  const models = new Set<string>()
  let finding: ReturnType<Services['findModel']> | undefined
  const ofStates: Judge = async (recording, span) => {
    finding ??= services.findModel(WHISPER)
    const states = await statesOf(recording, span, (await finding).files.model!, services.infer)
    models.add(WHISPER)
    return byStates(Float32Array.from([...textureOf(recording.powers, span), ...states]))
  }
  return {
    name: 'whisper-base-sounds',
    models,
    caution: 0.3,
    async tag(recording, span) {
      const spoken = spokenShareOf(recording, span)
      const isPlain = spoken >= MOSTLY && (await overAll(ofTexture, recording, span)).get(MUSIC)! < MAYBE_MUSIC
      if (isPlain) return oddsFrom(new Map(), spoken, [])
      const shares = await overAll(ofStates, recording, span)
      // Where no word was made out at all, what sounds like speech is a sneeze or a bark.
      const total = recording.spoken.length > 0 ? 1 : 1 - shares.get('speech')!
      for (const [group, share] of shares) shares.set(group, share / total)
      return oddsFrom(shares, spoken, GROUPS)
    },
  }
}

function judgeOf({ layers, scales, weights }: typeof OF_TEXTURE): (features: Float32Array) => Shares {
  const network = networkOf(layers, weights)
  const means = new Float32Array(Uint8Array.from(Buffer.from(scales, 'base64')).buffer)
  const deviations = means.subarray(layers[0])
  return (features) => {
    const scores = network(features.map((value, at) => Math.min(REACH, (value - means[at]!) / deviations[at]!) + REACH))
    const best = Math.max(...scores)
    const odds = [...scores].map((score) => Math.exp(score - best))
    const total = sum(odds, Number)
    return new Map(OUTPUTS.map(([group, count]) => [group, sum(odds.splice(0, count), Number) / total]))
  }
}

/** The mean over the shorter spans that a span is made of. */
async function overAll(judge: Judge, recording: Recording, span: Span): Promise<Shares> {
  const margin = lengthOf(span) >= USUAL_SPAN ? MARGIN : 0
  const inner: Span = [span[0] + margin, span[1] - margin]
  const spans = divided(inner, Math.max(1, Math.floor(lengthOf(inner) / USUAL_SPAN)))
  const all = await Promise.all(spans.map((own) => judge(recording, own)))
  return new Map(OUTPUTS.map(([group]) => [group, sum(all, (shares) => shares.get(group)!) / all.length]))
}

const spokenShareOf = ({ spoken }: Recording, span: Span): number =>
  sum(spoken, (own) => Math.max(0, lengthOf(clip(own, span)))) / lengthOf(span)

/** Each of the `trusted` groups gets its plainest label. Under speech only music is told well enough. */
function oddsFrom(shares: Shares, spoken: number, trusted: SoundGroup[]): Odds {
  const odds = new Float32Array(LABELS.length)
  if (spoken > 0) odds[SPEECH.index] = spoken >= MOSTLY ? 1 : SOME_SPEECH
  for (const group of trusted)
    if (spoken < MOSTLY || group === MUSIC) odds[firstKindOf(group).labels[0]!.index] = shares.get(group) ?? 0
  return odds
}
