// Finds, with no model, where and when there may be a title or a caption. Its edges are sharp, stand still, and come and go together.
import { count, groupBy } from '../../../marks/collections.ts'
import { heightOf, mapRect, widthOf } from '../../../marks/geometry.ts'
import { findIslands } from '../../../marks/pixels/blobs.ts'
import type { Rect } from '../../../marks/types.ts'
import type { Glance } from '../types.ts'
import { MINIATURE_RATE } from './miniatures.ts'
import type { Overlay } from './types.ts'

/** Levels between a pixel's two neighbours at which an edge starts, and under which it ends. */
const [SHARP, FADED] = [56, 32]
/** Glances for which text must stand, if anyone is to read it. */
const SHORTEST = 3
/** Pixels of edge in the shortest word. A third as many that came at one glance are worth a look. */
const FEWEST = 75
/** Pixels along the side of a cell, and the pixels of edge in one that holds a part of a letter. */
const [CELL, INKED] = [8, 4]
/** Cells by which a line reaches to each side, over the spaces between letters and words. */
const REACH = 2
/** A row through a word turns from light to dark or back so many times. */
const FEWEST_TURNS = 7
/** Rows of pixels in the lowest letters that can be read. */
const FEWEST_ROWS = 4

/** Edges have drifted if this share of them is found again within so many pixels. */
const [FOUND_AGAIN, DRIFT] = [0.65, 14]
/** Glances. What has stood for so long is worth reading, even if it then slides away. */
const AT_REST = 10

/** A pixel of edge that has gone. `born` counts glances. */
interface Gone {
  at: number
  sign: number
  born: number
  isTaken?: true
}

export function watchOverlays() {
  const found: Overlay[] = []
  const times: number[] = []
  let edges: { width: number; height: number; signs: Int8Array; births: Int32Array } | undefined
  /** A fade takes edges away over some glances, so those of the last three are kept. */
  let lately: Gone[][] = [[], [], []]

  function see({ time, width, height, pixels }: Glance): void {
    edges ??= { width, height, signs: new Int8Array(pixels.length), births: new Int32Array(pixels.length) }
    const { signs, births } = edges
    const now = times.push(time) - 1
    const gone: Gone[] = []
    for (let at = 1; at < pixels.length - 1; at++) {
      const step = pixels[at + 1]! - pixels[at - 1]!
      const sign = signs[at]!
      if (sign === 0 ? step < SHARP && step > -SHARP : step * sign >= FADED) continue
      if (sign !== 0 && now - births[at]! >= SHORTEST) gone.push({ at, sign, born: births[at]! })
      signs[at] = step >= SHARP ? 1 : step <= -SHARP ? -1 : 0
      births[at] = now
    }
    lately = [lately[1]!, lately[2]!, gone]
    const cohorts = [...groupBy(lately[1]!, ({ born }) => born)].sort(([, a], [, b]) => b.length - a.length)
    for (const [born, own] of cohorts) {
      if (own.filter(({ isTaken }) => !isTaken).length < FEWEST / 3) continue
      const together = lately.flatMap((all) => all.filter((it) => !it.isTaken && Math.abs(it.born - born) <= 1))
      const end = times[now - 2]! + 1 / MINIATURE_RATE
      for (const { area, own } of linesAmong(together, width, height)) {
        if (now - born < AT_REST && hasDrifted(own, signs, width)) continue
        found.push({ time: [times[born]!, end], area, weight: own.length })
      }
    }
  }

  /** Ends all that stands, as when the glances break off. */
  function interrupt(): void {
    if (!edges) return
    const { width, height } = edges
    const blank = { gray: true, width, height, pixels: new Uint8Array(width * height), time: times.at(-1)! } as const
    see(blank)
    see(blank)
  }

  return { see, interrupt, found }
}

/** It marks the edges that it takes. */
function linesAmong(edges: Gone[], width: number, height: number): { area: Rect; own: Gone[] }[] {
  if (edges.length < FEWEST) return []
  const [columns, rows] = [Math.ceil(width / CELL), Math.ceil(height / CELL)]
  const cellOf = ({ at }: Gone) => Math.floor(at / width / CELL) * columns + Math.floor((at % width) / CELL)
  const counts = new Uint8Array(columns * rows)
  for (const edge of edges) counts[cellOf(edge)]!++
  const pixels = new Uint8Array(counts.length)
  counts.forEach((ink, cell) => {
    const column = cell % columns
    if (ink >= INKED) pixels.fill(1, cell - Math.min(column, REACH), cell + Math.min(columns - column, REACH + 1))
  })
  const { blobs, owners } = findIslands({ gray: true, width: columns, height: rows, pixels })
  const inked = edges.filter((edge) => counts[cellOf(edge)]! >= INKED)
  return [...groupBy(inked, (edge) => owners[cellOf(edge)]!)].flatMap(([owner, own]) => {
    const blob = blobs[owner - 1]!
    if (own.length < FEWEST || widthOf(blob) < heightOf(blob) || !isLettered(own, width)) return []
    for (const edge of own) edge.isTaken = true
    return { area: mapRect([CELL / width, 0, 0, CELL / height, 0, 0], blob), own }
  })
}

/** Whether they are all still there, a little aside, as a sign's are before a camera that is not quite still. */
function hasDrifted(edges: Gone[], signs: Int8Array, width: number): boolean {
  const some = edges.filter((_, index) => index % Math.ceil(edges.length / FEWEST) === 0)
  for (let down = -DRIFT; down <= DRIFT; down++) {
    for (let across = -DRIFT; across <= DRIFT; across++) {
      const shift = down * width + across
      if (shift !== 0 && count(some, ({ at, sign }) => signs[at + shift] === sign) >= FOUND_AGAIN * some.length)
        return true
    }
  }
  return false
}

function isLettered(edges: Gone[], width: number): boolean {
  const rows = groupBy(
    edges.toSorted((a, b) => a.at - b.at),
    ({ at }) => Math.floor(at / width),
  )
  const turnsIn = (row: Gone[]) => row.filter(({ sign }, index) => index > 0 && sign !== row[index - 1]!.sign).length
  return [...rows.values()].filter((row) => turnsIn(row) >= FEWEST_TURNS).length >= FEWEST_ROWS
}
