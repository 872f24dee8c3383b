// From the pieces of a slide's body to its tables, formulas and paragraphs.

import { findArt } from '../../../layout/artwork.ts'
import { findFormulas } from '../../../layout/math/display.ts'
import type { Maths } from '../../../layout/math/fold.ts'
import { findRules } from '../../../layout/rules.ts'
import { findTables } from '../../../layout/tables/index.ts'
import { markerOf } from '../../../layout/text/markers.ts'
import { bodySizeOf } from '../../../layout/text/paragraphs.ts'
import type { Block, Line, TableBlock } from '../../../layout/types.ts'
import { count, groupBy, partition } from '../../../marks/collections.ts'
import { holdsMiddle } from '../../../marks/geometry.ts'
import type { Marks } from '../../../marks/types.ts'
import { findPlainCode } from './code/plain.ts'
import { asFormula } from './equations.ts'
import { linesOf, paragraphsOf } from './text.ts'

/** A table has so many cells with text, which are this share of all. */
const [FEWEST_CELLS, FILLED] = [4, 0.6]
/** If this share of them open with a bullet, they are lists side by side. */
const BULLETED = 0.35

/** In no order. */
export function arrange(pieces: Line[], marks: Marks, maths: Maths | undefined): Block[] {
  const around = { marks, rules: findRules(marks), art: findArt(marks, pieces), bodySize: bodySizeOf(pieces) }
  const { tables: found, rest } = findTables(pieces, around)
  const [tables, mistaken] = partition(found, isTable)
  const freed = pieces.filter((piece) => !rest.includes(piece) && mistaken.some((table) => holdsMiddle(table, piece)))
  const all = linesOf([...rest, ...freed])
  const code = findPlainCode(all)
  const lines = all.filter((line) => !code.some((listing) => listing.lines.includes(line)))
  const { formulas, rest: prose } = maths ? findFormulas(lines, maths) : { formulas: [], rest: lines }
  return [...tables, ...code, ...formulas, ...paragraphsOf(prose).map((text) => asFormula(text, maths))]
}

function isTable({ cells }: TableBlock): boolean {
  const filled = cells.filter(({ lines }) => lines.length > 0)
  return (
    filled.length >= Math.max(FEWEST_CELLS, cells.length * FILLED) &&
    count([...groupBy(filled, ({ row }) => row).values()], (row) => row.length > 1) > 1 &&
    count(filled, ({ lines }) => lines.some(({ text }) => markerOf(text))) < filled.length * BULLETED
  )
}
