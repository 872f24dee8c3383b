// A small renderer: textured parallelograms, seen through a pinhole. X points right, Y down and Z ahead.
import sharp from 'sharp'
import { blankGray, shrink } from '../../../src/marks/pixels/gray.ts'
import type { Gray } from '../../../src/marks/types.ts'

export type Triple = [x: number, y: number, z: number]

/** Sizes of a square picture, each half of the one before. */
export type Texture = Gray[]

export interface Face {
  corner: Triple
  /** Its two sides, from the corner. */
  along: Triple
  down: Triple
  texture: Texture
  /** The length over which the texture is spread, before it is mirrored. */
  tile: number
}

export interface Pose {
  place: Triple
  /** Radians: to the right, downwards and clockwise. */
  yaw: number
  pitch: number
  roll: number
  /** In longer sides of the frame. */
  focal: number
}

const TEXTURE_SIDE = 512
const SKY = 205

export async function textureOf(photo: string): Promise<Texture> {
  const pixels = await sharp(photo).resize(TEXTURE_SIDE, TEXTURE_SIDE).greyscale().raw().toBuffer()
  const sizes: Texture = [{ gray: true, width: TEXTURE_SIDE, height: TEXTURE_SIDE, pixels }]
  for (let side = TEXTURE_SIDE / 2; side >= 2; side /= 2) sizes.push(shrink(sizes.at(-1)!, side, side))
  return sizes
}

export const plus = (a: Triple, b: Triple, times = 1): Triple => [
  a[0] + b[0] * times,
  a[1] + b[1] * times,
  a[2] + b[2] * times,
]
const cross = (a: Triple, b: Triple): Triple => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
]

function seenFrom({ yaw, pitch, roll }: Pose, [x, y, z]: Triple): Triple {
  const turn = (a: number, b: number, angle: number) =>
    [a * Math.cos(angle) - b * Math.sin(angle), a * Math.sin(angle) + b * Math.cos(angle)] as const
  const [right, level] = turn(x, z, yaw)
  const [down, ahead] = turn(y, level, pitch)
  return [...turn(right, down, -roll), ahead]
}

export function render(faces: Face[], pose: Pose, width: number, height: number): Gray {
  const frame = blankGray(width, height)
  frame.pixels.fill(SKY)
  const nearness = new Float32Array(width * height)
  for (const face of faces) draw(face, pose, frame, nearness)
  return frame
}

function draw(face: Face, pose: Pose, { width, height, pixels }: Gray, nearness: Float32Array): void {
  const focal = pose.focal * Math.max(width, height)
  const [corner, along, down] = [plus(face.corner, pose.place, -1), face.along, face.down].map((each) =>
    seenFrom(pose, each),
  ) as [Triple, Triple, Triple]
  const corners = [corner, plus(corner, along), plus(corner, down), plus(plus(corner, along), down)]
  if (corners.every(([, , z]) => z <= 0)) return
  const range = (axis: number, side: number) => {
    if (corners.some(([, , z]) => z <= 0)) return [0, side] as const
    const places = corners.map((point) => side / 2 + (focal * point[axis]!) / point[2])
    return [Math.max(0, Math.floor(Math.min(...places))), Math.min(side, Math.ceil(Math.max(...places)))] as const
  }
  const [[left, right], [top, bottom]] = [range(0, width), range(1, height)]
  // A ray meets the face at (ray·s, ray·t) / (ray·n), in shares of its sides.
  const [[nx, ny, nz], [sx, sy, sz], [tx, ty, tz]] = [cross(along, down), cross(down, corner), cross(corner, along)]
  const offset = nx * corner[0] + ny * corner[1] + nz * corner[2]
  const [wide, tall] = [along, down].map((side) => (Math.hypot(...side) * TEXTURE_SIDE) / face.tile) as [number, number]
  for (let row = top; row < bottom; row++) {
    const y = row + 0.5 - height / 2
    for (let column = left, at = row * width + left; column < right; column++, at++) {
      const x = column + 0.5 - width / 2
      const n = nx * x + ny * y + nz * focal
      if (n / offset <= nearness[at]!) continue
      const s = (sx * x + sy * y + sz * focal) / n
      const t = (tx * x + ty * y + tz * focal) / n
      if (s < 0 || s > 1 || t < 0 || t > 1) continue
      nearness[at] = n / offset
      const blur = Math.max(
        Math.abs(sx - s * nx) * wide,
        Math.abs(sy - s * ny) * wide,
        Math.abs(tx - t * nx) * tall,
        Math.abs(ty - t * ny) * tall,
      )
      const size = Math.min(face.texture.length - 1, 32 - Math.clz32(blur / Math.abs(n) / 1.3))
      pixels[at] = sample(face.texture[size]!, (s * wide) / (1 << size), (t * tall) / (1 << size))
    }
  }
}

function sample({ width, pixels }: Gray, u: number, v: number): number {
  const x = Math.floor(u - 0.5)
  const y = Math.floor(v - 0.5)
  const left = mirrored(x, width)
  const right = mirrored(x + 1, width)
  const top = mirrored(y, width) * width
  const bottom = mirrored(y + 1, width) * width
  const upper = pixels[top + left]! + (pixels[top + right]! - pixels[top + left]!) * (u - 0.5 - x)
  const lower = pixels[bottom + left]! + (pixels[bottom + right]! - pixels[bottom + left]!) * (u - 0.5 - x)
  return upper + (lower - upper) * (v - 0.5 - y) + 0.5
}

/** `side` is a power of two. */
const mirrored = (place: number, side: number): number => (place & side ? ~place : place) & (side - 1)
