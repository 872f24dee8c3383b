import { count, median } from '../../marks/collections.ts'
import { bounds, type Finder, heightOf, indexRects, middleY, overlapX, widthOf } from '../../marks/geometry.ts'
import type { Rect } from '../../marks/types.ts'
import { isRunningText } from '../artwork.ts'
import { SOURCE } from '../captions.ts'
import { ENDS_SENTENCE, STARTS_LOWERCASE } from '../text/characters.ts'
import { isLoneMarker, opensWithNoteMark } from '../text/markers.ts'
import type { Line, Rule } from '../types.ts'
import { findChains } from './chains.ts'
import { levelsOf } from './entries.ts'
import { lastOwnLevel } from './last-row.ts'
import { framingRules, isCaption, leadsIn, nextLevel, type Page } from './search.ts'
import { withHeader } from './titles.ts'
import { isAmount, isDatum } from './values.ts'

/** So many lines in a row that have no neighbour end a table. */
const MOST_LONE_LINES = 14
/** A table's titles take up to so many levels. */
const MOST_TITLE_LEVELS = 5
/** A lone bold line this many times the size of a table's text is the next heading, and no title of a group of rows. */
const HEADING_SIZE = 1.15
/** Type that differs from a table's by more than this share is of another size. */
const SIZE_STEP = 0.05
/** In ems: the least room between the last rule of one table and the first of the next, and between their texts. */
const RULES_APART = 0.8
const TABLES_APART = 2.4
/** The spaces of a justified line differ by less than this many ems. */
const EQUAL_GAPS = 0.15
/** More words than this at equal distances are no row, wherever they stand. */
const LOOSE_WORDS = 3
/** These keep the work linear: searches made again on a page, and looks at the average piece. */
const MOST_RETRIES = 8
const MOST_VISITS = 12

/**
 * Offers `accept` the pieces of each area in which gaps line up from row to row. The pieces that it returns are in
 * no later area.
 */
export function visitRegions(
  pieces: Line[],
  rulesIn: Finder<Rule>,
  { width, height }: Pick<Page, 'width' | 'height'>,
  accept: (pieces: Line[]) => Line[],
): void {
  const level = pieces.filter((piece) => piece.angle === 0)
  const piecesIn = indexRects(level)
  const rows = findChains(level, piecesIn)
  if (rows.length < 2) return
  const chains = new Map(rows.flatMap((row) => row.map((piece) => [piece, row] as const)))
  const page: Page = { piecesIn, rulesIn, chains, width, height, taken: new Set(), steps: level.length * MOST_VISITS }
  const tried = new Set<Line>()
  let retries = MOST_RETRIES
  for (const seed of rows.sort((a, b) => a[0]!.baseline - b[0]!.baseline)) {
    if (seed.some((piece) => tried.has(piece) || page.taken.has(piece)) || !opensTable(seed)) continue
    if (page.steps < 0) return
    const levels = growDown(seed, page)
    if (count(levels, (members) => members.length > 1) < 2) continue
    const members = withHeader(levels, page)
    const accepted = accept(members)
    for (const piece of accepted) page.taken.add(piece)
    // What is no table as a whole may hold one that starts at a rule.
    const area = bounds(members)
    const rules =
      accepted.length < members.length * 0.8 && retries-- > 0
        ? framingRules({ ...area, top: seed[0]!.bottom }, seed[0]!.size, page)
        : []
    const end = Math.min(...rules.map((rule) => rule.top))
    for (const piece of members) if (piece.baseline < end) tried.add(piece)
  }
}

/** A list's item, a numbered heading or a loosely set line of prose opens no table. */
function opensTable(level: Line[]): boolean {
  return !isNumberedFormula(level) && !isItem(level) && !isLooseProse(level) && !isCaption(level)
}

const isNumberedFormula = (level: Line[]): boolean =>
  level.some((piece) => piece.font.math) && /^\([A-Z]?[\d.]+[a-z]?\)$/.test(level.at(-1)!.text)

const isItem = ([first, second, third]: Line[]): boolean =>
  second !== undefined &&
  !third &&
  isLoneMarker(first!.text) &&
  !isAmount(second.text) &&
  second.left - first!.right < first!.size * 4

function isLooseProse(level: Line[]): boolean {
  const narrow = gapsOf(level).every((gap) => widthOf(gap) < level[0]!.size * 1.6)
  const words = level.flatMap((piece) => piece.words)
  return narrow && words.length >= 5 && count(words, ({ text }) => STARTS_LOWERCASE.test(text)) * 2 > words.length
}

const gapsOf = (level: Line[]): Rect[] =>
  level
    .slice(1)
    .map((piece, index) => ({ left: level[index]!.right, top: piece.top, right: piece.left, bottom: piece.bottom }))

