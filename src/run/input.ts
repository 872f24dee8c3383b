import { constants, createReadStream, openSync } from 'node:fs'
import { stat } from 'node:fs/promises'
import { basename, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { MOST_BYTES } from '../read/formats.ts'
import { KedgeError } from '../record/errors.ts'
import { publicError, readError, tooLarge } from './failures.ts'
import type { Settings } from './options.ts'
import type { Location } from './tasks.ts'
import type { Input } from './types.ts'

/** An input that any thread can read, any number of times. */
export interface Located {
  /** What the record calls it. */
  name: string
  /** What messages call it: for a file, its path as it was given. */
  label: string
  location: Location
  /** Whether it lay in a folder, where little time is to be spent on a file of an unknown kind. */
  found?: boolean
}

/** The name of bytes or a stream that came without one. */
const UNNAMED = 'document'

/** Leaves a file where it is, and puts all else in memory that the workers share. */
export async function locate(
  input: Input,
  settings: Pick<Settings, 'name' | 'maxBytes'>,
  signal?: AbortSignal,
): Promise<Located> {
  signal?.throwIfAborted()
  const path = input instanceof URL && input.protocol === 'file:' ? fileURLToPath(input) : input
  const isPath = typeof path === 'string'
  const name = settings.name ?? (isPath ? basename(path) : UNNAMED)
  const label = isPath ? path : name
  const { maxBytes = MOST_BYTES } = settings
  try {
    const location = isPath ? locateFile(path, maxBytes, signal) : share(input, maxBytes, signal)
    return { name, label, location: await location }
  } catch (error) {
    signal?.throwIfAborted()
    throw publicError(readError(error), label)
  }
}

async function locateFile(given: string, maxBytes: number, signal?: AbortSignal): Promise<Location> {
  if (/^https?:\/\//i.test(given)) throw new KedgeError('not-found', 'kedge fetches no addresses; download it first')
  const path = given && resolve(given)
  const stats = await stat(path)
  if (stats.isFile()) return { path, size: stats.size, modified: stats.mtimeMs }
  if (stats.isDirectory()) throw new KedgeError('unreadable', 'it is a folder; parse its files one by one')
  return share(stats.isFIFO() ? await openPipe(path) : createReadStream(path), maxBytes, signal)
}

/** A file stream would wait for a pipe's writer in a system call, which neither an abort nor an exit can end. */
async function openPipe(path: string): Promise<AsyncIterable<unknown>> {
  const { Socket } = await import('node:net')
  return new Socket({ fd: openSync(path, constants.O_RDONLY | constants.O_NONBLOCK), writable: false })
}

async function share(input: unknown, maxBytes: number, signal?: AbortSignal): Promise<Location> {
  const chunks = isStream(input) ? await drain(input, maxBytes, signal) : [bytesOf(input)]
  const size = chunks.reduce((sum, chunk) => sum + chunk.length, 0)
  if (size > maxBytes) throw tooLarge(maxBytes)
  const shared = new SharedArrayBuffer(size)
  let position = 0
  for (const chunk of chunks) {
    new Uint8Array(shared).set(chunk, position)
    position += chunk.length
  }
  return { shared }
}

function isStream(input: unknown): input is AsyncIterable<unknown> {
  return typeof input === 'object' && input !== null && Symbol.asyncIterator in input
}

function bytesOf(value: unknown): Uint8Array {
  if (ArrayBuffer.isView(value)) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength)
  if (value instanceof ArrayBuffer || value instanceof SharedArrayBuffer) return new Uint8Array(value)
  throw new KedgeError('invalid-option', 'the input must be a path, a file URL, bytes, or a stream of bytes')
}

/** Reads to the end, to just past `maxBytes`, or until an abort, which does not wait for a stalled stream. */
async function drain(stream: AsyncIterable<unknown>, maxBytes: number, signal?: AbortSignal): Promise<Uint8Array[]> {
  const collect = async () => {
    const chunks: Uint8Array[] = []
    let size = 0
    for await (const chunk of stream) {
      signal?.throwIfAborted()
      // A copy, since a stream may fill the same buffer again.
      chunks.push(bytesOf(chunk).slice())
      size += chunks.at(-1)!.length
      if (size > maxBytes) break
    }
    return chunks
  }
  let onAbort = () => {}
  const aborted = new Promise<never>((_, reject) => {
    onAbort = () => {
      reject(signal?.reason)
      if ('destroy' in stream && typeof stream.destroy === 'function') stream.destroy()
    }
  })
  signal?.addEventListener('abort', onAbort)
  if (signal?.aborted) onAbort()
  try {
    return await Promise.race([aborted, collect()])
  } finally {
    signal?.removeEventListener('abort', onAbort)
  }
}
