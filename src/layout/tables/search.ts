import { count, least } from '../../marks/collections.ts'
import { bounds, type Finder, overlapX, widthOf } from '../../marks/geometry.ts'
import type { Rect } from '../../marks/types.ts'
import { captionKindOf } from '../captions.ts'
import { sharesLine } from '../text/runs.ts'
import type { Line, Rule } from '../types.ts'
import { isDatum } from './values.ts'

/** White space of this many ems ends a table, and half as much again ends one that has rules there. */
const MOST_SPACE = 2.9
/** A line in this share of the page's height, at its top or foot, is a running head if it stands a little apart. */
const MARGIN = 0.075

/** Points. */
const IN_LINE = 0.5
/** Ems between a sentence and the table under it. */
const LEAD_SPACE = 0.8

/** The page as the search for tables sees it. */
export interface Page {
  piecesIn: Finder<Line>
  rulesIn: Finder<Rule>
  /** For each piece, those that stand in a row with it, itself included. */
  chains: Map<Line, Line[]>
  width: number
  height: number
  taken: Set<Line>
  /** How many more pieces may be looked at. */
  steps: number
}

/** The nearest level below or above an area, with the pieces chained to it. */
export function nextLevel(area: Rect, from: Line[], direction: 1 | -1, page: Page): Line[] | undefined {
  const { baseline, size } = from[0]!
  const [near, far] = [baseline + direction * size * 0.35, baseline + direction * size * (MOST_SPACE * 1.5 + 1)]
  const found = page
    .piecesIn({ ...area, top: Math.min(near, far), bottom: Math.max(near, far) })
    .filter((piece) => (piece.baseline - near) * direction > 0 && !from.includes(piece))
  const nearest = least(found, (piece) => piece.baseline * direction)
  if (!nearest) return undefined
  const own = found.filter((piece) => sharesLine(nearest, piece.baseline, piece.size))
  const level = [...new Set(own.flatMap((piece) => page.chains.get(piece) ?? piece))].sort((a, b) => a.left - b.left)
  const [upper, lower] = direction > 0 ? [bounds(from), bounds(level)] : [bounds(level), bounds(from)]
  const isRuled = () => page.rulesIn({ ...area, top: upper.bottom, bottom: lower.top }).length > 0
  const isOutside = upper.bottom < page.height * MARGIN || lower.top > page.height * (1 - MARGIN)
  const inMargin = isOutside && !keepsColumnsOf(from, level)
  const apart = lower.top - upper.bottom > size * (inMargin ? 1.1 : MOST_SPACE) && (inMargin || !isRuled())
  return apart || level.some((piece) => page.taken.has(piece)) ? undefined : level
}

/** Whether a level has a row's size, and nearly all its pieces start or end just where the row's do. */
function keepsColumnsOf(row: Line[], level: Line[]): boolean {
  const isInLine = (piece: Line) =>
    row.some(
      (cell) =>
        cell.size === piece.size &&
        Math.min(Math.abs(cell.left - piece.left), Math.abs(cell.right - piece.right)) < IN_LINE,
    )
  return count(level, isInLine) >= Math.max(2, level.length - 1)
}

/** The rules near an area that are about as wide as it, or wider by the column of labels that its first rows lack. */
export function framingRules(area: Rect, size: number, page: Page): Rule[] {
  return page.rulesIn(area).filter((rule) => overlapX(rule, area) > widthOf(area) * 0.8 && widthOf(rule) > size * 6)
}

/** In a row such as "Table | 4", the number stands apart. */
export function isCaption(level: Line[]): boolean {
  const [first, second] = level
  if (first?.words.length === 1 && second && second.left - first.right > first.size * 2 && !/\d/.test(first.text))
    return false
  return captionKindOf(level.map((piece) => piece.text).join(' ')) !== undefined
}

/** Whether a plain line of several words and then bold titles, which follow one table's rows, lead into another's. */
export const leadsIn = ([line, second]: Line[], titles: Line[]): boolean =>
  !second &&
  !line!.font.bold &&
  line!.words.length >= 3 &&
  titles.length > 1 &&
  titles.every(({ font, text }) => font.bold && !isDatum(text)) &&
  titles[0]!.top - line!.bottom > line!.size * LEAD_SPACE
