// Tells a change of light from a change of things.
import { blankGray } from '../../marks/pixels/gray.ts'
import { highest } from '../../marks/pixels/morphology.ts'
import type { Bitmap, Gray } from '../../marks/types.ts'
import type { Both } from '../types.ts'
import { maskOf, opened } from './masks.ts'
import { blurred } from './planes.ts'

/** Levels as logarithms, so that light adds to them. So many levels are added first, since black has only noise. */
const DARK = 10
const LOGS = Float32Array.from({ length: 256 }, (_, level) => Math.log(level + DARK))

/** How far the channels of a shadow may differ from each other: so much, and this share of its depth. */
const TINT = 0.05
const TINT_SHARE = 0.15
/** A shadow is lit by the sky, so it may keep this share more of its blue. */
const BLUE_SHARE = 0.45
/** No shadow is deeper. */
const DEEPEST = 1.9
/** The share of the grain that may differ under a shadow, and the grain that is only noise. */
const GRAIN_SHARE = 0.3
const GRAIN_NOISE = 0.006

/**
 * Of the changed pixels, those where more has changed than the light. A shadow darkens what lay there, about equally
 * in all channels, and keeps its grain. `isGround` says whether a side's pixel has a colour of the surroundings.
 */
export function substanceOf(bitmaps: Both<Bitmap>, changed: Gray, groundShares: Both<Float32Array>): Gray {
  const { width, height } = changed
  const logs = [0, 1].map(() => new Float32Array(width * height)) as Both<Float32Array>
  const channels = bitmaps.map((bitmap) => [0, 1, 2].map((channel) => blurred(channelOf(bitmap, channel), 0.7).pixels))
  const [[r0, g0, b0], [r1, g1, b1]] = channels as Both<[Uint8Array, Uint8Array, Uint8Array]>
  const tinted = maskOf(changed, (at) => {
    logs[0][at] = LOGS[(r0[at]! + g0[at]! * 2 + b0[at]!) >> 2]!
    logs[1][at] = LOGS[(r1[at]! + g1[at]! * 2 + b1[at]!) >> 2]!
    if (!changed.pixels[at]) return false
    const lit = logs[0][at]! > logs[1][at]! ? 0 : 1
    const sign = lit ? -1 : 1
    const depth = (logs[0][at]! - logs[1][at]!) * sign
    const red = (LOGS[r0[at]!]! - LOGS[r1[at]!]!) * sign
    const green = (LOGS[g0[at]!]! - LOGS[g1[at]!]!) * sign
    const blue = (LOGS[b0[at]!]! - LOGS[b1[at]!]!) * sign
    const slack = TINT + TINT_SHARE * depth
    const isNeutral =
      Math.abs(green - (red + blue) / 2) < slack * 0.7 && red - blue > -slack && red - blue < slack + BLUE_SHARE * depth
    const isLitGround =
      groundShares[lit][at]! >= Math.min(groundShares[1 - lit]![at]! * 0.3, 1) && groundShares[lit][at]! > 0.0005
    return !isNeutral || depth > DEEPEST || !isLitGround
  })
  const [own, differing] = grainsOf(logs, width)
  const regrained = maskOf(
    changed,
    (at) => changed.pixels[at]! && differing[at]! > own[at]! * GRAIN_SHARE + GRAIN_NOISE ** 2,
  )
  // The edge of a hard shadow differs in grain too, but it is thin.
  const solid = opened(
    maskOf(changed, (at) => regrained.pixels[at]! | tinted.pixels[at]!),
    3,
  )
  const near = highest(opened(tinted, 1), 1)
  return maskOf(changed, (at) => solid.pixels[at]! | (near.pixels[at]! & tinted.pixels[at]!))
}

function channelOf({ width, height, pixels }: Bitmap, channel: number): Gray {
  const plane = blankGray(width, height)
  for (let at = 0; at < plane.pixels.length; at++) plane.pixels[at] = pixels[at * 4 + channel]!
  return plane
}

/** About each pixel: the squared slopes of both pictures together, and those of their difference. */
function grainsOf([one, other]: Both<Float32Array>, width: number): Both<Float32Array> {
  const [own, differing] = [new Float32Array(one.length), new Float32Array(one.length)]
  for (let at = 0; at < one.length - width; at++) {
    if (at % width === width - 1) continue
    const [a, b] = [one[at + 1]! - one[at]!, one[at + width]! - one[at]!]
    const [c, d] = [other[at + 1]! - other[at]!, other[at + width]! - other[at]!]
    own[at] = a * a + b * b + c * c + d * d
    differing[at] = (a - c) ** 2 + (b - d) ** 2
  }
  const pooled = (values: Float32Array, step: number) =>
    values.map((value, at) => ((values[at - step] ?? value) + value + (values[at + step] ?? value)) / 3)
  return [own, differing].map((values) => pooled(pooled(values, 1), width)) as Both<Float32Array>
}
