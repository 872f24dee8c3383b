// A camera that films footage again, with moves of its own.
import { between, type Random } from '../../audio/chance.ts'
import type { Footage } from './stock.ts'

export const [WIDTH, HEIGHT] = [256, 144]
/** RGB. */
export type Picture = Uint8ClampedArray
/** What a shot shows, so many seconds after its start. Each call gives a new picture. */
export type Take = (time: number) => Picture

/** `x` and `y` run from -1 to 1 over the room that the zoom leaves. `roll` is in radians. */
export type Pose = [x: number, y: number, zoom: number, roll: number]
type Move = (random: Random, seconds: number) => (time: number) => Pose

/** Seconds for which the shutter is open, and the moments of it that are drawn. */
const [SHUTTER, EXPOSURES] = [1 / 50, 4]

const signed = (random: Random) => between(random, [-1, 1])
const eased = (share: number) => (1 - Math.cos(Math.PI * Math.min(1, Math.max(0, share)))) / 2

export const MOVES = {
  fixed: () => () => [0, 0, 1, 0],
  close(random) {
    const pose: Pose = [signed(random), signed(random), between(random, [1.4, 1.9]), 0]
    return () => pose
  },
  drift(random) {
    const [x, y, zoom, phase] = [signed(random), signed(random), between(random, [1.15, 1.5]), 6 * random()]
    return (time) => [x * Math.sin(phase + time / 2), y * Math.cos(phase + time / 3), zoom + time / 40, 0]
  },
  pan(random) {
    const [speed, y, phase] = [between(random, [0.8, 3]), signed(random), 6 * random()]
    return (time) => [Math.sin(phase + speed * time), y, 2.2, 0]
  },
  whip(random, seconds) {
    const [start, length, y] = [seconds * between(random, [0.3, 0.6]), between(random, [0.25, 0.6]), signed(random)]
    return (time) => [2 * eased((time - start) / length) - 1, y, 2.6, 0]
  },
  shake(random) {
    const [strength, a, b] = [between(random, [0.15, 0.6]), between(random, [12, 45]), between(random, [12, 45])]
    const wobble = (angle: number) => (strength * (Math.sin(angle) + Math.sin(2.3 * angle + 1))) / 2
    return (time) => [wobble(a * time), wobble(b * time), 1.35, wobble(9 * time) / 10]
  },
  zoom(random, seconds) {
    const [start, length] = [seconds * between(random, [0.2, 0.5]), between(random, [0.3, 1.5])]
    const [x, y, isOut] = [signed(random), signed(random), random() < 0.5]
    return (time) => [x, y, 2.8 ** Math.abs(Number(isOut) - eased((time - start) / length)), 0]
  },
  roll(random) {
    const speed = signed(random)
    return (time) => [0, 0, 2.1, speed * time]
  },
} satisfies Record<string, Move>

/** A clip plays from `offset` seconds, and then to and fro. */
export function shoot(footage: Footage, poseAt: (time: number) => Pose, offset: number, blurs: boolean): Take {
  const { frames, rate } = footage
  const last = frames.length - 1
  return (time) => {
    const source = frames[last && last - Math.abs((Math.floor((offset + time) * rate) % (2 * last)) - last)]!
    const exposures = blurs ? EXPOSURES : 1
    const picture = new Uint8ClampedArray(3 * WIDTH * HEIGHT)
    for (let step = 0; step < exposures; step++) {
      expose(picture, footage, source, poseAt(time + (SHUTTER * step) / exposures), 1 / exposures)
    }
    return picture
  }
}

function expose(picture: Picture, { width, height }: Footage, source: Uint8Array, pose: Pose, share: number): void {
  const [x, y, zoom, roll] = pose
  const [cos, sin] = [(Math.cos(roll) * width) / WIDTH / zoom, (Math.sin(roll) * width) / WIDTH / zoom]
  const [centreX, centreY] = [(width / 2) * (1 + x * (1 - 1 / zoom)), (height / 2) * (1 + y * (1 - 1 / zoom))]
  for (let at = 0, row = -HEIGHT / 2; row < HEIGHT / 2; row++) {
    for (let column = -WIDTH / 2; column < WIDTH / 2; column++) {
      const u = Math.min(width - 1.001, Math.max(0, centreX + cos * column - sin * row))
      const v = Math.min(height - 1.001, Math.max(0, centreY + sin * column + cos * row))
      const across = u - (u | 0)
      const down = v - (v | 0)
      for (let from = 3 * ((v | 0) * width + (u | 0)), end = at + 3; at < end; at++, from++) {
        const upper = source[from]! + across * (source[from + 3]! - source[from]!)
        const lower = source[from + 3 * width]! * (1 - across) + across * source[from + 3 * width + 3]!
        picture[at]! += share * (upper + down * (lower - upper))
      }
    }
  }
}
