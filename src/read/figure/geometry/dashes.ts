// Dashed and dotted lines, whose pieces would otherwise be read as letters.
import { slantBetween, stepFrom } from '../../../figures/geometry/measures.ts'
import { connectedGroups, count, least, median, sum } from '../../../marks/collections.ts'
import { grow, heightOf, indexRects } from '../../../marks/geometry.ts'
import { between, distance, headingOf, lengthOf, shapeOf, turnBetween } from '../../../marks/plane.ts'
import type { Point, Stroke } from '../../../marks/types.ts'
import { blobAt, isBar, lengthOfPiece, type Piece } from './pieces.ts'

/** Degrees: a dash lies this near to the direction of its row, and the row turns by less than this at each. */
const [IN_ROW, BEND] = [24, 31]
/** The gap between dashes is at most this many of their lengths, or of their breadths if they are dots. */
const [GAP_LENGTHS, GAP_BREADTHS] = [2.3, 3.5]
/** A dash is this many times as long as it is broad. A row has so many of them, or so many dots. */
const LONG = 1.5
const [FEWEST_DASHES, FEWEST_DOTS] = [3, 6]
/** In lengths of a dash: how far past a row more are looked for, the shortest of those, and the longest. */
const [FARTHEST, SHORTEST, LONGEST] = [6, 0.75, 1.6]
/** On the mean, a piece has fewer strokes than this across a row of pixels, unless it is a letter. */
const ONE_STROKE = 1.3
/** Pixels, by which a measured length may be out. */
const BLUR = 2

const middleOf = ({ ends }: Piece): Point => between(...ends)
const isLong = (bar: Piece): boolean => lengthOfPiece(bar) > bar.breadth * LONG
const reachOf = (bar: Piece): number => Math.max(lengthOfPiece(bar) * GAP_LENGTHS, bar.breadth * GAP_BREADTHS)

/** Each row as one stroke, with the pieces that it is made of. */
export function dashesAmong(pieces: Piece[]): Map<Stroke, Piece[]> {
  const bars = pieces.filter(isBar)
  const barsIn = indexRects(bars)
  const picks = new Map(bars.map((bar) => [bar, neighboursOf(bar, barsIn(grow(bar, reachOf(bar))))]))
  const linksOf = (bar: Piece) => picks.get(bar)!.filter((other) => picks.get(other)!.includes(bar))
  const rows = connectedGroups(bars, linksOf).filter(
    (row) => count(row, isLong) >= FEWEST_DASHES || row.length >= FEWEST_DOTS,
  )
  return new Map(rows.map((row) => [strokeAlong(row, linksOf), row]))
}

/** At most one on each side. */
function neighboursOf(bar: Piece, around: Piece[]): Piece[] {
  const [middle, headingTo] = [middleOf(bar), (other: Piece) => headingOf(middleOf(bar), middleOf(other))]
  const follows = (other: Piece) => {
    const gap = distance(middle, middleOf(other)) - (lengthOfPiece(bar) + lengthOfPiece(other)) / 2
    const isAlong = (own: Piece) => !isLong(own) || slantBetween(headingOf(...own.ends), headingTo(other)) < IN_ROW
    const isAlike = other.pen === bar.pen && Math.abs(other.thickness - bar.thickness) < BLUR
    return other !== bar && isAlike && gap < Math.min(reachOf(bar), reachOf(other)) && isAlong(bar) && isAlong(other)
  }
  const nearest = (among: Piece[]) => least(among, (other) => distance(middle, middleOf(other)))
  const near = around.filter(follows)
  const first = nearest(near)
  const second = first && nearest(near.filter((other) => turnBetween(headingTo(first), headingTo(other)) > 180 - BEND))
  return [first, second].filter((other) => other !== undefined)
}

function strokeAlong(row: Piece[], linksOf: (bar: Piece) => Piece[]): Stroke {
  const chain = [row.find((bar) => linksOf(bar).length < 2) ?? row[0]!]
  while (chain.length < row.length) chain.push(linksOf(chain.at(-1)!).find((bar) => bar !== chain.at(-2))!)
  const middles = chain.map(middleOf)
  const outerEnd = (end: number, next: number) =>
    stepFrom(middles.at(end)!, headingOf(middles.at(next)!, middles.at(end)!), lengthOfPiece(chain.at(end)!) / 2)
  const points =
    linksOf(chain[0]!).length === 2 ? [...middles, middles[0]!] : [outerEnd(0, 1), ...middles, outerEnd(-1, -2)]
  const width = sum(row, ({ area }) => area) / sum(row, lengthOfPiece)
  return { ...shapeOf(points, row[0]!.pen.color), width, dashed: true }
}

/** The pieces that carry a row on past its ends, such as a dash that has run into a square mark. A line or a dot stops it. */
export function piecesBeyond({ points }: Stroke, row: Piece[], pieces: Piece[]): Piece[] {
  const { pen, breadth, thickness } = row[0]!
  const dash = median(row.map(lengthOfPiece))
  const gap = lengthOf(points) / row.length - dash
  const found = new Set<Piece>()
  for (const [end, , inner] of [points, points.toReversed()] as [Point, Point, Point][]) {
    const heading = headingOf(inner, end)
    for (let ahead = 1, inked = 0, blank = 0; blank <= gap * 2 + BLUR && ahead < dash * FARTHEST; ahead++) {
      const at = stepFrom(end, heading, ahead)
      const blob = [0, -1, 1].map((aside) => blobAt(pen, stepFrom(at, heading + 90, aside))).find(Boolean)
      const piece = pieces.find((each) => each.blob === blob)
      if (blob && !piece) break
      if (piece && piece.thickness > thickness + BLUR && piece.runs < heightOf(piece) * ONE_STROKE) {
        found.add(piece)
        break
      }
      inked = piece ? inked + 1 : 0
      blank = piece ? 0 : blank + 1
      if (piece && inked > Math.max(dash * SHORTEST, breadth + BLUR)) found.add(piece)
      // The stem of a letter is longer than a dash.
      if (piece && inked > dash * LONGEST + BLUR) found.delete(piece)
    }
  }
  // A letter in the row's way has several strokes side by side, and stands clear of other ink.
  return [...found].filter((piece) => piece.touches || isBar(piece) || piece.runs < heightOf(piece) * ONE_STROKE)
}
