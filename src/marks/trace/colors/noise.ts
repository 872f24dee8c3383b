// The ripples that lossy compression leaves beside edges.
import { contrast, greenOf, type Paint } from './paint.ts'

/** Levels by which neighbours in one area differ: in a picture as it was drawn, and after lossy compression. */
export const [CLEAN, NOISY] = [5, 11]
/**
 * A picture is noisy if it has so many ripples, of up to the first of these levels, for each step of over the
 * second.
 */
const [RIPPLE, EDGE, NOISY_RATIO] = [10, 40, 0.25]
/** Noise is judged on one row in so many. */
const SAMPLED_ROWS = 3
/** Levels: a pixel is evened with those of its neighbours that are this near to it. */
const EVENED = 20

export function noiseOf({ width, height, colors }: Paint): number {
  let [ripples, edges] = [0, 0]
  for (let y = 0; y < height; y += SAMPLED_ROWS) {
    for (let at = y * width + 2, end = at + width - 2; at < end; at++) {
      if (colors[at] === colors[at - 1]) continue
      const step = greenOf(colors[at]!) - greenOf(colors[at - 1]!)
      const before = greenOf(colors[at - 1]!) - greenOf(colors[at - 2]!)
      if (Math.abs(step) > EDGE) edges++
      else if (step * before < -1 && Math.abs(step) <= RIPPLE && Math.abs(before) <= RIPPLE) ripples++
    }
  }
  return ripples > edges * NOISY_RATIO ? NOISY : CLEAN
}

/** Smooths the ripples, and keeps the edges. */
export function evened(paint: Paint): Paint {
  return { ...paint, colors: evenedAlong(evenedAlong(paint.colors, 1), paint.width) }
}

function evenedAlong(colors: Int32Array, step: number): Int32Array {
  const result = colors.slice()
  for (let at = step * 2; at < colors.length - step * 2; at++) {
    const own = colors[at]!
    if (own === colors[at - step] && own === colors[at + step]) continue
    // Red and blue are added up in one number.
    let outer = 0
    let green = 0
    let count = 0
    for (let near = at - step * 2; near <= at + step * 2; near += step) {
      const color = colors[near]!
      if (contrast(color, own) > EVENED) continue
      outer += color & 0xff00ff
      green += color & 0xff00
      count++
    }
    result[at] =
      (((outer >> 16) / count + 0.5) << 16) | (((green >> 8) / count + 0.5) << 8) | ((outer & 0xffff) / count + 0.5)
  }
  return result
}
