// What the child does to tensors on their way in and out, so that few bytes cross between the processes.
import type { GrayBatch, Tensor } from './types.ts'

/** Fresh memory costs more than filling it does, and runs come one at a time. */
let room = new Float32Array(0)

/** The result holds until the next call. */
export function floatsOf({ shape, pixels, means, deviations }: GrayBatch): Tensor {
  const [pictures, channels, height, width] = shape
  const area = height * width
  const length = pictures * channels * area
  if (room.length < length) room = new Float32Array(length)
  const data = room.subarray(0, length)
  const isColored = pixels.length === data.length
  for (let channel = 0; channel < channels; channel++) {
    const values = Float32Array.from(
      { length: 256 },
      (_, level) => (level / 255 - means[channel]!) / deviations[channel]!,
    )
    for (let picture = 0; picture < pictures; picture++) {
      let at = (picture * channels + channel) * area
      for (let from = isColored ? at : picture * area, end = from + area; from < end; from++)
        data[at++] = values[pixels[from]!]!
    }
  }
  return { shape, data }
}

/** The highest probability along the last axis, and its place on it. */
export function likeliestOf({ shape, data }: Tensor): [odds: Tensor, places: Tensor] {
  const all = data as Float32Array
  const length = shape.at(-1)!
  const odds = new Float32Array(all.length / length)
  const places = new Int32Array(odds.length)
  for (let row = 0; row < odds.length; row++) {
    let highest = 0
    // Nothing can beat more than a half.
    for (let place = 0, start = row * length; place < length && highest <= 0.5; place++) {
      if (all[start + place]! <= highest) continue
      highest = all[start + place]!
      places[row] = place
    }
    odds[row] = highest
  }
  return [odds, places].map((own) => ({ shape: shape.slice(0, -1), data: own })) as [Tensor, Tensor]
}
