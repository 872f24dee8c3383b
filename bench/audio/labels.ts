// The truth of an assembled recording, in the forms that the suites read.
import { type Placed, secondsOf, timeOf } from './samples.ts'

export interface Said extends Placed {
  text: string
  speaker?: string
  /** The name of the file that it was taken from. */
  source?: string
}

/** A recording's entry in the `labels.json` of the suite `speech`, less its `file`. */
export function transcriptOf(said: Said[], unit: 'utterances' | 'words') {
  const parts = said.map((part) => ({ text: part.text, time: timeOf(part), speaker: part.speaker, id: part.source }))
  return { text: said.map(({ text }) => text).join(' '), [unit]: parts }
}

export function toRttm(name: string, said: Said[]): string {
  const line = ({ start, samples, speaker }: Said) =>
    `SPEAKER ${name} 1 ${start.toFixed(3)} ${secondsOf(samples).toFixed(3)} <NA> <NA> ${speaker} <NA> <NA>\n`
  return said.map(line).join('')
}
