// How the structure of two pictures differs: which edges are gone, and which are new. Tints and dimming keep edges.
import { groupBy, sum } from '../../../marks/collections.ts'
import { bounds } from '../../../marks/geometry.ts'
import { findIslands } from '../../../marks/pixels/blobs.ts'
import type { Gray, Rect } from '../../../marks/types.ts'
import { CELL, type Cells, noCells, spread } from './cells.ts'

/** Levels across two pixels. An edge has the first; with less than the second left of it, it is gone. */
export const [EDGE, TRACE] = [32, 8]
/** Levels by which a pixel changes where ink comes or goes. Compression alone does not reach it. */
export const INKED = 56
/** Edges that must come or go in a cell for it to count. */
const FEWEST_EDGES = 2
/** Where this share of the edges turn over, the print was selected, and is still there. */
const TURNED_SHARE = 0.75

/** Changes that lie together. It is bounded tightly, in pixels. */
export interface Patch extends Rect {
  /** Counts of pixels: the edges that its cells had, those that went, those that came, and those where ink did. */
  had: number
  lost: number
  gained: number
  inked: number
  /** Around the edges that went. */
  loss: Rect
}

type Piece = Patch & { cell: number; turned: number }

/** It looks only at `cells`. */
export function patchesBetween(before: Gray, after: Gray, cells: Cells): Patch[] {
  const pieces: Piece[] = []
  const marked = noCells(after)
  for (let cell = cells.pixels.indexOf(1); cell >= 0; cell = cells.pixels.indexOf(1, cell + 1)) {
    const piece = pieceAt(before, after, cell)
    if (piece.lost + piece.gained < FEWEST_EDGES) continue
    pieces.push(piece)
    marked.pixels[cell] = 1
  }
  if (pieces.length === 0) return []
  const { owners } = findIslands(spread(marked, 1, 0))
  return [...groupBy(pieces, ({ cell }) => owners[cell]).values()].map(joined)
}

function joined(pieces: Piece[]): Patch {
  const total = (key: 'had' | 'lost' | 'gained' | 'inked' | 'turned') => sum(pieces, (piece) => piece[key])
  const [had, kept] = [total('had'), total('turned') > total('had') * TURNED_SHARE]
  const loss = bounds(pieces.map((piece) => piece.loss))
  return {
    ...bounds(pieces),
    had,
    lost: kept ? 0 : total('lost'),
    gained: kept ? 0 : total('gained'),
    inked: total('inked'),
    loss,
  }
}

const nowhere = (): Rect => ({ left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity })

function take(rect: Rect, x: number, y: number): void {
  if (x < rect.left) rect.left = x
  if (x >= rect.right) rect.right = x + 1
  if (y < rect.top) rect.top = y
  if (y >= rect.bottom) rect.bottom = y + 1
}

function pieceAt({ pixels: old }: Gray, { width, height, pixels: now }: Gray, cell: number): Piece {
  const [left, top] = [(cell * CELL) % width, Math.floor((cell * CELL) / width) * CELL]
  const [all, loss] = [nowhere(), nowhere()]
  let [had, lost, gained, inked, turned] = [0, 0, 0, 0, 0]
  for (let y = Math.max(1, top); y < Math.min(height - 1, top + CELL); y++) {
    for (let x = Math.max(1, left); x < Math.min(width - 1, left + CELL); x++) {
      const at = y * width + x
      const oldX = old[at + 1]! - old[at - 1]!
      const oldY = old[at + width]! - old[at - width]!
      const newX = now[at + 1]! - now[at - 1]!
      const newY = now[at + width]! - now[at - width]!
      const oldSquare = oldX * oldX + oldY * oldY
      const newSquare = newX * newX + newY * newY
      const shared = oldX * newX + oldY * newY
      if (Math.abs(old[at]! - now[at]!) >= INKED) inked++
      if (oldSquare >= EDGE * EDGE) had++
      if (oldSquare + newSquare - 2 * shared < EDGE * EDGE) continue
      // An edge is kept if it still runs within 45 degrees of its way.
      const isAligned = shared > 0 && 2 * shared * shared > oldSquare * newSquare
      if (oldSquare >= EDGE * EDGE && (!isAligned || newSquare < TRACE * TRACE)) {
        lost++
        if (shared < 0 && 2 * shared * shared > oldSquare * newSquare) turned++
        take(loss, x, y)
        take(all, x, y)
      }
      if (newSquare >= EDGE * EDGE && (!isAligned || newSquare > 4 * oldSquare)) {
        gained++
        take(all, x, y)
      }
    }
  }
  return {
    left: all.left,
    top: all.top,
    right: all.right,
    bottom: all.bottom,
    had,
    lost,
    gained,
    inked,
    loss,
    cell,
    turned,
  }
}

/** For each cell, how many of its pixels lie on an edge. */
export function edgesIn(picture: Gray): Cells {
  const { width, height, pixels } = picture
  const cells = noCells(picture)
  for (let y = 1; y < height - 1; y++) {
    const row = (y >> 3) * cells.width
    for (let x = 1, at = y * width + 1; x < width - 1; x++, at++) {
      const across = pixels[at + 1]! - pixels[at - 1]!
      const down = pixels[at + width]! - pixels[at - width]!
      if (across * across + down * down >= EDGE * EDGE) cells.pixels[row + (x >> 3)]!++
    }
  }
  return cells
}
