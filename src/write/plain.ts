import type { Content } from '../record/types.ts'
import { toUnicodeScript } from './inline/scripts.ts'

/** A text with its raised and lowered numbers kept apart from the others, so that 10³ does not read as 103. */
export function plain({ text, spans = [] }: Content): string {
  let written = ''
  let at = 0
  for (const { type, range } of spans.toSorted((a, b) => a.range[0] - b.range[0])) {
    if ((type !== 'superscript' && type !== 'subscript') || range[0] < at) continue
    const script = text.slice(...range)
    if (!/\d/.test(script)) continue
    const marked = `${type === 'superscript' ? '^' : '_'}(${script})`
    written += text.slice(at, range[0]) + (toUnicodeScript(script, type) ?? marked)
    at = range[1]
  }
  return written + text.slice(at)
}

export const oneLine = (content: Content): string => plain(content).replace(/\s+/g, ' ').trim()

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1)

/** Such as 'A, B and C'. */
export const listed = (items: readonly string[]): string =>
  [items.slice(0, -1).join(', '), items.at(-1)].filter(Boolean).join(' and ')

/** By its sound: an hourglass, an HP laptop, a unicycle, a UPS truck. */
export function withArticle(noun: string): string {
  const isSpelt = /^[A-Z](?:[A-Z]+\b|-)/.test(noun)
  const isOpen = isSpelt ? /^[AEFHILMNORSX]/.test(noun) : /^(?!uni[cfot]|eu)(?:[aeiou]|hour)/i.test(noun)
  return `${isOpen ? 'an' : 'a'} ${noun}`
}
