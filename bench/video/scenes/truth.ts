// What a reader should report of a story, from its geometry.
import type { Point, Rect } from '../../../src/marks/types.ts'
import { shownOf } from '../../../src/read/video/views/reel.ts'
import type { Time } from '../../../src/record/time.ts'
import type { Motion } from '../../../src/record/types.ts'
import { placeOn, SECONDS, type Story } from './stories.ts'

export interface Deed extends Pick<Motion, 'motion' | 'side' | 'direction'> {
  actor: number
  time: Time
}

export interface Truth {
  deeds: Deed[]
  /** Each actor's rectangle, `SAMPLES` times a second. */
  actors: Rect[][]
  titles: { text: string; time: Time }[]
}

export const SAMPLES = 10
/** The share of an actor that is in the frame as it passes the edge. */
const PASSING = 0.4

const opposite = { left: 'right', right: 'left' } as Record<string, 'left' | 'right'>

export function deedsOf({ actors }: Story, rects: Rect[][], isMirrored: boolean): Deed[] {
  return actors.flatMap((way, actor) => {
    const isIn = rects[actor]!.map((rect) => shownOf(rect) >= PASSING)
    const stepAt = (time: number): Point => {
      const [from, to] = [placeOn(way, time - 1 / SAMPLES), placeOn(way, time)]
      return [to[0] - from[0], to[1] - from[1]]
    }
    const crossings = rects[actor]!.flatMap(({ left, right, top }, sample): Deed[] => {
      const time = sample / SAMPLES
      if (sample === 0 || isIn[sample] === isIn[sample - 1] || left === right) return []
      const [comes, goes] = Math.hypot(...stepAt(time)) > 0 ? OWN : CAMERAS
      const side = left < 0 ? 'left' : right > 1 ? 'right' : top < 0 ? 'top' : 'bottom'
      return [{ actor, motion: isIn[sample] ? comes : goes, side, time: [time, time] }]
    })
    const moves = way.slice(1).flatMap(([end], index): Deed[] => {
      const [x, y] = stepAt(end)
      const direction = Math.abs(x) > Math.abs(y) ? (x > 0 ? 'right' : 'left') : 'down'
      const time: Time = [way[index]![0], Math.min(SECONDS, end)]
      return x || y
        ? [{ actor, motion: 'moves', direction: (isMirrored && opposite[direction]) || direction, time }]
        : []
    })
    return [...crossings, ...moves]
  })
}

const [OWN, CAMERAS] = [
  ['enters', 'leaves'],
  ['comes-into-view', 'goes-out-of-view'],
] as const
