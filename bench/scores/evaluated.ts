// Scores through the command `kedge eval`.
import { mkdtempSync, writeFileSync } from 'node:fs'
import { join, parse } from 'node:path'
import type { Scorecard } from '../../src/evaluate/evaluation.ts'
import { CLI, execute, table } from '../support.ts'

/** What follows `kedge eval`. */
export type Call = [suite: string, data: string, ...flags: string[]]
export type Row = [title: string, score: Scorecard]

export async function evaluated(call: Call): Promise<Scorecard> {
  return JSON.parse(await execute([process.execPath, CLI, 'eval', ...call, '--to', 'json']))
}

/** Runs kedge once, and gives the folder of its outputs. */
export async function ownPredictions(call: Call, scratch: string): Promise<string> {
  const folder = mkdtempSync(join(scratch, 'own-'))
  const { missing, incomplete } = await evaluated([...call, '--save-predictions', folder])
  const [failed] = [...missing, ...incomplete]
  if (failed) throw new Error(`kedge failed on ${failed.sample}: ${failed.reason}`)
  return folder
}

/** Gives a folder with each file's text, under its own name with this extension. */
export function savedPredictions(
  files: string[],
  texts: (string | undefined)[],
  extension: string,
  scratch: string,
): string {
  const folder = mkdtempSync(join(scratch, 'rival-'))
  for (const [at, file] of files.entries()) {
    if (texts[at] === undefined) throw new Error(`a rival failed on ${file}, so its score would be too low`)
    writeFileSync(join(folder, parse(file).name + extension), texts[at])
  }
  return folder
}

/** A folder of outputs on the whole set, and on each half. */
export async function rowsByHalf(title: string, call: Call, predictions: string): Promise<Row[]> {
  const on = (...half: string[]) => evaluated([...call, '--predictions', predictions, ...half])
  return [
    [`**${title}**`, await on()],
    ['tune half', await on('--half', 'tune')],
    ['held-out half', await on('--half', 'held-out')],
  ]
}

export function intervalTable(rows: Row[]): string {
  const names = Object.keys(rows[0]![1].columns)
  const show = (value: number) => value.toFixed(1)
  return table([
    ['', ...names, '95% interval of the F1'],
    ...rows.map(([title, { columns, interval }]) => [
      title,
      ...names.map((name) => show(columns[name]!)),
      interval.map(show).join('–'),
    ]),
  ])
}
