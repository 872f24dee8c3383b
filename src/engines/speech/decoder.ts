// One step of Whisper's decoder, for several windows at once.
import type { Network, Tensor } from '../onnx/types.ts'
import { HEAD } from './graphs.ts'
import type { Tokens } from './tokens.ts'
import { FRAME_SECONDS, type Span, WINDOWS_AT_ONCE } from './types.ts'

export interface Whisper {
  encoder: Network
  decoder: Network
  tokens: Tokens
  embed(token: number): Float32Array
}

/** The encoder's outputs for a window. */
export type Encoded = Record<string, Tensor>

/** A token that the decoder has been shown, after those that led to it. */
export interface Shown {
  token: number
  before: Shown | undefined
  /** How many came before it. */
  place: number
}

export interface Question {
  encoded: Encoded
  /** Each follows an earlier row, or a token that led to the rows of the window's last question. */
  rows: Shown[]
  /** What each row hears, or what all do. */
  heeded: Span[][]
  /** The rows after which the decoder's expectation is wanted. */
  asked: Shown[]
}

export interface Expectation {
  /** The log odds of each token. */
  odds: Float32Array
  /** How much it attended to each frame, for each of the heads that follow the speech. */
  focus: Float32Array[]
}

/** The place of a mask that is not attended to. */
const HIDDEN = -1e9
/** The longest transcript, in each branch of each window. Memory that is not written to costs nothing. */
const SLOTS = 2048 * WINDOWS_AT_ONCE

/** By model. One decoder works at a time, and so large an allocation would set off the garbage collector. */
const pasts = new WeakMap<Tokens, Float32Array[]>()

export const after = (before: Shown | undefined, token: number): Shown => ({
  token,
  before,
  place: before ? before.place + 1 : 0,
})

/** A token and all that led to it, the first first. */
export function lineOf<Link extends { before: Link | undefined }>(last: Link): Link[] {
  const line: Link[] = []
  for (let link: Link | undefined = last; link; link = link.before) line.push(link)
  return line.reverse()
}

/** It keeps the keys and values of the tokens that it was shown. Branches share theirs, so none is copied. */
export class Decoder {
  readonly #whisper: Whisper
  readonly #width: number
  /** The keys and values of each layer, with a row for each slot. */
  readonly #past: Float32Array[]
  /** What stands for a window that asks nothing. */
  readonly #idle: Question
  #slots = new Map<Shown, number>()

  constructor(whisper: Whisper, encoded: Encoded) {
    this.#whisper = whisper
    this.#width = encoded['keys.0']!.shape[0]! * HEAD
    this.#past = pasts.get(whisper.tokens) ?? Object.keys(encoded).map(() => new Float32Array(SLOTS * this.#width))
    pasts.set(whisper.tokens, this.#past)

    const emptied = Object.entries(encoded).map(([name, { shape }]) => [
      name,
      { shape: shape.with(1, 0), data: new Float32Array() },
    ])
    this.#idle = { encoded: Object.fromEntries(emptied), rows: [], heeded: [[]], asked: [] }
  }

  /** It forgets every token that none of these questions follows. */
  async answer(questions: Question[]): Promise<Expectation[][]> {
    const rows = questions.flatMap(({ rows }) => rows)
    const asked = questions.flatMap(({ asked }) => asked)
    const windows = Array.from({ length: WINDOWS_AT_ONCE }, (_, index) => {
      const { encoded, rows: own, heeded } = questions[index] ?? this.#idle
      const inputs = {
        ...encoded,
        rows: listOf(own.map((shown) => rows.indexOf(shown))),
        hears: maskOf(heeded, encoded),
      }
      return Object.entries(inputs).map(([name, tensor]) => [`${index}.${name}`, tensor])
    })
    const tokens = new Float32Array(rows.length * this.#width)
    for (const [row, { token }] of rows.entries()) tokens.set(this.#whisper.embed(token), row * this.#width)

    const outputs = await this.#whisper.decoder.run({
      ...Object.fromEntries(windows.flat()),
      ...this.#recall(rows),
      tokens: { shape: [1, rows.length, this.#width], data: tokens },
      places: listOf(rows.map(({ place }) => place)),
      asked: listOf(asked.map((shown) => rows.indexOf(shown))),
    })
    this.#remember(rows, outputs.news!)
    return questions.map((question, index) => {
      const focus = outputs[`${index}.focus`]!
      const [heads, count] = focus.shape as [number, number]
      return question.asked.map((shown) => ({
        odds: rowOf(outputs.odds!, asked.indexOf(shown)),
        focus: Array.from({ length: heads }, (_, head) => rowOf(focus, head * count + question.rows.indexOf(shown))),
      }))
    })
  }

  /** The past, and which of it each row sees. */
  #recall(rows: Shown[]): Record<string, Tensor> {
    const lines = rows.map(lineOf)
    const live = new Set(lines.flat())
    this.#slots = new Map([...this.#slots].filter(([shown]) => live.has(shown)))
    const earlier = Math.max(-1, ...this.#slots.values()) + 1
    const columns = earlier + rows.length
    const sees = new Float32Array(rows.length * columns).fill(HIDDEN)
    for (const [row, line] of lines.entries()) {
      for (const shown of line) sees[row * columns + (this.#slots.get(shown) ?? earlier + rows.indexOf(shown))] = 0
    }
    const past = this.#past.map((all, index) => [
      `past.${index % 2 ? 'values' : 'keys'}.${index >> 1}`,
      { shape: [1, earlier, this.#width], data: all.subarray(0, earlier * this.#width) },
    ])
    return { ...Object.fromEntries(past), sees: { shape: [1, 1, rows.length, columns], data: sees } }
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

function maskOf(heeded: Span[][], encoded: Encoded): Tensor {
  const frames = Math.max(
    ...Object.entries(encoded).map(([name, { shape }]) => (name.startsWith('keys') ? shape.at(-1)! : 0)),
  )
  const data = new Float32Array(heeded.length * frames).fill(HIDDEN)
  for (const [row, spans] of heeded.entries()) {
    const own = data.subarray(row * frames, (row + 1) * frames)
    for (const [start, end] of spans) own.fill(0, Math.max(0, start) / FRAME_SECONDS, end / FRAME_SECONDS)
  }
  return { shape: [heeded.length, 1, frames], data }
}

export const listOf = (values: number[]): Tensor => ({ shape: [values.length], data: Int32Array.from(values) })

function rowOf({ shape, data }: Tensor, row: number): Float32Array {
  const length = shape.at(-1)!
  return (data as Float32Array).subarray(row * length, (row + 1) * length)
}
