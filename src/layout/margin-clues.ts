// Weighs, from one page alone, whether a band of text near its top or bottom is a running head or foot.
import { count, least, sum } from '../marks/collections.ts'
import { bounds, middleX, overlapX, overlapY, widthOf } from '../marks/geometry.ts'
import type { Rect } from '../marks/types.ts'
import { claimsRights, hasImprint } from './imprints.ts'
import { isPageNumber, namesPage } from './page-numbers.ts'
import { isPale } from './rules.ts'
import { ENDS_SENTENCE, STARTS_LOWERCASE } from './text/characters.ts'
import { markerOf, opensWithNoteMark, sectionNumberOf } from './text/markers.ts'
import { firstGlyph, isBold } from './text/paragraphs.ts'
import { partAtGaps } from './text/pieces.ts'
import type { Block, Line, TextBlock } from './types.ts'

/** Blocks that stand level with one another near an edge of the page. */
export interface Band {
  edge: 'top' | 'bottom'
  texts: TextBlock[]
  /** How far it reaches in from the edge, as a share of the page's height, or of more if the page lies on its side. */
  depth: number
  /** Points of white space to what lies further in, and whether a rule runs through it. */
  gap: number
  ruled: boolean
  /** The furniture that was found at the other edge. */
  opposite: TextBlock[]
  /** The nearest block further in that it would run into. */
  next: Block | undefined
  /** All that lies further in, nearest first. */
  inner: Block[]
}

export interface BodyText {
  size: number
  font: string
  /** Around the running text; the page itself when there is none. */
  area: Rect
}

/** A band whose clues weigh this much is furniture. */
export const CONVINCING = 3
/** The weight of what needs no clues, such as a line number. */
export const CERTAIN = 10
/** Type under this share of the body's size is small. */
export const SMALL = 0.93

const YEAR = /\b(?:19|20)\d\d\b/
/** Notes to a table or a figure, and to the title of a paper. */
const NOTE =
  /^\W?(?:sources?|notes?|fuente|fonte|quelle|key ?words|correspond\w+|e-?mail address|received|accepted(?! for)|recibido|aceptado|abbreviations|funding|competing|acknowledge?ments?)\b|^(?:注|资料来源|資料|数据来源|出所|出典)/i
/** A note's number, in a font whose figures are drawn raised. */
const UNRAISED_MARK = /^\d{1,2}\p{Lu}\p{Ll}+ /u
export const isNote = (line: Line): boolean =>
  opensWithNoteMark(line) || NOTE.test(line.text) || UNRAISED_MARK.test(line.text)
/** What stands over a title and is a part of it. */
const DIVISION = /^(?:chap|cap[íi]t|kapitel|part|section|appendix|annex|anexo|unit|lesson|module|глава|第)/i
/** The code of a document, such as "SR-05-78". */
const CODE = /\b[A-Z]{2,}[-/.]?\d+[-/.]\d/
/** The units of a table. */
const UNITS = /^\W?(?:[单単單]位|(?:\w+ )?in (?:thousands|millions|billions))/i
const ITEM = /^(?:[•◦▪●–-] |\[\d+\] |\(?[a-z\d]{1,2}\) )\p{L}/u
const NUMBER_AT_END = /^\d{1,4} \p{Lu}|[\p{L}\d] \d{1,4}$/u
const NUMBERED_HEADING = /^(?:\d{1,2}(?:\.\d{1,2})+\.?|\d{1,2}\.|[IVX]{1,4}\.) \p{Lu}/u

/** A gap of this many ems parts the fields of a running head. */
const FIELD_GAP = 1.4

const fieldsOf = (line: Line): string[] =>
  partAtGaps(line, FIELD_GAP).map((words) => words.map(({ text }) => text).join(' '))

/** A measure has the weight at the place of the first limit that it is under, or else the last. */
interface Scale {
  limits: number[]
  weights: number[]
}

/** In shares of the page's height. A margin of an inch is 0.09. */
const DEPTH: Scale = { limits: [0.04, 0.06, 0.08, 0.1, 0.125, 0.16], weights: [3, 2.5, 2, 1, 0.5, -0.5, -1.5] }
/** In ems. Paragraphs are parted by under 1.3. */
const GAP: Scale = { limits: [0.45, 0.8, 1.3, 2.2, 5], weights: [-3, -1, 0, 0.75, 1.5, 1.75] }
/** As a multiple of the body's size. */
const SIZE: Scale = { limits: [0.78, 0.93, 1.08, 1.28, 1.6], weights: [1.5, 1, 0, -1, -3, -5] }
const ROWS: Scale = { limits: [2, 3, 4], weights: [0, -0.5, -1.25, -2.5] }
/** Type up to this many points is not large, however small the rest of its page. */
const ORDINARY_SIZE = 9.5

