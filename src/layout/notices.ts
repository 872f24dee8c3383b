// What a publisher adds to a first page, which is too long or too deep to be a running head: a masthead over the title,
// and small print under the text.
import { sum } from '../marks/collections.ts'
import { heightOf, middleY, overlapX } from '../marks/geometry.ts'
import { captionKind } from './captions.ts'
import { hasImprint, isClaim, namesIssue, termsIn } from './imprints.ts'
import { type BodyText, isNote, isSetAs, isTitle, SMALL } from './margin-clues.ts'
import { isPageNumber } from './page-numbers.ts'
import { markerOf } from './text/markers.ts'
import type { Block, TextBlock } from './types.ts'

/** Small print starts below this share of the page; if it is no smaller than the text, below the second. */
const SMALL_PRINT_TOP = 0.62
const NOTICE_TOP = 0.78
const MOST_LINES = 16
/** Blocks in one type belong together up to this gap, in ems. */
const NOTICE_GAP = 2
/** Small print has this many terms of licences or addresses, and one more if it is no smaller than the text. */
const FEWEST_TERMS = 2
/** A masthead ends above this share of the page, and the title starts above the second. */
const MASTHEAD_BOTTOM = 0.24
const TITLE_TOP = 0.4
/** A title has this many characters, which a section's heading seldom has. */
const TITLE_LENGTH = 24
/** A journal's name is up to this many times the size of the title. What is larger is the title of the page. */
const NAME_SIZE = 1.2
const MOST_MASTHEAD_LINES = 4
/** A page with more blocks than this near an edge has a table or a map there. */
const MOST_BLOCKS = 40

const textOf = ({ lines }: TextBlock): string => lines.map((line) => line.text).join(' ')
const sizeOf = ({ lines }: TextBlock): number => lines[0]!.size
const isPlain = (block: Block): block is TextBlock =>
  block.kind === 'text' && block.role !== 'code' && !captionKind(block) && !block.lines[0]!.entry

/** Notes and items are the author's. */
const mayBeAdded = (block: Block): block is TextBlock =>
  isPlain(block) && !isNote(block.lines[0]!) && !markerOf(block.lines[0]!.text)

/** The licences, disclaimers and addresses that end a column. `blocks` lacks the running feet. */
export function findSmallPrint(blocks: Block[], height: number, body: BodyText): TextBlock[] {
  const low = blocks.filter((block) => block.bottom > height * SMALL_PRINT_TOP).sort((a, b) => b.top - a.top)
  const found = new Set<TextBlock>()
  for (const [at, block] of low.slice(0, MOST_BLOCKS).entries()) {
    if (!mayBeAdded(block) || found.has(block) || sizeOf(block) > body.size * 1.08) continue
    const inColumn = (other: Block) => overlapX(other, block) > 0
    const under = low.slice(0, at).filter(inColumn)
    const isSlight = (other: Block) =>
      other.kind === 'text'
        ? isPlain(other) && (other.lines.length === 1 || sizeOf(other) < sizeOf(block) * 1.1)
        : other.kind === 'figure' && heightOf(other) < height * 0.1
    if (!under.every(isSlight)) continue
    const small = sizeOf(block) < body.size * SMALL
    const fits = (texts: TextBlock[]) =>
      texts.every((text) => text.top > height * (small ? SMALL_PRINT_TOP : NOTICE_TOP)) &&
      sum(texts, (text) => text.lines.length) <= MOST_LINES
    const rest = under.filter(mayBeAdded).filter((other) => other.role !== 'footnote')
    if (!fits([block, ...rest])) continue
    const over = low.slice(at + 1).find(inColumn)
    const text = textOf(block)
    const number = over?.kind === 'text' && isPageNumber(textOf(over)) ? over : undefined
    // A paragraph may speak of licences too, so in the text's own type only white space sets a notice apart.
    const isNear = over !== undefined && over !== number && block.top - over.bottom < sizeOf(block) * NOTICE_GAP
    const apart = !isNear || !(isSetAsBody(block, body) || isSetLike(over, block))
    // A reference may end in a DOI, and a note may speak of permission.
    const certain = isClaim(text) && (apart || /^(?:©|copyright)/i.test(text))
    const worded =
      apart &&
      block.role !== 'footnote' &&
      termsIn(text) > 0 &&
      termsIn([block, ...rest.filter((other) => sizeOf(other) < sizeOf(block) * 1.1)].map(textOf).join(' ')) >=
        FEWEST_TERMS + Number(!small)
    if (!certain && !worded) continue
    for (const part of [block, ...rest]) found.add(part)
    if (number) found.add(number)
  }
  return [...found]
}

const isSetAsBody = ({ lines }: TextBlock, { font, size }: BodyText): boolean =>
  lines.some((line) => isSetAs(line, font, size))

const isSetLike = (over: Block, { lines: [line] }: TextBlock): boolean =>
  over.kind === 'text' && isSetAs(over.lines.at(-1)!, line!.font.name, line!.size)

/** The name, issue and identifiers of a journal, over the title of a paper. `head` is the running head. */
export function findMasthead(blocks: Block[], head: TextBlock[], height: number, body: BodyText): TextBlock[] {
  const high = blocks.filter((block) => block.top < height * TITLE_TOP).filter(isPlain)
  if (high.length > MOST_BLOCKS) return []
  const isShort = (text: TextBlock) => text.lines.length <= MOST_MASTHEAD_LINES
  const issues = [...high, ...head].filter(
    (text) =>
      text.bottom < height * MASTHEAD_BOTTOM &&
      isShort(text) &&
      mayBeAdded(text) &&
      text.lines.some((line) => namesIssue(line.text)),
  )
  for (const issue of issues.sort((a, b) => b.bottom - a.bottom)) {
    const title = high.find(
      (text) => text.top > middleY(issue) && isTitle(text, sizeOf(issue), body) && textOf(text).length >= TITLE_LENGTH,
    )
    if (!title) continue
    const over = high.filter(
      (text) => overlapX(text, title) > 0 && text.top < issue.bottom && text.bottom < title.top + sizeOf(title),
    )
    if (!over.every(isShort)) continue
    // Under a larger title, there may be authors too.
    if (over.some((text) => sizeOf(text) >= sizeOf(title) * NAME_SIZE))
      return over.filter((text) => issues.includes(text))
    return over.filter(mayBeAdded).filter((text) => overlapX(text, issue) > 0 || hasImprint(textOf(text)))
  }
  return []
}
