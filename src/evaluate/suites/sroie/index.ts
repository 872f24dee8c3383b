// SROIE's second task: the words of scanned receipts, in any order.
import { join, parse } from 'node:path'
import { KedgeError } from '../../../record/errors.ts'
import type { Benchmark, Output, Result, Suite, Summary } from '../../suite.ts'
import { listFiles, readText } from '../common/files.ts'
import { isPicture, readLines, SAVED_AS_TEXT, typed, wordsShown } from '../common/read-text.ts'
import { joinReasons, listed, NO_OUTPUT, quote, toResult, totalsOf } from '../common/results.ts'

const COLUMN = 'word_f1'

export const sroie: Suite = {
  definition: 'The F1 of the words of all the receipts together, in any order and in either case.',
  unit: 'percent',
  resample: 'samples',
  open,
  summarize,
}

async function open(folder: string): Promise<Benchmark> {
  const labels = new Map((await listFiles(join(folder, 'box'))).map((name) => [parse(name).name, name]))
  const samples = (await listFiles(join(folder, 'img')))
    .filter((name) => isPicture(name) && labels.has(parse(name).name))
    .map((name) => ({ id: parse(name).name, path: join(folder, 'img', name) }))
  if (samples.length === 0) {
    throw new KedgeError('not-found', `${folder} is not SROIE: it should hold img/ID.jpg, and box/ID.csv or box/ID.txt`)
  }
  const truths = new Map<string, string[]>()
  for (const { id } of samples) truths.set(id, await readLabel(join(folder, 'box', labels.get(id)!)))
  return {
    samples,
    subset: `${samples.length} receipts, scored by kedge's own rules`,
    ...SAVED_AS_TEXT,
    score: async (outputs) => [...truths].map(([id, truth]) => scoreReceipt(id, truth, outputs.get(id)?.[0])),
  }
}

async function readLabel(path: string): Promise<string[]> {
  return readLines(await readText(path), path).flatMap(({ text }) => wordsOf(text))
}

const wordsOf = (text: string): string[] => typed(text.toUpperCase()).match(/\S+/g) ?? []

function scoreReceipt(id: string, truth: string[], output: Output | undefined): Result {
  const found = wordsOf(wordsShown(output?.text ?? ''))
  const missing = [...truth]
  const extra: string[] = []
  for (const word of found) {
    if (missing.includes(word)) missing.splice(missing.indexOf(word), 1)
    else extra.push(word)
  }
  const amounts = { matched: 2 * (found.length - extra.length), words: found.length + truth.length }
  const reason = output
    ? joinReasons(listed('missing', missing.map(quote)), listed('extra', extra.map(quote)))
    : NO_OUTPUT
  return toResult(id, COLUMN, { score: amounts.words > 0 ? amounts.matched / amounts.words : 1, amounts, reason })
}

function summarize(results: readonly Result[]): Summary {
  const total = totalsOf(results)
  const overall = (100 * total('matched')) / Math.max(1, total('words'))
  return { columns: { [COLUMN]: overall }, overall }
}
