// Slides fill their grounds and shapes with gradients, and the tracers of figures look for areas of one colour.
import { commonest } from '../../../marks/collections.ts'
import { findIslands } from '../../../marks/pixels/blobs.ts'
import { blankGray } from '../../../marks/pixels/gray.ts'
import { wordsOf } from '../../../marks/pixels/resize.ts'
import type { Bitmap } from '../../../marks/types.ts'

/** A pixel is of a ground if those so many pixels from it are within so many levels. */
const [REACH, SMOOTH] = [2, 5]
/** A ground covers this share of the picture. */
const SMALLEST = 0.004
/** Levels by which a ground strays from its mean, on average, if it is a gradient. */
const SHADED = 2

/** Gives each shaded ground its mean colour, and shifts what is drawn on it by as much. */
export function evenGrounds({ width, height, pixels }: Bitmap): void {
  const smooth = blankGray(width, height)
  const apart = (one: number, other: number) =>
    Math.max(
      Math.abs(pixels[one]! - pixels[other]!),
      Math.abs(pixels[one + 1]! - pixels[other + 1]!),
      Math.abs(pixels[one + 2]! - pixels[other + 2]!),
    )
  const steps = [REACH, -REACH, REACH * width, -REACH * width]
  for (let y = REACH; y < height - REACH; y++)
    for (let at = y * width + REACH; at < (y + 1) * width - REACH; at++)
      smooth.pixels[at] = Number(steps.every((step) => apart(at * 4, (at + step) * 4) <= SMOOTH))
  const { blobs, owners } = findIslands(smooth)
  const isGround = [false, ...blobs.map(({ area }) => area > owners.length * SMALLEST)]
  const grounded = owners.map((_, at) => at).filter((at) => isGround[owners[at]!])

  const means = new Float64Array(isGround.length * 4)
  for (const at of grounded)
    for (let channel = 0; channel < 3; channel++)
      means[owners[at]! * 4 + channel]! += pixels[at * 4 + channel]! / blobs[owners[at]! - 1]!.area
  const shiftOf = (at: number, channel: number) => means[owners[at]! * 4 + channel]! - pixels[at * 4 + channel]!
  const strays = new Float64Array(isGround.length)
  for (const at of grounded) strays[owners[at]!]! += (Math.abs(shiftOf(at, 0)) + Math.abs(shiftOf(at, 2))) / 2
  if (!blobs.some(({ area }, index) => strays[index + 1]! > area * SHADED)) return

  const sources = nearestOf(grounded, width, owners.length)
  pixels.set(
    Uint8ClampedArray.from(pixels).map((level, at) =>
      at % 4 < 3 ? level + shiftOf(sources[at >> 2]!, at % 4) : level,
    ),
  )
}

/** For each pixel, the nearest of `seeds`. */
function nearestOf(seeds: Int32Array, width: number, length: number): Int32Array {
  const [sources, queue] = [new Int32Array(length).fill(-1), new Int32Array(length)]
  for (const at of seeds) sources[at] = at
  queue.set(seeds)
  const steps = [1, -1, width, -width]
  for (let next = 0, end = seeds.length; next < end; next++) {
    for (const step of steps) {
      const other = queue[next]! + step
      if (sources[other] !== -1) continue
      sources[other] = sources[queue[next]!]!
      queue[end++] = other
    }
  }
  return sources
}

/** A picture in a margin of the colour that most of its edge has. */
export function mounted(bitmap: Bitmap, margin: number): Bitmap {
  const [{ width, height }, from] = [bitmap, wordsOf(bitmap)]
  const edge = [...from.subarray(0, width), ...from.subarray(-width)]
  const wide = width + margin * 2
  const colors = new Int32Array(wide * (height + margin * 2)).fill(commonest(edge, (color) => color)!)
  for (let y = 0; y < height; y++) colors.set(from.subarray(y * width, (y + 1) * width), (y + margin) * wide + margin)
  return { width: wide, height: height + margin * 2, pixels: new Uint8Array(colors.buffer) }
}