const graded = (value: number, { limits, weights }: Scale): number => weights[count(limits, (limit) => value >= limit)]!
const when = (holds: boolean, weight: number): number => (holds ? weight : 0)

/** The weight of a band's clues: positive for furniture, negative for the body. */
export function weigh(band: Band, body: BodyText): number {
  const lines = band.texts.toSorted((a, b) => a.left - b.left).flatMap((text) => text.lines)
  const worded = lines.filter((line) => /\p{L}{2}/u.test(line.text))
  // A bare page number is often set larger than the text.
  const size = Math.max(0, ...worded.map((line) => line.size)) || lines[0]!.size / 1.3
  const seen: Seen = {
    ...band,
    lines,
    worded,
    size,
    scale: size / (size > body.size ? Math.max(body.size, Math.min(size, ORDINARY_SIZE)) : body.size),
    rows: new Set(lines.map((line) => Math.round(line.baseline / size))).size,
    fields: lines.flatMap(fieldsOf),
    text: lines.map((line) => line.text).join(' '),
    sentence: band.texts.some(isSentence),
  }
  const clues = {
    ...cluesOfPlace(seen, body),
    ...cluesOfType(seen, body),
    ...cluesOfWords(seen),
    ...cluesOfFlow(seen, body),
  }
  return sum(Object.values(clues), (weight) => weight)
}

interface Seen extends Band {
  lines: Line[]
  /** The lines that hold more than numbers and signs. */
  worded: Line[]
  size: number
  scale: number
  rows: number
  /** The stretches of its lines between wide gaps. */
  fields: string[]
  text: string
  sentence: boolean
}

function cluesOfPlace(seen: Seen, { area, size: em }: BodyText): Record<string, number> {
  const { edge, texts, worded, size, rows, fields, inner } = seen
  const all = bounds(texts)
  const centred = all.left > area.left + em * 2.5 && Math.abs(middleX(all) - middleX(area)) < em
  const rightAligned = all.left > middleX(area) - em * 4 && all.right > area.right - em
  const isFigureNear = (block: Block) =>
    block.kind === 'figure' && overlapX(block, all) > 0 && overlapY(block, all) > -em * 2.5 && !hasPageNumber(seen)
  const spread = rows === 1 && fields.length > 1 && widthOf(all) > widthOf(area) * 0.85
  const isHead = edge === 'top' && spread && hasPageNumber(seen)
  const gap = graded(seen.gap / Math.min(em, Math.max(size, em * 0.8)), GAP)
  return {
    depth: graded(seen.depth, DEPTH),
    gap: seen.next?.kind !== 'text' || (isSetLikeNext(seen) && !isHead) ? gap : Math.max(gap, -1.5),
    ruled: when(seen.ruled, 1),
    // An address in small type takes several rows.
    rows: graded(rows, ROWS) * (seen.scale < SMALL && !seen.sentence && seen.gap > em * 2 ? 0.4 : 1),
    spread: when(spread, 0.5),
    crowded: when(fields.length > 4 * rows, -3.5),
    offMargin: rightAligned ? 1 : when(centred, edge === 'bottom' ? 1 : 0.25),
    drawnApart: when(isDrawnApart(seen, seen.lines), 1.5),
    inSeries: when(gap <= 0 && isSetLikeNext(seen) && Math.abs(seen.next!.left - all.left) < em * 2, -1),
    byFigure: when(!spread && inner.slice(0, 30).some(isFigureNear), -2),
    overTable: when(
      edge === 'top' && seen.next?.kind === 'table' && !rightAligned && (gap <= 0 || seen.scale > SMALL),
      -1,
    ),
    alone: when(inner.length === 0 && worded.length > 0 && !hasImprint(seen.text), -1.5),
  }
}

