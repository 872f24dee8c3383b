// The test that some cell has certain neighbours and headings.
import { least } from '../../../marks/collections.ts'
import { indelSimilarity } from '../../../marks/edit-distance.ts'
import { listed, quote } from '../common/results.ts'
import { isCloseEnough } from './search.ts'
import type { Table } from './tables.ts'
import type { DemandOf, Fault, Relation } from './tests.ts'

interface Place extends Table {
  row: number
  column: number
}

/** The texts of which one must be the wanted one. Beyond the table's edge there is nothing to check, and none fails. */
type Finder = (place: Place, wanted: string) => string[] | undefined

/** However many differences a test allows, so that no short cell matches everything. */
const LEAST_LIKENESS = 0.5

const RELATED: Record<Relation, { name: string; find: Finder }> = {
  up: { name: 'the cell above', find: neighbour(-1, 0) },
  down: { name: 'the cell below', find: neighbour(1, 0) },
  left: { name: 'the cell to the left', find: neighbour(0, -1) },
  right: { name: 'the cell to the right', find: neighbour(0, 1) },
  top_heading: { name: 'the heading above', find: topHeadings },
  left_heading: { name: 'the heading to the left', find: leftHeadings },
}

export function checkTable({ cell: wanted, related, maxDiffs }: DemandOf<'table'>, tables: Table[]): Fault {
  if (tables.length === 0) return `the cell "${wanted}" is wanted, but the output has no table`
  const reads = (text: string, expected: string) => {
    const likeness = indelSimilarity(expected, text)
    return likeness >= LEAST_LIKENESS && isCloseEnough(likeness, expected, maxDiffs)
  }
  const faultsAt = (place: Place) =>
    related.flatMap(([relation, expected]) => {
      const found = RELATED[relation].find(place, expected)
      if (!found || found.some((text) => reads(text, expected))) return []
      const instead = listed('found', [...new Set(found)].filter(Boolean).map(quote)) || 'found: nothing'
      return `${RELATED[relation].name} should be "${expected}" (${instead})`
    })
  const places = tables.flatMap((table) =>
    table.rows.flatMap((cells, row) =>
      cells.flatMap((text, column): Place[] => (reads(text, wanted) ? [{ ...table, row, column }] : [])),
    ),
  )
  const fewest = least(places.map(faultsAt), ({ length }) => length)
  if (fewest) return fewest.length === 0 ? undefined : `at the cell "${wanted}", ${fewest.join('; ')}`
  const texts = tables.flatMap(({ rows }) => rows.flat())
  const nearest = least(texts, (text) => -indelSimilarity(wanted, text))
  return `no cell reads "${wanted}"${nearest ? `; the nearest is ${quote(nearest)}` : ''}`
}

function neighbour(down: number, right: number): Finder {
  return ({ rows, row, column }) => {
    const text = rows[row + down]?.[column + right]
    return text === undefined ? undefined : [text]
  }
}

function topHeadings({ rows, row, column, headerRows, headingsOfColumn }: Place, wanted: string): string[] {
  const marked = new Set(headingsOfColumn(column))
  const above = new Set<string>()
  for (let at = 0; at < row; at++) (headerRows.has(at) ? marked : above).add(rows[at]![column]!)
  return withFallback([...marked], [...above], wanted)
}

function leftHeadings({ rows, row, column, headingsOfRow }: Place, wanted: string): string[] {
  return withFallback(headingsOfRow(row, column), rows[row]!.slice(0, column), wanted)
}

/** Plain cells stand in only when no heading has a single character in common with the wanted text. */
function withFallback(headings: string[], plainCells: string[], wanted: string): string[] {
  return headings.some((text) => indelSimilarity(wanted, text) > 0) ? headings : [...headings, ...plainCells]
}
