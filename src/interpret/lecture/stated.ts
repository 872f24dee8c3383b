// What a lecture states outright under a label such as "Homework", or aloud in words such as "for homework".
import type { Statement } from '../draft.ts'
import type { Course } from './course.ts'
import { HAS_TASK, type Purpose } from './purposes.ts'
import { type Quote, quoting } from './quotes.ts'
import { hasAddress, isWork } from './resources.ts'

export interface Cues {
  purpose: Purpose
  spoken: RegExp
  /** Of the spoken sentences. */
  most: number
  /** Takes the last of those, and not the first. */
  isLate?: boolean
}

/** Lines. More are on the slide to be read. */
const MOST_LINES = 8
const FEWEST_TERMS = 2

/** A slide's lines say it more shortly, so the talk is quoted only where there are none. What is quoted joins `told`. */
export function stated(role: string, cues: Cues, { lines, sentences }: Course, told: Set<Quote>): Statement[] {
  const { purpose, spoken, most, isLate } = cues
  const under = lines.filter((line) => {
    const isNested = line.parent?.node.type === 'listItem' && !line.parent.isLabel
    return line.purpose === purpose && !line.isLabel && !isNested && !isWork(line) && !hasAddress(line)
  })
  // What else stands on the slide of a task is its data.
  const tasks = under.filter(({ text }) => purpose === 'exercise' && (/[?？]$/.test(text) || HAS_TASK.test(text)))
  const shown = under.length > MOST_LINES && tasks.length > 0 ? tasks : under
  const said = sentences.filter((it) => it.terms.length >= FEWEST_TERMS && !told.has(it) && spoken.test(it.text))
  for (const quote of [...shown, ...said]) told.add(quote)
  const quotes = shown.length > 0 ? shown.slice(0, MOST_LINES) : isLate ? said.slice(-most) : said.slice(0, most)
  return quotes.map((quote) => quoting(role, quote))
}
