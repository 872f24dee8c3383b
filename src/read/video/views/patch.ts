// Finds a thing's pixels again in another frame.
import { median } from '../../../marks/collections.ts'
import { heightOf, intersection, mapPoint, widthOf } from '../../../marks/geometry.ts'
import type { Gray, Matrix, Point, Rect } from '../../../marks/types.ts'
import { FRAME } from './changes.ts'

/** A thing is sampled at about so many points. */
const POINTS = 220
/** Levels. A point that is further off is simply wrong, so that what covers a part of a thing does not decide. */
const WRONG = 28
/** What a point at the rim of a box counts, where the background shows. One in its middle counts 1. */
const AT_RIM = 0.2
/** What a point counts that still fits where the background would have it, beside one that does not. */
const UNCHANGED = 0.15
/** Of a patch's weight, so much must lie in the frame. */
const LEAST_SHOWN = 0.2

/** Points of a frame, in fractions of it. */
export type Patch = { x: number; y: number; level: number; weight: number }[]

/** Costs run from 0, for the same pixels, to 1. */
export interface Match {
  /** From where the background would have it, in fractions of the frame. */
  shift: Point
  /** Of the points that have changed, above all. */
  cost: number
  /** That of the usual wrong place nearby. */
  usual: number
  /** Of all points alike: here, and where the background would have it. */
  plain: number
}

export function patchOf(gray: Gray, area: Rect): Patch {
  const { width, height } = gray
  const shown = intersection(area, FRAME)
  const pitch = Math.max(1, Math.sqrt((widthOf(shown) * width * heightOf(shown) * height) / POINTS))
  const patch: Patch = []
  for (let row = shown.top * height + pitch / 2; row < shown.bottom * height; row += pitch) {
    for (let column = shown.left * width + pitch / 2; column < shown.right * width; column += pitch) {
      const [x, y] = [(Math.floor(column) + 0.5) / width, (Math.floor(row) + 0.5) / height]
      const outwards = Math.hypot((2 * (x - area.left)) / widthOf(area) - 1, (2 * (y - area.top)) / heightOf(area) - 1)
      const level = gray.pixels[Math.floor(row) * width + Math.floor(column)]!
      patch.push({ x, y, level, weight: Math.max(AT_RIM, 1 - (1 - AT_RIM) * outwards ** 2) })
    }
  }
  return patch
}

/** A patch, laid on a frame where `carry` puts the background. */
export function laid(patch: Patch, gray: Gray, carry: Matrix) {
  const { width, height, pixels } = gray
  const places = patch.map(({ x, y }) => mapPoint(carry, x, y))
  const columns = Float32Array.from(places, ([x]) => x * width - 0.5)
  const rows = Float32Array.from(places, ([, y]) => y * height - 0.5)
  const levels = Float32Array.from(patch, ({ level }) => level)
  const plain = Float32Array.from(patch, ({ weight }) => weight)

  /** From 0 to 1, and -1 outside the frame. The shift is in pixels. */
  function missAt(point: number, across: number, down: number): number {
    const x = columns[point]! + across
    const y = rows[point]! + down
    if (x < -0.5 || y < -0.5 || x > width - 0.5 || y > height - 0.5) return -1
    const left = Math.max(0, Math.min(width - 2, x | 0))
    const top = Math.max(0, Math.min(height - 2, y | 0))
    const at = top * width + left
    const upper = pixels[at]! + (pixels[at + 1]! - pixels[at]!) * (x - left)
    const lower = pixels[at + width]! + (pixels[at + width + 1]! - pixels[at + width]!) * (x - left)
    return Math.min(1, Math.abs(upper + (lower - upper) * (y - top) - levels[point]!) / WRONG)
  }

  function costAt(across: number, down: number, weights: Float32Array): number {
    let [missed, shown, all] = [0, 0, 0]
    for (let point = 0; point < weights.length; point++) {
      const miss = missAt(point, across, down)
      all += weights[point]!
      if (miss < 0) continue
      missed += miss * weights[point]!
      shown += weights[point]!
    }
    return shown > LEAST_SHOWN * all ? missed / shown : 1
  }

  /** The best place within `reach` pixels of a shift. Each pixel away from that costs `pull`. */
  function search([x, y]: Point, reach: number, pull: number): Match {
    const weights = plain.map((weight, point) => weight * (UNCHANGED + Math.abs(missAt(point, 0, 0))))
    const [fromX, fromY] = [x * width, y * height]
    const costs: number[] = []
    let best = { across: fromX, down: fromY, cost: 1, pulled: Infinity }
    const tryAround = ({ across: middleX, down: middleY }: typeof best, steps: number, pitch: number) => {
      for (let row = -steps; row <= steps; row++) {
        for (let column = -steps; column <= steps; column++) {
          const [across, down] = [middleX + column * pitch, middleY + row * pitch]
          const cost = costAt(across, down, weights)
          const pulled = cost + pull * Math.hypot(across - fromX, down - fromY)
          if (pitch > 1) costs.push(cost)
          if (pulled < best.pulled) best = { across, down, cost, pulled }
        }
      }
    }
    tryAround(best, Math.ceil(reach / 1.5), 1.5)
    tryAround(best, 1, 0.75)
    tryAround(best, 1, 0.3)
    const { across, down, cost } = best
    return { shift: [across / width, down / height], cost, usual: median(costs), plain: costAt(across, down, plain) }
  }

  return { still: costAt(0, 0, plain), search }
}
