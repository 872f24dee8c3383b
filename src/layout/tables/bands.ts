import { median, neighbouring, splitWhere } from '../../marks/collections.ts'
import { bounds, type Finder, grow, heightOf, holds, holdsMiddle, widthOf } from '../../marks/geometry.ts'
import type { Rect } from '../../marks/types.ts'
import { isRunningText } from '../artwork.ts'
import { captionKind, SOURCE } from '../captions.ts'
import { joinHorizontal } from '../rules.ts'
import type { Line, Rule } from '../types.ts'
import { levelsOf } from './entries.ts'
import { leadsIn } from './search.ts'

/** Rules end within this many points of one another to be of one table; and a rule may break for as long at a cell's edge. */
const SLACK = 7
/** A table that is ruled row by row has at least this many rules, each at least this many points long. */
const LEAST_RULES = 3
const SHORTEST = 90
/** No row is taller, in points. */
const TALLEST = 260
/** What stands this many ems over a table's titles or its first rule, as a running head does, is none of them. */
const TITLES_APART = 2.5

/** What lies between two rules. */
interface Band extends Rect {
  pieces: Line[]
}

/** The areas that rules of one length cut into rows, from the titles over the first down to the last. */
export function findBanded(rules: Rule[], piecesIn: Finder<Line>): Rect[] {
  if (rules.length < LEAST_RULES) return []
  const long = joinHorizontal(rules, SLACK).filter((rule) => widthOf(rule) >= SHORTEST)
  const alike = (all: Rule[], side: 'left' | 'right') =>
    splitWhere(
      all.toSorted((a, b) => a[side] - b[side]),
      (rule, [first]) => rule[side] - first![side] > SLACK,
    )
  // Rules beside a label that spans rows start further in, and are left to lie within a band.
  return alike(long, 'left')
    .flatMap((group) => alike(group, 'right'))
    .filter((stack) => stack.length >= LEAST_RULES)
    .flatMap((stack) =>
      runsOf(
        bandsOf(
          stack.sort((a, b) => a.top - b.top),
          piecesIn,
        ),
        piecesIn,
      ),
    )
}

const isSentence = (piece: Line): boolean => isRunningText(piece) && !piece.font.bold

function bandOf(area: Rect, piecesIn: Finder<Line>): Band {
  return { ...area, pieces: piecesIn(area).filter((piece) => piece.angle === 0 && holdsMiddle(area, piece)) }
}

function bandsOf(stack: Rule[], piecesIn: Finder<Line>): Band[] {
  const { left, right } = bounds(stack)
  return stack
    .slice(1)
    .map((rule, index) => bandOf({ left, right, top: stack[index]!.top, bottom: rule.top }, piecesIn))
}

function runsOf(bands: Band[], piecesIn: Finder<Line>): Rect[] {
  const rows = new Set(bands.filter(isRow))
  const runs = splitWhere(bands, (band, [first]) => rows.has(band) !== rows.has(first!)).filter(([first]) =>
    rows.has(first!),
  )
  return runs.flatMap((run) => {
    const filled = run.filter((band) => band.pieces.length > 0)
    if (filled.length < 2) return []
    const area = bounds(filled)
    const heights = filled.map(heightOf)
    const over = levelsOf(
      bandOf({ ...area, top: area.top - Math.min(median(heights), TALLEST / 4), bottom: area.top }, piecesIn).pieces,
    )
    const titles = over
      .slice(
        over.findLastIndex(
          (level, index) =>
            level.length < 2 ||
            !holds(grow(area, SLACK, Infinity), bounds(level)) ||
            level.some(isSentence) ||
            (over[index + 1]?.[0]?.top ?? area.top) - bounds(level).bottom > level[0]!.size * TITLES_APART,
        ) + 1,
      )
      .flat()
    return filled.length + Number(titles.length > 0) >= 3 ? bounds([area, ...titles]) : []
  })
}

/** A band is no row if it holds a caption, a note, lines that run right across, or the start of another table. */
function isRow(band: Band): boolean {
  const { pieces } = band
  const isAside = (piece: Line) => captionKind({ lines: [piece] }) !== undefined || SOURCE.test(piece.text)
  const isAcross = (piece: Line) => widthOf(piece) > widthOf(band) * 0.6 && piece.left < band.left + piece.size * 3
  if (heightOf(band) > TALLEST || pieces.some((piece) => isAside(piece) || isAcross(piece))) return false
  return !neighbouring(levelsOf(pieces)).some(([line, titles]) => leadsIn(line, titles))
}
