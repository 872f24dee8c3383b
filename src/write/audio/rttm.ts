import { groupBy } from '../../marks/collections.ts'
import { timesOf, unite } from '../../record/time.ts'
import type { Parsed } from '../../record/types.ts'
import { nodesOfType } from './passages.ts'

/** Who speaks when, as NIST's Rich Transcription Time Marked lines. The file's id is its name less the extension. */
export function toRttm(record: Parsed): string {
  const file = asField(record.sources[0]?.name.replace(/(?<=.)\.[^.]*$/, '') ?? '')
  return [...groupBy(nodesOfType(record, 'speech'), ({ speaker }) => speaker)]
    .flatMap(([speaker, speech]) => unite(speech.flatMap(timesOf)).map((time) => ({ speaker, time })))
    .sort((a, b) => a.time[0] - b.time[0])
    .flatMap(({ speaker, time: [start, end] }) => {
      const length = (end - start).toFixed(3)
      // Scorers refuse a turn of no length.
      if (Number(length) === 0) return []
      return `SPEAKER ${file} 1 ${start.toFixed(3)} ${length} <NA> <NA> ${asField(speaker)} <NA> <NA>\n`
    })
    .join('')
}

const asField = (text: string): string => text.replace(/[\s\p{Cc}]+/gu, '_') || '_'
