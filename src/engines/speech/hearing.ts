// Several windows are transcribed in step with each other, each as if it had the decoder to itself.
import { Decoder, type Encoded, type Expectation, listOf, type Question, type Shown, type Whisper } from './decoder.ts'
import { FRAME_SECONDS, type Passage, RATE, type Span, WINDOW_SECONDS } from './types.ts'

/** Seconds beside a stretch that are heard with it. */
const BESIDE = 0.2

/** A window that has been encoded. */
export interface Hearing {
  /** Of its sound. Silence follows that. */
  seconds: number
  all: Span[]
  /** Some speech, and the silence after the sound, on which idle heads rest. Without that the decoder babbles. */
  only(stretches: Span[]): Span[]
  show(rows: Shown[], heeded: Span[][], asked?: Shown[]): Promise<Expectation[]>
}

interface Waiting {
  question: Question
  resolve(expected: Expectation[]): void
  reject(error: unknown): void
}

/** The decoder takes a step whenever every window that is not finished waits for one. */
export async function hearTogether<Result>(
  whisper: Whisper,
  passages: Passage[],
  /** The seconds to which silence fills up so many of sound. */
  filled: (seconds: number) => number,
  listen: (hearing: Hearing, passage: Passage) => Promise<Result>,
): Promise<Result[]> {
  const encodings: Encoded[] = []
  for (const { samples } of passages) encodings.push(await encode(whisper, samples, filled(samples.length / RATE)))
  const decoder = new Decoder(whisper, encodings[0]!)
  const waiting: Waiting[] = []
  let unfinished = passages.length
  const step = () => {
    if (waiting.length === 0 || waiting.length < unfinished) return
    const served = waiting.splice(0)
    const answers = decoder.answer(served.map(({ question }) => question))
    for (const [index, { resolve, reject }] of served.entries()) answers.then((all) => resolve(all[index]!), reject)
  }
  return Promise.all(
    passages.map((passage, index) => {
      const seconds = passage.samples.length / RATE
      const hearing: Hearing = {
        seconds,
        all: [[0, Infinity]],
        only: (stretches) => [
          ...stretches.map(([start, end]): Span => [start - BESIDE, end + BESIDE]),
          [seconds, Infinity],
        ],
        show: (rows, heeded, asked = rows) =>
          new Promise((resolve, reject) => {
            waiting.push({ question: { encoded: encodings[index]!, rows, heeded, asked }, resolve, reject })
            step()
          }),
      }
      return listen(hearing, passage).finally(() => {
        unfinished--
        step()
      })
    }),
  )
}

function encode({ encoder }: Whisper, samples: Float32Array, seconds: number): Promise<Encoded> {
  // Some layers hear them in pairs.
  const frames = 2 * Math.round(Math.min(WINDOW_SECONDS, seconds) / FRAME_SECONDS / 2)
  const padded = new Float32Array(Math.round(frames * FRAME_SECONDS * RATE))
  padded.set(samples)
  return encoder.run({
    samples: { shape: [1, 1, padded.length], data: padded },
    places: listOf(Array.from({ length: frames }, (_, frame) => frame)),
  })
}
