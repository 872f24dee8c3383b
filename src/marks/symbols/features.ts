// What a classifier is told of a piece of ink. All their weights must be trained again after any change here.
import { heightOf, widthOf } from '../geometry.ts'
import type { Ink } from './ink.ts'

/** Ink is fitted to a square of this many cells a side, which has a blank rim of two more. */
const SIDE = 20
const FRAME = SIDE + 4
/** The directions of its edges are summed in so many zones a side, and its darkness in so many. */
const DIRECTIONS = 8
const EDGE_ZONES = 6
const TONE_ZONES = 8
const TONES = EDGE_ZONES ** 2 * DIRECTIONS
const MEASURES = TONES + TONE_ZONES ** 2
export const FEATURES = MEASURES + 6

const cells = new Float32Array(FRAME * FRAME)

/** Numbers from 0 to about 1. `em` is the size of the page's type in pixels. */
export function featuresOf(ink: Ink, em: number): Float32Array {
  const features = new Float32Array(FEATURES)
  draw(ink)
  addEdges(features)
  const [wide, high] = [widthOf(ink), heightOf(ink)]
  const slimness = Math.log(high / wide) / 2
  for (let at = 0; at < MEASURES; at++) features[at] = Math.sqrt(features[at]! / (at < TONES ? 60 : 9))
  const sizes = [wide, high, Math.sqrt(ink.area) * 2].map((length) => Math.log1p((length / em) * 4) / 2)
  features.set([...sizes, Math.max(0, slimness), Math.max(0, -slimness), ink.area / (wide * high)], MEASURES)
  return features
}

/** A slim shape is widened, but not to a square. */
function draw(ink: Ink): void {
  const [wide, high] = [widthOf(ink), heightOf(ink)]
  const [columns, rows] = [wide, high].map((own) => SIDE * Math.sqrt(own / Math.max(wide, high))) as [number, number]
  const [across, down] = [columns / wide, rows / high]
  const [left, top] = [(FRAME - columns) / 2 - ink.left * across, (FRAME - rows) / 2 - ink.top * down]
  cells.fill(0)
  for (const { y, from, to } of ink.runs) {
    const start = left + from * across
    const end = left + to * across
    const upper = top + y * down
    for (let row = upper | 0; row < upper + down; row++) {
      const share = Math.min(row + 1, upper + down) - Math.max(row, upper)
      for (let column = start | 0; column < end; column++)
        cells[row * FRAME + column]! += share * (Math.min(column + 1, end) - Math.max(column, start))
    }
  }
}

function addEdges(features: Float32Array): void {
  const zoneOf = (cell: number) => ((cell - 1) / (FRAME - 3)) * (EDGE_ZONES - 1.001)
  for (let y = 1; y < FRAME - 1; y++) {
    for (let x = 1, at = y * FRAME + 1; x < FRAME - 1; x++, at++) {
      features[TONES + (((y * TONE_ZONES) / FRAME) | 0) * TONE_ZONES + (((x * TONE_ZONES) / FRAME) | 0)]! += cells[at]!
      const falling = cells[at + FRAME + 1]! - cells[at - FRAME - 1]!
      const rising = cells[at - FRAME + 1]! - cells[at + FRAME - 1]!
      const across = falling + rising + 2 * (cells[at + 1]! - cells[at - 1]!)
      const down = falling - rising + 2 * (cells[at + FRAME]! - cells[at - FRAME]!)
      if (across === 0 && down === 0) continue
      // An edge is shared between the nearest straight and slanting directions, and among the four nearest zones.
      const straight = Math.abs(across) > Math.abs(down) ? Number(across > 0) : 2 + Number(down > 0)
      const slanting = 4 + Number(across > 0) + 2 * Number(down > 0)
      const straightPart = Math.abs(Math.abs(across) - Math.abs(down))
      const slantingPart = Math.min(Math.abs(across), Math.abs(down)) * Math.SQRT2
      const u = zoneOf(x)
      const v = zoneOf(y)
      for (let corner = 0; corner < 4; corner++) {
        const column = (u | 0) + (corner & 1)
        const row = (v | 0) + (corner >> 1)
        const share = (1 - Math.abs(u - column)) * (1 - Math.abs(v - row))
        const zone = (row * EDGE_ZONES + column) * DIRECTIONS
        features[zone + straight]! += straightPart * share
        features[zone + slanting]! += slantingPart * share
      }
    }
  }
}
