// Wears a mask down to its centre lines.
import type { Gray } from '../../types.ts'

/** A mask with an empty pixel on every side, so that each set pixel has eight neighbours. */
export interface Field {
  stride: number
  cells: Uint8Array
  /** The places of the set cells, in rising order. */
  places: number[]
}

/** A step to a neighbour costs this much, across and aslant. Their ratio is near the root of two. */
export const [STEP, SLANT] = [5, 7]

export function fieldOf({ width, height, pixels }: Gray): Field {
  const stride = width + 2
  const cells = new Uint8Array(stride * (height + 2))
  const places: number[] = []
  for (let y = 0; y < height; y++) {
    for (let x = 0, row = y * width, start = (y + 1) * stride + 1; x < width; x++) {
      if (pixels[row + x] === 0) continue
      cells[start + x] = 1
      places.push(start + x)
    }
  }
  return { stride, cells, places }
}

/** The eight neighbours, clockwise from the one above. */
export const ringOf = (stride: number): number[] => [
  -stride,
  1 - stride,
  1,
  stride + 1,
  stride,
  stride - 1,
  -1,
  -stride - 1,
]

/** Lowers each cost at `places` to the cheapest way to it from any other cell. */
export function spread(costs: Uint16Array, places: number[], stride: number): Uint16Array {
  const relax = (at: number, way: number) => {
    const [beside, row] = [at - way, at - way * stride]
    const straight = Math.min(costs[beside]!, costs[row]!) + STEP
    costs[at] = Math.min(costs[at]!, straight, Math.min(costs[row - 1]!, costs[row + 1]!) + SLANT)
  }
  for (const at of places) relax(at, 1)
  for (let index = places.length - 1; index >= 0; index--) relax(places[index]!, -1)
  return costs
}

export const FAR = 60_000

/** How far each set cell lies from the nearest empty one. */
export function depthsOf({ stride, cells, places }: Field): Uint16Array {
  const depths = new Uint16Array(cells.length)
  for (const at of places) depths[at] = FAR
  return spread(depths, places, stride)
}

/** For each pattern of neighbours, whether a cell can go without ending, parting or opening a line. */
const SPARE = Uint8Array.from({ length: 256 }, (_, pattern) => {
  const isSet = (way: number) => (pattern >> (way % 8)) & 1
  const neighbours = [0, 1, 2, 3, 4, 5, 6, 7].filter(isSet).length
  const sides = [0, 2, 4, 6].filter((way) => !isSet(way) && (isSet(way + 1) || isSet(way + 2))).length
  return Number(sides === 1 && neighbours > 1)
})

/** Peels a cell from each side in turn, until only lines of one cell are left. */
export function thin({ stride, cells: whole, places: all }: Field): Field {
  const cells = whole.slice()
  const ring = ringOf(stride)
  const isSpare = (at: number) => {
    let pattern = 0
    for (let way = 0; way < 8; way++) pattern |= cells[at + ring[way]!]! << way
    return SPARE[pattern] === 1
  }
  const sides = [-stride, stride, 1, -1]
  const listed = new Uint8Array(cells.length)
  // Only a cell beside one that has just gone can have become spare.
  for (let edge = all; edge.length > 0; ) {
    const gone: number[] = []
    for (const side of sides) {
      for (const at of edge.filter((at) => cells[at] === 1 && cells[at + side] === 0 && isSpare(at))) {
        cells[at] = 0
        gone.push(at)
      }
    }
    edge = []
    for (const at of gone) {
      for (const way of ring) {
        if (cells[at + way] === 0 || listed[at + way] === 1) continue
        listed[at + way] = 1
        edge.push(at + way)
      }
    }
    for (const at of edge) listed[at] = 0
  }
  return { stride, cells, places: all.filter((at) => cells[at] === 1) }
}
