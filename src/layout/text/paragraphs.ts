import { commonest, count, splitWhere } from '../../marks/collections.ts'
import { bounds, type Finder, indexRects, middleX, overlapX, overlapY, widthOf } from '../../marks/geometry.ts'
import type { Glyph, Rect } from '../../marks/types.ts'
import { breaksFormula } from '../math/glyphs.ts'
import type { Line, Rules, TextBlock } from '../types.ts'
import { readsLeftwards } from './bidi.ts'
import { ENDS_SENTENCE, STARTS_LOWERCASE, UNSPACED_SCRIPT } from './characters.ts'
import { isTypewritten, splitListings } from './listings.ts'
import { follows, markerOf, opensWithNoteMark, sectionNumberOf } from './markers.ts'
import { findStacks, sameSize } from './stacks.ts'

/** Baselines up to this far apart are single-spaced. */
const SINGLE_LEADING = 1.55
/** Leading this many times its neighbours' is the space between paragraphs. */
const LEADING_STEP = 1.17
/** No sentence runs on over this many times the usual leading. */
const FAR_LEADING = 1.7
/** A shift of this many ems is an indent. */
export const INDENT = 0.6
/** A gap of this many ems within a line is a tab. */
const TAB = 2.5

export const textBlockOf = (lines: Line[], role: TextBlock['role'] = 'paragraph'): TextBlock => {
  const { left, top, right, bottom } = bounds(lines)
  return { left, top, right, bottom, kind: 'text', role, lines }
}

export const firstGlyph = (line: Line): Glyph => line.words[0]!.glyphs[0]!
export const lastGlyph = (line: Line): Glyph => line.words.at(-1)!.glyphs.at(-1)!

/** The size of most of the text. */
export const bodySizeOf = (lines: Line[]): number =>
  commonest(
    lines,
    (line) => Math.round(line.size * 4) / 4,
    (line) => line.text.length,
  ) || 10

/** Groups lines into paragraphs and blocks of code. */
export function findParagraphs(lines: Line[], rules: Rules, floats: Rect[] = []): TextBlock[] {
  const level = lines.filter((line) => line.angle === 0)
  const stacks = findStacks(level, rules)
  const page = {
    leadings: usualLeadings(stacks),
    bodySize: bodySizeOf(level),
    leftwards: readsLeftwards(level),
    floatsIn: indexRects(floats),
  }
  const hasCode = !isTypewritten(level)
  const blocks = stacks
    .flatMap((stack) => (hasCode ? splitListings(stack) : { lines: stack, listing: false }))
    .flatMap(({ lines, listing }) =>
      listing ? textBlockOf(lines, 'code') : splitStack(lines, page).map((paragraph) => textBlockOf(paragraph)),
    )
  return [...blocks, ...turnedParagraphs(lines.filter((line) => line.angle !== 0))]
}

/** For each size of type, in whole points, the usual distance between the lines of a running sentence. */
function usualLeadings(stacks: Line[][]): Map<number, number> {
  const seen = new Map<number, number[]>()
  for (const stack of stacks) {
    stack.forEach((line, index) => {
      const previous = stack[index - 1]
      if (!previous || widthOf(previous) < previous.size * 10 || ENDS_SENTENCE.test(previous.text)) return
      if (!STARTS_LOWERCASE.test(line.text) && !UNSPACED_SCRIPT.test(line.text[0]!)) return
      const leading = Math.round((line.baseline - previous.baseline) * 2) / 2
      seen.get(Math.round(line.size))?.push(leading) ?? seen.set(Math.round(line.size), [leading])
    })
  }
  return new Map([...seen].map(([size, leadings]) => [size, commonest(leadings, (leading) => leading)!]))
}

interface PageHabits {
  leadings: Map<number, number>
  bodySize: number
  leftwards: boolean
  /** Figures and tables, which text may wrap around. */
  floatsIn: Finder<Rect>
}

