// Measures how the camera moves. Points are followed as the glances come, and explained once the shots are known.
import type { Matrix } from '../../../marks/types.ts'
import type { Film, FoundShot, Glance } from '../types.ts'
import type { Shape, Turn } from './flow.ts'
import { movesOf } from './moves.ts'
import { followPoints } from './points.ts'
import { type Sighting, stridesOf } from './strides.ts'

/**
 * How the background moved from the glance before to the one at `time`, in fractions of the frame. There is none across
 * a cut, a fade or a dissolve, or where nothing could be followed.
 */
export interface Step {
  time: number
  matrix: Matrix
}

export interface CameraWatcher {
  /** It sees `MOTION_RATE` glances a second, but none while a lecture or a meeting is on. */
  see(glance: Glance): void
  /** Gives each of the `shots`, which are those of scenes alone and in time order, its `camera`. */
  finish(shots: FoundShot[]): Step[]
}

export function watchCamera({ width, height }: Pick<Film, 'width' | 'height'>): CameraWatcher {
  const shape = { width: width / Math.max(width, height), height: height / Math.max(width, height) }
  const follow = followPoints()
  const sightings: Sighting[] = []
  return {
    see: (glance) => void sightings.push({ time: glance.time, points: follow(glance) }),
    finish(shots) {
      let next = 0
      const upTo = (time: number) => {
        while (next < sightings.length && sightings[next]!.time < time) next++
        return next
      }
      return shots.flatMap((shot) => {
        const strides = stridesOf(sightings.slice(upTo(shot.clear[0]), upTo(shot.clear[1])))
        const moves = movesOf(strides, shot, shape)
        if (moves.length > 0) shot.camera = moves
        return strides.flatMap(({ to, turn }) => (turn ? [{ time: to.time, matrix: matrixOf(turn, shape) }] : []))
      })
    },
  }
}

function matrixOf({ across, down, growth, spin }: Turn, { width, height }: Shape): Matrix {
  const [along, aside] = [Math.exp(growth) * Math.cos(spin), Math.exp(growth) * Math.sin(spin)]
  const [b, c] = [(aside * width) / height, (-aside * height) / width]
  return [along, b, c, along, across / width + (1 - along - c) / 2, down / height + (1 - along - b) / 2]
}
