// Outlook's compressed RTF, which for most mail only wraps the HTML that was sent.
import { decompressRTF } from '@kenjiuno/decompressrtf'
import { deEncapsulateSync } from 'rtf-stream-parser'
import { decodePart } from './charsets.ts'

/** Bytes. */
const HEADER = 16
const LONGEST_PROLOGUE = 200

/** Nothing if it is damaged. */
export function unpackRtf(packed: Buffer): Buffer | undefined {
  // The unpacker would go on for as long as the header says.
  if (packed.length < HEADER || packed.readUInt32LE() + 4 > packed.length) return undefined
  try {
    return Buffer.from(decompressRTF([...packed]))
  } catch {
    return undefined
  }
}

/** Nothing if it wraps none, or is damaged. */
export function htmlInRtf(rtf: Buffer): string | undefined {
  if (!rtf.subarray(0, LONGEST_PROLOGUE).includes('\\fromhtml')) return undefined
  // The parser would print a warning for each such escape, whatever it is told.
  if (/\\'(?![\da-f]{2})/i.test(rtf.toString('latin1').replaceAll('\\\\', ''))) return undefined
  const decode = (bytes: Buffer, charset: string) => decodePart(bytes, charset, undefined)
  try {
    return String(deEncapsulateSync(rtf, { mode: 'html', decode, warn() {} }).text)
  } catch {
    return undefined
  }
}