/** Cuts a stack of lines where paragraphs start. */
function splitStack(seen: Line[], page: PageHabits): Line[][] {
  // Arabic and Hebrew are judged in a mirror.
  const stack = page.leftwards ? seen.map((line) => ({ ...line, left: -line.right, right: -line.left })) : seen
  // Most lines of an index end in a page number.
  const indexed =
    stack.length > 3 && count(stack, ({ text }) => /[ ,–-]\d{1,4}$/.test(text.slice(-6))) > stack.length * 0.6
  const outdent = hangingEdgeOf(stack)
  const paragraphs = splitWhere(stack, (line, paragraph, index) => {
    const previous = paragraph.at(-1)!
    if (breaksFormula(previous)) return false
    if (isSpacedApart(stack, index, page)) return true
    const around = bounds(stack.slice(Math.max(0, index - 3), index + 3))
    const centred = isCentredPair(previous, line)
    const { end, pushed } = page.leftwards
      ? { end: around.right, pushed: false }
      : measureOf(previous, line, around, page)
    const room = centred ? widthOf(around) - widthOf(previous) : end - previous.right
    const full = room < openingWidth(line) + previous.size * (centred ? 4 : 1.2)
    const closed = ENDS_SENTENCE.test(previous.text)
    const shift = centred || pushed ? 0 : (line.left - previous.left) / line.size

    if (previous.entry || isStrayNumber(previous, line) || (index === 1 && isRunningHead(previous))) return true
    if (line.entry)
      return sectionNumberOf(line.text) !== undefined || shift < -INDENT || widthOf(previous) < widthOf(line) * 0.6
    if (indexed && shift < INDENT * 3 && /\d$/.test(previous.text) && !/^\d/.test(line.text)) return true
    if (line.left < outdent && !BROKEN_WORD.test(previous.text)) return true
    if ((closed || !full) && opensWithNoteMark(line) && opensWithNoteMark(paragraph[0]!)) return true
    if (closed && areNextNotes(paragraph[0]!, line)) return true
    if (paragraph.length === 1 && !closed && markerOf(previous.text) && followsList(stack, index)) return true
    if (paragraph.length === 1 && KEYED.test(line.text) && KEYED.test(previous.text)) return true
    if (closed && opensWithTerm(line, paragraph)) return true
    if (
      endsInTag(previous, around) &&
      (shift > INDENT ? !line.font.italic && !line.font.monospace : endsInTag(line, around))
    )
      return true
    if (opensItem(line, paragraph, shift, closed || !full) || endsItem(line, paragraph, page)) return true
    if (!closed && (STARTS_LOWERCASE.test(line.text) || BROKEN_WORD.test(previous.text) || dangles(previous))) {
      const isLabel = paragraph.length === 1 && isBold(previous) && !isBold(line)
      return !full && (isLabel || changesStyle(previous, line)) && room > widthOf(around) * 0.3
    }
    if (changesStyle(previous, line) && (closed || !full || paragraph.length <= 2)) return true
    if (Math.abs(shift) > INDENT && paragraph.length > 1 && (closed || shift < 0 || !full)) return true
    if (full) return closed && shift > INDENT && isFirstLine(stack, index, around)
    // No line of a bold sentence is so much shorter than the next.
    const stub = paragraph.length === 1 && !centred && room > widthOf(line) * 0.6
    if (stub && isBold(line) && line.size <= page.bodySize * 1.05) return true
    // A title is broken wherever its author likes.
    const display = line.size > page.bodySize * 1.15 || (isBold(line) && isBold(previous))
    return closed || !(display || centred || /[,&]$/.test(previous.text))
  })
  let at = 0
  return paragraphs.map((paragraph) => paragraph.map(() => seen[at++]!))
}

/** Whether an indented line under a full one opens a paragraph, rather than hangs from an entry. */
function isFirstLine(stack: Line[], index: number, around: Rect): boolean {
  const [previous, line, next] = stack.slice(index - 1, index + 2) as [Line, Line, Line?]
  if (!next || next.left >= line.left - line.size * INDENT || markerOf(previous.text)) return false
  const runsOn = !ENDS_SENTENCE.test(line.text) && STARTS_LOWERCASE.test(next.text)
  return runsOn || previous.left > around.left + line.size * INDENT
}

/** Whether a sentence starts left of a list whose items keep clear of that margin. */
function followsList(stack: Line[], index: number): boolean {
  const [before, item, line] = [stack[index - 2], stack[index - 1]!, stack[index]!]
  const edge = line.left + line.size * INDENT
  return item.left > edge && before !== undefined && before.left > edge && /^\p{Lu}\p{Ll}/u.test(line.text)
}

/** Whether two lines open with the numbers of notes that follow one another, though these are not raised. */
function areNextNotes(...lines: [Line, Line]): boolean {
  const [one, next] = lines.map(({ text }) => Number(/^(\d{1,3}) ?\p{Lu}/u.exec(text)?.[1]))
  return next === one! + 1 && Math.abs(lines[0].left - lines[1].left) < lines[0].size * INDENT
}

/** Text keeps up to this many ems from a figure that it wraps around. */
const WRAP_GAP = 2

