// A voice detector takes some barks, cries and saws for speech, and a recogniser then finds words in them.
import { SPEECH } from '../../../engines/sounds/kinds.ts'
import { divided } from '../../../engines/sounds/spectrogram.ts'
import { sum } from '../../../marks/collections.ts'
import { clip, lengthOf } from '../../../record/time.ts'
import type { Run } from '../speakers/frames.ts'
import type { Trail } from './choose.ts'
import { type Contours, stepsIn } from './contours.ts'
import type { Ask, Piece } from './listen.ts'
import { LONGEST_PIECE } from './pieces.ts'

/** Odds of speech below which there is none. Speech that is as loud as the sound over it gets several times more. */
const NO_SPEECH = 0.05
/** Kinds that may have words. */
const WORDY = new Set(['voice', 'singing', 'chanting', 'shouting', 'chatter', 'crowd'])
/** The share of a stretch that other sounds must account for. */
const MUCH = 0.4
/** Steps, on each side of a stretch, that are heard with it. */
const AROUND = stepsIn(0.5)

/** For each stretch in which a voice was detected, whether it is a sound of the trails and no speech. */
export function findFalseSpeech(voiced: Run[], trails: Trail[], { level }: Contours, ask: Ask): Promise<boolean[]> {
  const isMute = ({ odds }: Piece) => odds[SPEECH.index]! < NO_SPEECH
  const wordy = new Set(trails.flatMap(({ kind, pieces }) => (WORDY.has(kind.name) ? pieces : [])))
  const mute = [...new Set(trails.flatMap(({ pieces }) => pieces))].filter(
    (piece) => isMute(piece) && !wordy.has(piece),
  )
  const isFalse = async (run: Run) => {
    const covered = sum(mute, (piece) => Math.max(0, lengthOf(clip(piece.run, run))))
    if (covered === 0 || covered < MUCH * lengthOf(run)) return false
    // One word may be lost in ten seconds of music, but not in its own second.
    const own = clip([run[0] - AROUND, run[1] + AROUND], [0, level.length])
    return (await Promise.all(divided(own, Math.ceil(lengthOf(own) / LONGEST_PIECE)).map(ask))).every(isMute)
  }
  return Promise.all(voiced.map(isFalse))
}
