import { count } from '../../marks/collections.ts'
import { bounds, heightOf, middleY, overlapX, overlapY } from '../../marks/geometry.ts'
import { walk } from '../../record/walk.ts'
import type { DraftBlock, PageDraft } from '../draft.ts'
import { isClaim, namesIssue, namesRevision, termsIn } from '../imprints.ts'
import { CONVINCING } from '../margin-clues.ts'
import { isInMargin } from '../margins.ts'
import { isPageNumber, namesPage } from '../page-numbers.ts'
import { type BodyStyle, isProse, type Prose } from './blocks.ts'

/** Running heads alternate between left and right pages, so a match is looked for this many pages each way. */
export const REACH = 2
/** A running head keeps its height from page to page within this many points. */
const DRIFT = 6
/** What the neighbouring pages add to a block's weight: the same words at its height on one of them, or on several. */
const REPEATED = 3
const OFTEN_REPEATED = 6
/** Furniture of its size at its height, with other words, as a head that names the section has. */
const IN_SLOT = 1.5
/** Furniture at its edge on several of them, but none at its height. */
const OUT_OF_SLOT = -1.5
/** Running text or a table at its height on one of them, or on most. */
const IN_TYPE_AREA = -1.5
const OFTEN_IN_TYPE_AREA = -2.5
/** A table of more ems than this is no letterhead. */
const TALL_TABLE = 12
/** The source's own word for it. */
const TAGGED = 2.5
/** Type this many times the body's size is a title, even if the next slide has the same one. */
const TITLE_SIZE = 1.35

/** Puts running heads and feet, page and line numbers and watermarks in the furniture layer. */
export function findFurniture(pages: PageDraft[], body: BodyStyle): void {
  const byNumber = new Map(pages.map((page) => [page.number, { ...page, marginal: marginalOn(page) }]))
  for (const page of byNumber.values()) {
    const neighbours = Array.from(
      { length: REACH * 2 },
      (_, step) => page.number + step - REACH + Number(step >= REACH),
    )
      .flatMap((number) => byNumber.get(number) ?? [])
      .filter((other) => Math.abs(other.height - page.height) < page.height * 0.1)
    for (const candidate of page.marginal) {
      const { block, text } = candidate
      const repeats = [page, ...neighbours].some((near) => usesInBody(near, block, text))
        ? 0
        : count(neighbours, ({ marginal }) => marginal.some((other) => isRepeat(candidate, other)))
      const convincing = isProse(block)
        ? weightOf(block, repeats, neighbours, body) + (isTagged(block, page) ? TAGGED : 0) >= CONVINCING
        : (isLetterhead(candidate, page) && !followsText(block, neighbours)) ||
          repeats >= Math.min(2, neighbours.length || 1)
      if (convincing) block.node.layer = 'furniture'
    }
  }
}

/** A block in a margin, with all its words. */
interface Candidate {
  block: DraftBlock
  text: string
}

/** A page with more blocks than this in its margins has a table or a map there, and no running heads. */
const MOST_CANDIDATES = 60

/** The text that the page's own layout found in a margin, and the logos and boxed letterheads there. */
function marginalOn({ blocks, height }: PageDraft): Candidate[] {
  const isBoxed = ({ node, ...block }: DraftBlock) =>
    (node.type === 'figure' || node.type === 'table') &&
    isInMargin(block, height) &&
    !node.children?.some((child) => child.type === 'caption')
  return blocks
    .filter((block) => (block.look ? block.look.margin : isBoxed(block)))
    .slice(0, MOST_CANDIDATES)
    .map((block) => ({
      block,
      text: [...walk([block.node])].map((node) => ('text' in node ? node.text : '')).join(' '),
    }))
}

/** A picture within this share of the page's height from its edge is a logo or a banner, if it has no more characters. */
const LOGO_DEPTH = 0.11
const LOGO_LENGTH = 60
/** Words on a picture are a heading if text starts within this many points under it. */
const LOGO_GAP = 14

/** Whether one page shows a picture or a table in its margin to be furniture. */
function isLetterhead({ block, text }: Candidate, { width, height, blocks }: PageDraft): boolean {
  if (namesPage(text) || namesIssue(text) || namesRevision(text) || isClaim(text) || termsIn(text) > 2) return true
  // The banner of a slide holds its title.
  const atEdge = block.top > height * (1 - LOGO_DEPTH) || (block.bottom < height * LOGO_DEPTH && height > width)
  const isHeaded = (other: DraftBlock) =>
    other.top > block.top && !other.look?.margin && overlapX(block, other) > 0 && overlapY(block, other) > -LOGO_GAP
  return block.node.type === 'figure' && atEdge && text.length <= LOGO_LENGTH && !(text.trim() && blocks.some(isHeaded))
}

