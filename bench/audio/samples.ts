// Sound as plain samples: reading, cutting, mixing and writing it.
import { execFileSync } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { Time } from '../../src/record/time.ts'

/** Samples a second, of one channel. */
export const RATE = 16_000

export interface Placed {
  samples: Float32Array
  /** Seconds. */
  start: number
}

const RAW = ['-f', 'f32le', '-ac', '1', '-ar', String(RATE)]
/** Samples: 10 ms. */
const FRAME = 160
/** Decibels. A frame is silent this far under the loudest one, or this near to the room's own noise. */
const SILENT_UNDER_PEAK = 40
const SILENT_OVER_FLOOR = 10
/** Decibels. A frame this near to the loudest is never silent, however steady the sound. */
const LOUD_UNDER_PEAK = 25
/** The share of frames that are taken for the room's own noise. */
const FLOOR_SHARE = 0.05
/** Of full scale: a mix that is louder is turned down, so that it does not clip. */
const HIGHEST_PEAK = 0.95

export const secondsOf = (samples: Float32Array): number => samples.length / RATE
export const gainOf = (decibels: number): number => 10 ** (decibels / 20)
export const timeOf = ({ samples, start }: Placed): Time =>
  [start, start + secondsOf(samples)].map((seconds) => Number(seconds.toFixed(3))) as Time

const samplesOf = (bytes: Uint8Array) => new Float32Array(new Uint8Array(bytes).buffer)
const bytesOf = ({ buffer, byteOffset, byteLength }: Float32Array) => new Uint8Array(buffer, byteOffset, byteLength)

function ffmpeg(args: string[], input?: Uint8Array): Buffer {
  return execFileSync('ffmpeg', ['-v', 'error', '-y', ...args], { input, maxBuffer: Infinity })
}

/** A file, by its path or its bytes. */
export function decode(file: string | Uint8Array): Float32Array {
  return samplesOf(
    typeof file === 'string' ? ffmpeg(['-i', file, ...RAW, '-']) : ffmpeg(['-i', '-', ...RAW, '-'], file),
  )
}

/** The same samples give the same bytes, by which a rival's outputs are kept. */
export function encode(samples: Float32Array, path: string, codec = ['-sample_fmt', 's16']): void {
  ffmpeg([...RAW, '-i', '-', ...codec, '-bitexact', path], bytesOf(samples))
}

export function convolve(samples: Float32Array, response: Float32Array): Float32Array {
  const path = join(tmpdir(), `kedge-bench-${randomUUID()}.wav`)
  encode(response, path, ['-c:a', 'pcm_f32le'])
  try {
    return samplesOf(ffmpeg([...RAW, '-i', '-', '-i', path, '-lavfi', 'afir', ...RAW, '-'], bytesOf(samples)))
  } finally {
    rmSync(path)
  }
}

/** The root of the mean square. */
export function levelOf(samples: Float32Array): number {
  return Math.sqrt(samples.reduce((total, value) => total + value * value, 0) / Math.max(samples.length, 1))
}

export function atLevel(samples: Float32Array, level: number): Float32Array {
  const gain = level / levelOf(samples)
  return samples.map((value) => value * gain)
}

/** Without the silence at both ends. */
export function trim(samples: Float32Array): Float32Array {
  const levels = Array.from({ length: Math.floor(samples.length / FRAME) }, (_, at) =>
    levelOf(samples.subarray(at * FRAME, (at + 1) * FRAME)),
  )
  const sorted = levels.toSorted((a, b) => a - b)
  const [floor, peak] = [sorted[Math.floor(FLOOR_SHARE * sorted.length)]!, sorted.at(-1)!]
  const overFloor = Math.min(floor * gainOf(SILENT_OVER_FLOOR), peak / gainOf(LOUD_UNDER_PEAK))
  const isHeard = (level: number) => level > Math.max(peak / gainOf(SILENT_UNDER_PEAK), overFloor)
  return samples.subarray(levels.findIndex(isHeard) * FRAME, (levels.findLastIndex(isHeard) + 1) * FRAME)
}

/** One after another. Each follows a gap in seconds, which is negative for an overlap. */
export function inTurn(pieces: Float32Array[], gapBefore: (index: number) => number = () => 0): Placed[] {
  let end = 0
  return pieces.map((samples, index) => {
    const start = end + Math.round(gapBefore(index) * RATE)
    end = start + samples.length
    return { samples, start: start / RATE }
  })
}

/** `tail` is seconds of silence at the end. */
export function mix(placed: Placed[], tail = 0): Float32Array {
  const offsetOf = ({ start }: Placed) => Math.round(start * RATE)
  const end = placed.reduce((last, piece) => Math.max(last, offsetOf(piece) + piece.samples.length), 0)
  const mixed = new Float32Array(end + Math.round(tail * RATE))
  for (const piece of placed) {
    const offset = offsetOf(piece)
    for (let at = 0; at < piece.samples.length; at++) mixed[offset + at]! += piece.samples[at]!
  }
  const peak = mixed.reduce((highest, value) => Math.max(highest, Math.abs(value)), 0)
  return peak > HIGHEST_PEAK ? mixed.map((value) => (value * HIGHEST_PEAK) / peak) : mixed
}