function cluesOfType(seen: Seen, body: BodyText): Record<string, number> {
  const { edge, texts, worded, scale, depth } = seen
  const likeBody = worded.some((line) => isSetAs(line, body.font, body.size))
  // No paragraph that has come over from the last page is one line with neither a small first letter nor a stop.
  const titleLike =
    edge === 'top' && seen.rows === 1 && !STARTS_LOWERCASE.test(seen.text) && !ENDS_SENTENCE.test(seen.text)
  const bold = worded.length > 0 && worded.every(isBold)
  // A line that is parted from a larger title under it heads nothing itself.
  const overTitle =
    titleLike &&
    seen.gap > seen.size * 1.3 &&
    !DIVISION.test(seen.text) &&
    seen.inner.slice(0, 6).some((block) => isTitle(block, seen.size * 1.1, body))
  const lone =
    texts.length === 1 &&
    worded.length === 1 &&
    !worded[0]!.font.monospace &&
    seen.rows === 1 &&
    seen.gap > body.size * 1.3 &&
    !seen.sentence
  return {
    // The guide words of a dictionary are large, but stand with the page number; and no title stands at the foot.
    size:
      graded(scale, SIZE) * (scale <= 1 || depth > 0.08 ? 1 : hasPageNumber(seen) ? 0.25 : edge === 'bottom' ? 0.5 : 1),
    likeBody: when(likeBody && Math.abs(bounds(texts).left - body.area.left) < body.size * 2.5, -0.75),
    unlikeBody: when(!likeBody && !bold && body.font !== '' && scale < 1.28, 0.5),
    heading: when(edge === 'top' && scale > 0.95 && bold && !overTitle, depth < 0.065 ? -0.5 : -1.25),
    overTitle: when(overTitle, 0.75),
    grey: when(worded.length > 0 && scale < 1.28 && worded.every(isGrey) && !isSetLikeNext(seen), 0.75),
    // A short line that is no heading and no sentence has no business in the body.
    lone: when(lone && (edge === 'bottom' || (titleLike && !bold && scale < 1.08)), 0.5),
    sentence: when(seen.sentence, (likeBody || isSetLikeNext(seen)) && !titleLike ? -3 : -1.5),
  }
}

/** No heading or last line interrupts a sentence, so what stands where the text runs over the edge is no part of it. */
function cluesOfFlow(seen: Seen, body: BodyText): Record<string, number> {
  const { edge, inner, rows, sentence, gap, worded } = seen
  const first = inner[0]
  if (!first || sentence || rows > 3 || worded.length === 0 || gap < body.size * 0.8) return {}
  if (STARTS_LOWERCASE.test(seen.text)) return {}
  const level = inner.slice(0, 4).filter((block) => overlapY(block, first) > 0)
  // Only the first column comes from the page before, and only the last goes on to the next.
  const column = least(level, (block) => (edge === 'top' ? block.left : -block.right))
  if (column?.kind !== 'text' || column.role !== 'paragraph' || column.lines.length < 2) return {}
  const { text, right, size } = column.lines.at(edge === 'top' ? 0 : -1)!
  if (right < column.right - size * 2 || widthOf(column) < size * 12) return {}
  if (isSetLikeNext(seen) && worded.some((line) => widthOf(line) > widthOf(column) * 0.8)) return {}
  return edge === 'top'
    ? { overSentence: when(STARTS_LOWERCASE.test(text) && /^\S+ \S+ /.test(text) && !markerOf(text), 2) }
    : { underSentence: when(/[a-zß-ÿа-я,-]$/.test(text), 1) }
}

/** A listing may reach to this share of the page's height from its edge. */
const TYPE_AREA_DEPTH = 0.08

function cluesOfWords(seen: Seen): Record<string, number> {
  const { edge, texts, lines, worded, rows, text, scale } = seen
  const openings = texts.map((block) => block.lines[0]!)
  const numbered = hasPageNumber(seen)
  const listed = /\.\.\.|…/.test(text) || sectionNumberOf(text) !== undefined
  return {
    pageNumber: when(numbered, worded.length === 0 ? 4.5 : 3.5),
    numberAtEnd: when(!numbered && !isCounted(seen) && rows === 1 && NUMBER_AT_END.test(text), 1.25),
    imprint: hasImprint(text) ? 2 : text.length < 80 && CODE.test(text) ? 1.5 : when(YEAR.test(text), 0.5),
    rights: when(claimsRights(text), 1.5),
    numberedHeading: when(scale > 0.95 && (isCounted(seen) || NUMBERED_HEADING.test(text)), -1.5),
    item: when(
      openings.some((line) => ITEM.test(line.text)),
      -3,
    ),
    note: when(edge === 'bottom' ? openings.some(isNote) : /^key ?words/i.test(text), -6),
    entry: when(
      lines.some((line) => line.entry),
      listed ? -8 : -3,
    ),
    units: when(
      lines.some((line) => UNITS.test(line.text)),
      -6,
    ),
    code: when(
      !numbered && !hasImprint(text) && seen.depth > TYPE_AREA_DEPTH && texts.every(({ role }) => role === 'code'),
      -4.5,
    ),
    wordy: when(text.length > 260, -1),
  }
}

