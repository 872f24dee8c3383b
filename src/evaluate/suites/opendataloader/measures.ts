// opendataloader-bench's three measures of one page. Each gives nothing where the truth has nothing to measure.
import { indelSimilarity } from '../../../marks/edit-distance.ts'
import { lackingFrom } from '../../../marks/matching.ts'
import { descendants, type Element, parseMarkup, unwrap } from '../../metrics/markup.ts'
import { teds, tokensOf } from '../../metrics/teds.ts'
import { countNodes, type Tree, treeDistance } from '../../metrics/tree-distance.ts'
import { fitRow, type PipeDialect, pipeTablesToHtml } from '../common/pipe-tables.ts'
import { joinReasons, listed, type Measure, quote } from '../common/results.ts'
import { describeDifference } from '../common/table-cells.ts'

/** White space as Python has it: with the separators U+001C to U+001F and U+0085, and without U+FEFF. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: parsers do write these
const SPACE = /(?:[^\S\ufeff]|[\x1c-\x1f\x85])+/g
// biome-ignore lint/suspicious/noControlCharactersInRegex: Python ends a line at each of these
const LINE_END = /\r\n|[\r\v\f\x1c-\x1e\x85\u2028\u2029]/g
const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&#x27;' }

/** The benchmark's reading: no bar is escaped, cells are text, and the middle of three cells fills a wider row. */
const DIALECT: PipeDialect = {
  bar: /\|/,
  shape: (rows, width) =>
    rows.map((cells) => {
      const stretched = cells.length === 3 && width > 3 && [cells[0]!, ...Array(width - 2).fill(cells[1]), cells[2]!]
      return fitRow(stretched || cells, width).map((cell) => cell.replace(/[&<>"']/g, (sign) => ENTITIES[sign]!))
    }),
}

/** The form that every measure takes. */
export function withHtmlTables(markdown: string): string {
  return pipeTablesToHtml(markdown.replace(LINE_END, '\n'), DIALECT)
}

/** The whole text in order, markup included. */
export function nid(truth: string, found: string): Measure | undefined {
  const [wanted, given] = [collapse(truth), collapse(found)]
  if (!wanted) return undefined
  const score = indelSimilarity(wanted, given)
  if (score === 1) return { score }
  const words = (text: string) => text.replace(/<\/?t(?:able|[rdh])\b[^>]*>/g, ' ').match(/\S+/g) ?? []
  const lacking = (label: string, words: string[]) =>
    words.length > 0 ? `${words.length} ${label}: ${quote(words.join(' '))}` : ''
  const differences = joinReasons(
    lacking('words missing', lackingFrom(words(given), words(wanted))),
    lacking('extra', lackingFrom(words(wanted), words(given))),
  )
  const sizes = `wanted ${wanted.length} characters, found ${given.length}`
  return {
    score,
    reason: `${sizes}; ${differences ?? 'the words are the same, but their order or table markup is not'}`,
  }
}

/** All of a page's tables, as the children of one root. */
export function tableSimilarity(truth: string, found: string): Measure | undefined {
  const [wanted, given] = [tablesOf(truth), tablesOf(found)]
  if (wanted.length === 0) return undefined
  const together = (children: Element[]) => unwrap({ name: 'tables', attributes: {}, children }, 'thead', 'tbody')
  const score = given.length > 0 ? teds(together(wanted), together(given), cellWithTags) : 0
  if (score === 1) return { score }
  return { score, reason: describeDifference(wanted, given) }
}

/** Headings of any level, each with the text under it. */
export function headingSimilarity(truth: string, found: string): Measure | undefined {
  const [wanted, given] = [outline(truth), outline(found)]
  const [wantedTitles, givenTitles] = [titlesOf(wanted), titlesOf(given)]
  if (wantedTitles.length === 0) return undefined
  const size = Math.max(countNodes(wanted), countNodes(given))
  const score = givenTitles.length > 0 ? Math.max(0, 1 - treeDistance(wanted, given) / size) : 0
  if (score === 1) return { score }
  const differences = joinReasons(
    listed('headings missing', lackingFrom(givenTitles, wantedTitles).map(quote)),
    listed('extra', lackingFrom(wantedTitles, givenTitles).map(quote)),
  )
  return { score, reason: differences ?? 'the headings are the same, but their order or the text under them is not' }
}

function collapse(text: string): string {
  return text.replace(SPACE, ' ').replace(/^ | $/g, '')
}

/** A nested table counts twice: in its cell, and as a table. */
function tablesOf(text: string): Element[] {
  return descendants(parseMarkup(text)).filter(({ name }) => name === 'table')
}

/** Tags count as their characters, but for a `<br>`, which is a space. */
function cellWithTags(cell: Element): string {
  const parts = tokensOf(cell).map((token) => ('tag' in token ? token.tag : token.text))
  return collapse(parts.join('').replace(/<br\s*\/?>/g, ' '))
}

function outline(markdown: string): Tree {
  // Splitting at headings leaves the texts at even places, and the titles at odd ones.
  const [opening, ...rest] = markdown.split(/^#{1,6}[^\S\n](.*)$/m).map(collapse)
  const body = (content = ''): Tree[] => (content ? [{ kind: 'text', content, children: [] }] : [])
  const sections = rest.flatMap((content, place) =>
    place % 2 === 0 ? [{ kind: 'heading', content, children: body(rest[place + 1]) }] : [],
  )
  return { kind: 'page', children: [...body(opening), ...sections] }
}

function titlesOf({ children }: Tree): string[] {
  return children.filter(({ kind }) => kind === 'heading').map(({ content }) => String(content))
}
