// Opaque colour pixels at another size, and parts of them.
import { heightOf, widthOf } from '../geometry.ts'
import type { Bitmap, Rect } from '../types.ts'

/** Through a triangular filter. */
export function resized(source: Bitmap, width: number, height: number): Bitmap {
  if (source.width === width && source.height === height) return source
  const [across, down] = [tapsOf(source.width, width), tapsOf(source.height, height)]
  const [from, to] = [wordsOf(source), new Int32Array(width * height)]
  const row = new Int32Array(source.width)
  for (let y = 0; y < height; y++) {
    const first = down.firsts[y]! * source.width
    for (let x = 0; x < row.length; x++) row[x] = mixed(from, first + x, row.length, down, y)
    for (let x = 0; x < width; x++) to[y * width + x] = mixed(row, across.firsts[x]!, 1, across, x)
  }
  return { width, height, pixels: new Uint8Array(to.buffer) }
}

/** Each pixel as one number, with red in its lowest byte. */
export function wordsOf({ pixels }: Bitmap): Int32Array {
  const aligned = pixels.byteOffset % 4 === 0 ? pixels : new Uint8Array(pixels)
  return new Int32Array(aligned.buffer, aligned.byteOffset, aligned.length / 4)
}

/** New pixel N mixes the old ones from `firsts[N]` on, by the `shares` of 256 from `starts[N]` up to `starts[N + 1]`. */
type Taps = Record<'firsts' | 'starts' | 'shares', Int32Array>

function tapsOf(old: number, length: number): Taps {
  const step = old / length
  const reach = Math.max(1, step)
  const [firsts, starts, shares] = [new Int32Array(length), new Int32Array(length + 1), [] as number[]]
  for (let place = 0; place < length; place++) {
    const middle = (place + 0.5) * step - 0.5
    const [first, end] = [Math.max(0, Math.floor(middle - reach) + 1), Math.min(old, Math.ceil(middle + reach))]
    const running = [0]
    for (let at = first; at < end; at++) running.push(running.at(-1)! + 1 - Math.abs(at - middle) / reach)
    // The running sum is rounded, so that the shares add up exactly.
    const steps = running.map((part) => Math.round((part * 256) / running.at(-1)!))
    for (let tap = 1; tap < steps.length; tap++) shares.push(steps[tap]! - steps[tap - 1]!)
    firsts[place] = first
    starts[place + 1] = shares.length
  }
  return { firsts, starts, shares: Int32Array.from(shares) }
}

/** Every other byte of a pixel, so that one multiplication serves two channels; and a half in each, for rounding. */
const [ALTERNATE, HALVES] = [0x00ff00ff, 0x00800080]

function mixed(pixels: Int32Array, first: number, stride: number, { starts, shares }: Taps, place: number): number {
  let even = HALVES
  let odd = HALVES
  for (let tap = starts[place]!, end = starts[place + 1]!, at = first; tap < end; tap++, at += stride) {
    even = (even + Math.imul(pixels[at]! & ALTERNATE, shares[tap]!)) | 0
    odd = (odd + Math.imul((pixels[at]! >>> 8) & ALTERNATE, shares[tap]!)) | 0
  }
  return ((even >>> 8) & ALTERNATE) | (odd & ~ALTERNATE)
}

/** `area` is in whole pixels, within the source. */
export function cropped<Plane extends Bitmap>(source: Plane, area: Rect): Plane {
  const [width, height] = [widthOf(area), heightOf(area)]
  const depth = 'gray' in source ? 1 : 4
  const pixels = new Uint8Array(width * height * depth)
  for (let y = 0; y < height; y++) {
    const from = ((area.top + y) * source.width + area.left) * depth
    pixels.set(source.pixels.subarray(from, from + width * depth), y * width * depth)
  }
  return { ...source, width, height, pixels }
}