function hasPageNumber(seen: Seen): boolean {
  if (namesPage(seen.text) && !seen.sentence) return true
  const numbers = seen.fields.filter(isPageNumber)
  return (numbers.length === 1 || isPagePair(numbers)) && seen.text.length < 200 && !isCounted(seen)
}

/** A spread has two numbers, and one may stand beside a year or a code. Other pairs are the amounts of a table's row. */
function isPagePair(numbers: string[]): boolean {
  const [first, second] = numbers.map(Number) as [number, number]
  const years = count(numbers, (number) => YEAR.test(number))
  return (
    numbers.length === 2 &&
    years < 2 &&
    (years === 1 || ![first, second].every(Number.isFinite) || [0, 1].includes(second - first))
  )
}

/** Whether a band opens with a number that stands close before its words, as that of a heading or a note does. */
function isCounted({ texts, lines: [line], fields }: Seen): boolean {
  if (texts.length > 1 || fields.length !== 2 || !/^\d{1,2}(?:\.\d*)?$/.test(fields[0]!)) return false
  const { words, size } = line!
  return words.length > 1 && words[1]!.left - words[0]!.right < size * 2
}

/** Each channel of greyed type is at least this light. */
const GREY = 100
/** A title is this many times the size of the text. */
const TITLE_SIZE = 1.15

/** Whether a block is in the type of a title, larger than the body and than `size`. */
export const isTitle = (block: Block, size: number, body: BodyText): boolean =>
  block.kind === 'text' &&
  block.lines[0]!.size > Math.max(size, body.size) * TITLE_SIZE &&
  block.lines[0]!.text.length > 8

function isGrey(line: Line): boolean {
  const { color } = firstGlyph(line)
  return isPale(color, GREY) && !isPale(color)
}

function isSetLikeNext({ edge, next, worded }: Seen): boolean {
  const line = next?.kind === 'text' ? next.lines.at(edge === 'top' ? 0 : -1) : undefined
  return line !== undefined && worded.some((own) => isSetAs(own, line.font.name, line.size))
}

export const isSetAs = (line: Line, font: string, size: number): boolean =>
  line.font.name === font && Math.abs(line.size - size) < size * 0.04

/** Whether a block reads as a sentence or the tail of one, rather than as a name. */
function isSentence({ lines }: TextBlock): boolean {
  const words = lines.flatMap((line) => line.words)
  const small = count(words, (word) => /^\p{Ll}+[,.;:]?$/u.test(word.text))
  const closed = ENDS_SENTENCE.test(lines.at(-1)!.text) && !/\bal\.$/.test(lines.at(-1)!.text)
  if (lines[0]!.text > '\u2e80') return closed || lines.some((line) => /[，。]/.test(line.text))
  if (STARTS_LOWERCASE.test(lines[0]!.text) && closed && small > 0) return true
  return small >= words.length * 0.5 && (closed ? words.length >= 3 : words.length >= 11)
}

/** Programs draw furniture before or after the body, so a foot that comes first, or a head that comes last, is no part of it. */
function isDrawnApart({ edge, inner, opposite }: Band, lines: Line[]): boolean {
  const long = inner.filter((block): block is TextBlock => block.kind === 'text' && block.lines.length > 1)
  if (long.length === 0 || firstGlyph(lines[0]!).paint === 'none') return false
  const inOrder = (block: TextBlock) =>
    lines.some((line) => (edge === 'top' ? line.last < block.lines[0]!.first : line.first > block.lines[0]!.last))
  // A head that is drawn first is apart too, if the foot follows it at once.
  const beforeFoot = (foot: TextBlock) =>
    lines[0]!.last < foot.lines[0]!.first && long.every((block) => foot.lines[0]!.first < block.lines[0]!.first)
  return !long.some(inOrder) || opposite.some(beforeFoot)
}
