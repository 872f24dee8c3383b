// Running Whisper's networks on one window.

import type { Network, Tensor } from '../onnx/types.ts'
import { HEAD } from './graphs.ts'
import type { Tokens } from './tokens.ts'
import { FRAME_SECONDS, RATE, type Span, WINDOW_SECONDS } from './types.ts'

export interface Whisper {
  encoder: Network
  decoder: Network
  tokens: Tokens
  embed(token: number): Float32Array
}

/** A token that the decoder has been shown, after those that led to it. */
export interface Shown {
  token: number
  before: Shown | undefined
  /** How many came before it. */
  place: number
}

/** What the decoder expects after a token. */
export interface Expectation {
  /** The log odds of each token. */
  odds: Float32Array
  /** How much it attended to each frame, for each of the heads that follow the speech. */
  focus: Float32Array[]
}

export const after = (before: Shown | undefined, token: number): Shown => ({
  token,
  before,
  place: before ? before.place + 1 : 0,
})

/** The place of a mask that is not attended to. */
const HIDDEN = -1e9
/** The longest transcript, in each of several branches. Memory that is not written to costs nothing. */
const SLOTS = 4096
/** Seconds of silence after the sound. Whisper was trained on windows that silence fills up, but needs no more than this. */
const SILENCE = 4
/** Seconds beside a stretch that are heard with it. */
const BESIDE = 0.2

/** A window that has been encoded, and the tokens that the decoder has seen of it. */
export class Hearing {
  /** Of its sound. Silence follows that. */
  readonly seconds: number
  readonly all: Span[] = [[0, Infinity]]
  readonly #frames: number
  readonly #whisper: Whisper
  readonly #heard: Record<string, Tensor>
  readonly #width: number
  /** The keys and values of each layer, with a row for each slot. */
  readonly #past: Float32Array[]
  /** Branches share their common past, so nothing is copied when one is chosen. */
  #slots = new Map<Shown, number>()

  static async of(whisper: Whisper, samples: Float32Array): Promise<Hearing> {
    const seconds = samples.length / RATE
    const frames = Math.round(Math.min(WINDOW_SECONDS, seconds + SILENCE) / FRAME_SECONDS)
    const padded = new Float32Array(Math.round(frames * FRAME_SECONDS * RATE))
    padded.set(samples)
    const heard = await whisper.encoder.run({
      samples: { shape: [1, 1, padded.length], data: padded },
      places: listOf(Array.from({ length: frames }, (_, frame) => frame)),
    })
    return new Hearing(whisper, heard, seconds)
  }

  private constructor(whisper: Whisper, heard: Record<string, Tensor>, seconds: number) {
    this.seconds = seconds
    this.#frames = heard['keys.0']!.shape.at(-1)!
    this.#whisper = whisper
    this.#heard = heard
    this.#width = heard['keys.0']!.shape[0]! * HEAD
    this.#past = Object.keys(heard).map(() => new Float32Array(SLOTS * this.#width))
  }

  /** Some speech, and the silence after the sound, on which idle heads rest. Without that the decoder babbles. */
  only(stretches: Span[]): Span[] {
    return [...stretches.map(([start, end]): Span => [start - BESIDE, end + BESIDE]), [this.seconds, Infinity]]
  }

  /**
   * Shows the decoder `rows`, each of which follows an earlier row, or a token that led to the last call's rows.
   * `heeded` is what each row hears, or what all do. It gives what is expected after each of `asked`.
   */
  async show(rows: Shown[], heeded: Span[][], asked = rows): Promise<Expectation[]> {
    const width = this.#width
    const lines = rows.map(lineOf)
    const live = new Set(lines.flat())
    this.#slots = new Map([...this.#slots].filter(([shown]) => live.has(shown)))
    const earlier = Math.max(-1, ...this.#slots.values()) + 1

    const columns = earlier + rows.length
    const sees = new Float32Array(rows.length * columns).fill(HIDDEN)
    const tokens = new Float32Array(rows.length * width)
    for (const [row, line] of lines.entries()) {
      for (const shown of line) sees[row * columns + (this.#slots.get(shown) ?? earlier + rows.indexOf(shown))] = 0
      tokens.set(this.#whisper.embed(rows[row]!.token), row * width)
    }
    const past = this.#past.map((all, index) => [
      `past.${index % 2 ? 'values' : 'keys'}.${index >> 1}`,
      { shape: [1, earlier, width], data: all.subarray(0, earlier * width) },
    ])
    const { odds, focus, news } = await this.#whisper.decoder.run({
      ...this.#heard,
      ...Object.fromEntries(past),
      tokens: { shape: [1, rows.length, width], data: tokens },
      places: listOf(rows.map(({ place }) => place)),
      asked: listOf(asked.map((shown) => rows.indexOf(shown))),
      sees: { shape: [1, 1, rows.length, columns], data: sees },
      hears: this.#maskOf(heeded),
    })
    this.#remember(rows, news!)
    return asked.map((shown, index) => ({
      odds: rowOf(odds!, index),
      focus: Array.from({ length: focus!.shape[0]! }, (_, head) =>
        rowOf(focus!, head * rows.length + rows.indexOf(shown)),
      ),
    }))
  }

  #maskOf(heeded: Span[][]): Tensor {
    const data = new Float32Array(heeded.length * this.#frames).fill(HIDDEN)
    for (const [row, spans] of heeded.entries()) {
      const own = data.subarray(row * this.#frames, (row + 1) * this.#frames)
      for (const [start, end] of spans) own.fill(0, Math.max(0, start) / FRAME_SECONDS, end / FRAME_SECONDS)
    }
    return { shape: [heeded.length, 1, this.#frames], data }
  }

  #remember(rows: Shown[], news: Tensor): void {
    const taken = new Set(this.#slots.values())
    let slot = 0
    for (const [row, shown] of rows.entries()) {
      while (taken.has(slot)) slot++
      for (const [index, all] of this.#past.entries())
        all.set(rowOf(news, index * rows.length + row), slot * this.#width)
      this.#slots.set(shown, slot++)
    }
  }
}

/** A token and all that led to it, the first first. */
export function lineOf<Link extends { before: Link | undefined }>(last: Link): Link[] {
  const line: Link[] = []
  for (let link: Link | undefined = last; link; link = link.before) line.push(link)
  return line.reverse()
}

const listOf = (values: number[]): Tensor => ({ shape: [values.length], data: Int32Array.from(values) })

function rowOf({ shape, data }: Tensor, row: number): Float32Array {
  const length = shape.at(-1)!
  return (data as Float32Array).subarray(row * length, (row + 1) * length)
}
