// What a lecture offers to look up again: code, formulas, tables, charts, links and cited works.
import type { Content, Node } from '../../record/types.ts'
import { walk } from '../../record/walk.ts'
import { childrenOf } from '../../write/nodes.ts'
import { listed } from '../../write/plain.ts'
import type { Statement } from '../draft.ts'
import { type Course, isProse, type Line, type Page, startOf, wordCount } from './course.ts'
import { LABEL, purposeLabelled } from './purposes.ts'
import {
  after,
  distinct,
  evidenceOf,
  inMarks,
  keyOf,
  matchesIn,
  matchIn,
  partOf,
  type Quote,
  quoteOf,
} from './quotes.ts'
import { bareTitle } from './sections.ts'

interface Resource {
  kind: string
  /** What names it, and the node as a whole where these are its parts. */
  quotes: Quote[]
  node?: Node
  page?: Page
  /** Seconds. */
  at: number
}

/** Of one kind on one slide. The rest are steps of the same working. */
const MOST_ON_A_SLIDE = 2
const MOST_COLUMNS = 5
/** Characters. A longer line of code is cut. */
const LONGEST_CODE = 70
const DECLARES =
  /^[ \t]*((?:(?:export|public|private|static|async|pub) )*(?:def|class|function|fn|func|struct|interface|SELECT|CREATE)\b.*)/dm
