// The areas of one colour in a picture.

import type { Color, Rect } from '../../types.ts'
import { noiseOf } from './noise.ts'
import { blueOf, contrast, greenOf, type Paint, redOf } from './paint.ts'

/** Pixels that touch, and that are like all their neighbours. So it stops a pixel or two short of its area's edge. */
export interface Patch extends Rect {
  /** Its number in `owners`, from 1. */
  id: number
  color: Color
  area: number
  /** Pixels: about its mean width, across whichever way it is narrow. */
  thickness: number
}

export interface Patchwork {
  patches: Patch[]
  /** For each pixel, the id of its patch, or 0. */
  owners: Int32Array
  /** In levels: how much the pixels of one area may differ. */
  noise: number
}

export function findPatches(paint: Paint, noise = noiseOf(paint)): Patchwork {
  const owners = new Int32Array(paint.colors.length)
  for (let y = 1; y < paint.height - 1; y++) markFlat(paint, y, noise, owners)
  const patches: Patch[] = []
  for (let at = owners.indexOf(FLAT); at >= 0; at = owners.indexOf(FLAT, at))
    patches.push(flood(paint, owners, at, patches.length + 1))
  return { patches, owners, noise }
}

/** In `owners`, a pixel that awaits its patch. */
const FLAT = -1

function markFlat({ width, colors }: Paint, y: number, noise: number, owners: Int32Array): void {
  for (let at = y * width + 1, end = at + width - 2; at < end; at++) {
    const own = colors[at]!
    const left = colors[at - 1]!
    const right = colors[at + 1]!
    const over = colors[at - width]!
    const under = colors[at + width]!
    if (
      (own === left && own === right && own === over && own === under) ||
      (contrast(left, right) <= noise &&
        contrast(over, under) <= noise &&
        contrast(own, left) <= noise &&
        contrast(own, over) <= noise)
    )
      owners[at] = FLAT
  }
}

function flood({ width, colors }: Paint, owners: Int32Array, seed: number, id: number): Patch {
  const patch = { left: width, top: Infinity, right: 0, bottom: 0, id, color: 0, area: 0, thickness: 0 }
  let [red, green, blue, rowRuns, columnRuns] = [0, 0, 0, 0, 0]
  for (const seeds = [seed]; seeds.length > 0; ) {
    let from = seeds.pop()!
    if (owners[from] !== FLAT) continue
    let to = from
    while (owners[from - 1] === FLAT) from--
    while (owners[to] === FLAT) to++
    owners.fill(id, from, to)
    columnRuns += seedRow(owners, from - width, to - width, seeds)
    seedRow(owners, from + width, to + width, seeds)
    const y = Math.floor(from / width)
    const color = colors[(from + to) >> 1]!
    red += redOf(color) * (to - from)
    green += greenOf(color) * (to - from)
    blue += blueOf(color) * (to - from)
    rowRuns++
    patch.area += to - from
    patch.left = Math.min(patch.left, from - y * width)
    patch.right = Math.max(patch.right, to - y * width)
    patch.top = Math.min(patch.top, y)
    patch.bottom = Math.max(patch.bottom, y + 1)
  }
  const { area } = patch
  patch.color = (Math.round(red / area) << 16) | (Math.round(green / area) << 8) | Math.round(blue / area)
  patch.thickness = area / Math.max(rowRuns, columnRuns)
  return patch
}

/** Notes each run of waiting pixels in a stretch, and counts the pixels that belong to no patch. */
function seedRow(owners: Int32Array, from: number, to: number, seeds: number[]): number {
  let bare = 0
  for (let at = from; at < to; at++) {
    if (owners[at] === 0) bare++
    else if (owners[at] === FLAT && (at === from || owners[at - 1] !== FLAT)) seeds.push(at)
  }
  return bare
}
