// Words of a slide or of the talk, which know where they stand.
import { groupBy } from '../../marks/collections.ts'
import { jointOf } from '../../record/spoken.ts'
import type { Claim, Content, Node, Range } from '../../record/types.ts'
import { sliceOf } from '../../write/nodes.ts'
import { capitalised, oneLine } from '../../write/plain.ts'
import type { Uttered } from '../../write/video/words.ts'
import type { Statement } from '../draft.ts'

export interface Quote {
  /** On one line. */
  text: string
  /** `at` is where each starts in `text`. */
  pieces: { node: Node & Content; range: Range; at: number }[]
}

const onOneLine = (text: string): string => text.replace(/\s/g, ' ')

export const quoteOf = (node: Node & Content): Quote =>
  partOf({ text: onOneLine(node.text), pieces: [{ node, range: [0, node.text.length], at: 0 }] }, 0)

export function quoteOfWords(words: readonly Uttered[]): Quote {
  let text = ''
  const pieces = [...groupBy(words, ({ node }) => node)].map(([node, own]) => {
    const range: Range = [own[0]!.range[0], own.at(-1)!.range[1]]
    const written = onOneLine(node.text.slice(...range))
    text += (text && jointOf(text, written)) + written
    return { node, range, at: text.length - written.length }
  })
  return { text, pieces }
}

/** Without the spaces at its ends. */
export function partOf({ text, pieces }: Quote, from: number, to = text.length): Quote {
  const part = text.slice(from, to).trim()
  const start = from + text.slice(from, to).indexOf(part)
  const end = start + part.length
  const kept: Quote['pieces'] = []
  for (const { node, range, at } of pieces) {
    const first = Math.max(start, at)
    const last = Math.min(end, at + range[1] - range[0])
    if (first < last) kept.push({ node, range: [range[0] + first - at, range[0] + last - at], at: first - start })
  }
  return { text: part, pieces: kept }
}

/** What a group of a pattern with the flag `d` matches in it. */
export function matchIn(quote: Quote, pattern: RegExp, group = 1): Quote | undefined {
  const range = pattern.exec(quote.text)?.indices?.[group]
  const part = range && partOf(quote, ...range)
  return part?.text ? part : undefined
}

export const matchesIn = (quote: Quote, pattern: RegExp): Quote[] =>
  [...quote.text.matchAll(pattern)]
    .map(({ 0: { length }, index }) => partOf(quote, index, index + length))
    .filter(({ text }) => text !== '')

/** Without what a pattern matches at its start, unless that is all. */
export function after(quote: Quote, lead: RegExp): Quote {
  const rest = partOf(quote, lead.exec(quote.text)?.[0].length ?? 0)
  return rest.text ? rest : quote
}

/** Without what a pattern matches at its end. */
export const without = (quote: Quote, ending: RegExp): Quote => partOf(quote, 0, ending.exec(quote.text)?.index)

/** As it stands in a claim. */
export const worded = ({ text, pieces: [first, second] }: Quote): string =>
  oneLine(first && !second ? sliceOf(first.node, first.range) : { text })

export const inMarks = (quote: Quote): string => `“${worded(quote)}”`

export const evidenceOf = (...quotes: Quote[]): Claim['evidence'] =>
  quotes.flatMap(({ pieces }) => pieces.map(({ node, range }) => ({ node: node.id, range })))

/** Words from the middle of a spoken sentence get a capital. */
const opened = (quote: Quote): string =>
  quote.pieces[0]?.node.type === 'speech' && /^[a-z]+\b/.test(quote.text) ? capitalised(worded(quote)) : worded(quote)

export const quoting = (role: string, quote: Quote): Statement => ({
  role,
  text: role === 'term' ? worded(quote) : opened(quote),
  evidence: evidenceOf(quote),
  basis: 'quoted',
})

/** The same for two texts that differ only in case, spaces and punctuation. */
export const keyOf = ({ text }: { text: string }): string => text.toLowerCase().replace(/[^\p{L}\p{M}\p{N}+#]+/gu, '')

/** The first of those that share a key. */
export function distinct<Item>(items: readonly Item[], key: (item: Item) => string): Item[] {
  const seen = new Set<string>()
  return items.filter((item) => seen.size < seen.add(key(item)).size)
}
