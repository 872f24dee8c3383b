import { count, partition } from '../../marks/collections.ts'
import {
  areaOf,
  bounds,
  type Finder,
  grow,
  heightOf,
  holds,
  holdsMiddle,
  indexRects,
  overlapY,
  sharedArea,
} from '../../marks/geometry.ts'
import type { Glyph, Marks, Rect } from '../../marks/types.ts'
import type { Art } from '../artwork.ts'
import { SNAP } from '../rules.ts'
import { lineOf } from '../text/pieces.ts'
import type { Line, Rule, Rules, TableBlock, Word } from '../types.ts'
import { alignedTable, framed } from './aligned.ts'
import { findBanded } from './bands.ts'
import { isFigure, labelsFigure } from './charts.ts'
import { findCropped, keepsColumns } from './cropped.ts'
import { isTabular } from './doubts.ts'
import { cutAtCells } from './entries.ts'
import { tablesInFrame } from './frames.ts'
import { sheetOf } from './levels.ts'
import { visitRegions } from './regions.ts'
import { findLattices, type Lattice, ruledTable } from './ruled.ts'
import { isHighlight, withShadeEdges } from './shading.ts'
import { partStacked } from './stacked.ts'
import { hidesCells, isPartOfMore } from './unruled.ts'

/** On one page; it keeps the work linear. */
const MOST_BANDED = 40

/** What else is on the page. */
export interface Surroundings {
  marks: Marks
  rules: Rules
  art: Art[]
  bodySize: number
}

/** The page's marks, indexed by place. */
interface Page {
  horizontalsIn: Finder<Rule>
  verticalsIn: Finder<Rule>
  artIn: Finder<Art>
  width: number
  height: number
}

/** Finds the tables of a page, and returns the pieces that are left. */
export function findTables(
  pieces: Line[],
  { marks, rules, art, bodySize }: Surroundings,
): { tables: TableBlock[]; rest: Line[] } {
  const edges = withShadeEdges(rules, marks)
  const page = {
    horizontalsIn: indexRects(edges.horizontal),
    verticalsIn: indexRects(edges.vertical),
    artIn: indexRects(art),
    width: marks.width,
    height: marks.height,
  }
  // A watermark is in no cell.
  const text = pieces.filter((piece) => piece.angle % 90 === 0 && piece.size <= bodySize * 3)
  const [highlights, boxes] = partition(findLattices(edges), (lattice) => isHighlight(lattice, rules))
  const drawn = drawnTables(boxes, text, page)
  const aligned = alignedTables(drawn.rest, edges.horizontal, page)
  const unread = highlights.filter((lattice) => !aligned.some((table) => sharedArea(table, lattice) > 0))
  const found = [...drawn.tables, ...aligned, ...drawnTables(unread, drawn.rest, page).tables]
  const whole = croppedTable(findCropped(text, edges.horizontal, found, marks), page)
  const tables = whole ? [whole] : found
  return { tables, rest: tables.length === 0 ? pieces : withoutCells(pieces, tables) }
}

const rulesAround = (area: Rect, page: Page): Rules => ({
  horizontal: page.horizontalsIn(grow(area, 2, 30)),
  vertical: page.verticalsIn(grow(area, 20, 0)),
})

function croppedTable(pieces: Line[] | undefined, page: Page): TableBlock | undefined {
  if (!pieces) return undefined
  const area = bounds(pieces)
  const sheet = sheetOf(cutAtCells(pieces, page.verticalsIn), rulesAround(area, page))
  if (!keepsColumns(sheet)) return undefined
  const table = alignedTable(sheet, wallsIn(area, page) >= (sheet.inks.length - 1) / 2)
  return isFigure(table, page.artIn) ? undefined : framed(table, sheet, page.horizontalsIn)
}

const wallsIn = (area: Rect, page: Page): number =>
  count(page.verticalsIn(grow(area, -SNAP * 3, 0)), (rule) => overlapY(rule, area) > heightOf(area) / 2)

