// How well `diff()` finds an edit between two charts, or two diagrams.
import { createParser } from 'kedge'
import { count, sum } from '../../src/marks/collections.ts'
import { withEachEngine } from '../scans/support.ts'
import { type Part, table } from '../support.ts'
import { chartPairs } from './pairs/charts.ts'
import { diagramPairs } from './pairs/diagrams.ts'
import { hitsOf } from './pairs/score.ts'

/** The comparers were tuned on pairs from other seeds. */
const SEED = 2718
const PAIRS = 36

const percent = (part: number, all: number): string => ((100 * part) / (all || 1)).toFixed(0)

export const figurePairs: Part = async ({ scratch }) => {
  await withEachEngine()
  const parser = createParser()
  const rows = []
  try {
    for (const [kind, make] of Object.entries({ Charts: chartPairs, Diagrams: diagramPairs })) {
      const pairs = await make(scratch, scratch, PAIRS, SEED)
      for (const ending of ['pdf', 'png']) {
        const nodesOf = async (a: string, b: string) => (await parser.diff(`${a}.${ending}`, `${b}.${ending}`)).nodes
        const results = []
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
          const hits = sum(own, (result) => result.hits)
          rows.push([
            `${kind}, ${ending.toUpperCase()}, ${isRestyled ? 'another' : 'one'} program`,
            own.length,
            percent(
              count(own, ({ isExact }) => isExact),
              own.length,
            ),
            percent(
              hits,
              sum(own, ({ found }) => found),
            ),
            percent(
              hits,
              sum(own, ({ made }) => made),
            ),
            percent(
              count(own, ({ isApart }) => isApart),
              own.length,
            ),
          ])
        }
      }
    }
  } finally {
    await parser.close()
  }
  return { 'diff-figures': table([['', 'Pairs', 'Exact', 'Precision', 'Recall', 'Unrelated, called so'], ...rows]) }
}
