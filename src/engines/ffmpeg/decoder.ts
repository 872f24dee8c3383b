import { endianness } from 'node:os'
import { PassThrough } from 'node:stream'
import { inputArguments } from './input.ts'
import { isError, type Remark, type Running, start } from './programs.ts'
import type { Ending, SoundBlock, SoundStretch } from './types.ts'

/** Bytes that ffmpeg may decode ahead of their use, which is over four minutes of stereo. Then it waits. */
const AHEAD_BYTES = 32 * 1024 ** 2
/** Seconds between the lines with which ffmpeg says how far it is. They place its complaints in time. */
const TICK = 0.25
/** Seconds. Decoding starts this much before a place that is sought, since a codec's first frames lean on earlier ones. */
const RUN_UP = 1

/** One run of ffmpeg over a stretch of a track, which is read from its start to its end. */
export class SoundDecoder {
  /** The frames that were read. */
  position = 0
  readonly #stretch: SoundStretch
  readonly #running: Running
  readonly #chunks: AsyncIterator<Buffer>
  #rest: Uint8Array = new Uint8Array()
  #ticks = 0
  readonly #flaws = new Set<number>()
  #complaint: string | undefined

  constructor(path: string, stretch: SoundStretch, signal: AbortSignal) {
    this.#stretch = stretch
    this.#running = start('ffmpeg', argumentsFor(path, stretch), signal, (remark) => this.#hear(remark))
    const ahead = new PassThrough({ writableHighWaterMark: AHEAD_BYTES })
    this.#running.output.on('close', () => ahead.end()).pipe(ahead, { end: false })
    this.#chunks = ahead[Symbol.asyncIterator]()
  }

  async read(frames: number): Promise<SoundBlock> {
    const { channels } = this.#stretch
    const samples = new Float32Array(frames * channels)
    const filled = Math.floor((await this.#fill(new Uint8Array(samples.buffer))) / samples.BYTES_PER_ELEMENT / channels)
    this.position += filled
    return filled === frames ? { samples } : { samples: samples.slice(0, filled * channels), ending: await this.#end() }
  }

  async #fill(target: Uint8Array): Promise<number> {
    let filled = 0
    while (filled < target.length) {
      if (this.#rest.length === 0) {
        const next = await this.#chunks.next()
        if (next.done) break
        this.#rest = next.value
      }
      const taken = this.#rest.subarray(0, target.length - filled)
      target.set(taken, filled)
      filled += taken.length
      this.#rest = this.#rest.subarray(taken.length)
    }
    return filled
  }

  async #end(): Promise<Ending> {
    const failure = (await this.#running.ended) ? undefined : (this.#complaint ?? 'ffmpeg stopped')
    return { flaws: [...this.#flaws], failure }
  }

  #hear(remark: Remark): void {
    if (/^n: *\d+ +pts:/.test(remark.text)) this.#ticks++
    if (!isError(remark)) return
    this.#complaint ??= remark.text
    // After a seek, a decoder may complain of the frames that it has not seen.
    if (this.#ticks > 0 || this.#stretch.from === 0) this.#flaws.add(this.#stretch.from + this.#ticks * TICK)
  }
}

function argumentsFor(path: string, stretch: SoundStretch): string[] {
  const { demuxer, track, channels, rate, from, to, pastStatedEnd } = stretch
  const seek = Math.max(0, from - RUN_UP)
  const seconds = (value: number) => value.toFixed(6)
  const filters = [
    `aresample=${rate}`,
    // A gap in the timestamps becomes silence, so that a sample's number gives its time on a player's clock.
    'aresample=async=1',
    ...(from > 0 ? [`atrim=start=${seconds(from - seek)}`] : []),
    ...(to === undefined ? [] : [`atrim=end=${seconds(to - seek)}`]),
    `asetnsamples=n=${rate * TICK}:p=0`,
    'ashowinfo',
  ]
  return [
    ...['-nostdin', '-nostats', '-loglevel', 'repeat+level+info', '-threads', '1', '-filter_threads', '1'],
    ...(seek > 0 ? ['-ss', seconds(seek)] : []),
    ...(pastStatedEnd ? ['-ignore_length', '1'] : []),
    ...inputArguments(path, demuxer),
    ...['-map', `0:${track}`, '-af', filters.join(','), '-ac', `${channels}`, '-ar', `${rate}`],
    ...['-f', `f32${endianness().toLowerCase()}`, '-flush_packets', '0', 'pipe:1'],
  ]
}