/** The tables that are drawn as boxes. */
function drawnTables(lattices: Lattice[], pieces: Line[], page: Page): { tables: TableBlock[]; rest: Line[] } {
  if (lattices.length === 0) return { tables: [], rest: pieces }
  const piecesIn = indexRects(pieces)
  const taken = new Set<Line>()
  const freeIn = (area: Rect) => piecesIn(area).filter((piece) => !taken.has(piece) && holdsMiddle(area, piece))
  const tables: TableBlock[] = []
  for (const lattice of lattices.toSorted((a, b) => areaOf(a) - areaOf(b))) {
    const whole = ruledTable(lattice, freeIn)
    if (!whole || isFigure(whole, page.artIn) || isPartOfMore(whole, freeIn)) continue
    for (const boxed of tablesInFrame(whole)) {
      const inside = freeIn(boxed)
      const table = withHiddenCells(boxed, cutAtCells(inside, page.verticalsIn), page)
      if (!table) continue
      for (const piece of inside) taken.add(piece)
      tables.push(table)
    }
  }
  return { tables, rest: pieces.filter((piece) => !taken.has(piece)) }
}

/** A boxed table, read again by its text if the boxes hide cells. A frame with few rules may hold anything. */
function withHiddenCells(boxed: TableBlock, pieces: Line[], page: Page): TableBlock | undefined {
  if (!hidesCells(boxed, pieces)) return boxed
  const sheet = sheetOf(pieces, rulesAround(boxed, page))
  const walls = wallsIn(boxed, page)
  if (walls === 0 || sheet.split < sheet.levels.length * 0.4) return undefined
  return { ...alignedTable(sheet, walls >= (sheet.inks.length - 1) / 2), ...bounds([boxed]) }
}

/** The tables that show in how their text lines up, or in the rules between their rows. */
function alignedTables(pieces: Line[], rules: Rule[], page: Page): TableBlock[] {
  const typewritten = count(pieces, (piece) => piece.font.monospace) > pieces.length * 0.9
  const entries = cutAtCells(pieces, page.verticalsIn)
  const entriesIn = indexRects(entries)
  const sheetIn = (members: Line[]) => sheetOf(members, rulesAround(bounds(members), page))
  const tablesOf = (level: Line[]): TableBlock[] => {
    const area = bounds(level)
    const whole = sheetIn([
      ...level,
      ...entriesIn(area).filter((piece) => piece.angle !== 0 && holds(area, piece, piece.size * 2)),
    ])
    const parts = partStacked(whole)
    return (parts.length > 1 ? parts.map(sheetIn) : [whole]).flatMap((sheet) => {
      if (sheet.inks.length < 2) return []
      const table = alignedTable(sheet, false)
      const isTable = isTabular(table, sheet, page.horizontalsIn, typewritten)
      return isTable && !isFigure(table, page.artIn) && !labelsFigure(table, sheet, page.artIn)
        ? framed(table, sheet, page.horizontalsIn)
        : []
    })
  }

  let tables: TableBlock[] = []
  visitRegions(entries, page.horizontalsIn, page, (level) => {
    const found = tablesOf(level)
    tables.push(...found)
    return level.filter((piece) => found.some((table) => holdsMiddle(table, piece)))
  })
  const levelIn = (area: Rect) => entriesIn(area).filter((piece) => piece.angle === 0 && holdsMiddle(area, piece))
  for (const area of findBanded(rules, entriesIn).slice(0, MOST_BANDED)) {
    const parts = tables.filter((table) => sharedArea(table, area) > 0)
    const missed = levelIn(area).filter((piece) => !parts.some((table) => holdsMiddle(table, piece)))
    if (missed.length < 2) continue
    const found = tablesOf(levelIn(bounds([area, ...parts])))
    const isWhole =
      found.length === 1 && !tables.some((table) => !parts.includes(table) && sharedArea(table, found[0]!) > 0)
    if (isWhole) tables = [...tables.filter((table) => !parts.includes(table)), ...found]
  }
  return tables
}

/** The pieces, less the words that are in these tables' cells and the leaders between them. */
function withoutCells(pieces: Line[], tables: TableBlock[]): Line[] {
  const tablesIn = indexRects(tables)
  const used = new Set<Glyph>()
  for (const cell of tables.flatMap((table) => table.cells)) {
    for (const line of cell.lines) for (const word of line.words) for (const glyph of word.glyphs) used.add(glyph)
  }
  const isLeft = (word: Word) =>
    !used.has(word.glyphs[0]!) && !(/^[.·…]+$/.test(word.text) && tablesIn(word).length > 0)
  return pieces.flatMap((piece) => {
    const words = piece.words.filter(isLeft)
    return words.length === piece.words.length ? piece : words.length > 0 ? lineOf(words, piece) : []
  })
}
