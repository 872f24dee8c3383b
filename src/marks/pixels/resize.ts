// Opaque colour pixels at another size, and parts of them.
import { heightOf, widthOf } from '../geometry.ts'
import type { Bitmap, Rect } from '../types.ts'

export function resized(source: Bitmap, width: number, height: number): Bitmap {
  return source.width === width && source.height === height ? source : stretched(stretched(source, width), height)
}

/** Stretches the rows to `length` through a triangular filter, and gives them as columns. */
function stretched({ width, height, pixels }: Bitmap, length: number): Bitmap {
  const result = new Uint8ClampedArray(length * height * 4)
  const step = width / length
  const reach = Math.max(1, step)
  for (let x = 0; x < length; x++) {
    const middle = (x + 0.5) * step - 0.5
    const first = Math.max(0, Math.floor(middle - reach) + 1)
    const taps = Math.min(width, Math.ceil(middle + reach)) - first
    const shares = Float64Array.from({ length: taps }, (_, tap) => 1 - Math.abs(first + tap - middle) / reach)
    const scale = 1 / shares.reduce((all, share) => all + share)
    for (let y = 0, to = x * height * 4; y < height; y++, to += 4) {
      let red = 0
      let green = 0
      let blue = 0
      for (let tap = 0, from = (y * width + first) * 4; tap < taps; tap++, from += 4) {
        red += pixels[from]! * shares[tap]!
        green += pixels[from + 1]! * shares[tap]!
        blue += pixels[from + 2]! * shares[tap]!
      }
      result[to] = red * scale
      result[to + 1] = green * scale
      result[to + 2] = blue * scale
      result[to + 3] = 255
    }
  }
  return { width: height, height: length, pixels: new Uint8Array(result.buffer) }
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
