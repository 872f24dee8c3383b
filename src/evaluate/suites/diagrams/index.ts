// Flowcharts and diagrams of relations, each beside the graph that it was drawn from.
import { join, parse } from 'node:path'
import { groupBy } from '../../../marks/collections.ts'
import { KedgeError } from '../../../record/errors.ts'

import type { Benchmark, Output, Result, Sample, Suite, Summary } from '../../suite.ts'
import { listFiles, parseJson, readText } from '../common/files.ts'
import { isPicture } from '../common/read-text.ts'
import { SAVED_AS_RECORD } from '../common/records.ts'
import { mean, NO_OUTPUT, toResult, totalsOf } from '../common/results.ts'
import { measureGraph } from './measures.ts'
import { asGraph, type Graph, graphIn } from './truth.ts'

/** The columns that are no F1 of edges. */
const DETAILS = ['edge_labels', 'shapes', 'groups']

export const diagrams: Suite = {
  definition:
    'The mean, over producers and formats, of the F1 of edges with their direction and the texts at their ends.',
  unit: 'percent',
  resample: 'samples',
  open,
  summarize,
}

/** `graphviz-012.png` counts in `graphviz_png`. */
function columnOf(file: string): string {
  const { name, ext } = parse(file)
  return `${name.replace(/[-_ ]*\d+$/, '') || 'edges'}_${ext.slice(1).toLowerCase()}`
}

async function open(folder: string): Promise<Benchmark> {
  const files = new Set(await listFiles(folder))
  const truthOf = (file: string) => `${parse(file).name}.json`
  const samples = [...files]
    .filter((file) => (isPicture(file) || /\.(pdf|svg)$/i.test(file)) && files.has(truthOf(file)))
    .map((file): Sample => ({ id: file, path: join(folder, file), columns: [columnOf(file), ...DETAILS] }))
  if (samples.length === 0) {
    throw new KedgeError('not-found', `${folder} has no diagrams: it should hold ID.png, .pdf or .svg beside ID.json`)
  }
  const truths = new Map<string, Graph>()
  for (const { id } of samples) {
    const path = join(folder, truthOf(id))
    truths.set(id, asGraph(parseJson(await readText(path), path), path))
  }
  return {
    samples,
    subset: `${samples.length} diagrams, scored by kedge's own rules`,
    ...SAVED_AS_RECORD,
    score: async (outputs) => [...truths].flatMap(([id, truth]) => scoreDiagram(id, truth, outputs.get(id)?.[0])),
  }
}

function scoreDiagram(id: string, truth: Graph, output: Output | undefined): Result[] {
  const { edges, ...details } = measureGraph(truth, graphIn(output?.record?.nodes ?? []))
  return [
    toResult(id, columnOf(id), output ? edges : { ...edges, reason: NO_OUTPUT }),
    ...Object.entries(details).map(([column, measure]) => toResult(id, column, measure)),
  ]
}

function summarize(results: readonly Result[]): Summary {
  const edges: Record<string, number> = {}
  const details: Record<string, number> = {}
  for (const [column, own] of groupBy(results, ({ column }) => column)) {
    const total = totalsOf(own)
    if (total('all') > 0) (DETAILS.includes(column) ? details : edges)[column] = (100 * total('right')) / total('all')
  }
  return { columns: { ...edges, ...details }, overall: mean(Object.values(edges)) }
}
