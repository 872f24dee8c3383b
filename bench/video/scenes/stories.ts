// What happens in a made scene. Places are in widths and heights of the frame, from the camera's first position.
import type { Point } from '../../../src/marks/types.ts'
import type { Dice } from '../../figures/diagrams/graph.ts'

export const SECONDS = 7

/** Between two marks it goes evenly, and outside them it rests. */
export type Way = [time: number, x: number, y: number][]

export interface Story {
  /** The way of each actor's middle. The last is in front. */
  actors: Way[]
  camera?: Way
  /** The size of things at the end, over that at the start. */
  zoom?: number
  shakes?: boolean
  /** Seconds. After a cut there is another place, and no actor. */
  cut?: number
  flash?: number
}

export function placeOn(way: Way, time: number): Point {
  const next = way.findIndex((mark) => mark[0] > time)
  const [from, to] = next < 0 ? [way.at(-1)!, way.at(-1)!] : [way[Math.max(0, next - 1)]!, way[next]!]
  const share = from === to ? 0 : (time - from[0]) / (to[0] - from[0])
  return [from[1] + share * (to[1] - from[1]), from[2] + share * (to[2] - from[2])]
}

/** Where an actor is wholly out of the frame. */
const [BEFORE, BEYOND] = [-0.22, 1.22]

/** All go rightwards, and half of the clips are mirrored. `some` gives a number in a range. */
const PLOTS: Record<string, (some: (least: number, most: number) => number, y: number) => Story> = {
  crosses: (some, y) => ({
    actors: [
      [
        [some(0.3, 1.5), BEFORE, y],
        [some(4.5, 6.5), BEYOND, y + some(-0.1, 0.1)],
      ],
    ],
  }),
  dashes: (some, y) => ({
    actors: [
      [
        [0.5, BEFORE, y],
        [some(2.3, 2.9), BEYOND, y],
      ],
    ],
  }),
  arrives: (some, y) => ({
    actors: [
      [
        [some(1, 3.5), BEFORE, y],
        [some(5.5, 6.5), some(0.35, 0.7), y],
      ],
    ],
  }),
  departs: (some, y) => ({
    actors: [
      [
        [some(1, 3.5), some(0.3, 0.6), y],
        [some(5.5, 6.5), BEYOND, y],
      ],
    ],
  }),
  strolls: (some, y) => ({
    actors: [
      [
        [some(0, 1), 0.25, y],
        [some(5, 7), some(0.6, 0.8), y],
      ],
    ],
  }),
  turns: (some, y) => ({
    actors: [
      [
        [0.5, BEFORE, y],
        [3, 0.55, y],
        [some(3.2, 4), 0.55, y],
        [6.5, BEFORE, y],
      ],
    ],
  }),
  drops: (some) => ({
    actors: [
      [
        [some(0.5, 2), 0.4, -0.35],
        [some(4, 5), 0.45, 0.65],
      ],
    ],
  }),
  passes: (some, y) => ({
    actors: [
      [[0, some(0.4, 0.6), y - 0.1]],
      [
        [1, BEFORE, y],
        [some(5, 6.5), BEYOND, y],
      ],
    ],
  }),
  meets: (some, y) => ({
    actors: [
      [
        [some(0.5, 1.5), BEYOND, y - 0.1],
        [6.5, BEFORE, y - 0.1],
      ],
      [
        [0.5, BEFORE, y],
        [some(5, 6), BEYOND, y],
      ],
    ],
  }),
  flash: (some, y) => ({ actors: [[[0, some(0.3, 0.7), y]]], flash: some(3, 4) }),
  cut: (some, y) => ({ actors: [[[0, some(0.15, 0.85), y]]], cut: some(4.5, 5.5) }),
  pan: (some, y) => ({
    actors: [[[0, 0.2, y]], [[0, 1.25, y]]],
    camera: [
      [some(0.3, 1), 0, 0],
      [some(5, 6.5), 0.6, 0],
    ],
  }),
  'pan-against': (some, y) => ({
    actors: [
      [
        [some(1, 2), BEFORE, y],
        [6.5, 0.95, y],
      ],
    ],
    camera: [
      [0, 0, 0],
      [SECONDS, some(0.2, 0.4), 0],
    ],
  }),
  follows: (some, y) => ({
    actors: [
      [
        [0, 0.45, y],
        [SECONDS, some(1, 1.15), y],
      ],
    ],
    camera: [
      [0, 0, 0],
      [SECONDS, 0.6, 0],
    ],
  }),
  zoom: (some, y) => ({ actors: [[[0, some(0.35, 0.65), y - 0.1]]], zoom: some(1.25, 1.5) }),
  shaky: (some, y) => ({
    actors: [
      [[0, 0.75, y - 0.1]],
      [
        [some(1, 2), BEFORE, y],
        [6, 0.35, y],
      ],
    ],
    shakes: true,
  }),
}

export const PLOT_NAMES = Object.keys(PLOTS)

export function storyOf(plot: string, dice: Dice): Story {
  const some = (least: number, most: number) => least + ((most - least) * dice.whole(0, 100)) / 100
  return PLOTS[plot]!(some, some(0.52, 0.62))
}
