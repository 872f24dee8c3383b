// Textbook figures of plane geometry, annotated as in Geometry3K.
import { join, parse } from 'node:path'
import { pairBestFirst } from '../../../marks/matching.ts'
import { distance } from '../../../marks/plane.ts'
import { KedgeError } from '../../../record/errors.ts'
import type { Benchmark, Output, Result, Suite } from '../../suite.ts'
import { listFiles } from '../common/files.ts'
import { isPicture } from '../common/read-text.ts'
import { measureSets, pooledF1s, SAVED_AS_RECORD } from '../common/records.ts'
import { toResult } from '../common/results.ts'
import { factsOf, segmentKey } from './facts.ts'
import { drawingIn } from './found.ts'
import { readTruth, type Truth } from './truth.ts'

/** A point is in its place within this share of the picture's diagonal. */
const NEAR = 0.03
const DRAWN = /\.(?:pdf|svg)$/i

export const geometry: Suite = {
  definition: 'The mean of three F1s, each over all the figures together: points, segments and relations.',
  unit: 'percent',
  resample: 'samples',
  open,
  summarize: pooledF1s,
}

async function open(folder: string): Promise<Benchmark> {
  const files = await listFiles(folder)
  const samples = files
    .filter((name) => (isPicture(name) || DRAWN.test(name)) && files.includes(`${parse(name).name}.json`))
    .map((name) => ({ id: parse(name).name, path: join(folder, name) }))
  if (samples.length === 0) {
    throw new KedgeError('not-found', `${folder} is not Geometry3K: it should hold ID.png beside ID.json`)
  }
  const truths = new Map<string, Truth>()
  for (const { id } of samples) truths.set(id, await readTruth(join(folder, `${id}.json`)))
  return {
    samples,
    subset: `${samples.length} figures, scored by kedge's own rules`,
    ...SAVED_AS_RECORD,
    score: async (outputs) => [...truths].flatMap(([id, truth]) => scoreFigure(id, truth, outputs.get(id)?.[0])),
  }
}

function scoreFigure(id: string, truth: Truth, output: Output | undefined): Result[] {
  const found = drawingIn(output?.record, truth)
  const reach = Math.hypot(truth.width, truth.height) * NEAR
  const pairs = pairBestFirst(truth.points, found.points, (wanted, own) =>
    wanted.label?.replaceAll('′', "'") === own.label?.replaceAll('′', "'") ? reach - distance(wanted.at, own.at) : 0,
  )
  // A point that matches none has a name that no true one has, so that all that is said of it is wrong too.
  const names = new Map(found.points.map(({ name, label }, index) => [name, `[${label ?? ''}?${index}]`]))
  for (const pair of pairs) names.set(pair.found.name, pair.wanted.name)
  const renamed = (ids: string[]) => ids.map((each) => names.get(each) ?? each)
  const statements = found.statements.map((statement) => ({ ...statement, of: statement.of.map(renamed) }))
  const keysOf = (segments: string[][]) => [...new Set(segments.map(segmentKey))]
  const columns = {
    points: measureSets(
      truth.points.map(({ name }) => name),
      [...names.values()],
    ),
    segments: measureSets(keysOf(truth.segments), keysOf(found.segments.map(renamed))),
    relations: measureSets(factsOf(truth.statements, truth), factsOf(statements, truth)),
  }
  return Object.entries(columns).map(([column, measure]) => toResult(id, column, measure))
}
