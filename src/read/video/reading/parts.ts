// A slide's title, and the small text along its edges. They are set apart first, so that no table or figure takes them.

import type { DraftBlock } from '../../../layout/draft.ts'
import { glyphsOf } from '../../../layout/math/rows.ts'
import { HAS_LETTER } from '../../../layout/text/characters.ts'

import { markerOf } from '../../../layout/text/markers.ts'
import { bodySizeOf, firstGlyph, isBold } from '../../../layout/text/paragraphs.ts'
import type { Line } from '../../../layout/types.ts'
import { least } from '../../../marks/collections.ts'
import { middleX, middleY } from '../../../marks/geometry.ts'
import type { LeafView } from './frames.ts'
import { linesOf } from './text.ts'

/** Shares of a slide's height: a title starts within the first, and the rim is as deep as the second. */
const [HEAD, RIM] = [0.24, 0.09]
/** Shares of a slide's height: the least size of a title, and the greatest of the rim's text. */
const [SMALLEST_TITLE, LARGEST_RIM] = [0.028, 0.038]
/** The rim's text is at most this share of the size of the rest. */
const SMALLER = 0.9
/** A title is so many times the size of the rest: at the head, and anywhere else, as on a cover. */
const [LARGER, MUCH_LARGER] = [1.1, 1.3]
/** A cover has at most so many other lines. */
const COVER_LINES = 6
/** Ems: the lines of a title are at most this far apart, and their starts or middles agree within the second. */
const [TITLE_LEADING, IN_LINE] = [1.65, 0.6]
/** The ratio within which their sizes agree. */
const SAME_SIZE = 1.12

export function findRim(pieces: Line[], height: number, screen: number, { isFirst, isLast }: LeafView): Line[] {
  const isAtFoot = (piece: Line) => isLast && middleY(piece) > height - screen * RIM
  const isAtEdge = (piece: Line) => isAtFoot(piece) || (isFirst && piece.bottom < screen * RIM)
  const largest = Math.max(0, ...pieces.filter((piece) => !isAtEdge(piece)).map(({ size }) => size))
  const ofHead = Math.max(largest, ...pieces.map(({ size }) => size)) * SMALLER
  return pieces.filter(
    (piece) =>
      isAtEdge(piece) &&
      piece.size < screen * LARGEST_RIM &&
      (isAtFoot(piece)
        ? piece.size < largest * SMALLER || largest === 0 || piece.text.length < 8
        : piece.size < ofHead),
  )
}

/** Where the small lines start that end some blocks, low down. They are the footer of a slide that does not fill its frame. */
export function footerAt(blocks: DraftBlock[], height: number, screen: number): number {
  const isLow = ({ look, top, node }: DraftBlock) =>
    node.type === 'paragraph' &&
    look?.lines === 1 &&
    look.size < screen * SMALLEST_TITLE &&
    top > height - screen * HEAD
  return blocks.findLastIndex((block) => !isLow(block)) + 1
}

/** `codeSize` is that of a listing, which is no longer among the pieces. */
export function findTitle(pieces: Line[], screen: number, codeSize?: number): Line[] {
  const lines = linesOf(pieces.filter(({ angle }) => angle === 0)).sort((a, b) => a.baseline - b.baseline)
  const worded = lines.filter(
    (line) => HAS_LETTER.test(line.text) && line.text.length > 1 && line.size > screen * SMALLEST_TITLE,
  )
  // Of two that are about as large, the higher.
  const largestOf = (some: Line[]) => least(some, ({ size, top }) => top / screen / 2 - Math.log(size))
  const [atHead, anywhere] = [largestOf(worded.filter(({ top }) => top < screen * HEAD)), largestOf(worded)]
  for (const seed of [atHead, anywhere]) {
    if (!seed) continue
    const title = [seed]
    for (const line of lines) if (goesOn(title.at(-1)!, line)) title.push(line)
    const rest = lines.filter((line) => !title.includes(line))
    // A short title's size is unsure, and may have been taken for that of the rest.
    const byRise = Math.abs(seed.size - bodySizeOf(rest)) < 0.25 ? riseOf(seed) / Math.max(...rest.map(riseOf)) : 0
    const ratio = Math.max(byRise, seed.size / (codeSize ?? bodySizeOf(rest)))
    const isFirst = rest.every(({ top }) => top > seed.top) && !/^[•–]/.test(seed.text)
    const isStyled = isBold(seed) || firstGlyph(seed).color !== 0
    const standsOut =
      seed.top < screen * HEAD
        ? ratio > LARGER || (isFirst && ratio > 1 / SAME_SIZE && (isStyled || codeSize !== undefined))
        : ratio > MUCH_LARGER || (isFirst && rest.length <= COVER_LINES && ratio > LARGER)
    if (
      (standsOut && rest.length + (codeSize ?? 0) > 0) ||
      (rest.length === 0 && !codeSize && title.length < 3 && !title.at(-1)!.text.endsWith('.'))
    )
      return title
  }
  return []
}

const riseOf = (line: Line): number => Math.max(...glyphsOf(line).map(({ rise }) => rise))

function goesOn(above: Line, line: Line): boolean {
  const { size } = above
  const down = (line.baseline - above.baseline) / size
  const off = Math.min(Math.abs(line.left - above.left), Math.abs(middleX(line) - middleX(above))) / size
  const isAlike = Math.abs(Math.log(line.size / size)) < Math.log(SAME_SIZE)
  return isAlike && down > 0.5 && down < TITLE_LEADING && off < IN_LINE && !markerOf(line.text)
}
