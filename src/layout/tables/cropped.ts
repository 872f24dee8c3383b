// A picture that was cut out around a table has no margins and no prose, so its table needs no search.
import { count, neighbouring } from '../../marks/collections.ts'
import { bounds, grow, holdsMiddle, middleY, overlapX, widthOf } from '../../marks/geometry.ts'
import type { Marks } from '../../marks/types.ts'
import { isRunningText } from '../artwork.ts'
import { SOURCE } from '../captions.ts'
import type { Line, Rule, TableBlock } from '../types.ts'
import { levelsOf } from './entries.ts'
import type { Sheet } from './levels.ts'
import { isCaption } from './search.ts'

/** A cut-out has at most this many ems of white on any side. */
const MOST_MARGIN = 3.5
/** The length over the width of A4, Letter and Legal. A whole sheet is no cut-out, however narrow its margins. */
const PAPERS = [Math.SQRT2, 11 / 8.5, 14 / 8.5]
/** A rule that frames a table is this share of its width. */
const FRAMING = 0.85
/** The rule under the titles is within this many levels of the first. */
const TITLE_LEVELS = 8
/** Without such rules, the search must have found tables in this share of the pieces. */
const FOUND = 0.6
/** At most this share of a table's entries run over several columns, and at least this share of its levels are split. */
const SPANNING = 0.2
const SPLIT = 0.3
/** Type this many times the size of the table's is the title of a page. */
const TITLE_SIZE = 1.4

/**
 * The pieces of a cut-out's one table, without its caption and notes; nothing if the page is something else, or if
 * one of the tables that were `found` already holds them all.
 */
export function findCropped(pieces: Line[], rules: Rule[], found: TableBlock[], page: Marks): Line[] | undefined {
  if (pieces.length < 4 || isPaper(page)) return undefined
  const area = bounds([...pieces, ...rules])
  const roomy = grow(area, pieces[pieces.length >> 1]!.size * MOST_MARGIN)
  if (roomy.left > 0 || roomy.top > 0 || roomy.right < page.width || roomy.bottom < page.height) return undefined

  const levels = levelsOf(pieces.filter((piece) => piece.angle === 0))
  const text = bounds(pieces)
  const ys = rules.filter((rule) => overlapX(rule, text) > widthOf(text) * FRAMING).map((rule) => rule.top)
  // For each rule, the level under it.
  const ruled = ys.map((y) => count(levels, (level) => middleY(level[0]!) < y)).sort((a, b) => a - b)
  const isAside = (level: Line[]) => isCaption(level) || level.length === 1
  const [roof = 0, floor = levels.length] = [ruled[0], ruled.at(-1)]
  const start = levels.slice(0, roof).every(isAside) && ruled.length > 1 ? roof : 0
  const end = levels.slice(floor).every(isAside) && ruled.length > 1 ? floor : levels.length
  const own = levels.slice(start, end)
  const isNote = (level: Line[]) => isCaption(level) || SOURCE.test(level[0]!.text) || isAcross(level, widthOf(text))
  if (own.length < 2 || own.some(isCaption) || isNote(own[0]!) || isNote(own.at(-1)!)) return undefined

  const isProse = (level: Line[]) => isAcross(level, widthOf(text)) && !found.some((one) => holdsMiddle(one, level[0]!))
  if (neighbouring(own).filter((pair) => pair.every(isProse)).length > 1) return undefined

  const members = own.flat()
  // A slide's margins are as narrow, in its large type.
  const isTitle = ([first, second]: Line[]) => !second && first!.size > members[members.length >> 1]!.size * TITLE_SIZE
  if (own.slice(0, 2).some(isTitle)) return undefined
  const within = (table: TableBlock) => count(members, (piece) => holdsMiddle(table, piece))
  if (found.some((table) => within(table) === members.length)) return undefined
  const isHeaded = ruled.some((under) => under > start && under < end && under <= start + TITLE_LEVELS)
  const isFramed = Number(isHeaded) + Number(ruled.includes(start)) + Number(ruled.includes(end)) >= 2
  const isFound = count(members, (piece) => found.some((table) => holdsMiddle(table, piece))) > members.length * FOUND
  const inside = bounds(members)
  return (isFramed && isHeaded) || isFound || (isFramed && !members.some(isRunningText))
    ? pieces.filter((piece) => holdsMiddle(inside, piece))
    : undefined
}

const isPaper = ({ width, height }: Marks): boolean =>
  PAPERS.some((shape) => Math.abs(Math.max(width / height, height / width) / shape - 1) < 0.003)

const isAcross = ([first, second]: Line[], width: number): boolean =>
  !second && isRunningText(first!) && widthOf(first!) > width * 0.7

/** Whether text keeps to its columns, as a receipt's or a form's does not. */
export function keepsColumns({ levels, inks, split }: Sheet): boolean {
  const entries = levels.flatMap((level) => level.entries)
  const spanning = count(entries, ({ from, to }) => to > from)
  return inks.length > 1 && spanning <= entries.length * SPANNING && split >= levels.length * SPLIT
}
