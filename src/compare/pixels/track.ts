// Follows a small patch of one picture to its place in another, to a fraction of a pixel.
import type { Gray, Point } from '../../marks/types.ts'
import type { Both } from '../types.ts'
import { type Homography, type Match, project } from './fitting.ts'

/** In pixels: half the side of a patch, and how far from the picture's edge its middle must lie. */
const REACH = 6
export const PATCH_MARGIN = REACH + 1
const SIDE = REACH * 2 + 1
const AREA = SIDE * SIDE
const MOST_STEPS = 8
/** In pixels: a step this short ends the search, and one that has strayed this far has lost its patch. */
const SETTLED = 0.02
const FARTHEST = 5
/** The correlation of two patches that show the same. */
export const SAME_PATCH = 0.8

const [own, seen, acrosses, downs] = [0, 1, 2, 3].map(() => new Float32Array(AREA)) as [
  Float32Array,
  Float32Array,
  Float32Array,
  Float32Array,
]

/** Takes the mean away, and gives the length of what is left. */
function centre(values: Float32Array): number {
  let sum = 0
  for (let at = 0; at < AREA; at++) sum += values[at]!
  for (let at = 0; at < AREA; at++) values[at]! -= sum / AREA
  return Math.sqrt(dot(values, values))
}

function dot(one: Float32Array, other: Float32Array): number {
  let sum = 0
  for (let at = 0; at < AREA; at++) sum += one[at]! * other[at]!
  return sum
}

/** Fills `seen` with the patch that `map` puts about a point. False if that leaves the picture. */
function sample({ width, height, pixels }: Gray, map: Homography, x: number, y: number): boolean {
  const [middle, right, below] = [project(map, x, y), project(map, x + 1, y), project(map, x, y + 1)]
  const [a, b, c, d] = [right[0] - middle[0], right[1] - middle[1], below[0] - middle[0], below[1] - middle[1]]
  for (let row = -REACH, to = 0; row <= REACH; row++) {
    for (let column = -REACH; column <= REACH; column++) {
      const u = middle[0] - 0.5 + a * column + c * row
      const v = middle[1] - 0.5 + b * column + d * row
      if (!(u >= 0 && v >= 0 && u < width - 1 && v < height - 1)) return false
      const at = (v | 0) * width + (u | 0)
      const along = u - (u | 0)
      const upper = pixels[at]! + (pixels[at + 1]! - pixels[at]!) * along
      const lower = pixels[at + width]! + (pixels[at + width + 1]! - pixels[at + width]!) * along
      seen[to++] = upper + (lower - upper) * (v - (v | 0))
    }
  }
  return true
}

/** Lucas and Kanade's method, blind to brightness and contrast. It starts where `map` puts the corner. */
export function track([one, other]: Both<Gray>, map: Homography, corner: Point): Match | undefined {
  const { width, pixels } = one
  for (let row = -REACH, to = 0; row <= REACH; row++) {
    for (let at = (corner[1] + row) * width + corner[0] - REACH, end = at + SIDE; at < end; at++, to++) {
      own[to] = pixels[at]!
      acrosses[to] = (pixels[at + 1]! - pixels[at - 1]!) / 2
      downs[to] = (pixels[at + width]! - pixels[at - width]!) / 2
    }
  }
  const length = centre(own)
  centre(acrosses)
  centre(downs)
  const [xx, xy, yy] = [dot(acrosses, acrosses), dot(acrosses, downs), dot(downs, downs)]
  const [ownAcross, ownDown] = [dot(own, acrosses), dot(own, downs)]
  const start: Point = [corner[0] + 0.5, corner[1] + 0.5]
  let [x, y] = start
  for (let step = 1; ; step++) {
    if (Math.hypot(x - start[0], y - start[1]) > FARTHEST || !sample(other, map, x, y)) return undefined
    const gain = length / centre(seen)
    const [across, down] = [ownAcross - dot(seen, acrosses) * gain, ownDown - dot(seen, downs) * gain]
    const [dx, dy] = [(yy * across - xy * down) / (xx * yy - xy * xy), (xx * down - xy * across) / (xx * yy - xy * xy)]
    x += dx
    y += dy
    if (step < MOST_STEPS && Math.hypot(dx, dy) > SETTLED) continue
    return (dot(own, seen) * gain) / length ** 2 >= SAME_PATCH ? [start, project(map, x, y)] : undefined
  }
}