/** Where a line had to end, and whether a figure has pushed it, or the next line, to the right. */
function measureOf(line: Line, next: Line, around: Rect, { floatsIn }: PageHabits): { end: number; pushed: boolean } {
  const gap = line.size * WRAP_GAP
  const floats = floatsIn({ ...around, top: line.top - gap, bottom: next.bottom + gap / 2 })
  const ends = floats.filter((float) => float.left >= line.right).map((float) => float.left - gap / 2)
  const start = Math.max(line.left, next.left)
  return {
    end: Math.min(around.right, ...ends),
    pushed:
      floats.some((float) => float.right <= start && float.right > start - gap && float.left < around.left + gap) &&
      Math.abs(line.left - next.left) > gap * 1.5,
  }
}

/** A line such as "Due date: 2 June". */
const KEYED = /^[A-Z][A-Za-z .-]{1,20}: \S/
const BROKEN_WORD = /\p{L}-$/u
const SMALL_WORD =
  /^(?:the|of|and|to|in|an?|for|by|with|or|that|from|as|de|del|des|du|la|le|les|el|los|y|et|der|die|das|und)$/

/** Whether a long line ends in a word that no sentence or title ends in. */
const dangles = ({ words }: Line): boolean => words.length > 4 && SMALL_WORD.test(words.at(-1)!.text)

/** In a list of references or terms, whose later lines are indented: the place left of which a line opens an entry. */
function hangingEdgeOf(stack: Line[]): number {
  if (stack.length < 5) return -Infinity
  const { left, right } = bounds(stack)
  const edge = left + stack[0]!.size * INDENT
  let hung = 0
  for (let at = 1; at < stack.length; at++) {
    const [previous, line] = [stack[at - 1]!, stack[at]!]
    const full = right - previous.right < openingWidth(line) + previous.size
    if (!full || ENDS_SENTENCE.test(previous.text)) continue
    if (line.left > edge) hung += Number(previous.left < edge && line.left < left + line.size * 5)
    else if (STARTS_LOWERCASE.test(line.text) || UNSPACED_SCRIPT.test(line.text[0]!)) return -Infinity
  }
  return hung >= 2 ? edge : -Infinity
}

/** Whether one of two lines is a page number that was set too close to the text. */
function isStrayNumber(a: Line, b: Line): boolean {
  return Math.abs(a.left - b.left) > a.size * 5 && (/^\d{1,4}$/.test(a.text) || /^\d{1,4}$/.test(b.text))
}

/** Whether a line has a number at one end, far from its words, as a running head has. */
function isRunningHead({ words, size }: Line): boolean {
  const isApart = (at: number, gapAt: number) =>
    words[gapAt]!.left - words[gapAt - 1]!.right > size * TAB * 2 && /^\d{1,4}$/.test(words[at]!.text)
  return words.length > 1 && (isApart(0, 1) || isApart(words.length - 1, words.length - 1))
}

/** Whether a line opens with a term in a font of its own, where and as its paragraph did. */
function opensWithTerm(line: Line, [opening]: Line[]): boolean {
  const { font } = firstGlyph(line)
  return (
    font === firstGlyph(opening!).font &&
    (font.bold || font.monospace || font.italic) &&
    font !== lastGlyph(line).font &&
    /^\p{L}|^[-\\.]/u.test(line.text) &&
    Math.abs(line.left - opening!.left) < line.size * 0.2
  )
}

/** Whether a line is full only because a tab pushes its last words to the margin, as a date or a label. */
function endsInTag({ words, size, right }: Line, around: Rect): boolean {
  if (around.right - right > size * 0.5) return false
  const isTab = (at: number) => at > 0 && words[at]!.left - words[at - 1]!.right > size * TAB
  const tab = words.findLastIndex((_, at) => isTab(at))
  return tab > 0 && words.length - tab <= 4 && !isTab(tab - 1) && words.length > 2
}

function isSpacedApart(stack: Line[], index: number, { leadings }: PageHabits): boolean {
  const leadingAt = (at: number) =>
    stack[at] && stack[at - 1] ? stack[at].baseline - stack[at - 1]!.baseline : Infinity
  const [previous, line] = [stack[index - 1]!, stack[index]!]
  const leading = leadingAt(index)
  // Tall symbols push lines apart without leaving white space.
  if (line.top - previous.bottom < line.size * 0.2) return false
  const usual = leadings.get(Math.round(line.size))
  const beside = Math.min(leadingAt(index - 1), leadingAt(index + 1))
  // A running head is no start of the sentence that the page opens in.
  const isStub = index === 1 && widthOf(previous) < widthOf(line) * 0.6 && /^\p{Lu}/u.test(previous.text)
  const runsOn =
    (STARTS_LOWERCASE.test(line.text) && !ENDS_SENTENCE.test(previous.text) && !isStub) || dangles(previous)
  if (leading > Math.max(beside, line.size) * (runsOn ? 1.4 : LEADING_STEP) + 0.3) return true
  if (leading > (usual ?? Infinity) * FAR_LEADING) return true
  if (leading <= line.size * SINGLE_LEADING || runsOn) return false
  // Fonts for Chinese and Japanese ask for more leading than the Latin text of their page has.
  if (leading < line.size * 2 && Math.abs(leading - beside) < 0.5 && UNSPACED_SCRIPT.test(line.text[0]!)) return false
  if (usual !== undefined && leading <= usual * LEADING_STEP) return false
  return usual !== undefined || leading > line.size * 1.75 || ENDS_SENTENCE.test(previous.text)
}

