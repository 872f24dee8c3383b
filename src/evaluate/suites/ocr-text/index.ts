// Any folder of pictures, each with its transcription: the share of characters that are read rightly.
import { join, parse } from 'node:path'
import { least } from '../../../marks/collections.ts'
import { editDistance } from '../../../marks/edit-distance.ts'
import { KedgeError } from '../../../record/errors.ts'
import type { Benchmark, Output, Result, Suite, Summary } from '../../suite.ts'
import { listFiles, readText } from '../common/files.ts'
import { isPicture, SAVED_AS_TEXT, typed, wordsShown } from '../common/read-text.ts'
import { NO_OUTPUT, toResult, totalsOf } from '../common/results.ts'

const COLUMN = 'character_accuracy'

export const ocrText: Suite = {
  definition:
    "100 less the edits that turn the outputs into their transcriptions, in percent of the transcriptions' characters.",
  unit: 'percent',
  resample: 'samples',
  open,
  summarize,
}

async function open(folder: string): Promise<Benchmark> {
  const names = await listFiles(folder)
  const stems = names.filter((name) => name.endsWith('.txt')).map((name) => parse(name).name)
  const truths = new Map<string, string>()
  for (const picture of names.filter(isPicture)) {
    const own = `${parse(picture).name}-`
    const stem = least(
      stems.filter((stem) => own.startsWith(`${stem}-`)),
      (stem) => -stem.length,
    )
    if (stem !== undefined) truths.set(picture, typed(await readText(join(folder, `${stem}.txt`))))
  }
  if (truths.size === 0) {
    throw new KedgeError(
      'not-found',
      `${folder} has no transcribed pictures: it should hold ID.png or the like, and ID.txt`,
    )
  }
  return {
    samples: [...truths.keys()].map((id) => ({ id, path: join(folder, id) })),
    subset: `${truths.size} pictures, of no published benchmark`,
    ...SAVED_AS_TEXT,
    score: async (outputs) => [...truths].map(([id, truth]) => scorePicture(id, truth, outputs.get(id)?.[0])),
  }
}

function scorePicture(id: string, truth: string, output: Output | undefined): Result {
  const characters = Math.max(1, [...truth].length)
  // No picture costs more than an empty output would.
  const edits = output ? Math.min(characters, editDistance(truth, typed(wordsShown(output.text)))) : characters
  const reason = output ? `${edits} edits in ${characters} characters` : NO_OUTPUT
  return toResult(id, COLUMN, {
    score: 1 - edits / characters,
    amounts: { edits, characters },
    ...(edits > 0 && { reason }),
  })
}

function summarize(results: readonly Result[]): Summary {
  const total = totalsOf(results)
  const overall = results.length > 0 ? 100 * (1 - total('edits') / total('characters')) : 0
  return { columns: { [COLUMN]: overall }, overall }
}
