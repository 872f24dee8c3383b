// What the suites of audio share: the labels of recordings, and what a tool heard in them.
import { dirname, extname, join } from 'node:path'
import { groupBy } from '../../../marks/collections.ts'
import { type Time, timesOf, unite } from '../../../record/time.ts'
import { walk } from '../../../record/walk.ts'
import { toJson } from '../../../write/index.ts'
import type { Benchmark, Heard, Output, Sample } from '../../suite.ts'
import { asRecord, damaged, findSaved, parseJson, readText } from './files.ts'
import { quote } from './results.ts'
import { readSegments } from './timed-formats.ts'

export type Label = { file: string } & Record<string, unknown>
type Reader = (text: string, path: string) => Heard[]

/** `id` is its path within the folder. */
export const recordingAt = (folder: string, id: string): Sample => ({ id, path: join(folder, id), isRecording: true })

/** The entries of a folder's `labels.json`, each as `truthOf` reads it. */
export async function readLabels<Truth>(
  folder: string,
  truthOf: (label: Label, path: string) => Truth,
): Promise<Map<string, Truth>> {
  const path = join(folder, 'labels.json')
  const labels = parseJson(await readText(path), path)
  if (!Array.isArray(labels) || labels.length === 0 || labels.some((label) => typeof label?.file !== 'string'))
    throw damaged(path, 'it should be a list with an entry for each recording, which "file" names')
  const truths = new Map<string, Truth>()
  for (const label of labels as Label[]) {
    if (truths.has(label.file)) throw damaged(path, `${quote(label.file)} has two entries`)
    truths.set(label.file, truthOf(label, path))
  }
  return truths
}

/** A tool's saved output is JSON, or else the first of these formats that it has. */
export function savedAs(readers: Record<string, Reader>): Pick<Benchmark, 'savedOutputs' | 'filesToSave'> {
  return {
    async savedOutputs(folder, sample) {
      const extensions = ['.json', ...Object.keys(readers)]
      const saved =
        (await findSaved(join(folder, dirname(sample.id)), sample, extensions)) ??
        (await findSaved(folder, sample, extensions))
      if (!saved) return []
      const { text, path } = saved
      const read = readers[extname(path)]
      return [read ? { text, heard: read(text, path) } : fromJson(text, path)]
    },
    filesToSave: ({ id }, { record }) => ({ [`${id}.json`]: record ? toJson(record) : '' }),
  }
}

export function fromJson(json: string, path: string): Output {
  const value = parseJson(json, path)
  const record = asRecord(value)
  const output = record ? { text: '', record } : { text: '', heard: readSegments(value, path) }
  const texts = heardIn(output).flatMap(({ text }) => text?.trim() ?? [])
  return { ...output, text: texts.join('\n') }
}

/** Nothing for a missing output. A node that has several times gives its text with the first. */
export function heardIn(output: Output | undefined): Heard[] {
  if (!output?.record) return output?.heard ?? []
  return [...walk(output.record.nodes)].flatMap((node): Heard[] => {
    if (node.type === 'sound') return timesOf(node).map((time) => ({ time, group: node.group }))
    if (node.type !== 'speech') return []
    const { text, speaker } = node
    const words = node.words?.flatMap(({ range, anchor }) =>
      anchor.time ? { offset: range[0], start: anchor.time[0] } : [],
    )
    const [time, ...later] = timesOf(node)
    return [{ text, words, time, speaker }, ...later.map((time) => ({ text: '', time, speaker }))]
  })
}

/** The time that each speaker, or each group, takes up. */
export function timesBy(heard: Heard[], keyOf: (heard: Heard) => string | undefined): Map<string, Time[]> {
  const timed = heard.filter((own) => own.time && own.time[1] > own.time[0] && keyOf(own) !== undefined)
  return new Map([...groupBy(timed, keyOf)].map(([key, own]) => [key!, unite(own.map(({ time }) => time!))]))
}
