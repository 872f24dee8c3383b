// How well `diff()` finds an edit between two charts, or two diagrams.
import { createParser } from 'kedge'
import { count, sum } from '../../src/marks/collections.ts'
import { intervalBy, span } from '../intervals.ts'
import { withEachEngine } from '../scans/support.ts'
import { type Part, table } from '../support.ts'
import { chartPairs } from './pairs/charts.ts'
import { diagramPairs } from './pairs/diagrams.ts'
import { hitsOf } from './pairs/score.ts'

/** The comparers were tuned on pairs from other seeds. */
const SEED = 2718
const PAIRS = 36

const TITLES = ['', 'Pairs', 'Exact', '95% interval', 'Precision', 'Recall', 'Unrelated, called so']

interface Result {
  isRestyled: boolean
  isExact: boolean
  /** Its first figure was called unrelated to that of another pair. */
  isApart: boolean
  hits: number
  made: number
  found: number
}

function cellsOf(results: Result[]): (string | number)[] {
  const exact = (some: Result[]) => (100 * count(some, ({ isExact }) => isExact)) / some.length
  const hitsAmong = (key: 'made' | 'found') =>
    (100 * sum(results, ({ hits }) => hits)) / (sum(results, (result) => result[key]) || 1)
  const apart = (100 * count(results, ({ isApart }) => isApart)) / results.length
  const shares = [hitsAmong('found'), hitsAmong('made'), apart].map((share) => share.toFixed(0))
  return [results.length, exact(results).toFixed(0), span(intervalBy(results, exact), 0), ...shares]
}

export const figurePairs: Part = async ({ scratch }) => {
  await withEachEngine()
  const parser = createParser()
  const rows = []
  try {
    for (const [kind, make] of Object.entries({ Charts: chartPairs, Diagrams: diagramPairs })) {
      const pairs = await make(scratch, scratch, PAIRS, SEED)
      for (const ending of ['pdf', 'png']) {
        const nodesOf = async (a: string, b: string) => (await parser.diff(`${a}.${ending}`, `${b}.${ending}`)).nodes
        const results: Result[] = []
        for (const [at, { stems, made, isRestyled }] of pairs.entries()) {
          const [comparison, ...changes] = await nodesOf(...stems)
          const [stranger] = await nodesOf(stems[0], pairs[(at + 1) % PAIRS]!.stems[0])
          const hits = hitsOf(made, changes)
          const isExact = comparison.verdict !== 'unrelated' && hits === made.length && hits === changes.length
          results.push({
            isRestyled,
            isExact,
            hits,
            made: made.length,
            found: changes.length,
            isApart: stranger.verdict === 'unrelated',
          })
        }
        for (const isRestyled of [false, true]) {
          const own = results.filter((result) => result.isRestyled === isRestyled)
          rows.push([`${kind}, ${ending.toUpperCase()}, ${isRestyled ? 'another' : 'one'} program`, ...cellsOf(own)])
        }
      }
    }
  } finally {
    await parser.close()
  }
  return { 'diff-figures': table([TITLES, ...rows]) }
}
