// A picture at the size at which a model sees it.
import { CELL } from '../../engines/objects/model.ts'
import type { Bitmap } from '../../marks/types.ts'

/** The models were trained on no longer shape than this, so a panorama is squeezed to it. */
const LONGEST_SHAPE = 3

/** Whole cells, about so many `pixels` in all. */
export function viewOf(source: Bitmap, pixels: number): Bitmap {
  const shape = Math.min(LONGEST_SHAPE, Math.max(1 / LONGEST_SHAPE, source.width / source.height))
  const inCells = (length: number) => Math.round(length / CELL) * CELL
  const [width, height] = [inCells(Math.sqrt(pixels * shape)), inCells(Math.sqrt(pixels / shape))]
  return stretched(stretched(source, width), height)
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
    }
  }
  return { width: height, height: length, pixels: new Uint8Array(result.buffer) }
}