/** The levels from `seed` down, as far as their gaps line up. */
function growDown(seed: Line[], page: Page): Line[][] {
  const levels = [seed]
  const { size } = seed[0]!
  let area = bounds(seed)
  const rightEnd = rightEndOf(area, size, page)
  let rows = [seed]
  let kept = 1
  for (;;) {
    if (levels.length <= MOST_TITLE_LEVELS && !rows.flat().some(({ text }) => isDatum(text)))
      area = withLabelColumn(area, size, page)
    const next = nextLevel(area, levels.at(-1)!, 1, page)
    if (!next) break
    page.steps -= next.length
    if (page.steps < 0) break
    const level = next.filter((piece) => piece.left < Math.max(rightEnd, area.right))
    const last = rows.at(-1)!
    const ratio = median(level.map((piece) => piece.size)) / Math.max(size, last[0]!.size)
    const isLarge = ratio > (level.length > 2 ? 1.8 : 1.35)
    const isHeading = kept > 2 && level.length === 1 && level[0]!.font.bold && ratio > HEADING_SIZE
    if (isHeading || isCaption(level) || isLarge) break
    const [above, line] = [bounds(levels.at(-1)!), bounds(level)]
    const rules = framingRules({ ...area, top: middleY(above), bottom: middleY(line) }, size, page)
    const underRule = rules.length > 0
    if (kept > 2 && startsAfresh(level, last, rules, line.top - above.bottom)) break
    if (kept > 2 && levels.length > kept && leadsIn(levels.at(-1)!, level)) break
    // The page's own text is larger than a table's.
    if (underRule && kept > 2 && ratio > 1.08 && (level.some(isRunningText) || isLooseProse(level))) break
    if (kept > 2 && level.length === 1 && isAfterword(level[0]!, ratio)) break
    const cells = levelsOf(level)
      .flat()
      .sort((a, b) => a.left - b.left)
    const mayEnd = cells.length > LOOSE_WORDS || (underRule && last.some(({ text }) => isDatum(text)))
    if (kept > 2 && mayEnd && isJustified(cells)) break
    const crossed = count(gapsOf(last), (gap) =>
      cells.some((piece) => piece.left < gap.left + 1 && piece.right > gap.right - 1),
    )
    const isRow =
      level.some((piece) => page.chains.has(piece)) &&
      sharesGap(cells, rows) &&
      !(crossed > 0 && (isItem(cells) || isLooseProse(cells)))
    const isClose = levels.length === kept && kept > 1 && !underRule && line.top - above.bottom < size * 0.6
    const mayBeTitle = isClose && !ENDS_SENTENCE.test(level.at(-1)!.text)
    if (!isRow && !mayBeTitle && endsTable(cells, area, crossed, levels.length - kept)) break
    levels.push(level)
    if (isRow) {
      rows = [...rows.slice(-2), cells]
      area = bounds([area, line])
      kept = levels.length
    } else if (levels.length - kept > MOST_LONE_LINES) break
  }
  return levels.slice(0, lastOwnLevel(levels, kept, area, page))
}

/** Where a table ends that has a rule over its titles. That rule may span one group only, so those under them count too. */
function rightEndOf(titles: Rect, size: number, page: Page): number {
  const rules = framingRules({ ...titles, top: titles.top - size * 2.5, bottom: titles.bottom + size * 4 }, size, page)
  const roof = rules.findLast(({ top }) => top <= titles.top)
  return roof ? Math.max(roof.right, ...rules.map(({ top, right }) => (top > titles.top ? right : 0))) : Infinity
}

/** Titles stand over the amounts alone, but the rule under them runs on over the labels. */
function withLabelColumn(titles: Rect, size: number, page: Page): Rect {
  const rule = framingRules(
    { ...titles, top: titles.bottom - size / 4, bottom: titles.bottom + size },
    size,
    page,
  ).find(({ right }) => Math.abs(right - titles.right) < size * 3)
  return rule ? { ...titles, left: Math.min(titles.left, rule.left) } : titles
}

/** Whether a lone line under a table's rows is a note to it, or the page's next sentence. `ratio` is its size over theirs. */
function isAfterword(line: Line, ratio: number): boolean {
  if (ratio < 1 - SIZE_STEP) return opensWithNoteMark(line) || SOURCE.test(line.text)
  return ratio > 1 + SIZE_STEP && isRunningText(line) && !line.font.bold && /[.:]$/.test(line.text)
}

/** Whether titles follow amounts after a closing rule, and then another rule or much white space. */
function startsAfresh(level: Line[], last: Line[], rules: Rule[], space: number): boolean {
  const { size } = level[0]!
  if (
    rules.length === 0 ||
    level.length < 2 ||
    level.some(({ text }) => isDatum(text)) ||
    !last.some(({ text }) => isDatum(text))
  )
    return false
  return heightOf(bounds(rules)) > size * RULES_APART || space > size * TABLES_APART
}

/** Whether words in small letters stand at equal distances, as in a loose line of justified prose. */
function isJustified(level: Line[]): boolean {
  const gaps = gapsOf(level).map(widthOf)
  return (
    gaps.length >= 2 &&
    count(level.slice(1), ({ text }) => /^\p{Ll}{2}/u.test(text)) >= Math.max(2, gaps.length * 0.6) &&
    Math.max(...gaps) - Math.min(...gaps) < level[0]!.size * EQUAL_GAPS
  )
}

function sharesGap(level: Line[], rows: Line[][]): boolean {
  const gaps = rows.flatMap(gapsOf)
  return gapsOf(level).some((gap) => gaps.some((other) => overlapX(gap, other) > level[0]!.size * 0.2))
}

/** Whether a line that is no row is prose, rather than a wrapped cell or a section's title. */
function endsTable(level: Line[], area: Rect, crossed: number, lone: number): boolean {
  const line = bounds(level)
  const { size } = level[0]!
  if (!level.some(isRunningText) && widthOf(line) < size * 20) return false
  if (line.left < area.left - size * 2 && line.right > area.left + size * 4)
    return crossed > 0 || line.right > area.right
  if (crossed === 0) return false
  return (
    widthOf(line) > widthOf(area) * 0.75 ||
    ENDS_SENTENCE.test(level.at(-1)!.text) ||
    (lone > 0 && widthOf(line) > widthOf(area) * 0.5)
  )
}
