import type { Parsed } from '../record/types.ts'
import { toRttm } from './audio/rttm.ts'
import { toMarkdown } from './markdown.ts'
import type { WriteOptions } from './nodes.ts'
import { toText } from './text.ts'

export { toMermaid } from './figures/mermaid.ts'
export { toMarkdown, toRttm, toText, type WriteOptions }

/** The whole record on one line, so that several records in a row make JSON Lines. */
export function toJson(record: Parsed): string {
  return `${JSON.stringify(record)}\n`
}

export type OutputFormat = 'md' | 'text' | 'json' | 'rttm'

export interface Writer {
  /** Without the dot. */
  extension: string
  write(record: Parsed, options?: WriteOptions): string
}

/** The output formats, by their names in `--to`. */
export const WRITERS: Readonly<Record<OutputFormat, Writer>> = {
  md: { extension: 'md', write: toMarkdown },
  text: { extension: 'txt', write: toText },
  json: { extension: 'json', write: toJson },
  rttm: { extension: 'rttm', write: toRttm },
}
