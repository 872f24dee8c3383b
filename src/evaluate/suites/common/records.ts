// What the suites share that score the nodes of a record.
import { groupBy } from '../../../marks/collections.ts'
import { lackingFrom } from '../../../marks/matching.ts'
import { toJson } from '../../../write/index.ts'
import type { Benchmark, Result, Summary } from '../../suite.ts'
import { asRecord, findSaved, parseJson } from './files.ts'
import { joinReasons, listed, type Measure, mean, totalsOf } from './results.ts'

/** A tool's saved output is a record of kedge's. */
export const SAVED_AS_RECORD: Pick<Benchmark, 'savedOutputs' | 'filesToSave'> = {
  async savedOutputs(folder, sample) {
    const saved = await findSaved(folder, sample, ['.json'])
    const record = saved && asRecord(parseJson(saved.text, saved.path))
    return record ? [{ text: '', record }] : []
  },
  filesToSave: ({ id }, { record }) => ({ [`${id}.json`]: record ? toJson(record) : '' }),
}

/** The F1 of items that match when they are equal. */
export function measureSets(wanted: string[], found: string[]): Measure {
  const [missing, extra] = [lackingFrom(found, wanted), lackingFrom(wanted, found)]
  const amounts = { matched: 2 * (wanted.length - missing.length), items: wanted.length + found.length }
  const reason = joinReasons(listed('missing', missing), listed('extra', extra))
  return { score: amounts.items > 0 ? amounts.matched / amounts.items : 1, amounts, reason }
}

/** For results of `measureSets`: each column's F1 over all the samples together, in percent, and the mean of those. */
export function pooledF1s(results: readonly Result[]): Summary {
  const columns: Record<string, number> = {}
  for (const [column, own] of groupBy(results, ({ column }) => column)) {
    const total = totalsOf(own)
    columns[column] = total('items') > 0 ? (100 * total('matched')) / total('items') : 100
  }
  return { columns, overall: mean(Object.values(columns)) }
}
