import { connectedGroups, count, least, splitWhere } from '../../marks/collections.ts'
import { type Finder, heightOf, indexRects, middleY, widthOf } from '../../marks/geometry.ts'
import { alter } from '../../marks/glyphs.ts'
import type { Rect } from '../../marks/types.ts'
import type { Line, Rule, Rules } from '../types.ts'
import { ENDS_SENTENCE, HAS_WORD, STARTS_LOWERCASE } from './characters.ts'
import { isTypewritten } from './listings.ts'
import { isLoneMarker } from './markers.ts'
import { joinLines, lineOf } from './pieces.ts'
import { sharesLine } from './runs.ts'
import { sameSize } from './stacks.ts'
import { wordOf } from './words.ts'

/** A piece this many ems wide could be a line of a column of text. */
const COLUMN_WIDTH = 7
/** This many lines that start at one place make the edge of a column. */
const EDGE_LINES = 3
/** The widest gaps, in ems, that are closed: between pieces drawn apart, and after a list marker. */
const STRAY_GAP = 1.1
const MARKER_GAP = 5
/** Justifying a narrow column opens spaces of up to this many ems. */
const LOOSE_GAP = 2
/** A listing's comment may be set in the text's own type. */
const COMMENT = /^(?:#|\/[/*]|;|%|--) /

/** Joins the pieces of each line, but never across a gutter or a vertical rule. */
export function joinPieces(pieces: Line[], rules: Rules): Line[] {
  const level = attachDropCaps(pieces.filter((piece) => piece.angle === 0))
  const near = indexRects(level)
  const [rulesIn, guttersIn] = [indexRects(rules.vertical), indexRects(findGutters(level, near))]
  const byFirst = new Map(level.map((piece) => [piece.first, piece]))
  const byLast = new Map(level.map((piece) => [piece.last, piece]))

  const typewritten = isTypewritten(level)
  const follows = (left: Line | undefined, right: Line | undefined) =>
    left !== undefined &&
    right !== undefined &&
    right !== left &&
    right.left > left.right - left.size * 0.3 &&
    sharesLine(left, right.baseline, right.size)

  const nextOnLine = (piece: Line): Line[] => {
    const drawnNext = follows(piece, byFirst.get(piece.last + 1)) ? byFirst.get(piece.last + 1) : undefined
    // An equation's number looks like a marker, but ends its line. A bare number is one only before its own text.
    const opens = !follows(byLast.get(piece.first - 1), piece)
    const isMarker = isLoneMarker(piece.text) ? opens || drawnNext : opens && drawnNext && /^\d{1,3}$/.test(piece.text)
    const reach = (isMarker ? MARKER_GAP : STRAY_GAP) * piece.size
    const y = piece.baseline - piece.size * 0.3
    const ahead = near({
      left: piece.right,
      right: Math.max(drawnNext?.left ?? 0, piece.right + reach),
      top: y,
      bottom: y,
    })
    const next = least(
      ahead.filter((other) => follows(piece, other)),
      (other) => other.left,
    )
    if (!next) return []
    // The comments of a listing line up like a column.
    const listed =
      next === drawnNext && piece.font.monospace && !typewritten && (next.font.monospace || COMMENT.test(next.text))
    const gap = next.left - piece.right
    if (gap > reach && (next !== drawnNext || (!listed && headsColumn(next, gap, near, byFirst)))) return []
    if (gap > piece.size * MARKER_GAP && endsParagraph(piece) && opensSentence(next)) return []
    const between = { left: piece.right - 0.5, right: next.left + 0.5, top: y, bottom: y }
    if (isMarker && gap < reach) return [next]
    if (next !== drawnNext && isOtherText(piece, next, [byLast.get(next.first - 1), byFirst.get(next.last + 1)]))
      return []
    // The first words of a loose line are too short to be a column.
    const loose =
      opens && next === drawnNext && gap < LOOSE_GAP * piece.size && widthOf(piece) < COLUMN_WIDTH * piece.size
    return rulesIn(between).length === 0 && (loose || listed || guttersIn(between).length === 0) ? [next] : []
  }
  const lines = connectedGroups(level, nextOnLine).map((group) => joinLines(group.sort((a, b) => a.left - b.left)))
  return [...lines, ...joinTurned(pieces.filter((piece) => piece.angle !== 0))]
}

/**
 * Whether the next piece on a line belongs to something that the text wraps around, such as a caption or a pull quote:
 * it has another size, or a line of its own text was drawn in `turn` with it, just over or under it.
 */
function isOtherText(piece: Line, next: Line, turn: (Line | undefined)[]): boolean {
  if (!HAS_WORD.test(piece.text) || !HAS_WORD.test(next.text)) return false
  const isStacked = (other: Line | undefined) =>
    other !== undefined &&
    Math.abs(other.left - next.left) < 0.5 &&
    Math.abs(other.baseline - next.baseline) < next.size * 2
  return !sameSize(piece, next) || (next.left - piece.right > piece.size / 2 && turn.some(isStacked))
}

const endsParagraph = ({ text }: Line): boolean => STARTS_LOWERCASE.test(text) && ENDS_SENTENCE.test(text)
const opensSentence = ({ text, words }: Line): boolean => words.length > 1 && /^\p{Lu}\p{L}/u.test(text)

/** Whether a piece far along a line is the top of a text of its own: it wraps, or heads what stands under it. */
function headsColumn(piece: Line, gap: number, near: Finder<Line>, byFirst: Map<number, Line>): boolean {
  const { left, size, baseline } = piece
  if (gap < size * MARKER_GAP || !HAS_WORD.test(piece.text)) return false
  const under = near({ left, right: left + size, top: baseline + size * 0.6, bottom: baseline + size * 3.5 })
  const below = least(
    under.filter((other) => other.baseline > baseline + size * 0.6),
    (other) => other.baseline,
  )
  if (!below || Math.abs(below.left - left) > size * 0.2) return false
  return below === byFirst.get(piece.last + 1) || below.font !== piece.font || below.size !== size
}

/** The left edges of columns of text that have another column to their left. */
function findGutters(pieces: Line[], near: Finder<Line>): Rule[] {
  const isWide = (piece: Line) => widthOf(piece) >= COLUMN_WIDTH * piece.size
  const wide = pieces.filter(isWide).sort((a, b) => a.left - b.left)
  const aligned = splitWhere(wide, (piece, group) => piece.left - group.at(-1)!.left > piece.size * 0.15)
  const gutters: Rule[] = []
  for (const group of aligned.filter((members) => members.length >= EDGE_LINES)) {
    const x = group[0]!.left - group[0]!.size * 0.2
    const onLine = near({ left: x, right: x, top: -Infinity, bottom: Infinity }).map(middleY)
    const crossings = [-Infinity, ...onLine.sort((a, b) => a - b), Infinity]
    group.sort((a, b) => a.top - b.top)
    let at = 0
    for (let index = 1; index < crossings.length; index++) {
      const start = at
      while (at < group.length && middleY(group[at]!) < crossings[index]!) at++
      if (at - start < EDGE_LINES) continue
      const { top, size } = group[start]!
      const edge = { top: top - size * 1.5, bottom: group[at - 1]!.bottom + size * 1.5 }
      const beside = near({ left: x - size * 30, right: x, ...edge })
      if (count(beside, (piece) => piece.right < x && isWide(piece)) < 2) continue
      const free = { top: crossings[index - 1]! + size / 2, bottom: crossings[index]! - size / 2 }
      gutters.push({
        left: x,
        right: x,
        top: Math.max(free.top, edge.top - size * 4),
        bottom: Math.min(free.bottom, edge.bottom + size * 4),
      })
    }
  }
  return gutters
}

/** Turned text is rare and short, so its pieces are joined only as they were drawn. */
function joinTurned(pieces: Line[]): Line[] {
  const drawn = pieces.toSorted((a, b) => a.first - b.first)
  return splitWhere(drawn, (piece, group) => {
    const previous = group.at(-1)!
    const end = previous.words.at(-1)!.glyphs.at(-1)!
    const gap = piece.words[0]!.glyphs[0]!.x - end.x - end.width
    const sameLine = piece.angle === previous.angle && sharesLine(previous, piece.baseline, piece.size)
    return !sameLine || gap < 0 || gap > piece.size * 3
  }).map(joinLines)
}

/** A drop cap is at least this many times the size of its text. */
const DROP_CAP_SIZE = 1.8

/** Gives each large initial to the first of the lines that it stands beside. */
function attachDropCaps(lines: Line[]): Line[] {
  const initials = lines.filter((line) => /^["“‘]?\p{Lu}$/u.test(line.text))
  if (initials.length === 0) return lines
  const near = indexRects(lines)
  const changed = new Map<Line, Line | undefined>()
  for (const initial of initials) {
    const glyph = initial.words[0]!.glyphs.at(-1)!
    const ink: Rect = { ...initial, top: glyph.y - glyph.rise, bottom: glyph.y }
    const beside = near({ ...ink, left: ink.right, right: ink.right + initial.size * 0.5 }).filter(
      (line) =>
        line.size * DROP_CAP_SIZE <= initial.size &&
        line.baseline > ink.top &&
        line.left > ink.left &&
        line.words.length > 1,
    )
    const opening = least(beside, (line) => line.baseline)
    if (!opening || beside.length < 2 || heightOf(ink) > opening.size * 10 || changed.has(opening)) continue
    const [word, ...rest] = opening.words
    const small = initial.words[0]!.glyphs.map((g) =>
      alter(g, {
        y: opening.baseline,
        size: opening.size,
        font: word!.glyphs[0]!.font,
        rise: 0,
      }),
    )
    const joined = Object.assign(wordOf([...small, ...word!.glyphs]), { bottom: Math.max(word!.bottom, ink.bottom) })
    changed.set(opening, lineOf([joined, ...rest], opening)).set(initial, undefined)
    // The lines beside the initial are not indented.
    for (const line of beside) if (line !== opening) changed.set(line, { ...line, left: initial.left })
  }
  return lines.flatMap((line) => (changed.has(line) ? (changed.get(line) ?? []) : line))
}
