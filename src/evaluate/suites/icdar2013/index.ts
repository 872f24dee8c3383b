// The ICDAR 2013 table competition: whole documents, whose tables must be found and cut into cells.
import { basename, join } from 'node:path'
import { groupBy, least } from '../../../marks/collections.ts'
import { f1 } from '../../../marks/matching.ts'
import { KedgeError } from '../../../record/errors.ts'
import { toJson } from '../../../write/index.ts'
import type { Benchmark, Output, Result, Sample, Suite, Summary } from '../../suite.ts'
import { asRecord, findSaved, listFiles, parseJson, readText, savedMarkdown } from '../common/files.ts'
import { mean, NO_OUTPUT, toResult } from '../common/results.ts'
import { measureDocument } from './measures.ts'
import { foundTables, type Table, truthTables } from './tables.ts'

const PUBLISHED_DOCUMENTS = 67
const TRUTH_SUFFIX = '-str.xml'

export const icdar2013: Suite = {
  definition: "The F1 of cell adjacency, from the means of each document's precision and recall.",
  unit: 'fraction',
  resample: 'samples',
  open,
  summarize,
}

async function open(folder: string): Promise<Benchmark> {
  const files = await listFiles(folder, { recursive: true })
  const samples: Sample[] = []
  const truths = new Map<string, Table[][]>()
  for (const stem of files.filter((name) => name.endsWith('.pdf')).map((name) => name.slice(0, -'.pdf'.length))) {
    // Where the organisers saw two right readings of `us-011a.pdf`, the second is `us-011b-str.xml`.
    const names = new Set([stem, stem.replace(/(?<=\d)a$/, 'b')].map((name) => name + TRUTH_SUFFIX))
    const paths = files.filter((name) => names.has(name)).map((name) => join(folder, name))
    if (paths.length === 0) continue
    samples.push({ id: basename(stem), path: join(folder, `${stem}.pdf`) })
    truths.set(basename(stem), await Promise.all(paths.map(async (path) => truthTables(await readText(path), path))))
  }
  const { length } = samples
  if (length === 0) {
    throw new KedgeError('not-found', `${folder} is not ICDAR 2013: it should hold ID.pdf beside ID${TRUTH_SUFFIX}`)
  }
  return {
    samples,
    subset:
      length === PUBLISHED_DOCUMENTS
        ? undefined
        : `${length} documents, where the competition had ${PUBLISHED_DOCUMENTS}`,
    savedOutputs,
    filesToSave: ({ id }, { text, record }) => ({
      [`${id}.md`]: text,
      ...(record && { [`${id}.json`]: toJson(record) }),
    }),
    score: async (outputs) =>
      [...truths].flatMap(([id, readings]) => scoreDocument(id, readings, outputs.get(id)?.[0])),
  }
}

async function savedOutputs(folder: string, sample: Sample): Promise<Output[]> {
  const markdown = await savedMarkdown(folder, sample)
  const json = await findSaved(folder, sample, ['.json'])
  const record = json && asRecord(parseJson(json.text, json.path))
  return record ? [{ text: markdown[0]?.text ?? '', record }] : markdown
}

function scoreDocument(id: string, readings: Table[][], output: Output | undefined): Result[] {
  const found = output ? foundTables(output) : []
  const measured = readings.map((wanted) => measureDocument(wanted, found))
  const best = least(measured, ({ adjacency }) => -adjacency.score)!
  const failed = { score: 0, reason: NO_OUTPUT, amounts: { precision: 0, recall: 0 } }
  return Object.entries(best).map(([column, measure]) => toResult(id, column, output ? measure : failed))
}

function summarize(results: readonly Result[]): Summary {
  const columns: Record<string, number> = {}
  for (const [column, own] of groupBy(results, ({ column }) => column)) {
    const average = (name: string) => mean(own.map(({ amounts }) => amounts![name]!))
    columns[column] = f1(average('precision'), average('recall'))
  }
  return { columns, overall: columns.adjacency ?? columns.detection ?? 0 }
}