const FIRST_LINE = /^\s*(\S.*)/d
const RELATES = /[=≈≤≥<>→∝≡∼⇌]|\\(?:leq?|geq?|approx|to|rightarrow|propto|equiv|sim)\b/
const ADDRESS = /\b(?:https?:\/\/|www\.|(?:github\.com|arxiv\.org|doi\.org)\/|doi: ?10\.)[^\s<>"“”，。）]*[\p{L}\d/]/giu
const YEAR = `(?:1[6-9]|20)\\d\\d`
/** A work by its authors and year, by its number in a list, or by a Chinese title's marks. */
const CITES = new RegExp(
  `\\bet al\\b|^\\[\\d+\\] \\S+ \\S|^\\p{Lu}[\\p{L}-]+, (?:\\p{Lu}\\. ?)+.*${YEAR}|^(?:\\p{Lu}\\. ?)+\\p{Lu}\\p{L}+,.*${YEAR}|^\\p{Lu}.*\\b${YEAR}\\)?[,.] (?:ch(?:apters?|\\.)|pp?\\.) ?\\d|\\bISBN\\b|\\barXiv:|《[^《》]+》|^Read .*\\b(?:chapter|ch\\.|section|pages?|pp\\.)`,
  'u',
)
const AUTHORS = new RegExp(`\\p{Lu}[\\p{L}-]+ et al\\.?,? (?:\\(${YEAR}\\)|${YEAR})|《[^《》]+》`, 'gu')
const RECOMMENDS =
  /\b((?:I (?:\w+ )?(?:recommend|suggest)|(?:please|you should|you can) read|have a look at|check out) .{0,30}\b(?:book|textbook|paper|article|chapter)\b.*)|((?:推荐|参考|阅读).{0,12}(?:《|这本书|教材|论文).*)/di
/** Words. A shorter line under "References" names no work. */
const SHORTEST_WORK = 2

export const isWork = (line: Line): boolean =>
  !line.isLabel && (CITES.test(line.text) || (line.purpose === 'reading' && wordCount(line) >= SHORTEST_WORK))

export const hasAddress = ({ text }: Quote): boolean => text.search(ADDRESS) >= 0

export function tellResources({ pages, lines, sentences }: Course): Statement[] {
  const works = lines.filter((line) => isWork(line) && (isProse(line) || !hasAddress(line)))
  const all: Resource[] = [
    ...pages.flatMap(shownOn),
    ...works.flatMap((line) => {
      const named = isProse(line) ? matchesIn(line, AUTHORS) : [purposeLabelled(line) ? after(line, LABEL) : line]
      return named.map((work) => ({ kind: 'Reading', quotes: [work], at: startOf(line) }))
    }),
    ...sentences.flatMap((sentence) => {
      const advice = matchIn(sentence, RECOMMENDS, 0)
      return advice ? [{ kind: 'Reading', quotes: [advice], at: startOf(sentence) }] : []
    }),
  ]
  const key = ({ kind, quotes, page }: Resource) =>
    `${kind} ${(quotes.length > 0 ? quotes : [page!.title!]).map(keyOf)}`
  return distinct(
    all.sort((a, b) => a.at - b.at),
    key,
  ).map(tell)
}

function tell({ kind, quotes, node, page }: Resource): Statement {
  const title = page?.title && bareTitle(page.title)
  const named = quotes.length > 0 ? `: ${listed(quotes.map(inMarks))}` : ''
  return {
    role: 'resource',
    text: `${kind}${title ? ` on ${inMarks(title)}` : ''}${named}`,
    evidence: [...evidenceOf(...quotes), ...(node ? [{ node: node.id }] : []), ...(title ? evidenceOf(title) : [])],
  }
}

function shownOn(page: Page): Resource[] {
  const at = page.time[0]
  const counts = new Map<string, number>()
  const things = (page.slide.children ?? []).flatMap(describe).filter(({ kind, quotes }) => {
    counts.set(kind, (counts.get(kind) ?? 0) + 1)
    return counts.get(kind)! <= MOST_ON_A_SLIDE && (quotes.length > 0 || page.title)
  })
  // An address in a footer counts too, once.
  const links = [...walk(page.slide.children ?? [])].flatMap((node) => {
    if (!('text' in node) || node.type === 'code' || !hasAddress({ text: node.text, pieces: [] })) return []
    const line = page.lines.find((it) => it.node === node)
    if (line && !isProse(line)) return [{ kind: isWork(line) ? 'Reading' : 'Link', quotes: [line], at }]
    return matchesIn(quoteOf(node), ADDRESS).map((address) => ({ kind: 'Link', quotes: [address], at }))
  })
  return [...things.map((it) => ({ ...it, page, at })), ...links]
}

/** Maths on a line of its own, whether or not it was read as such. */
const isEquation = ({ text }: Content): boolean => /\S ?= ?\S/.test(text) && !/\p{L}{4}|\p{sc=Han}/u.test(text)

function describe(node: Node): Pick<Resource, 'kind' | 'quotes' | 'node'>[] {
  const written = (nodes: Node[]) => nodes.flatMap((it) => ('text' in it && it.text.trim() ? quoteOf(it) : []))
  if (node.layer) return []
  switch (node.type) {
    case 'code': {
      const [start, end] = (DECLARES.exec(node.text) ?? FIRST_LINE.exec(node.text))?.indices?.[1] ?? [0, 0]
      const line = node.text.slice(start, end)
      const cut = line.length > LONGEST_CODE ? line.lastIndexOf(' ', LONGEST_CODE) : -1
      const whole: Quote = { text: node.text, pieces: [{ node, range: [0, node.text.length], at: 0 }] }
      return line ? [{ kind: 'Code', quotes: [partOf(whole, start, cut > 0 ? start + cut : end)] }] : []
    }
    case 'formula':
      return RELATES.test(node.latex) && node.text.trim() ? [{ kind: 'Formula', quotes: written([node]) }] : []
    case 'paragraph':
      return isEquation(node) ? [{ kind: 'Formula', quotes: written([node]) }] : []
    case 'table': {
      const heads = written(childrenOf(node, 'cell').filter(({ row }) => row === 0)).slice(0, MOST_COLUMNS)
      const caption = written(childrenOf(node, 'caption')).slice(0, 1)
      return [{ kind: 'Table', quotes: caption.length > 0 || heads.length < 2 ? caption : heads, node }]
    }
    case 'chart':
      return [{ kind: 'Chart', quotes: written(childrenOf(node, 'text').filter(({ role }) => role === 'title')), node }]
    case 'diagram':
      return [{ kind: 'Diagram', quotes: [], node }]
    default:
      return node.type === 'figure' || node.type === 'list' || node.type === 'listItem'
        ? (node.children ?? []).flatMap(describe)
        : []
  }
}
