// What the bytes of a WAV or an Ogg file promise. ffmpeg takes the length of both from what is there, and so misses a loss.
import type { Bytes } from '../reader.ts'
import type { Promised } from './damage.ts'

/** Bytes at each end of a file that are looked at: the largest Ogg page, and more than a WAV's chunks before its sound. */
const END_BYTES = 66 * 1024
/** A writer that cannot go back to its header puts there a size near the largest that fits 31 or 32 bits. */
const STAND_IN_SIZES = [2 ** 31, 2 ** 32]
const STAND_IN_REACH = 2 ** 20
/** An Ogg page's header ends with the count of its segments, whose sizes follow. */
const OGG_HEADER_BYTES = 27

export function headerPromise(bytes: Bytes, demuxer: string): Promised {
  if (demuxer === 'wav') return wavPromise(slice(bytes, 0), bytes.size)
  return demuxer === 'ogg' ? oggPromise(slice(bytes, Math.max(0, bytes.size - END_BYTES))) : {}
}

function slice(bytes: Bytes, position: number): Buffer {
  const buffer = Buffer.alloc(END_BYTES)
  return buffer.subarray(0, bytes.read(buffer, position))
}

function wavPromise(head: Buffer, fileBytes: number): Promised {
  let bytesPerSecond = 0
  /** RF64 keeps the size of its sound in a chunk of its own. */
  let longSize: number | undefined
  if (head.toString('latin1', 0, 4) === 'RIFX') return {}
  for (let at = 12; at + 24 <= head.length; ) {
    const [name, size] = [head.toString('latin1', at, at + 4), head.readUInt32LE(at + 4)]
    if (name === 'fmt ') bytesPerSecond = head.readUInt32LE(at + 16)
    if (name === 'ds64') longSize = Number(head.readBigUInt64LE(at + 16))
    if (name === 'data') {
      const stated = longSize ?? size
      if (STAND_IN_SIZES.some((standIn) => Math.abs(stated - standIn) < STAND_IN_REACH)) return { end: undefined }
      return at + 8 + stated > fileBytes && bytesPerSecond > 0 ? { end: stated / bytesPerSecond } : {}
    }
    at += 8 + size + (size % 2)
  }
  return {}
}

/** A recording of a live stream lacks the flag of a last page, so only a page that is not whole counts. */
function oggPromise(tail: Buffer): Promised {
  const page = tail.lastIndexOf('OggS\0')
  if (page < 0) return {}
  const body = page + OGG_HEADER_BYTES + (tail[page + OGG_HEADER_BYTES - 1] ?? 0)
  const sizes = tail.subarray(page + OGG_HEADER_BYTES, body)
  return { unfinished: sizes.reduce((end, size) => end + size, body) > tail.length }
}
