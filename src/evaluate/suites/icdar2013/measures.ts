// ICDAR 2013's two measures of one document. Both go by content, so that Markdown and records are on the same terms.
import { sum } from '../../../marks/collections.ts'
import { f1, lackingFrom, pairBestFirst } from '../../../marks/matching.ts'
import { joinReasons, listed, type Measure, quote } from '../common/results.ts'
import { describeShape } from '../common/table-cells.ts'
import { keyOfRelation, type Relation, relationsOf } from './relations.ts'
import type { Table } from './tables.ts'

interface Studied extends Table {
  words: string[]
  relations: Relation[]
}

/** A table of the truth with the one that was found for it. Either may be alone. */
interface Pair {
  wanted?: Studied
  found?: Studied
}

/** How much of a pair was wanted, found, and both; and what to say when these differ. */
interface Tally {
  wanted: number
  found: number
  right: number
  details: string[]
}

/** Characters of a cell that a reason shows. */
const SHOWN_OF_CELL = 24

export function measureDocument(wanted: Table[], found: Table[]): { detection: Measure; adjacency: Measure } {
  const pairs = pairTables(wanted.map(study), found.map(study))
  return { detection: measure(pairs, tallyCharacters), adjacency: measure(pairs, tallyRelations) }
}

function study(table: Table): Studied {
  const text = table.cells.map((cell) => cell.text).join(' ')
  const words =
    text
      .normalize('NFKC')
      .toLowerCase()
      .match(/\p{L}+|\p{N}+/gu) ?? []
  return { ...table, words, relations: relationsOf(table.cells) }
}

function pairTables(wanted: Studied[], found: Studied[]): Pair[] {
  const pairs = pairBestFirst(wanted, found, (a, b) => {
    if (a.page && b.page && a.page !== b.page) return 0
    const tally = tallyCharacters({ wanted: a, found: b })
    return tally.right / (tally.wanted + tally.found)
  })
  return [
    ...wanted.map((table) => pairs.find((pair) => pair.wanted === table) ?? { wanted: table }),
    ...found.filter((table) => !pairs.some((pair) => pair.found === table)).map((table) => ({ found: table })),
  ]
}

function tallyCharacters(pair: Pair): Tally {
  const [wanted, found] = [pair.wanted?.words ?? [], pair.found?.words ?? []]
  const [missing, extra] = [lackingFrom(found, wanted), lackingFrom(wanted, found)]
  const size = (words: string[]) => sum(words, ({ length }) => length)
  const show = (label: string, words: string[]) =>
    words.length > 0 ? `${words.length} words ${label}: ${quote(words.join(' '))}` : ''
  const details = [show('missing', missing), show('extra', extra)]
  return { wanted: size(wanted), found: size(found), right: size(wanted) - size(missing), details }
}

function tallyRelations(pair: Pair): Tally {
  const [wanted, found] = [pair.wanted?.relations ?? [], pair.found?.relations ?? []]
  const [missing, extra] = [lackingFrom(found, wanted, keyOfRelation), lackingFrom(wanted, found, keyOfRelation)]
  const show = ({ from, direction, to }: Relation) =>
    `${quote(from.slice(0, SHOWN_OF_CELL))} ${direction} ${quote(to.slice(0, SHOWN_OF_CELL))}`
  const details = [listed('relations missing', missing.map(show)), listed('extra', extra.map(show))]
  return { wanted: wanted.length, found: found.length, right: wanted.length - missing.length, details }
}

function measure(pairs: Pair[], tallyOf: (pair: Pair) => Tally): Measure {
  const tallies = pairs.map(tallyOf)
  const total = (field: 'wanted' | 'found' | 'right') => sum(tallies, (tally) => tally[field])
  // Finding nothing has no precision to be rewarded for, unless nothing was wanted.
  const share = (whole: number) => (whole > 0 ? total('right') / whole : Number(total('wanted') + total('found') === 0))
  const [precision, recall] = [share(total('found')), share(total('wanted'))]
  const faults = pairs.map((pair, index) => explain(pair, tallies[index]!))
  const pages = pairs.flatMap(({ wanted, found }, index) => (faults[index] && (wanted ?? found)!.page) || [])
  const reason = faults.filter(Boolean).join('\n') || undefined
  return { score: f1(precision, recall), reason, pages: [...new Set(pages)], amounts: { precision, recall } }
}

function explain({ wanted, found }: Pair, tally: Tally): string | undefined {
  if (tally.right === tally.wanted && tally.right === tally.found) return undefined
  const { page, cells } = (wanted ?? found)!
  const opening = quote(cells.map(({ text }) => text).join(' '))
  const place = page ? `page ${page}: ` : ''
  if (!found) return `${place}missed the ${describeShape(cells)} table ${opening}`
  if (!wanted) return `${place}found a ${describeShape(cells)} table that the truth lacks: ${opening}`
  const shapes = `${place}wanted ${describeShape(cells)}, found ${describeShape(found.cells)}`
  return joinReasons(shapes, `${tally.right} of ${tally.wanted} right`, ...tally.details)
}
