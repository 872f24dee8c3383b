import { scratch } from '../support/run.ts'

/** Scores one text for each sample id, and gives the summary with the results by their ids. */
export async function scoreTexts(suite, folder, texts) {
  const benchmark = await suite.open(folder)
  try {
    const outputs = Object.entries(texts).map(([id, text]) => [id, [typeof text === 'string' ? { text } : text]])
    const results = await benchmark.score(new Map(outputs))
    return { ...suite.summarize(results), results: Object.fromEntries(results.map((result) => [result.id, result])) }
  } finally {
    await benchmark.close?.()
  }
}

/** Scores a folder of saved outputs on a folder of data. Each is given as its files. */
export async function scoreSaved(suite, data, saved) {
  const [benchmark, folder] = [await suite.open(scratch(data)), scratch(saved)]
  const outputs = new Map()
  for (const sample of benchmark.samples) outputs.set(sample.id, await benchmark.savedOutputs(folder, sample))
  const results = await benchmark.score(outputs)
  return { ...suite.summarize(results), results }
}

export function pipeTable([header, ...rows]) {
  return [header, header.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n')
}

/** A file as some editors on Windows save it. */
export const windows = (text) => `\ufeff${text.replaceAll('\n', '\r\n')}\r\n\r\n`
