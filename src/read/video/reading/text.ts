// A slide's lines and paragraphs. They are short and seldom end in a stop, and no order of drawing tells its columns.
import { ENDS_SENTENCE, STARTS_LOWERCASE, UNSPACED_SCRIPT } from '../../../layout/text/characters.ts'
import { isLoneMarker, markerOf } from '../../../layout/text/markers.ts'
import { firstGlyph, isBold, lastGlyph, textBlockOf } from '../../../layout/text/paragraphs.ts'
import { joinLines } from '../../../layout/text/pieces.ts'
import type { Line, TextBlock } from '../../../layout/types.ts'
import { connectedGroups, least, splitWhere } from '../../../marks/collections.ts'
import { grow, indexRects, middleX, overlapX, widthOf } from '../../../marks/geometry.ts'

/** Ems: the widest gap in a line, and how far its pieces may be off one baseline. */
const [WIDEST_GAP, OFF_BASELINE] = [2.5, 0.3]
/** Ems: the lines of a paragraph are at most so far apart, and their starts or middles agree within the second. */
const [LEADING, IN_LINE] = [1.7, 0.5]
/** Ems up and down in which other lines show a column. */
const COLUMN_REACH = 5
/** Sizes within this ratio are one. */
const SAME_SIZE = 1.15
/** A line of fewer ems than this was ended by its author, unless its sentence plainly runs on. */
const SHORTEST_WRAPPED = 9

export function linesOf(pieces: Line[]): Line[] {
  const piecesIn = indexRects(pieces)
  const rows = connectedGroups(pieces, (piece) =>
    piecesIn(grow(piece, piece.size * WIDEST_GAP, 0)).filter(
      (other) =>
        piece.angle === 0 && other.angle === 0 && Math.abs(other.baseline - piece.baseline) < piece.size * OFF_BASELINE,
    ),
  )
  const opensColumn = (piece: Line, before: Line) =>
    piece.text.startsWith('•') ||
    (piece.left - before.right > piece.size &&
      (markerOf(piece.text) !== undefined ||
        piecesIn(grow(piece, 0, piece.size * COLUMN_REACH)).some(
          (other) => other !== piece && Math.abs(other.left - piece.left) < piece.size * 0.2,
        )))
  return rows.flatMap((row) =>
    splitWhere(
      row.sort((a, b) => a.left - b.left),
      (piece, line) => !(line.length === 1 && isLoneMarker(line[0]!.text)) && opensColumn(piece, line.at(-1)!),
    ).map(joinLines),
  )
}

export function paragraphsOf(lines: Line[]): TextBlock[] {
  const linesIn = indexRects(lines)
  const paragraphs = new Map<Line, Line[]>()
  for (const line of lines.toSorted((a, b) => a.baseline - b.baseline)) {
    const near = linesIn(grow(line, 0, line.size * COLUMN_REACH * 2))
    const over = near.filter((other) => other.baseline < line.baseline - line.size / 2 && overlapX(other, line) > 0)
    const above = least(over, ({ baseline }) => -baseline)
    const paragraph = above && paragraphs.get(above)
    const column = near.filter((other) => Math.abs(other.left - line.left) < line.size * 4)
    const goesOn = paragraph?.at(-1) === above && paragraph && runsOn(paragraph.at(-1)!, line, column)
    paragraphs.set(line, goesOn ? paragraph : [])
    paragraphs.get(line)!.push(line)
  }
  return [...new Set(paragraphs.values())].map((own) => textBlockOf(own))
}

function runsOn(above: Line, line: Line, column: Line[]): boolean {
  const { size, text } = line
  if (line.angle !== 0 || above.angle !== 0 || markerOf(text)) return false
  if (line.baseline - above.baseline > size * LEADING || Math.abs(Math.log(size / above.size)) > Math.log(SAME_SIZE))
    return false
  const isItem = markerOf(above.text) !== undefined && above.words.length > 1
  const isAligned = Math.abs(line.left - above.words[Number(isItem)]!.left) < size * IN_LINE
  // Text that is out of line with a bullet's is under that bullet only if it goes back to the margin.
  const isCentred = Math.abs(middleX(line) - middleX(above)) < size * IN_LINE
  const isLower = STARTS_LOWERCASE.test(text) && !ENDS_SENTENCE.test(above.text)
  if (!isAligned && !isCentred) return isLower && Math.abs(line.left - above.left) < size * IN_LINE
  if (isLower) return true
  if (isBold(above) !== isBold(line) && firstGlyph(line).color !== lastGlyph(above).color) return false
  const opening = UNSPACED_SCRIPT.test(text[0]!) ? size : widthOf(line.words[0]!)
  const isFull = above.right + size * IN_LINE + opening > Math.max(...column.map(({ right }) => right))
  if (isItem && isAligned) return isFull
  return (
    isFull &&
    widthOf(above) > size * SHORTEST_WRAPPED &&
    /[,\p{Ll}\p{Lo}，、]$/u.test(above.text) &&
    isWrapped(above, line)
  )
}

/** A point that stands on a line of its own starts with a capital too, so a word must be left dangling. */
const isWrapped = (above: Line, line: Line): boolean =>
  !/^\p{Lu}/u.test(line.text) || /(?:,| (?:the|an?|of|and|or|to|in|by|for|with|from|is|are))$/.test(above.text)
