// The system's ffmpeg, on one input.
import { mkdtempSync, rmSync } from 'node:fs'
import { writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { KedgeError } from '../../record/errors.ts'
import { SoundDecoder } from './decoder.ts'
import { probe } from './probe.ts'
import type { Media, SoundBlock, SoundStretch } from './types.ts'

type Source = { path: string } | { shared: SharedArrayBuffer }

/** It holds processes, and perhaps a temporary file, until it is closed. */
export class MediaFile {
  readonly #source: Source
  readonly #life = new AbortController()
  #path: Promise<string> | undefined
  #media: Promise<Media> | undefined
  #reading: { decoder: SoundDecoder; first: number; stop: AbortController } | undefined

  constructor(source: Source) {
    this.#source = source
  }

  probe(demuxer?: string): Promise<Media> {
    this.#media ??= this.#locate().then((path) => probe(path, demuxer, this.#life.signal))
    return this.#media
  }

  /** The `frames` of a stretch from frame `first` on. Reading on from the last call keeps ffmpeg running; all else seeks. */
  async readSound(stretch: SoundStretch, first: number, frames: number): Promise<SoundBlock> {
    const path = await this.#locate()
    this.#life.signal.throwIfAborted()
    if (!this.#reading || this.#reading.first + this.#reading.decoder.position !== first) {
      this.#reading?.stop.abort()
      const stop = new AbortController()
      const rest = { ...stretch, from: stretch.from + first / stretch.rate }
      this.#reading = { decoder: new SoundDecoder(path, rest, stop.signal), first, stop }
    }
    return this.#reading.decoder.read(frames)
  }

  close(): void {
    this.#reading?.stop.abort()
    this.#life.abort()
  }

  #locate(): Promise<string> {
    const source = this.#source
    this.#path ??= 'path' in source ? Promise.resolve(source.path) : putOnDisk(source.shared, this.#life.signal)
    return this.#path
  }
}

/** ffmpeg cannot seek in a pipe, and some containers keep their index at the end. */
async function putOnDisk(bytes: SharedArrayBuffer, signal: AbortSignal): Promise<string> {
  signal.throwIfAborted()
  try {
    const folder = mkdtempSync(join(tmpdir(), 'kedge-'))
    const remove = () => {
      process.off('exit', remove)
      rmSync(folder, { recursive: true, force: true, maxRetries: 3 })
    }
    process.on('exit', remove)
    signal.addEventListener('abort', remove)
    await writeFile(join(folder, 'input'), new Uint8Array(bytes), { signal })
    return join(folder, 'input')
  } catch (error) {
    const cause = `it could not be copied to ${tmpdir()} for ffmpeg (${(error as NodeJS.ErrnoException).code})`
    throw new KedgeError('write-failed', `${cause}; give its path, or set TMPDIR to a folder with room`)
  }
}
