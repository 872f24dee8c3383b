// Which cells of a listing have ink, and what shape. Spaces and indents come from this, and never from an engine.
import { median } from '../../../../marks/collections.ts'
import { heightOf, widthOf } from '../../../../marks/geometry.ts'
import { blankGray, levelAt, rowsOf as rowsIn, shrink, warp } from '../../../../marks/pixels/gray.ts'
import type { Gray } from '../../../../marks/types.ts'
import { type Grid, placeOf } from './types.ts'

/** Pixels of a cell, once its row has been set out at one size. */
export const [WIDE, HIGH] = [16, 32]

/** A row's ink: how far each pixel is from its ground. */
export interface Row {
  ink: Gray
  ground: number
  /** The columns that have print in them. */
  inked: number[]
  /** For each column, the depth of the print in and beside it, which differs from colour to colour. */
  depths: number[]
}

/** Pixels on each side of a cell that its neighbours may reach into. */
const BLEED = 4
/** A cell has print if its deepest pixels reach this share of the depth of the listing's usual print. */
const FAINTEST = 0.27
/** An underscore is thinner than a pixel in coarse print, and needs only this share, from side to side. */
const FAINTEST_FOOT = 0.13
/** A line that runs through a row and on past it, at this share of its depth, is a guide or a border. */
const GUIDE = 0.5
/** Ems over and under a row at which that is looked for. */
const BEYOND = 0.14
/** What all but this share of a row's width has is shading. */
const SHADED = 0.2

export function rowsOf(grid: Grid, gray: Gray): Row[] {
  const rows = grid.baselines.map((_, row) => depthsOf(grid, row, gray))
  const peaks = rows.map(({ ink }) => Array.from({ length: grid.columns }, (_, column) => peakOf(ink, column)))
  const deepest = Math.max(...peaks.map((own) => Math.max(...own)))
  const usual = median(peaks.flat().filter((peak) => peak > deepest * 0.3))
  return rows.map((row, at) => ({
    ...row,
    inked: peaks[at]!.flatMap((peak, column) =>
      peak > usual * FAINTEST || footOf(row.ink, column) > usual * FAINTEST_FOOT ? column : [],
    ),
    depths: peaks[at]!.map((_, column, own) => Math.max(usual / 2, ...own.slice(Math.max(0, column - 1), column + 2))),
  }))
}

function depthsOf(grid: Grid, row: number, gray: Gray): Pick<Row, 'ink' | 'ground'> {
  const place = placeOf(grid, row, 0, grid.columns)
  const width = grid.columns * WIDE
  const cut = (top: number, high: number, rows: number) =>
    warp(gray, [widthOf(place) / width, 0, 0, high / rows, place.left, top], width, rows)
  const ink = cut(place.top, heightOf(place), HIGH)
  const [over, under] = [place.top - grid.size * BEYOND, place.bottom + grid.size * BEYOND].map(
    (y) => cut(y, 1, 1).pixels,
  )
  const grounds = groundsOf(ink)
  const column = new Uint8Array(HIGH)
  for (let x = 0; x < width; x++) {
    const ground = grounds[Math.floor(x / WIDE)]!
    let least = 255
    for (let y = 0; y < HIGH; y++) {
      column[y] = Math.abs(ink.pixels[y * width + x]! - ground)
      least = Math.min(least, column[y]!)
    }
    const beyond = Math.max(Math.abs(over![x]! - ground), Math.abs(under![x]! - ground))
    const guide = beyond > least * GUIDE ? least * 1.5 : 0
    for (let y = 0; y < HIGH; y++) ink.pixels[y * width + x] = Math.max(0, column[y]! - guide)
  }
  // The edge of a line's highlight runs right across it.
  for (let y = 0; y < HIGH; y++) {
    const line = rowsIn(ink, y, y + 1)
    const shade = levelAt(line, SHADED)
    if (shade > 0) line.pixels.set(line.pixels.map((depth) => Math.max(0, depth - shade)))
  }
  return { ink, ground: median(grounds) }
}

/** Cells on each side that show a cell's ground, which changes under a selection or on a gradient. */
const GROUND_REACH = 4

function groundsOf({ width, pixels }: Gray): number[] {
  const sample = blankGray(GROUND_REACH * 2 + 1, (WIDE * HIGH) / 8)
  return Array.from({ length: width / WIDE }, (_, column) => {
    const first = Math.max(0, Math.min(column - GROUND_REACH, width / WIDE - sample.width)) * WIDE
    const span = Math.min(width, sample.width * WIDE)
    for (let at = 0; at < sample.pixels.length; at++)
      sample.pixels[at] = pixels[(at % HIGH) * width + first + ((at * 37) % span)]!
    return levelAt(sample, 0.5)
  })
}

/** The depth of the deepest two pixels by two in the middle of a cell. */
function peakOf({ width, pixels }: Gray, column: number): number {
  let peak = 0
  for (let y = 2; y < HIGH - 1; y++) {
    for (let at = y * width + column * WIDE + BLEED + 1, end = at + WIDE - BLEED * 2 - 3; at < end; at++)
      peak = Math.max(peak, pixels[at]! + pixels[at + 1]! + pixels[at + width]! + pixels[at + width + 1]!)
  }
  return peak / 4
}

/** The depth that a level line under the baseline keeps right across a cell. */
function footOf({ width, pixels }: Gray, column: number): number {
  let deepest = 0
  for (let y = HIGH * 0.75; y < HIGH; y++) {
    const first = y * width + column * WIDE
    deepest = Math.max(deepest, Math.min(pixels[first + 3]!, pixels[first + WIDE / 2]!, pixels[first + WIDE - 4]!))
  }
  return deepest
}

/** A cell's ink at half size, scaled to a length of one, so that its colour does not count. */
export function shapeOf({ width, pixels }: Gray, column: number): Float32Array {
  const cell = blankGray(WIDE, HIGH)
  for (let y = 0; y < HIGH; y++) cell.pixels.set(pixels.subarray(y * width + column * WIDE).subarray(0, WIDE), y * WIDE)
  const shape = Float32Array.from(shrink(cell, WIDE / 2, HIGH / 2).pixels)
  const length = Math.hypot(...shape) || 1
  return shape.map((depth) => depth / length)
}