/** How much room the start of a line would have needed on the line before. */
function openingWidth(line: Line): number {
  return UNSPACED_SCRIPT.test(line.text[0]!) ? line.size * 1.5 : widthOf(line.words[0]!)
}

function isCentredPair(a: Line, b: Line): boolean {
  return Math.abs(middleX(a) - middleX(b)) < a.size * 0.25 && Math.abs(a.left - b.left) > a.size * INDENT
}

function opensItem(line: Line, paragraph: Line[], shift: number, afterBreak: boolean): boolean {
  const marker = markerOf(line.text)
  if (!marker) return false
  const current = markerOf(paragraph[0]!.text)
  if (current && (follows(current, marker) || (shift > INDENT && marker.counts?.includes(1)))) return true
  if (current?.counts && marker.counts && isTabbedAlike(line, paragraph[0]!)) return true
  if (!marker.counts && !/^[-–—*·∙⋅→»>§]/.test(marker.text)) return true
  // "in Section" may wrap before "3. Then", and an initial may open a line of names.
  return (
    (afterBreak && !(/^[A-Z]\.$/.test(marker.text) && shift > -INDENT && marker.text !== 'A.')) ||
    (shift < -INDENT && (paragraph.length > 1 || current !== undefined))
  )
}

/** Whether a line stands out from an item's text, after more than the usual leading, as the proviso to several items does. */
function endsItem(line: Line, paragraph: Line[], { leadings }: PageHabits): boolean {
  const { words, text } = paragraph[0]!
  const usual = leadings.get(Math.round(line.size)) ?? Infinity
  const isSpaced = line.baseline - paragraph.at(-1)!.baseline > usual * LEADING_STEP
  return isSpaced && markerOf(text) !== undefined && line.left < (words[1]?.left ?? 0) - line.size * INDENT
}

/** Whether the words after two markers start at one tab stop, further on than a space would have put them. */
function isTabbedAlike(...lines: [Line, Line]): boolean {
  const [one, other] = lines.map(({ words: [marker, next], size }) =>
    next && next.left - marker!.right > size * INDENT ? next.left / size : Number.NaN,
  )
  return Math.abs(one! - other!) < INDENT / 2
}

export const isBold = (line: Line): boolean => line.font.bold && firstGlyph(line).font.bold && lastGlyph(line).font.bold

/** Whether one line is all in a style that the other does not meet it with, as a heading and its text are. */
function changesStyle(previous: Line, line: Line): boolean {
  const [end, start] = [lastGlyph(previous), firstGlyph(line)]
  if (previous.font === line.font && end.color === start.color) return false
  if ((isBold(previous) && !start.font.bold) || (isBold(line) && !end.font.bold)) return true
  const uniform = (of: Line) =>
    firstGlyph(of).font === of.font && lastGlyph(of).font === of.font && firstGlyph(of).color === lastGlyph(of).color
  const differs = end.font.name !== start.font.name || end.color !== start.color
  const shorter = widthOf(previous) < widthOf(line) ? previous : line
  return (
    differs && start.paint === 'ink' && uniform(shorter) && Math.abs(widthOf(previous) - widthOf(line)) > line.size * 2
  )
}

/** Turned text further apart than this many ems belongs to different things, such as the axes of two charts. */
const TURNED_REACH = 12

/** Turned lines make a paragraph when they were drawn one after another, side by side. */
function turnedParagraphs(lines: Line[]): TextBlock[] {
  return splitWhere(lines, (line, paragraph) => {
    const previous = paragraph.at(-1)!
    const leading = line.baseline - previous.baseline
    const alongside = Math.max(overlapX(line, previous), overlapY(line, previous)) > 0
    return (
      line.angle !== previous.angle ||
      !alongside ||
      Math.min(overlapX(line, previous), overlapY(line, previous)) < -line.size * TURNED_REACH ||
      leading < 0 ||
      leading > line.size * SINGLE_LEADING ||
      !sameSize(previous, line)
    )
  }).map((paragraph) => textBlockOf(paragraph))
}
