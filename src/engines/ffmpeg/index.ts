// The system's ffmpeg, on one input.
import { SoundDecoder } from './decoder.ts'
import { probe } from './probe.ts'
import type { Media, SoundBlock, SoundStretch } from './types.ts'

/** It holds processes until it is closed. */
export class MediaFile {
  readonly #path: string
  readonly #life = new AbortController()
  #media: Promise<Media> | undefined
  #reading: { decoder: SoundDecoder; first: number; stop: AbortController } | undefined

  /** `path` is absolute. */
  constructor(path: string) {
    this.#path = path
  }

  probe(demuxer?: string): Promise<Media> {
    this.#media ??= probe(this.#path, demuxer, this.#life.signal)
    return this.#media
  }

  /** The `frames` of a stretch from frame `first` on. Reading on from the last call keeps ffmpeg running; all else seeks. */
  async readSound(stretch: SoundStretch, first: number, frames: number): Promise<SoundBlock> {
    this.#life.signal.throwIfAborted()
    if (!this.#reading || this.#reading.first + this.#reading.decoder.position !== first) {
      this.#reading?.stop.abort()
      const stop = new AbortController()
      const rest = { ...stretch, from: stretch.from + first / stretch.rate }
      this.#reading = { decoder: new SoundDecoder(this.#path, rest, stop.signal), first, stop }
    }
    return this.#reading.decoder.read(frames)
  }

  close(): void {
    this.#reading?.stop.abort()
    this.#life.abort()
  }
}
