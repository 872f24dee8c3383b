// The small blobs of a figure: which are letters, and which are dashes, dots, arrows and marks.

import { mainHeading, ruler, slantBetween, stepFrom } from '../../../figures/geometry/measures.ts'
import { commonest, connectedGroups, count, least, median, sum } from '../../../marks/collections.ts'
import { grow, heightOf, holds, indexRects, middleX, middleY, widthOf } from '../../../marks/geometry.ts'
import type { Blob } from '../../../marks/pixels/blobs.ts'
import { SMALLEST_LETTER } from '../../../marks/pixels/sheet.ts'
import { between, distance, headingOf, lengthOf, meanOf, shapeOf, turnBetween } from '../../../marks/plane.ts'
import type { Gray, Point, Stroke } from '../../../marks/types.ts'
import type { Inks, Pen } from './pens.ts'

/** A small blob, with what has been measured on it. */
export interface Piece extends Blob {
  blob: Blob
  pen: Pen
  /** The middles of its pixels. */
  points: Point[]
  /** The side of the largest square that fits in it, in pixels. */
  thickness: number
  /** Its long axis, and its width across that. */
  ends: [Point, Point]
  breadth: number
  /** Whether it touches the ink of another pen. */
  touches: boolean
}

/** A piece is at most this share of the largest blob's longer side. */
const LARGEST_PIECE = 0.4

export function piecesOf({ pens, ink }: Inks): Piece[] {
  const spanOf = (blob: Blob) => Math.max(widthOf(blob), heightOf(blob))
  const largest = Math.max(...pens.map(({ blobs }) => blobs.reduce((most, blob) => Math.max(most, spanOf(blob)), 0)))
  return pens.flatMap((pen) =>
    pen.blobs.flatMap((blob, index) =>
      spanOf(blob) < largest * LARGEST_PIECE ? measure(blob, index + 1, pen, ink) : [],
    ),
  )
}

function measure(blob: Blob, owner: number, pen: Pen, { width, pixels }: Gray): Piece {
  const points: Point[] = []
  let [thickness, touches] = [0, false]
  let above = new Uint16Array(widthOf(blob) + 1)
  for (let y = blob.top; y < blob.bottom; y++) {
    const squares = new Uint16Array(above.length)
    for (let x = 1, at = y * width + blob.left; x < squares.length; x++, at++) {
      if (pen.owners[at] !== owner) continue
      squares[x] = 1 + Math.min(squares[x - 1]!, above[x]!, above[x - 1]!)
      thickness = Math.max(thickness, squares[x]!)
      points.push([blob.left + x - 0.5, y + 0.5])
      touches ||= [at - 1, at + 1, at - width, at + width].some((next) => pixels[next] === 1 && pen.owners[next] === 0)
    }
    above = squares
  }
  const mean = meanOf(points)
  const heading = mainHeading(points)
  const places = points.map(ruler(mean, stepFrom(mean, heading, 1)))
  const extent = (axis: number, way: number) => least(places, (place) => -place[axis]! * way)![axis]! + way / 2
  const ends = [-1, 1].map((way) => stepFrom(mean, heading, extent(0, way))) as [Point, Point]
  return { ...blob, blob, pen, points, thickness, ends, breadth: extent(1, 1) - extent(1, -1), touches }
}

/** Whether a piece closes around a hole in its upper right corner, as a degree sign does that touches its letter. */
export function endsInRing(piece: Piece): boolean {
  const { pen, blob, top, right } = piece
  const isOwn = ([x, y]: Point) => pen.blobs[pen.owners[Math.floor(y) * pen.mask.width + Math.floor(x)]! - 1] === blob
  const reach = Math.ceil(heightOf(piece) / 3)
  const isWalled = (from: Point, heading: number) =>
    Array.from({ length: reach * 2 }, (_, step) => stepFrom(from, heading, step / 2)).some(isOwn)
  for (let y = top + 0.5; y < middleY(piece); y++) {
    for (let x = right - 0.5; x > middleX(piece); x--) {
      if (!isOwn([x, y]) && [0, 45, 90, 135, 180, 225, 270, 315].every((heading) => isWalled([x, y], heading)))
        return true
    }
  }
  return false
}

/** A bar fills this share of the box along its axis. A dash is a bar of at most this many pixels more than its thickness across. */
const FILLED = 0.55
const RAGGED = 2.3
/** Degrees. Dashes follow one another within this angle. */
const IN_ROW = 24
/** The gap between dashes is at most this many of their lengths, or of their breadths if they are dots. */
const [GAP_LENGTHS, GAP_BREADTHS] = [1.3, 3.5]
/** In lengths of a dash. */
const MOST_BEYOND = 6
const [FEWEST_DASHES, FEWEST_DOTS] = [3, 6]

