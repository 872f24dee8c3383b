// Pairing what was wanted with what was found.
import { least, sum } from './collections.ts'

/** One to one, the best pairs first. Only pairs whose merit is above 0 are made. */
export function pairBestFirst<Wanted, Found>(
  wanted: readonly Wanted[],
  found: readonly Found[],
  meritOf: (wanted: Wanted, found: Found) => number,
): { wanted: Wanted; found: Found; merit: number }[] {
  const candidates = wanted
    .flatMap((a, row) => found.map((b, column) => ({ row, column, merit: meritOf(a, b) })))
    .filter(({ merit }) => merit > 0)
  const [rows, columns] = [new Set<number>(), new Set<number>()]
  const chosen = candidates
    .sort((a, b) => b.merit - a.merit)
    .filter(({ row, column }) => !rows.has(row) && !columns.has(column) && rows.add(row) && columns.add(column))
  return chosen.map(({ row, column, merit }) => ({ wanted: wanted[row]!, found: found[column]!, merit }))
}

/**
 * The greatest sum of merits, which are 0 or more, when each row is paired with at most one column and each column
 * with at most one row. By the Hungarian method: each row in turn takes the cheapest path to a free column.
 */
export function bestTotal(merits: readonly (readonly number[])[]): number {
  const width = merits[0]?.length ?? 0
  if (width === 0) return 0
  if (merits.length > width) return bestTotal(merits[0]!.map((_, column) => merits.map((row) => row[column]!)))
  const rowPrices = new Float64Array(merits.length)
  const columnPrices = new Float64Array(width + 1)
  // The extra column is where each new row sets out from.
  const owners = new Int32Array(width + 1).fill(-1)
  for (let row = 0; row < merits.length; row++) {
    const slack = new Float64Array(width).fill(Infinity)
    const cameFrom = new Int32Array(width)
    const reached = new Set<number>()
    let column = width
    owners[width] = row
    while (owners[column] !== -1) {
      reached.add(column)
      const owner = owners[column]!
      const open = [...slack.keys()].filter((next) => !reached.has(next))
      for (const next of open) {
        const cost = -merits[owner]![next]! - rowPrices[owner]! - columnPrices[next]!
        if (cost < slack[next]!) [slack[next], cameFrom[next]] = [cost, column]
      }
      column = least(open, (next) => slack[next]!)!
      const step = slack[column]!
      for (const own of reached) {
        rowPrices[owners[own]!]! += step
        columnPrices[own]! -= step
      }
      for (const next of open) slack[next]! -= step
    }
    for (; column !== width; column = cameFrom[column]!) owners[column] = owners[cameFrom[column]!]!
  }
  return sum([...merits[0]!.keys()], (column) => merits[owners[column]!]?.[column] ?? 0)
}

/** The items that the others lack, in order. An item that stands twice needs two of its kind. */
export function lackingFrom<Item>(
  others: readonly Item[],
  items: readonly Item[],
  keyOf: (item: Item) => string = String,
): Item[] {
  const stock = new Map<string, number>()
  for (const key of others.map(keyOf)) stock.set(key, (stock.get(key) ?? 0) + 1)
  return items.filter((item) => {
    const key = keyOf(item)
    const left = stock.get(key) ?? 0
    stock.set(key, left - 1)
    return left <= 0
  })
}

export function f1(precision: number, recall: number): number {
  return precision + recall > 0 ? (2 * precision * recall) / (precision + recall) : 0
}
