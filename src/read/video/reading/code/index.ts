// Reads listings on their monospaced grid, which gives exact indents, spaces and blank lines.

import type { OcrEngine, ReadLine } from '../../../../engines/ocr/types.ts'
import { count, partition } from '../../../../marks/collections.ts'
import { bounds, grow, holdsMiddle, middleY } from '../../../../marks/geometry.ts'
import type { Gray } from '../../../../marks/types.ts'
import { rowsOf } from './cells.ts'
import { type Block, findBlocks, isCode, isOnGrid } from './find.ts'
import { frameOf } from './grid.ts'
import { type Typed, typedOf } from './pitch.ts'
import { readAgain, seated } from './spell.ts'
import { withBracketsClosed, withoutSpecks, withWordsWhole } from './syntax.ts'
import { trimmed } from './trim.ts'
import { type Listing, placeOf } from './types.ts'
import { settled } from './vote.ts'

/** A line within this many degrees of level is level. */
const LEVEL = 3
/** A line off the grid with so many letters and digits is in other type. Shorter ones tell nothing. */
const STRANGE = 4
/** So many lines. */
const SCROLLED_LINES = 12

/** What `scrolls` in a monospaced face is a listing, whatever it says. */
export async function readListings(
  lines: ReadLine[],
  gray: Gray,
  engine: OcrEngine,
  scrolls: boolean,
): Promise<Listing[]> {
  const typed = lines.filter(({ angle }) => Math.abs(angle) < LEVEL).map((line) => typedOf(line, gray))
  const listings: Listing[] = []
  for (const block of findBlocks(typed, scrolls)) {
    if (!isCode(block) && !(scrolls && block.lines.length >= SCROLLED_LINES)) continue
    if (listings.some(({ taken }) => holdsMiddle(taken, bounds(block.lines)))) continue
    listings.push(...(await readListing(block, typed, gray, engine)))
  }
  return listings
}

async function readListing(block: Block, all: Typed[], gray: Gray, engine: OcrEngine): Promise<Listing[]> {
  const frame = frameOf(block, all, gray.width)
  const { grid } = frame
  const [kin, foreign] = partition(all, (line) => block.lines.includes(line) || isOnGrid(block, line))
  const strangers = foreign.filter(({ letters }) => count(letters, ({ text }) => /[\p{L}\d]/u.test(text)) >= STRANGE)
  const rows = trimmed(rowsOf(grid, gray), frame, kin, strangers)
  const first = rows.map(({ inked }, row) => {
    const band = placeOf(grid, row, 0, grid.columns)
    const letters = all.flatMap((line) =>
      Math.abs(middleY(line) - middleY(band)) < grid.leading / 2 ? line.letters : [],
    )
    const signs = letters.map(({ text, x, confidence }) => ({
      text,
      confidence,
      column: (x - grid.left) / grid.pitch - 0.5,
    }))
    return seated(
      signs.sort((a, b) => a.column - b.column),
      inked,
    )
  })
  const voted = settled(rows, [first, await readAgain(rows, first, engine)])
  const signs = withBracketsClosed(voted).map(withoutSpecks).map(withWordsWhole)
  const [top, bottom] = [
    signs.findIndex(({ length }) => length > 0),
    signs.findLastIndex(({ length }) => length > 0) + 1,
  ]
  if (top < 0) return []
  const places = signs.flatMap((own, row) => (own[0] ? placeOf(grid, row, own[0].column, own.at(-1)!.column + 1) : []))
  const taken = grow(bounds(places), grid.pitch, grid.size * 0.1)
  taken.left = Math.min(taken.left, (frame.gutter ?? Infinity) - grid.pitch * 2)
  return [{ ...grid, baselines: grid.baselines.slice(top, bottom), rows: signs.slice(top, bottom), taken }]
}