export const isBar = ({ area, ends, breadth, thickness }: Piece): boolean =>
  area > distance(...ends) * breadth * FILLED && breadth <= thickness * 1.3 + RAGGED

const isLong = ({ ends, breadth }: Piece): boolean => distance(...ends) > breadth * 1.5

/** The dashed and dotted lines, each as one stroke, with the pieces that it is made of. */
export function dashesAmong(pieces: Piece[]): Map<Stroke, Piece[]> {
  const bars = pieces.filter(isBar)
  const barsIn = indexRects(bars)
  const middle = ({ ends }: Piece) => between(...ends)
  const reachOf = (bar: Piece) => Math.max(distance(...bar.ends) * GAP_LENGTHS, bar.breadth * GAP_BREADTHS)
  const follows = (one: Piece, other: Piece) => {
    const gap = distance(middle(one), middle(other)) - (distance(...one.ends) + distance(...other.ends)) / 2
    const heading = headingOf(middle(one), middle(other))
    const isAlong = (bar: Piece) => !isLong(bar) || slantBetween(headingOf(...bar.ends), heading) < IN_ROW
    return (
      one.pen === other.pen &&
      Math.abs(one.thickness - other.thickness) < 2 &&
      gap < Math.min(reachOf(one), reachOf(other)) &&
      isAlong(one) &&
      isAlong(other)
    )
  }
  // Each has at most one neighbour on each side, and is that one's neighbour too.
  const picks = new Map(
    bars.map((bar) => {
      const near = barsIn(grow(bar, reachOf(bar))).filter((other) => other !== bar && follows(bar, other))
      const nearest = (among: Piece[]) => least(among, (other) => distance(middle(bar), middle(other)))
      const first = nearest(near)
      const second =
        first &&
        nearest(
          near.filter(
            (other) =>
              turnBetween(headingOf(middle(first), middle(bar)), headingOf(middle(bar), middle(other))) < IN_ROW * 1.3,
          ),
        )
      return [bar, [first, second].filter((other) => other !== undefined)]
    }),
  )
  const linksOf = (bar: Piece) => picks.get(bar)!.filter((other) => picks.get(other)!.includes(bar))
  const rows = connectedGroups(bars, linksOf).filter(
    (row) => count(row, isLong) >= FEWEST_DASHES || row.length >= FEWEST_DOTS,
  )
  return new Map(
    rows.map((row) => {
      const chain = [row.find((bar) => linksOf(bar).length < 2) ?? row[0]!]
      while (chain.length < row.length) chain.push(linksOf(chain.at(-1)!).find((bar) => bar !== chain.at(-2))!)
      const middles = chain.map(middle)
      const outerEnd = (end: number, next: number) =>
        between(
          middles.at(end)!,
          middles.at(next)!,
          -distance(...chain.at(end)!.ends) / 2 / distance(middles.at(end)!, middles.at(next)!),
        )
      const points =
        linksOf(chain[0]!).length === 2 ? [...middles, middles[0]!] : [outerEnd(0, 1), ...middles, outerEnd(-1, -2)]
      const width = sum(row, ({ area }) => area) / sum(row, ({ ends }) => distance(...ends))
      return [{ ...shapeOf(points, row[0]!.pen.color), width, dashed: true }, row]
    }),
  )
}

/** The pieces that carry a row of dashes on past its ends, such as a dash that has run into a square mark. */
export function piecesBeyond({ points }: Stroke, row: Piece[], pieces: Piece[]): Piece[] {
  const { pen } = row[0]!
  const dash = median(row.map(({ ends }) => distance(...ends)))
  const gap = lengthOf(points) / row.length - dash
  const blobAt = ([x, y]: Point) => pen.blobs[pen.owners[Math.floor(y) * pen.mask.width + Math.floor(x)]! - 1]
  const found = new Set<Blob>()
  for (const [end, inner] of [
    [points[0]!, points[2]!],
    [points.at(-1)!, points.at(-3)!],
  ] as const) {
    const heading = headingOf(inner, end)
    for (let ahead = 1, inked = 0, blank = 0; blank < gap * 2 + 3 && ahead < dash * MOST_BEYOND; ahead++) {
      const blob = [0, -1, 1]
        .map((aside) => blobAt(stepFrom(stepFrom(end, heading, ahead), heading + 90, aside)))
        .find(Boolean)
      if (blob && !pieces.some((piece) => piece.blob === blob)) break
      ;[inked, blank] = blob ? [inked + 1, 0] : [0, blank + 1]
      if (blob && inked > Math.max(dash * 0.75, row[0]!.breadth + 2) && inked < dash * 1.3) found.add(blob)
      // The stem of a letter is longer than a dash.
      if (blob && inked > dash * 1.6 + 2) found.delete(blob)
    }
  }
  return pieces.filter(({ blob }) => found.has(blob))
}