function weightOf(
  block: Prose,
  repeats: number,
  neighbours: (PageDraft & { marginal: Candidate[] })[],
  body: BodyStyle,
): number {
  const { size, margin } = block.look
  if (repeats > 0 && size < body.size * TITLE_SIZE) return margin!.weight + (repeats > 1 ? OFTEN_REPEATED : REPEATED)
  if (isSetAsBody(block, body) && neighbours.some((page) => hasTextAt(block, page))) return -Infinity
  const isFurniture = ({ block: { look } }: Candidate) => look !== undefined && look.margin!.weight >= CONVINCING
  const slots = neighbours.map(({ marginal }) => marginal.filter(isFurniture).map((other) => other.block))
  if (slots.flat().some((other) => isLevel(block, other))) return margin!.weight + IN_SLOT
  const elsewhere = count(slots, (others) => others.some(({ look }) => look!.margin!.edge === margin!.edge))
  const weight = margin!.weight + (elsewhere > 1 ? OUT_OF_SLOT : 0)
  const covers = (other: DraftBlock) =>
    (other.look
      ? other.look.lines > 2 && (other.look.margin?.weight ?? 0) <= 0
      : other.node.type === 'table' && heightOf(other) > size * TALL_TABLE) && overlapY(block, other) > size / 2
  const covered = count(neighbours, ({ blocks }) => blocks.some(covers))
  return weight + (covered === 0 ? 0 : covered * 2 > neighbours.length ? OFTEN_IN_TYPE_AREA : IN_TYPE_AREA)
}

/** Where other pages have their text, words in its type are text too, whatever they say. */
const isSetAsBody = ({ node, look }: Prose, body: BodyStyle): boolean =>
  Math.abs(look.size - body.size) < 0.3 && (look.font === body.font || look.bold) && !isPageNumber(node.text)

/** A letterhead is on the first page, or on all. Where an earlier page has text, a table or a picture is the body's. */
const followsText = (block: DraftBlock, neighbours: PageDraft[]): boolean =>
  neighbours.some((page) => page.number < block.page && hasTextAt(block, page))

function hasTextAt(place: DraftBlock, { blocks, height }: PageDraft): boolean {
  const isText = ({ look, node, ...area }: DraftBlock) =>
    look
      ? !look.angle && (look.margin?.weight ?? 0) < (look.lines > 1 ? CONVINCING : 1)
      : node.type === 'table' && !isInMargin(area, height)
  return overlapY(place, bounds(blocks.filter(isText))) > 0
}

/** Whether the body has the same words at the same indent, as it has "Proof." or "Example" now and then. */
function usesInBody({ blocks }: PageDraft, { left, look }: DraftBlock, text: string): boolean {
  return blocks.some(
    (other) =>
      isProse(other) &&
      !other.look.margin &&
      other.look.size === look?.size &&
      other.node.text === text &&
      Math.abs(other.left - left) < 1,
  )
}

function isTagged({ node }: DraftBlock, { tags = [] }: PageDraft): boolean {
  const [left, top, right, bottom] = node.anchors[0].box!
  const [x, y] = [(left + right) / 2, (top + bottom) / 2]
  return tags.some(({ role, box }) => role === 'furniture' && box[0] <= x && x <= box[2] && box[1] <= y && y <= box[3])
}

const isLevel = (a: DraftBlock, b: DraftBlock): boolean =>
  Math.abs(middleY(a) - middleY(b)) < DRIFT && Math.abs((a.look?.size ?? 0) - (b.look?.size ?? 0)) < 1

const NUMBERS = /\d+|^[ivxlc]+\b|\b[ivxlc]+$/g

/** Whether two blocks have the same height and words, but for a number that keeps step with the pages. */
function isRepeat(a: Candidate, b: Candidate): boolean {
  if (!isLevel(a.block, b.block) || a.block.node.type !== b.block.node.type) return false
  if (!a.block.look && overlapX(a.block, b.block) < a.block.right - a.block.left - DRIFT) return false
  const wordsOf = ({ text }: Candidate) => text.replace(NUMBERS, '').replace(/\s+/g, '')
  if (wordsOf(a) !== wordsOf(b)) return false
  const [mine, theirs] = [a, b].map(({ text }) => (text.match(/\d+/g) ?? []).map(Number)) as [number[], number[]]
  const step = b.block.page - a.block.page
  // "Exercise 3" and "Exercise 4" may keep step too, but only a head that is half convincing may differ so.
  const mayCount = (a.block.look?.margin?.weight ?? CONVINCING) > 0
  return mine.every((number) => theirs.includes(number) || (mayCount && theirs.includes(number + step)))
}
