import { type Finder, indexRects, widthOf } from '../marks/geometry.ts'
import { isRunningText } from './artwork.ts'
import { captionKind } from './captions.ts'
import { claimsRights } from './imprints.ts'
import { isRaised, noteMarkOf, opensWithNoteMark } from './text/markers.ts'
import type { Block, Line, Rule, Rules, TextBlock } from './types.ts'

/** A footnote is set under this share of the size of the text that refers to it. */
const NOTE_SIZE = 0.96
/** Notes start below this share of the page. In law journals they fill most of it. */
const NOTE_DEPTH = 0.25
/** Only running feet and page numbers lie under footnotes, and those are below this share of the page. */
const FOOT_DEPTH = 0.85
/** The notes of a page follow one another within this many of their ems. */
const NOTE_GAP = 1.3
/** The rule over the notes is at most this many of their ems above them, and this many long. */
const RULE_REACH = 2
const RULE_LENGTH = 28

/** Marks the text at the foot of a column that opens with a note's mark, stands under a short rule, or goes on from a note. */
export function markFootnotes(blocks: Block[], rules: Rules, pageHeight: number): void {
  const texts = blocks.filter((block): block is TextBlock => block.kind === 'text' && block.lines[0]!.angle === 0)
  const textSize = mainSizeOf(texts)
  const [blocksIn, rulesIn] = [indexRects(blocks), indexRects(rules.horizontal)]
  let marks: Set<string> | undefined
  const isReferredTo = (line: Line) => {
    const mark = noteMarkOf(line.text)
    if (mark) marks ??= raisedMarksOf(texts)
    return mark !== undefined && marks!.has(mark)
  }

  const low = texts.filter(
    (text) => text.role === 'paragraph' && !text.display && !captionKind(text) && text.top > pageHeight * NOTE_DEPTH,
  )
  for (const block of low.sort((a, b) => a.top - b.top)) {
    const line = block.lines[0]!
    const small = line.size < textSize * NOTE_SIZE
    const raised = opensWithNoteMark(line)
    if ((!small && !raised) || !/\p{L}{2}/u.test(line.text)) continue
    if (
      !raised &&
      !isReferredTo(line) &&
      block.top > pageHeight * FOOT_DEPTH &&
      block.lines.some(({ text }) => claimsRights(text))
    )
      continue
    const over = { ...block, top: block.top - line.size * NOTE_GAP, bottom: block.top + 1 }
    const above = blocksIn(over).filter((other) => other !== block)
    const afterNote = above.some(
      (other) => other.kind === 'text' && other.role === 'footnote' && Math.abs(other.lines[0]!.size - line.size) < 0.3,
    )
    const ruled = isUnderShortRule(block, rulesIn)
    const opens = small ? raised || ruled || isReferredTo(line) : ruled || isReferredTo(line)
    const goesOn =
      afterNote && (raised || noteMarkOf(line.text) !== undefined || above.some((note) => runsInto(note, block)))
    const isFloatsOwn = above.some((other) => other.kind === 'table' || other.kind === 'figure') && !isReferredTo(line)
    if (!goesOn && (!opens || isFloatsOwn)) continue
    const below = blocksIn({ ...block, top: block.bottom + 1, bottom: pageHeight * FOOT_DEPTH })
    const isNoteSized = (other: Block) =>
      other.kind === 'text' && (other.lines[0]!.size < line.size * 1.06 || other.lines[0]!.text.length < 5)
    // TeX sets a float at the foot under the notes.
    if (goesOn || (ruled && small && isReferredTo(line)) || below.every(isNoteSized)) block.role = 'footnote'
  }
}

/** The size of the highest text that is plentiful, which the notes may outnumber. */
function mainSizeOf(texts: TextBlock[]): number {
  const lines = new Map<number, number>()
  let all = 0
  for (const line of texts.flatMap((text) => text.lines).filter(isRunningText)) {
    const size = Math.round(line.size * 4) / 4
    lines.set(size, (lines.get(size) ?? 0) + 1)
    all++
  }
  return Math.max(0, ...[...lines].filter(([, found]) => found >= all * 0.2).map(([size]) => size))
}

/** A further paragraph of a note stands as close as its lines do. A running foot keeps its distance. */
const runsInto = (note: Block, block: TextBlock): boolean => block.top - note.bottom < block.lines[0]!.size * 0.6

function isUnderShortRule(block: TextBlock, rulesIn: Finder<Rule>): boolean {
  const { size } = block.lines[0]!
  const isShort = (rule: Rule) =>
    Math.abs(rule.left - block.left) < size * 2.5 && widthOf(rule) > size * 3 && widthOf(rule) < size * RULE_LENGTH
  const rule = rulesIn({ ...block, top: block.top - size * RULE_REACH, bottom: block.top + 1 }).find(isShort)
  // The rules of a table come in numbers.
  return rule !== undefined && !rulesIn({ ...rule, top: rule.top - size * 12, bottom: rule.top - 3 }).some(isShort)
}

/** The raised numbers and signs that follow words. */
function raisedMarksOf(texts: TextBlock[]): Set<string> {
  const marks = new Set<string>()
  for (const line of texts.flatMap((text) => text.lines)) {
    line.words.forEach(({ glyphs }, place) => {
      const from = glyphs.findIndex((glyph) => isRaised(glyph, line))
      if (from < 0 || from + place === 0) return
      const raised = glyphs.filter((glyph) => isRaised(glyph, line)).map((glyph) => glyph.text)
      for (const mark of raised.join('').split(/[,)]/)) marks.add(mark)
    })
  }
  return marks
}
