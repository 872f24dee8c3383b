// A slide's title, and the small text along its edges. They are set apart first, so that no table or figure takes them.
import { HAS_LETTER } from '../../../layout/text/characters.ts'
import { markerOf } from '../../../layout/text/markers.ts'
import { bodySizeOf, firstGlyph, isBold } from '../../../layout/text/paragraphs.ts'
import type { Line } from '../../../layout/types.ts'
import { least } from '../../../marks/collections.ts'
import { overlapX } from '../../../marks/geometry.ts'

/** Shares of a slide's height: a title starts within the first, and the rim is as deep as the second. */
const [HEAD, RIM] = [0.24, 0.085]
/** Shares of a slide's height: the least size of a title, and the greatest of the rim's text. */
const [SMALLEST_TITLE, LARGEST_RIM] = [0.03, 0.036]
/** A title is so many times the size of the rest: at the head, and anywhere else, as on a cover. */
const [LARGER, MUCH_LARGER] = [1.1, 1.25]
/** Ems: the lines of a title are at most this far apart, and its words the second. */
const [TITLE_LEADING, TITLE_GAP] = [1.6, 2]
const MOST_TITLE_LINES = 3

export function findRim(pieces: Line[], height: number, screen: number): Line[] {
  return pieces.filter(
    ({ top, bottom, size }) => size < screen * LARGEST_RIM && (bottom < screen * RIM || top > height - screen * RIM),
  )
}

export function findTitle(pieces: Line[], screen: number): Line[] {
  const level = pieces.filter(({ angle }) => angle === 0)
  const worded = level.filter(
    ({ text, size }) => HAS_LETTER.test(text) && text.length > 1 && size > screen * SMALLEST_TITLE,
  )
  const largestOf = (lines: Line[]) => least(lines, ({ size, top }) => top / screen - size)
  for (const seed of [largestOf(worded.filter(({ top }) => top < screen * HEAD)), largestOf(worded)]) {
    if (!seed) continue
    const title = level.filter((line) => isOfOneText(line, seed))
    const rest = level.filter((line) => !title.includes(line))
    if (standsOut(title, rest, screen)) return title
  }
  return []
}

function isOfOneText(line: Line, seed: Line): boolean {
  const down = (line.baseline - seed.baseline) / seed.size
  return (
    line.size === seed.size &&
    down > -0.3 &&
    down < TITLE_LEADING * (MOST_TITLE_LINES - 1) &&
    overlapX(line, seed) > -seed.size * TITLE_GAP &&
    (down < 0.3 || !markerOf(line.text))
  )
}

function standsOut(title: Line[], rest: Line[], screen: number): boolean {
  const first = title[0]!
  if (rest.length === 0) return true
  const ratio = first.size / bodySizeOf(rest)
  if (first.top > screen * HEAD) return ratio > MUCH_LARGER
  const isStyled = (line: Line) => isBold(line) || firstGlyph(line).color !== 0
  return ratio > LARGER || (ratio >= 1 && isStyled(first) && rest.every(({ top }) => top > first.bottom))
}