/** In heights of a capital: the highest and the widest piece of a label, such as a root sign or letters that touch. */
const [HIGHEST, WIDEST] = [2, 4.5]
/** A dot or an arrowhead is this many times as thick as a letter's strokes. */
const SOLID = 1.5
/** And it is this share of a capital's height thick. */
const THINNEST_SOLID = 0.22
/** The strokes of an M or a V run together too, but there are this many of them across a row. */
const MANY_STROKES = 1.35
/** Degrees from upright: a stem or a slash leans at most so far, and a minus at least so far. */
const [UPRIGHT, LEVEL] = [24, 80]
/** In heights of a capital. */
const [LONGEST_STEM, SHORTEST_LEADER] = [1.5, 0.7]
/** Of the long pieces that ink less than this share of their boxes, only a root sign belongs to a label. */
const SPARSE = 0.17
/** A letter in another pen than most is within this ratio of a capital's height. */
const LIKE_HEIGHT = 1.6

export interface Lettering {
  /** The pieces that may be parts of labels. */
  letters: Piece[]
  /** The height of a capital or a digit, in pixels. */
  capital: number
  /** That of most letters. */
  pen?: Pen
}

export function lettersIn(all: Piece[], dashes: Piece[]): Lettering {
  const pieces = all.filter((piece) => !dashes.includes(piece))
  const isShapely = (piece: Piece) =>
    heightOf(piece) > SMALLEST_LETTER &&
    !isBar(piece) &&
    widthOf(piece) < heightOf(piece) * 3 &&
    piece.area > distance(...piece.ends) * piece.thickness * 0.9
  const shapely = pieces.filter(isShapely)
  const pen = commonest(
    shapely,
    (piece) => piece.pen,
    ({ touches }) => (touches ? 0.2 : 1),
  )
  const own = shapely.filter((piece) => piece.pen === pen)
  const heights = own.map(heightOf)
  // Small letters are three quarters as high, and brackets a third higher.
  const support = (high: number) =>
    sum(heights, (other) => (Math.abs(other / high - 1) < 0.1 ? 1 : Math.abs(other / high - 0.71) < 0.1 ? 0.7 : 0))
  const likeliest = least(heights, (high) => -support(high) - high / 1000) ?? 0
  const capital = median(heights.filter((high) => Math.abs(high / likeliest - 1) < 0.1))
  const stroke = median(own.map(({ thickness }) => thickness))
  const isSolid = ({ thickness, runs, top, bottom }: Piece) =>
    thickness >= Math.max(stroke * SOLID, stroke + 2, capital * THINNEST_SOLID) && runs < (bottom - top) * MANY_STROKES
  // No letter is one stroke that lies aslant, as a leader does, with or without its head.
  const isLeader = (piece: Piece) => {
    const [length, lean] = [distance(...piece.ends), slantBetween(headingOf(...piece.ends), 90)]
    if (isBar(piece) && length > capital * SHORTEST_LEADER && lean < UPRIGHT && piece.area < (length * stroke) / 2)
      return true
    if (isBar(piece)) return lean < LEVEL && length > capital * (lean > UPRIGHT ? SHORTEST_LEADER : LONGEST_STEM)
    const isSparse = length > capital * LONGEST_STEM && piece.area < widthOf(piece) * heightOf(piece) * SPARSE
    if (
      isSparse &&
      !pieces.some((other) => other !== piece && heightOf(other) > capital / 2 && holds(piece, other, capital / 4))
    )
      return true
    const isArrow =
      piece.thickness > stroke && piece.runs < heightOf(piece) * 1.2 && piece.area < length * piece.breadth * 0.5
    return isArrow && lean > UPRIGHT && length > Math.max(capital * 1.2, piece.breadth * 2.5)
  }
  const isLetter = (piece: Piece) => {
    if (heightOf(piece) > capital * HIGHEST || widthOf(piece) > capital * WIDEST || isSolid(piece) || isLeader(piece))
      return false
    const isMarksPen = piece.touches || dashes.some((dash) => dash.pen === piece.pen)
    return piece.pen === pen || (!isMarksPen && heightOf(piece) < capital * LIKE_HEIGHT)
  }
  return { letters: pieces.filter(isLetter), capital, pen }
}
