// Whisper's tokens: pieces of UTF-8, and the marks that steer it.
import { readFileSync } from 'node:fs'
import type { AlignmentHead } from './graphs.ts'
import type { WhisperFiles } from './types.ts'

interface Config {
  alignment_heads: AlignmentHead[]
  decoder_start_token_id: number
  eos_token_id: number
  lang_to_id: Record<string, number>
  no_timestamps_token_id: number
  prev_sot_token_id: number
  suppress_tokens: number[]
  task_to_id: { transcribe: number }
}

export interface Tokens {
  /** The bytes of each token of text, one to a character. */
  pieces: string[]
  ids: Map<string, number>
  /** By Whisper's code. */
  languages: Map<string, number>
  marks: Record<'start' | 'end' | 'earlier' | 'transcribe' | 'noSpeech' | 'firstTime', number>
  /** Brackets, notes and the like, with which subtitles describe what is not speech. */
  unspoken: number[]
  alignment: AlignmentHead[]
}

export function readTokens(files: WhisperFiles): Tokens {
  const config: Config = JSON.parse(readFileSync(files.config, 'utf8'))
  const vocabulary: Record<string, number> = JSON.parse(readFileSync(files.vocabulary, 'utf8'))
  const pieces: string[] = []
  for (const spelling in vocabulary) pieces[vocabulary[spelling]!] = bytesOf(spelling)
  pieces.length = config.eos_token_id
  return {
    pieces,
    ids: new Map(pieces.map((piece, id) => [piece, id])),
    languages: new Map(Object.entries(config.lang_to_id).map(([mark, id]) => [mark.slice(2, -2), id])),
    marks: {
      start: config.decoder_start_token_id,
      end: config.eos_token_id,
      earlier: config.prev_sot_token_id,
      transcribe: config.task_to_id.transcribe,
      noSpeech: config.no_timestamps_token_id - 1,
      firstTime: config.no_timestamps_token_id + 1,
    },
    unspoken: config.suppress_tokens,
    alignment: config.alignment_heads,
  }
}

/** The vocabulary spells the bytes that do not print with the characters from U+0100 on, in order. */
const UNPRINTED = Array.from({ length: 256 }, (_, byte) => String.fromCharCode(byte)).filter((byte) =>
  /[^!-~¡-¬®-ÿ]/.test(byte),
)
const bytesOf = (spelling: string): string =>
  spelling.replace(/[\u0100-\u0143]/g, (standIn) => UNPRINTED[standIn.charCodeAt(0) - 256]!)

export const textOf = (bytes: string): string => Buffer.from(bytes, 'latin1').toString()

/** Tokens never cross from one of these runs to the next. */
const RUN = /'(s|t|re|ve|m|ll|d)| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+/gu

/** A token's id is its rank in the order of merging. */
export function tokenize(text: string, { ids }: Tokens): number[] {
  return (text.match(RUN) ?? []).flatMap((run) => {
    const pieces = [...Buffer.from(run).toString('latin1')]
    for (;;) {
      const ranks = pieces.slice(1).map((piece, index) => ids.get(pieces[index] + piece) ?? Infinity)
      const first = Math.min(...ranks)
      if (first === Infinity) return pieces.map((piece) => ids.get(piece)!)
      const at = ranks.indexOf(first)
      pieces.splice(at, 2, pieces[at]! + pieces[at + 1]!)
    }
  })
}

/** The first bytes of letters, digits and ideographs, in UTF-8. */
const SOUNDED = /[A-Za-z0-9\xc3-\xe1\xe4-\xed]|\xe3[\x81-\x83]/

/** Marks have none, and nor have the later bytes of a character: for those, the decoder looks elsewhere. */
export const hasSound = (token: number, { pieces }: Tokens): boolean => SOUNDED.test(pieces[token] ?? '')

/** A token is about a syllable, but a digit is a word. */
export const soundsIn = (token: number, tokens: Tokens): number =>
  tokens.pieces[token]?.match(/\d/g)?.length ?? Number(hasSound(token, tokens))
